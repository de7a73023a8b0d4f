"""Rows, and the values that are adapted on their way in and converted on their way out."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from sqlite3._errors import ProgrammingError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

PARSE_DECLTYPES, PARSE_COLNAMES = 1, 2


def refuse_copy(self: object) -> str:
    """Stand for the __reduce__ of what can be neither copied nor pickled."""
    raise TypeError(f"cannot pickle 'sqlite3.{type(self).__name__}' object")


class Row:
    """A row whose values can also be had by their column's name, in any case."""

    __slots__ = ("_description", "_values")
    __module__ = "sqlite3"
    __reduce__ = refuse_copy

    def __init__(self, cursor: Any, data: tuple[Any, ...], /) -> None:
        self._description, self._values = cursor.description or (), data

    def keys(self) -> list[str]:
        """The names of the columns."""
        return [column[0] for column in self._description]

    def __getitem__(self, key: int | str | slice) -> Any:
        if isinstance(key, str):
            folded = key.lower() if key.isascii() else None
            for i, column in enumerate(self._description):
                if column[0] == key or column[0].lower() == folded:
                    return self._values[i]
            raise IndexError("No item with that key")
        if isinstance(key, slice) or hasattr(key, "__index__"):
            return self._values[key]
        raise IndexError("Index must be int or string")

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Row):
            return NotImplemented
        return bool(self._values == other._values and self._description == other._description)

    def __hash__(self) -> int:
        return hash((self._description, self._values))


Sequence.register(Row)


class PrepareProtocol:
    """What an object's __conform__ is asked to adapt it to."""

    __module__ = "sqlite3"


adapters: dict[tuple[type, type], Callable[[Any], Any]] = {}
adapted: set[type] = set()
converters: dict[str, Callable[[bytes], Any]] = {}


def register_adapter(type: type, adapter: Callable[[Any], Any], /) -> None:
    """Have adapter turn parameters of exactly that type into something that SQLite has."""
    adapters[type, PrepareProtocol] = adapter
    adapted.add(type)


def register_converter(typename: str, converter: Callable[[bytes], Any], /) -> None:
    """Have converter turn the bytes of columns of that type into values."""
    converters[typename.upper()] = converter


def adapt(obj: Any, proto: type = PrepareProtocol, /, *fallback: Any) -> Any:
    """Adapt a value, or else return the fallback."""
    if adapter := adapters.get((type(obj), proto)):
        return adapter(obj)
    if hasattr(obj, "__conform__") and (conformed := obj.__conform__(proto)) is not None:
        return conformed
    if fallback:
        return fallback[0]
    raise ProgrammingError("can't adapt")


def adapt_parameter(value: Any) -> Any:
    """Adapt a value, if there is a way."""
    return adapt(value, PrepareProtocol, value)


def find_converter(detection: int, name: str, declared: str) -> Callable[[bytes], Any] | None:
    """The converter that a column's name or declared type asks for."""
    found = None
    if detection & PARSE_COLNAMES and "]" in (tag := name.partition("[")[2]):
        found = converters.get(tag.partition("]")[0].upper())
    if not found and detection & PARSE_DECLTYPES:
        found = converters.get(declared.partition(" ")[0].partition("(")[0].upper())
    return found


register_adapter(datetime.date, datetime.date.isoformat)
register_adapter(datetime.datetime, str)
register_converter("date", lambda data: datetime.date.fromisoformat(data.decode()))
register_converter("timestamp", lambda data: datetime.datetime.fromisoformat(data.decode()).replace(tzinfo=None))
