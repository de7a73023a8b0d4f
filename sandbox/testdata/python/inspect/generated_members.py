import functools
import inspect


class Shape:
    __slots__ = ("side",)

    def scale(self, a, b=2) -> int: ...

    def anything(*args): ...

    first = functools.partialmethod(scale, 1)
    named = functools.partialmethod(scale, b=5)
    loose = functools.partialmethod(anything, 1)


for method in Shape.first, Shape().first, Shape.named, Shape.loose:
    print(inspect.signature(method))
print(inspect.getdoc(Shape.side))
for function in lambda a, *, k: 0, lambda a, b=1, *, k: 0, lambda *a, k: 0:
    try:
        inspect.signature(function).bind(1)
    except TypeError as error:
        print(error)
