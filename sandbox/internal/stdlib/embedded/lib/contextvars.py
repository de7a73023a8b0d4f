"""Variables that have a value for each thread and task."""

from __future__ import annotations

from collections.abc import Mapping
from types import CellType, GenericAlias

from _turns import context, run_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

__all__ = ["Context", "ContextVar", "Token", "copy_context"]


class _Missing:
    def __repr__(self) -> str:
        return "<Token.MISSING>"


_MISSING = _Missing()


class _Unique:
    __slots__ = ()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"cannot pickle '_contextvars.{type(self).__name__}' object")


class Token(_Unique):
    """What ContextVar.reset needs to undo a set."""

    MISSING = _MISSING
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, var: ContextVar, old_value: object) -> None:
        self.var, self.old_value, self._is_used, self._cell = var, old_value, False, context()

    def __repr__(self) -> str:
        return f"<Token{' used' * self._is_used} var={self.var!r} at {id(self):#x}>"


class ContextVar(_Unique):
    """One such variable."""

    __slots__ = ("_default", "_name")
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, name: str, /, *, default: object = _MISSING) -> None:
        if not isinstance(name, str):
            raise TypeError("context variable name must be a str")
        self._name, self._default = name, default

    @property
    def name(self) -> str:
        """The name that it was given."""
        return self._name

    def get(self, default: object = _MISSING, /) -> object:
        """Give the value, else default, else the variable's own default."""
        value = context().cell_contents.get(self, self._default if default is _MISSING else default)
        if value is _MISSING:
            raise LookupError(self)
        return value

    def set(self, value: object, /) -> Token:
        """Set the value, for this thread or task."""
        values = context().cell_contents
        token = Token(self, values.get(self, _MISSING))
        context().cell_contents = {**values, self: value}
        return token

    def reset(self, token: Token, /) -> None:
        """Undo the set that gave the token."""
        if not isinstance(token, Token):
            raise TypeError(f"expected an instance of Token, got {token!r}")
        if token._is_used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token.var is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        if token._cell is not context():
            raise ValueError(f"{token!r} was created in a different Context")
        token._is_used = True
        values = {**context().cell_contents, self: token.old_value}
        context().cell_contents = {var: value for var, value in values.items() if value is not _MISSING}

    def __repr__(self) -> str:
        default = "" if self._default is _MISSING else f" default={self._default!r}"
        return f"<ContextVar name={self.name!r}{default} at {id(self):#x}>"


class Context(_Unique, Mapping):  # type: ignore[type-arg]
    """The values of all variables, in which a function can be run."""

    def __init__(self) -> None:
        self._cell: Any = CellType({})
        self._is_entered = False

    def run(self, callable: Callable[..., object], /, *args: object, **kwargs: object) -> object:
        """Call a function with these values, and keep what it sets."""
        if self._is_entered or self._cell is context():
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
        self._is_entered = True
        try:
            return run_in(self._cell, lambda: callable(*args, **kwargs))
        finally:
            self._is_entered = False

    def copy(self) -> Context:
        """Give another with the same values."""
        return _showing(CellType(self._cell.cell_contents))

    def __getitem__(self, var: object) -> object:
        if not isinstance(var, ContextVar):
            raise TypeError(f"a ContextVar key was expected, got {var!r}")
        return self._cell.cell_contents[var]

    def __iter__(self) -> Iterator[ContextVar]:
        return (var for var in self._cell.cell_contents if isinstance(var, ContextVar))  # decimal keeps its own here too

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _showing(cell: CellType) -> Context:
    made = Context()
    made._cell = cell
    return made


def copy_context() -> Context:
    """Give the present values."""
    return _showing(CellType(context().cell_contents))
