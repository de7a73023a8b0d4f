# A call that is read in place may take a shortcut, and one with * never does.
import builtins
import itertools
import math
import re
import types


class Text(str):
    pass


class Items(list):
    pass


MAKERS = [
    lambda: 0, lambda: -7, lambda: 12, lambda: -(2**63), lambda: 2**70, lambda: True, lambda: 1.5, lambda: None, lambda: "a", lambda: " é1 ",
    lambda: "-12", lambda: Text("a "), lambda: b"a", lambda: [3, 1], lambda: Items("a"), lambda: (1, "a"), lambda: {"a": 1}, lambda: int,
]
FUNCTIONS = [math.gcd, list.append, dict.get, bytes.strip, bytes.startswith, bytes.isalpha, bytearray.endswith]
FUNCTIONS += [getattr(builtins, name) for name in "abs bool float int isinstance len list max min ord range str sum tuple type".split()]
FUNCTIONS += [getattr(str, name) for name in dir(str) if re.fullmatch(r"is.*|.*strip|.*swith", name)]
held = types.SimpleNamespace()
IN_PLACE = [lambda: held.call(), lambda x: held.call(x), lambda x, y: held.call(x, y), lambda x, y, z: held.call(x, y, z)]


def outcome(call, makers):
    arguments = [make() for make in makers]
    try:
        result = call(*arguments)
    except Exception as error:
        result = error
    return type(result), repr(result), arguments


for held.call in FUNCTIONS:
    for count, in_place in enumerate(IN_PLACE):
        for makers in itertools.product(MAKERS[:: 3 if count == 3 else 1], repeat=count):
            got, want = outcome(in_place, makers), outcome(held.call, makers)
            assert got == want, (held.call, got, want)
