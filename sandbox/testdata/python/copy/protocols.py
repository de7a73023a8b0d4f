def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


import collections as c
import copy as module
import decimal
import enum
import fractions
import re
import types
from copy import copy, deepcopy, replace
from dataclasses import dataclass


class Plain:
    def __init__(self, **attributes):
        vars(self).update(attributes)

    def method(self):
        return self


class Slotted:
    __slots__ = ("a", "__b", "unset")

    def __init__(self):
        self.a, self.__b = [1], 2


class Hooked:
    def __copy__(self):
        return "shallow"

    def __deepcopy__(self, memo):
        return type(memo)


class Stateful:
    def __getstate__(self):
        return [1]

    def __setstate__(self, state):
        self.restored = state


class Reduced:
    def __reduce__(self):
        return dict, (), None, None, iter([(1, [2])])


class Made:
    def __new__(cls, a, *, b):
        self = super().__new__(cls)
        self.given = a, b
        return self

    def __getnewargs_ex__(self):
        return (1,), {"b": 2}

    def __getstate__(self):
        return None


class Color(enum.Enum):
    RED = 1


@dataclass(frozen=True)
class Frozen:
    items: list


def kept(value):
    "Tells what each kind of copy keeps."
    shallow, deep = copy(value), deepcopy(value)
    return shallow == value == deep, type(shallow) is type(value) is type(deep), repr(deep)


def tagged(base, *args):
    value = type("Sub", (base,), {})(*args)
    value.tag = [1]
    return kept(value), copy(value).tag is value.tag, deepcopy(value).tag is value.tag, deepcopy(value).tag


shared = [1]
ring = [shared, shared]
ring.append((ring,))
twin = deepcopy(ring)
Point = c.namedtuple("Point", "x y")
plain = Plain(items=shared)
plain.bound = plain.method
each("""
twin, twin[0] is twin[1], twin[0] is shared, twin[2][0] is twin, copy(ring)[0] is shared
[deepcopy(x) is x for x in (1.5, "ab", None, (1, ("a",)), ([],), len, Plain, kept, range(2), Color.RED, re.compile("a"))]
[kept(x) for x in ({1: [2]}, {1}, frozenset([1]), bytearray(b"a"), slice([1]), Point([1], 2), Frozen([1]), types.SimpleNamespace(a=[1]), list[int])]
[kept(x) for x in (c.deque([[1]], 3), c.Counter("aab"), c.OrderedDict(a=[1]), c.defaultdict(list, a=[1]), c.ChainMap({1: 2}), c.UserDict(a=1), c.UserList([1]), c.UserString("a"))]
[kept(x) for x in (decimal.Decimal("1.0"), fractions.Fraction(1, 2))]
[tagged(*x) for x in ((list, [1]), (dict, {1: 2}), (set, [1]), (tuple, [1]), (int, 3), (float, 1.5), (str, "a"), (bytes, b"a"), (c.deque, "a"))]
tagged(ValueError, "a"), deepcopy(KeyError([1])).args
copy(plain).items is shared, deepcopy(plain).items is shared, [x.bound() is x for x in [deepcopy(plain)]]
deepcopy(Slotted()).a, copy(Slotted())._Slotted__b, hasattr(copy(Slotted()), "unset")
copy(Hooked()), deepcopy([Hooked()]), vars(deepcopy(Stateful())), copy(Reduced()), deepcopy(Made(0, b=0)).given, deepcopy([shared], {id(shared): "known"})
replace(Point(1, 2), y=3), replace(Frozen([1]), items=[]), module.Error
replace([], a=1)
copy(x for x in "")
deepcopy({"module": re})
deepcopy({}.keys())
""")
