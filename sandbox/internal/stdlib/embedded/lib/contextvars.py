"""Variables that have a value for each thread and task."""

from __future__ import annotations

from collections.abc import Mapping
from types import GenericAlias

from _turns import context, set_context

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__all__ = ["Context", "ContextVar", "Token", "copy_context"]


class _Missing:
    def __repr__(self) -> str:
        return "<Token.MISSING>"


_MISSING = _Missing()


class Token:
    """What ContextVar.reset needs to undo a set."""

    MISSING = _MISSING
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, var: ContextVar, old_value: object) -> None:
        self.var, self.old_value, self._is_used = var, old_value, False

    def __repr__(self) -> str:
        return f"<Token{' used' * self._is_used} var={self.var!r} at {id(self):#x}>"


class ContextVar:
    """One such variable."""

    __slots__ = ("_default", "name")
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, name: str, /, *, default: object = _MISSING) -> None:
        if not isinstance(name, str):
            raise TypeError("context variable name must be a str")
        self.name, self._default = name, default

    def get(self, default: object = _MISSING, /) -> object:
        """Give the value, else default, else the variable's own default."""
        value = context().get(self, self._default if default is _MISSING else default)
        if value is _MISSING:
            raise LookupError(self)
        return value

    def set(self, value: object, /) -> Token:
        """Set the value, for this thread or task."""
        token = Token(self, context().get(self, _MISSING))
        set_context({**context(), self: value})
        return token

    def reset(self, token: Token, /) -> None:
        """Undo the set that gave the token."""
        if not isinstance(token, Token):
            raise TypeError(f"expected an instance of Token, got {token!r}")
        if token._is_used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token.var is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        token._is_used = True
        set_context({var: value for var, value in {**context(), self: token.old_value}.items() if value is not _MISSING})

    def __repr__(self) -> str:
        default = "" if self._default is _MISSING else f" default={self._default!r}"
        return f"<ContextVar name={self.name!r}{default} at {id(self):#x}>"


class Context(Mapping):  # type: ignore[type-arg]
    """The values of all variables, in which a function can be run."""

    def __init__(self) -> None:
        self._values: dict[ContextVar, object] = {}
        self._is_entered = False

    def run(self, callable: Callable[..., object], /, *args: object, **kwargs: object) -> object:
        """Call a function with these values, and keep what it sets."""
        if self._is_entered:
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
        outer, self._is_entered = context(), True
        set_context(self._values)
        try:
            return callable(*args, **kwargs)
        finally:
            self._values, self._is_entered = context(), False
            set_context(outer)

    def _now(self) -> dict[ContextVar, object]:
        return context() if self._is_entered else self._values

    def copy(self) -> Context:
        """Give another with the same values."""
        return _holding(self._now())

    def __getitem__(self, var: Any) -> object:
        return self._now()[var]

    def __iter__(self) -> Iterator[ContextVar]:
        return (var for var in self._now() if isinstance(var, ContextVar))  # decimal keeps its own here too

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _holding(values: dict[ContextVar, object]) -> Context:
    made = Context()
    made._values = values
    return made


def copy_context() -> Context:
    """Give the present values."""
    return _holding(context())
