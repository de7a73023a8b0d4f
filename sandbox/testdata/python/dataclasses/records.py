import abc
import collections
import copy
from dataclasses import *
from typing import ClassVar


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


@dataclass(order=True)
class Item:
    name: str
    seed: InitVar[int] = 0
    tags: list[str] = field(default_factory=list, compare=False)
    size: int = field(init=False, default=2, repr=False, metadata={"unit": "kB"})
    count: ClassVar[int] = 0
    _: KW_ONLY
    note: "str" = "a"

    def __post_init__(self, seed):
        self.size += seed


show("Item('a')", "vars(Item('a', 3, ['x'], note='n'))", "Item.__doc__", "Item.__match_args__", "Item.__dataclass_params__", "Item.size")
show("Item()", "Item('a', 1, [], 2)", "Item('a', nam=1)", "Item('a', name='b')", "hash(Item('a'))", "Item.tags", "Item.__init__.__qualname__")
show("Item('a') == Item('a', 0, [1])", "Item('a') != Item('b')", "Item('a') < Item('b') <= Item('b')", "Item('a') < 1", "Item('a') == 1")
show("[(f.name, f.type, f.default is MISSING, f.kw_only, dict(f.metadata)) for f in fields(Item)]", "is_dataclass(Item), is_dataclass(1)")
show("replace(Item('a'), note='z')", "replace(Item('a'), size=1)", "replace(1)", "copy.replace(Item('a'), name='b')", "fields(1)", "asdict(Item)")
show("Pair = collections.namedtuple('Pair', 'a b')\nasdict(Item('a', 0, [Item('b'), Pair(Item('c'), {1}), collections.defaultdict(list, k=(1,))]))")
show("astuple(Item('a', 0, [Item('b')]))", "asdict(Item('a'), dict_factory=list)", "astuple(Item('a'), tuple_factory=list)")
show("a = Item('a')\na.tags.append(a)\na", "field(default=1, default_factory=list)", "InitVar[int], InitVar[list[int]]")


@dataclass(frozen=True, slots=True)
class Point:
    x: int
    y: int = 0


show("Point(1).x = 2\n0", "del Point(1).x\n0", "len({Point(1), Point(1, 0)})", "hash(Point(1, 2)) == hash((1, 2))", "Point.__slots__", "Point(1).__dict__")
show("copy.copy(Point(1, 2)), copy.deepcopy([Point(3)])", "@dataclass\nclass A(Point):\n pass", "@dataclass(frozen=True)\nclass A(Item):\n pass")
show("@dataclass(frozen=True)\nclass A(Point):\n z: int = 1\n x: int = 5\nA()", "A().w = 1\n0")
show("@dataclass(frozen=True)\nclass A:\n x: int\nclass B(A):\n pass\nb = B(1)\nb.w = 1\nb, b.w", "b.x = 1\n0")
show("@dataclass\nclass A:\n x: int = 1\n y: int", "@dataclass\nclass A:\n x: list = []", "@dataclass\nclass A:\n x = field()")
show("@dataclass\nclass A:\n x: ClassVar[int] = field(default_factory=list)", "@dataclass\nclass A:\n _: KW_ONLY\n b: KW_ONLY")
show("@dataclass(order=True, eq=False)\nclass A:\n x: int", "@dataclass(order=True)\nclass A:\n def __lt__(s, o): pass")
show("@dataclass(unsafe_hash=True)\nclass A:\n def __hash__(s): pass", "@dataclass(slots=True)\nclass A:\n __slots__ = ()")
show("@dataclass(kw_only=True)\nclass A:\n x: int = 1\n y: int\nA(y=2)", "A(1)", "A()", "@dataclass\nclass A:\n self: int\nA(self=1)")
show("@dataclass(init=False, repr=False)\nclass A:\n x: int\n def __init__(self, a, b=2): pass\nA.__doc__")
show("@dataclass(order=True)\nclass A(abc.ABC):\n @abc.abstractmethod\n def f(self): pass\nA()", "@dataclass\nclass A[T]:\n x: T\nA[int](1)")
show("@dataclass\nclass A(Exception):\n code: int\nA(3), A(3).args, str(A(4))")
show("A = make_dataclass('A', ['a', ('b', int), ('c', int, field(default=3))], namespace={'f': lambda s: s.c}, frozen=True)\nA(1, 2), A(1, 2).f(), A")
show("make_dataclass('C', ['a', 'a'])", "make_dataclass('C', ['a b'])", "make_dataclass('C', ['if'])", "make_dataclass('C', [(1, 2, 3, 4)])")
match Point(1, 2):
    case Point(1, y):
        print(y)
show("@dataclass(frozen=True, slots=True)\nclass A(Point):\n y: int = 1\n z: int = 2\nA(0), A.__slots__")
