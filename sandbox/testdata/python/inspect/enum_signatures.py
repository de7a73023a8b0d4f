import enum
import http
import inspect


class Empty(enum.Enum): ...


class Pair(Empty):
    ONE = 1, 2

    def __init__(self, a, b): ...


for kind in Empty, Pair, enum.IntFlag("Bits", "A B"), enum.Enum, http.HTTPStatus:
    print(inspect.signature(kind))
print(inspect.getfullargspec(Pair))
