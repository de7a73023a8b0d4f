"""The special methods that mocks support, and what they return until told otherwise."""

from __future__ import annotations

from ._calls import DEFAULT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncIterator, Callable, Iterable
    from typing import Any


def _special(words: str) -> frozenset[str]:
    return frozenset(f"__{word}__" for word in words.split())


_OPERATORS = "add sub mul matmul truediv floordiv mod pow lshift rshift and or xor".split()
ASYNC = _special("aenter aexit anext")
PRESET = ASYNC | _special(
    "eq ne lt le gt ge hash str bool int float complex index round trunc floor ceil neg pos abs invert divmod rdivmod "
    "len contains getitem setitem delitem iter next aiter enter exit fspath "
    + " ".join(f"{name} r{name} i{name}" for name in _OPERATORS)
)
SUPPORTED = PRESET | _special(
    "repr sizeof format dir get set delete reversed missing subclasses reduce reduce_ex "
    "getstate setstate getinitargs getnewargs getnewargs_ex getformat"
)
REFUSED = _special("new init del getattr setattr prepare instancecheck subclasscheck")

_RESULTS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(_special("lt le gt ge"), lambda mock: NotImplemented),
    **dict.fromkeys(_special("contains exit aexit"), lambda mock: False),
    **dict.fromkeys(_special("int index"), lambda mock: 1),
    "__bool__": lambda mock: True,
    "__len__": lambda mock: 0,
    "__float__": lambda mock: 1.0,
    "__complex__": lambda mock: complex(0, 1),
    "__hash__": object.__hash__,
    "__str__": object.__str__,
    "__fspath__": lambda mock: f"{type(mock).__name__}/{mock._mock_state.path()}/{id(mock)}",
}


class _AsyncItems:
    def __init__(self, items: Iterable[object]) -> None:
        self.items = iter(items)

    def __aiter__(self) -> AsyncIterator[object]:
        return self

    async def __anext__(self) -> object:
        for item in self.items:
            return item
        raise StopAsyncIteration


def _preset(mock: Any, name: str, method: Any) -> None:
    def configured(otherwise: object) -> Any:
        result = method._mock_state.ledger["return_value"]
        return otherwise if result is DEFAULT else result

    if name in _RESULTS:
        method.return_value = _RESULTS[name](mock)
    elif name in ("__eq__", "__ne__"):
        method.side_effect = lambda other: configured(name == "__eq__" if other is mock else NotImplemented)
    elif name in ("__iter__", "__aiter__"):
        method.side_effect = lambda: (iter if name == "__iter__" else _AsyncItems)(configured([]))


class Pending:
    """Stands in a mock's class for a special method, and makes its mock on first use."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, mock: Any, owner: type[Any]) -> Any:
        mock = owner._mock_instance if mock is None else mock
        method = mock._get_child_mock(name=self.name, _new_name=self.name)
        mock._mock_state.link(method, self.name)
        mock._mock_state.children[self.name] = method
        setattr(type(mock), self.name, method)
        _preset(mock, self.name, method)
        return method


PENDING = {name: Pending(name) for name in sorted(PRESET)}
