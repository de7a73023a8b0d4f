def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


from collections import OrderedDict, abc
from functools import singledispatch, singledispatchmethod
from typing import Optional


@singledispatch
def kind(value):
    "Names a kind."
    return "object"


@kind.register
def _(value: int | float):
    return "number"


@kind.register
def _(value: "Optional[bytes]"):
    return "bytes or None"


@kind.register(str)
def _(value):
    return "str"


for abstract in (abc.Sized, abc.Iterable, abc.Sequence, abc.MutableSequence, abc.Mapping):
    kind.register(abstract, lambda value, name=abstract.__name__: name)


class Both:
    __len__ = __iter__ = lambda self: 0


class Declared(Both, abc.Iterable):
    pass


class Printer:
    @singledispatchmethod
    def show(self, value):
        return "anything"

    @show.register
    def _(self, value: list):
        return "list"

    @singledispatchmethod
    @classmethod
    def make(cls, value):
        return cls.__name__

    @make.register
    @classmethod
    def _(cls, value: int):
        return value


each("""
[kind(value) for value in (object(), True, 1.5, None, b"", "", (), [], OrderedDict(), iter(""), Declared())]
kind(Both())
kind()
kind.__name__, kind.__doc__, kind.dispatch(bool)(0), len(kind.registry)
kind.register(1)
kind.register(list[int], len)
Printer().show([]), Printer().show(1), Printer.make(""), Printer().make(2), Printer.show.__name__
""")
