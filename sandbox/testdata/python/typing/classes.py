from typing import *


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


T, U, P, Ts = TypeVar("T"), TypeVar("U", default=str), ParamSpec("P"), TypeVarTuple("Ts")


class Box(Generic[T, U]):
    def __init__(self, item: T, label: "Optional[Box]" = None) -> None:
        self.item = item


show("Box[int]", "Box[int, int, int]", "Box[int, bytes](3).__orig_class__", "Box.__parameters__", "Box[T, int][str]", "Box[None, 'x']")
show("Generic[int]", "Generic[T, T]", "Generic[()]", "class A(Generic):\n pass", "class A(List[U], Generic[T]):\n pass")
show("class A(Box[int, T]):\n pass\nA.__parameters__, A.__mro__", "class A(Dict[str, T]):\n pass\nA.__mro__, A[int]({1: 2})")
show("class A(Generic[P, T]):\n pass\nA[[int], str], A[..., int]", "class A(Generic[T, *Ts]):\n pass\nA[int], A[int, str, bytes]")
show("class A(Union[int, str]):\n pass", "class A(Box[int, int]):\n pass\nA[int]", "class A(Iterable[T]):\n pass\nA.__bases__")
show("class S[K: int, *V, **Q]:\n pass\nS.__type_params__, S.__parameters__, S.__orig_bases__")
show("type Tree[X] = list[Tree[X]] | X\nTree, Tree[int], Tree.__value__, Tree | None", "type Id = int\nId[int]")
show("get_type_hints(Box.__init__)", "get_type_hints(1)", "get_type_hints(len)", "def f(a: 'Nowhere'):\n pass\nget_type_hints(f)")
show("class A:\n x: 'list[int]'\n y: Annotated[List['int'], 1]\n z: ClassVar['None']\nget_type_hints(A), get_type_hints(A, include_extras=True)")
show("Json = Union[int, List['Json']]\ndef f(a: Json, b: dict[str, 'int'] | None):\n pass\nget_type_hints(f)")


class Point(NamedTuple):
    """A place."""

    x: int
    y: "float" = 0.0

    def norm(self):
        return abs(self.x) + abs(self.y)


show("Point(1)", "Point(3, -4).norm()", "Point.__annotations__", "Point._field_defaults", "Point.__doc__", "Point.__mro__", "Point()", "Point")
show("NamedTuple('N', [('a', int)])(1)", "class A(NamedTuple):\n a: int = 1\n b: int", "class A(NamedTuple):\n def __init__(self): pass")
show("class A(NamedTuple, int):\n a: int", "class A(NamedTuple, Generic[T]):\n a: T\nA[int], A[int](1), A.__mro__, A.__parameters__")


class Movie(TypedDict, total=False):
    name: Required[str]
    year: ReadOnly[int]


class Film(Movie):
    cast: NotRequired["list[str]"]
    rating: float


show("Film(name='a')", "Film.__annotations__", "sorted(Film.__required_keys__), sorted(Film.__optional_keys__), Film.__readonly_keys__")
show("Film.__total__, Movie.__total__, Film.__bases__", "isinstance({}, Film)", "is_typeddict(Film), is_typeddict(dict)", "get_type_hints(Film)")
show("TypedDict('D', {'a b': int}, total=False).__optional_keys__", "class A(TypedDict, int):\n pass", "class A(TypedDict, Generic[T]):\n a: T\nA[int]")


@runtime_checkable
class Closer(Protocol):
    def close(self): ...


@runtime_checkable
class Named(Protocol[T]):
    name: T


class Unchecked(Protocol):
    def close(self):
        return "default"


class File:
    def __init__(self):
        self.name = None

    def close(self):
        pass


show("isinstance(File(), Closer), isinstance(1, Closer), issubclass(File, Closer)", "isinstance(File(), Named)", "issubclass(File, Named)")
show("isinstance(File(), Unchecked)", "Closer()", "class A(Unchecked):\n pass\nA().close(), is_protocol(A), is_protocol(Closer)")
show("class A(File, Protocol):\n pass", "runtime_checkable(int)", "get_protocol_members(Named)", "get_protocol_members(int)", "Named[int]")
show("class A(Sized, Closer, Protocol):\n pass\nsorted(get_protocol_members(A))", "isinstance(1.5, SupportsInt), isinstance('', SupportsAbs)")
show("Box[int].__module__, Box[int] is Box[int]", "Box[int].made = 2\nBox.made")
