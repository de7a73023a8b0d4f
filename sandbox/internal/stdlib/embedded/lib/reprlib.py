"""A repr with limits on size, and a guard against recursion."""

from __future__ import annotations

import builtins
import sys
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections import deque
    from collections.abc import Callable, Collection, Iterable, Mapping
    from typing import Any

__all__ = ["Repr", "recursive_repr", "repr"]


def recursive_repr(fillvalue: str = "...") -> Callable[[Callable[[Any], str]], Callable[[Any], str]]:
    """Decorate __repr__ so that it gives fillvalue when it meets the same object within itself."""

    def decorate(write: Callable[[Any], str]) -> Callable[[Any], str]:
        under_way: set[tuple[int, int]] = set()

        def guarded(self: object) -> str:
            threading = sys.modules.get("threading")
            visit = id(self), threading.get_ident() if threading else 0
            if visit in under_way:
                return fillvalue
            under_way.add(visit)
            try:
                return write(self)
            finally:
                under_way.remove(visit)

        for name in ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__"):
            if hasattr(write, name):
                setattr(guarded, name, getattr(write, name))
        vars(guarded)["__wrapped__"] = write
        return guarded

    return decorate


def _in_order(items: Iterable[Any]) -> list[Any]:
    try:
        return sorted(items)
    except Exception:
        return list(items)


def _ends(text: str, limit: int) -> tuple[str, str]:
    kept = max(0, limit - len("..."))
    return text[: kept // 2], text[len(text) - (kept - kept // 2) :]


class Repr:
    """Writes objects as repr does, cut to the limits that its attributes set."""

    def __init__(
        self,
        *,
        maxlevel: int = 6,
        maxtuple: int = 6,
        maxlist: int = 6,
        maxarray: int = 5,
        maxdict: int = 4,
        maxset: int = 6,
        maxfrozenset: int = 6,
        maxdeque: int = 6,
        maxstring: int = 30,
        maxlong: int = 40,
        maxother: int = 30,
        fillvalue: str = "...",
        indent: str | int | None = None,
    ) -> None:
        self.maxlevel, self.maxtuple, self.maxlist, self.maxarray = maxlevel, maxtuple, maxlist, maxarray
        self.maxdict, self.maxset, self.maxfrozenset, self.maxdeque = maxdict, maxset, maxfrozenset, maxdeque
        self.maxstring, self.maxlong, self.maxother = maxstring, maxlong, maxother
        self.fillvalue, self.indent = fillvalue, indent

    def repr(self, x: object) -> str:
        return self.repr1(x, self.maxlevel)

    def repr1(self, x: object, level: int) -> str:
        write: Callable[[Any, int], str] = getattr(self, "repr_" + "_".join(type(x).__name__.split()), self.repr_instance)
        return write(x, level)

    def _listed(self, items: Collection[Any], level: int, limit: int, write: Callable[[Any, int], str] | None = None) -> str:
        if not items:
            return ""
        if level <= 0:
            return self.fillvalue
        pieces = [(write or self.repr1)(item, level - 1) for item in islice(items, limit)] + [self.fillvalue] * (
            len(items) > limit
        )
        if self.indent is None:
            return ", ".join(pieces)
        if not isinstance(self.indent, (int, str)):
            raise TypeError(f"Repr.indent must be a str, int or None, not {type(self.indent)}")
        if isinstance(self.indent, int) and self.indent < 0:
            raise ValueError(f"Repr.indent cannot be negative int (was {self.indent!r})")
        step = " " * self.indent if isinstance(self.indent, int) else self.indent
        margin = "\n" + step * (self.maxlevel - level)
        return "".join(f"{margin}{step}{piece}," for piece in pieces) + margin

    def _shortened(self, text: str, limit: int) -> str:
        return text if len(text) <= limit else self.fillvalue.join(_ends(text, limit))

    def repr_tuple(self, x: tuple[object, ...], level: int) -> str:
        needs_comma = len(x) == 1 and level > 0 and self.indent is None
        return f"({self._listed(x, level, self.maxtuple)}{',' * needs_comma})"

    def repr_list(self, x: list[object], level: int) -> str:
        return f"[{self._listed(x, level, self.maxlist)}]"

    def repr_array(self, x: array[Any], level: int) -> str:
        return f"array('{x.typecode}', [{self._listed(x, level, self.maxarray)}])" if x else f"array('{x.typecode}')"

    def repr_set(self, x: set[object], level: int) -> str:
        return "{%s}" % self._listed(_in_order(x), level, self.maxset) if x else "set()"

    def repr_frozenset(self, x: frozenset[object], level: int) -> str:
        return "frozenset({%s})" % self._listed(_in_order(x), level, self.maxfrozenset) if x else "frozenset()"

    def repr_deque(self, x: deque[object], level: int) -> str:
        return f"deque([{self._listed(x, level, self.maxdeque)}])"

    def repr_dict(self, x: Mapping[object, object], level: int) -> str:
        return "{%s}" % self._listed(
            _in_order(x), level, self.maxdict, lambda key, inner: f"{self.repr1(key, inner)}: {self.repr1(x[key], inner)}"
        )

    def repr_str(self, x: str, level: int) -> str:
        text = builtins.repr(x[: self.maxstring])
        if len(text) <= self.maxstring:
            return text
        return self.fillvalue.join(_ends(builtins.repr("".join(_ends(x, self.maxstring))), self.maxstring))

    def repr_int(self, x: int, level: int) -> str:
        return self._shortened(builtins.repr(x), self.maxlong)

    def repr_instance(self, x: object, level: int) -> str:
        try:
            return self._shortened(builtins.repr(x), self.maxother)
        except Exception:
            return f"<{type(x).__name__} instance at {id(x):#x}>"


aRepr = Repr()
repr = aRepr.repr
