"""Describe and print exceptions and stacks."""

from __future__ import annotations

import sys

from ._exceptions import TracebackException
from ._stacks import FrameSummary, StackSummary, walk_stack, walk_tb, with_positions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import FrameType, TracebackType
    from typing import Any, TextIO

    from ._stacks import Entry

__all__ = [
    "FrameSummary", "StackSummary", "TracebackException", "clear_frames", "extract_stack", "extract_tb", "format_exc",
    "format_exception", "format_exception_only", "format_list", "format_stack", "format_tb", "print_exc", "print_exception",
    "print_last", "print_list", "print_stack", "print_tb", "walk_stack", "walk_tb",
]

_NOT_GIVEN: Any = object()


def _write(pieces: Iterable[str], file: TextIO | None) -> None:
    for piece in pieces:
        print(piece, file=sys.stderr if file is None else file, end="")


def _captured(exc: Any, value: Any, tb: Any, limit: int | None) -> TracebackException:
    if (value is _NOT_GIVEN) != (tb is _NOT_GIVEN):
        raise ValueError("Both or neither of value and tb must be given")
    if value is _NOT_GIVEN:
        if exc is not None and not isinstance(exc, BaseException):
            raise TypeError(f"Exception expected for value, {type(exc).__name__} found")
        value, tb = exc, getattr(exc, "__traceback__", None)
    return TracebackException(type(value), value, tb, limit=limit, compact=True)


def extract_tb(tb: TracebackType | None, limit: int | None = None) -> StackSummary:
    """Summarise a traceback's entries, the outermost first."""
    return StackSummary._from_positions(with_positions(tb), limit)


def extract_stack(f: FrameType | None = None, limit: int | None = None) -> StackSummary:
    """Summarise the running calls, the outermost first."""
    stack = StackSummary.extract(walk_stack(f or sys._getframe()), limit=limit)
    stack.reverse()
    return stack


def format_list(extracted_list: Iterable[Entry]) -> list[str]:
    """One piece of text for each entry."""
    return StackSummary.from_list(extracted_list).format()


def format_tb(tb: TracebackType | None, limit: int | None = None) -> list[str]:
    """One piece of text for each entry of a traceback."""
    return extract_tb(tb, limit).format()


def format_stack(f: FrameType | None = None, limit: int | None = None) -> list[str]:
    """One piece of text for each running call."""
    return extract_stack(f, limit).format()


def format_exception(
    exc: object, /, value: object = _NOT_GIVEN, tb: object = _NOT_GIVEN, limit: int | None = None, chain: bool = True,
    *, colorize: bool = False,
) -> list[str]:
    """The whole report of an exception, in pieces."""
    return list(_captured(exc, value, tb, limit).format(chain=chain))


def format_exception_only(exc: object, /, value: object = _NOT_GIVEN, *, show_group: bool = False) -> list[str]:
    """The end of an exception's report: its type, message and notes."""
    captured = _captured(exc, exc if value is _NOT_GIVEN else value, None, None)
    return list(captured.format_exception_only(show_group=show_group))


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    """The whole report of the exception that is being handled."""
    return "".join(format_exception(sys.exception(), limit=limit, chain=chain))


def print_list(extracted_list: Iterable[Entry], file: TextIO | None = None) -> None:
    """Print entries, to standard error unless a file is given."""
    _write(format_list(extracted_list), file)


def print_tb(tb: TracebackType | None, limit: int | None = None, file: TextIO | None = None) -> None:
    """Print a traceback's entries."""
    _write(format_tb(tb, limit), file)


def print_stack(f: FrameType | None = None, limit: int | None = None, file: TextIO | None = None) -> None:
    """Print the running calls."""
    _write(format_stack(f, limit), file)


def print_exception(
    exc: object, /, value: object = _NOT_GIVEN, tb: object = _NOT_GIVEN, limit: int | None = None,
    file: TextIO | None = None, chain: bool = True, *, colorize: bool = False,
) -> None:
    """Print the whole report of an exception."""
    _write(format_exception(exc, value, tb, limit, chain), file)


def print_exc(limit: int | None = None, file: TextIO | None = None, chain: bool = True) -> None:
    """Print the whole report of the exception that is being handled."""
    print_exception(sys.exception(), limit=limit, file=file, chain=chain)


def print_last(limit: int | None = None, file: TextIO | None = None, chain: bool = True) -> None:
    """Print the whole report of sys.last_exc."""
    if not hasattr(sys, "last_exc"):
        raise ValueError("no last exception")
    print_exception(sys.last_exc, limit=limit, file=file, chain=chain)


def clear_frames(tb: TracebackType | None) -> None:
    """Drop the variables of each frame that has ended."""
    for frame, _ in walk_tb(tb):
        try:
            frame.clear()
        except RuntimeError:
            pass
