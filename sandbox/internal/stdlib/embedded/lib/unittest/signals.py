"""The hooks for Control-C. No signal ever reaches the sandbox, so no handler is needed."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .result import TestResult

_registered: set[int] = set()


def installHandler() -> None:
    """Do nothing: an interrupt ends the whole snippet."""


def removeHandler(method: Callable[..., object] | None = None) -> Callable[..., object] | None:
    """As a decorator, return the function as it is."""
    return method


def registerResult(result: TestResult) -> None:
    """Note a result as one that an interrupt would stop."""
    _registered.add(id(result))


def removeResult(result: TestResult) -> bool:
    """Undo registerResult, and say whether there was anything to undo."""
    was_registered = id(result) in _registered
    _registered.discard(id(result))
    return was_registered
