import copy
import enum
from dataclasses import dataclass
from enum import *


def show(*sources):
    for source in sources:
        try:
            *setup, last = source.split("\n")
            if last.startswith(" "):
                setup, last = [*setup, last], "None"
            exec("\n".join(setup), globals())
            print(repr(source), "->", repr(eval(last)))
        except Exception as error:
            print(repr(source), "raises", type(error).__name__, error)


class Color(Enum):
    RED = 1
    GREEN = auto()
    CRIMSON = 1

    def describe(self):
        return self.name.lower()

    @classmethod
    def _missing_(cls, value):
        return cls.__members__.get(str(value).upper())


show("list(Color)", "list(reversed(Color))", "len(Color)", "Color.CRIMSON", "Color['GREEN']", "Color['x']", "Color('red')", "Color(9)", "Color.X")
show("str(Color.RED), f'{Color.RED:>12}', Color.RED.describe()", "Color.__members__", "1 in Color, 5 in Color, Color.RED in Color", "Color")
show("Color.RED < Color.GREEN", "Color.RED == 1", "copy.deepcopy(Color.RED) is Color.RED", "Color.RED.GREEN", "dir(Color)", "dir(Color.RED)")
show("Color.RED = 2\n0", "del Color.RED\n0", "Color.RED.value = 2\n0", "Color.value", "Color(1, 2)", "Color()", "class A(Color):\n pass")
show("class A(Enum):\n a = 1\n a = 2", "class A(Enum):\n _a_ = 1", "class A(Enum):\n mro = 1", "class A(Enum):\n a = 'x'\n b = auto()")
show("class A(Enum):\n a = 1\n b = 2\n _order_ = 'b a'", "class A(Enum, int):\n a = 1", "class A(ReprEnum):\n a = 1", "Enum('X')")
show("class A(Enum):\n a = auto()\n def _generate_next_value_(*a): pass", "class A(Enum):\n a = 1\n def __new__(c, v): return super().__new__(c, v)")
show("class A(Enum):\n a = 1\n @classmethod\n def _missing_(c, v): return 5\nA(2)", "class A(StrEnum):\n a = 1", "class A(IntEnum):\n a = 'x'")
show("class A(Enum):\n def _generate_next_value_(name, *rest): return name * 2\n a = auto()\n b = auto(), 1\nlist(A)")
show("class A(Enum):\n _ignore_ = 'i'\n i = 1\n a = nonmember(2)\n b = member(len)\n __c = 3\n class D: pass\n e = 4\nlist(A), A.a")
show("class A(Enum):\n name = 1\n value = 2\nA.name, A.value.name, A.name.value", "class A(StrEnum):\n title = auto()\n b = 'x y'\nA.title, A.b.title()")
show("class A(Enum):\n a = 3\n @enum.property\n def double(self): return self.value * 2\nA.a.double", "A.double", "A.a.double = 1\n0")
show("class A(Enum):\n a = 1.5, 2\n def __init__(self, mass, size): self.weight = mass * size\nA.a, A.a.weight, A(1.5, 2)")
show("class A(bytes, Enum):\n def __new__(cls, v, label):\n  self = bytes.__new__(cls, [v])\n  self._value_, self.label = v, label\n  return self\n a = 1, 'one'\nA(1).label, bytes(A.a)")
show("class A(str, Enum):\n a = 'x'\nA.a, str(A.a), f'{A.a}', '%s' % A.a, A.a == 'x', A.a + 'y', {'x': 1}[A.a]")
show("class A(StrEnum):\n UP = auto()\nA.UP, str(A.UP), f'{A.UP:>4}', A('up'), type(A.UP.value)")
show("class A(IntEnum):\n a = 1\n b = 2\nA.a, str(A.a), f'{A.b:03d}', A.a + A.b, max(A), 'xyz'[A.b], isinstance(A.a, int)")
show("class A(tuple, Enum):\n a = 1, 2\nA.a, A(1, 2)", "class A(float, Enum):\n a = 1\nA.a, A.a * 2", "class A(Enum):\n a = [1]\n b = [1]\nlist(A), A([1]), [1] in A")
show("@dataclass\nclass M:\n s: str\n n: int = 2\nclass A(M, Enum):\n a = 'x', 3\nA.a, A.a.value, A.a.n, str(A.a)")
show("class A(Enum):\n a = 1\n b = 2\nA.a._add_alias_('c'), A.a._add_value_alias_(5), A.c, A(5)", "A.a._add_alias_('b')", "A.a._add_value_alias_(2)")
show("list(Enum('A', 'a, b c'))", "list(IntEnum('A', ['a', 'b'], start=5))", "list(Enum('A', {'a': 'x'}))", "list(Enum('A', [('a', 3)], type=int))")
show("@unique\nclass A(Enum):\n a = b = c = 1", "@verify(CONTINUOUS)\nclass A(Enum):\n a = 1\n b = 4", "@verify(UNIQUE)\nclass A(Enum):\n a = b = 1")
show("list(FlagBoundary)", "IntFlag.__mro__", "type(Color), isinstance(Color, EnumMeta)")
match Color(2):
    case Color.RED:
        print("red")
    case Color.GREEN:
        print("green")
