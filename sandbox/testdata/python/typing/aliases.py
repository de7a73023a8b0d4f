import collections.abc as abc
import types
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


T, U, P, Ts = TypeVar("T"), TypeVar("U"), ParamSpec("P"), TypeVarTuple("Ts")
show("list[int]", "dict[str, list[int | None]]", "tuple[()]", "tuple[int, ...]", "type[int]", "enumerate[int]", "int[str]")
show("list[int].__origin__", "dict[T, U].__parameters__", "dict[T, U][int, str]", "dict[T, U][int]", "dict[T, U][int, int, int]")
show("list[int][int]", "list[int]((1, 2))", "list[int] == list[int]", "len({list[int], list[int], list[str]})", "list[int].__name__")
show("isinstance([], list[int])", "issubclass(list, list[int])", "[*tuple[int]]", "tuple[int, *Ts][str, bytes]", "list['x']")
show("type(list[int])", "types.GenericAlias(list, (int,))", "ExceptionGroup[ValueError]", "class L(list[int]):\n pass\nL.__mro__, L.__orig_bases__")
show("int | None", "None | int | str | int", "int | int", "None | None", "int | 3", "int | 'x'", "(int | str) == (str | int)")
show("isinstance(None, int | None)", "isinstance(1.5, int | str)", "issubclass(bool, str | int)", "isinstance(1, list[int] | int)")
show("(list[T] | None)[int]", "(int | str).__args__", "(int | str) == Union[str, int]", "hash(int | str) == hash(Union[int, str])")
show("List[int, int]", "Dict[int]", "Generator[int]", "Generator[1, 2, 3, 4]", "List[int][int]", "Hashable[int]", "ContextManager[int]")
show("Union[()]", "Union[int]", "Union[int, None]", "Union[int, Union[str, None]]", "Optional[int, str]", "Optional[int] | 'x'")
show("List[Optional]", "List[(1, 2),]", "List[ClassVar[int]]", "List[Generic]", "ClassVar[int, str]", "Final[int]", "Required[int, str]")
show("Callable[int]", "Callable[[], None]", "Callable[..., int]", "Callable[P, T][[int, str], int]", "Callable[Concatenate[int, P], T][[str], int]")
show("abc.Callable[int]", "abc.Callable[int, int]", "abc.Callable[[int], str]", "abc.Callable[[T], U][int, str]", "abc.Callable[..., int]")
show("Tuple[()]", "Tuple[int, ...]", "Tuple[*Ts]", "Tuple[int, *Ts][str, bytes]", "list(Tuple[int])", "Type[int]", "Deque[int]", "Pattern[str]")
show("Annotated[int]", "Annotated[Annotated[int, 1], 'x']", "Annotated[int, 1].__metadata__", "Annotated[T, 1][str]")
show("Literal[1, Literal[2], 1, True, 'a', None]", "Literal[1, 2] == Literal[2, 1]", "Literal[0] == Literal[False]")
show("List()", "Union()", "List[int]()", "Any()", "DefaultDict[str, int](int)", "Counter('aab')", "NoReturn[int]", "Any", "Self", "AnyStr")
show("isinstance(1, Any)", "isinstance([], List)", "isinstance(1, List[int])", "isinstance(1, Union)", "isinstance(None, Optional[int])")
show("isinstance({}, Mapping)", "isinstance(len, Callable)", "issubclass(list, Sequence)", "issubclass(List, Sequence)", "issubclass(1, List)")
show("TypeVar('T', int)", "TypeVar('T', int, str, bound=int)", "TypeVar('T', covariant=True)", "TypeVar(1)", "TypeVar('T', bound='A').__bound__")
show("T.__default__", "TypeVar('T', default=int).has_default()", "T | None", "P.args", "P.kwargs", "Concatenate[int, int]")
show("List['x']", "List['x y']", "ForwardRef(1)", "List[int].foo", "Optional[int].__name__", "List[int].__name__", "IO[str]", "TextIO.__mro__")
show("UserId = NewType('UserId', int)\nUserId, UserId(3), UserId.__supertype__, UserId | None")
for hint in "List[int]", "List", "list[int]", "int | None", "Optional[int]", "Literal[1]", "Annotated[int, 1]", "Callable[[int], str]", "abc.Callable[..., int]", "int":
    show(f"get_origin({hint}), get_args({hint})")
show("cast(int, 'a')", "assert_never(1)", "TYPE_CHECKING", "overload(lambda: 1)()", "final(lambda: 1).__final__", "override(len)")
show("Optional[int] is Optional[int], Literal[1] is Literal[True], Literal[[]]", "import copy\ncopy.deepcopy(abc.Callable[[int], str])", "list(int | str)")
