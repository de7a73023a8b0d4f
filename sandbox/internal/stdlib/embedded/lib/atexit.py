"""Functions to call when the snippet ends."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_waiting: list[tuple[Callable[..., object], tuple[object, ...], dict[str, object]]] = []
# These run at the end of every snippet, and so must leave all fit for the next.
_flushes: list[Callable[[], object]] = []


def register[F: Callable[..., object]](func: F, /, *args: object, **kwargs: object) -> F:
    """Have func called with these arguments at the end, before those registered earlier."""
    if not callable(func):
        raise TypeError("the first argument must be callable")
    _waiting.append((func, args, kwargs))
    return func


def unregister(func: Callable[..., object], /) -> None:
    """Drop every registration of func."""
    _waiting[:] = [call for call in _waiting if call[0] != func]


def _run_exitfuncs() -> None:
    while _waiting:
        func, args, kwargs = _waiting.pop()
        try:
            func(*args, **kwargs)
        except (Exception, SystemExit):
            import traceback

            print(f"Exception ignored in atexit callback {func!r}:", file=sys.stderr)
            traceback.print_exc()


def _end_snippet() -> bool:
    """Report whether any registered function has run."""
    had_any = bool(_waiting)
    _run_exitfuncs()
    for flush in _flushes:
        flush()
    return had_any


def _clear() -> None:
    _waiting.clear()


def _ncallbacks() -> int:
    return len(_waiting)
