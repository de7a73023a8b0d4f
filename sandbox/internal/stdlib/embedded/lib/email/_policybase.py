"""What every policy has, and the policy of Python 3.2."""

from __future__ import annotations

import abc

from ._text import UNKNOWN_8BIT, has_raw_bytes, to_raw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self


def header_from_lines(sourcelines: list[str]) -> tuple[str, str]:
    name, _, start = sourcelines[0].partition(":")
    return name, "".join([start.lstrip(" \t"), *sourcelines[1:]]).rstrip("\r\n")


class Policy(abc.ABC):
    """Settings and hooks that govern parsing and writing. It is immutable: clone it."""

    max_line_length: int | None = 78
    linesep = "\n"
    cte_type = "8bit"
    raise_on_defect = mangle_from_ = False
    verify_generated_headers = True
    message_factory: Callable[..., Any] | None = None

    def __init__(self, **kw: object) -> None:
        self._take_settings(kw)

    def _take_settings(self, settings: dict[str, object]) -> Self:
        for name in settings:
            if not hasattr(self, name):
                raise TypeError(f"{name!r} is an invalid keyword argument for {type(self).__name__}")
        vars(self).update(settings)
        return self

    def clone(self, **kw: object) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin._take_settings(kw)

    def __add__(self, other: Policy) -> Self:
        return self.clone(**vars(other))

    def __setattr__(self, name: str, value: object) -> None:
        complaint = f"attribute {name!r} is read-only" if hasattr(self, name) else f"has no attribute {name!r}"
        raise AttributeError(f"{type(self).__name__!r} object {complaint}")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    def handle_defect(self, obj: Any, defect: Exception) -> None:
        if self.raise_on_defect:
            raise defect
        self.register_defect(obj, defect)

    def register_defect(self, obj: Any, defect: Exception) -> None:
        obj.defects.append(defect)

    def header_max_count(self, name: str) -> int | None:
        return None

    @abc.abstractmethod
    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        """Return the name and the value to store, for a header that was parsed."""

    @abc.abstractmethod
    def header_store_parse(self, name: str, value: Any) -> tuple[str, Any]:
        """Return the name and the value to store, for a header that a program sets."""

    @abc.abstractmethod
    def header_fetch_parse(self, name: str, value: Any) -> Any:
        """Return what a program gets for a stored value."""

    @abc.abstractmethod
    def fold(self, name: str, value: Any) -> str:
        """Return a header's lines, as text."""

    @abc.abstractmethod
    def fold_binary(self, name: str, value: Any) -> bytes:
        """Return a header's lines, as bytes."""


class Compat32(Policy):
    """Keeps headers as the strings that they were given as."""

    mangle_from_ = True

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        return header_from_lines(sourcelines)

    def header_store_parse(self, name: str, value: Any) -> tuple[str, Any]:
        return name, value

    def header_fetch_parse(self, name: str, value: Any) -> Any:
        if not (isinstance(value, str) and has_raw_bytes(value)):
            return value
        from .header import Header

        return Header(value, UNKNOWN_8BIT, header_name=name)

    def _fold(self, name: str, value: Any, sanitize: bool) -> str:
        from .header import Header

        if isinstance(value, str) and not has_raw_bytes(value):
            value = Header(value, header_name=name)
        elif isinstance(value, str) and sanitize:
            value = Header(value, UNKNOWN_8BIT, header_name=name)
        if not isinstance(value, str):
            value = "" if value is None else value.encode(linesep=self.linesep, maxlinelen=self.max_line_length or 0)
        return f"{name}: {value}{self.linesep}"

    def fold(self, name: str, value: Any) -> str:
        return self._fold(name, value, True)

    def fold_binary(self, name: str, value: Any) -> bytes:
        return to_raw(self._fold(name, value, self.cte_type == "7bit"))


compat32 = Compat32()
