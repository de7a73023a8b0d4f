"""The part of inspect that describes frames."""

from __future__ import annotations

import inspect
import sys
from collections import namedtuple

import _frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from types import CodeType, FrameType, TracebackType
    from typing import Any, Self

__name__ = "inspect"

Arguments = namedtuple("Arguments", "args varargs varkw")
ArgInfo = namedtuple("ArgInfo", "args varargs keywords locals")
Positions = namedtuple("Positions", "lineno end_lineno col_offset end_col_offset")


class _Placed(tuple[object, ...]):
    """Gives a named tuple the attribute positions, which is not one of its items."""

    _fields: tuple[str, ...]
    positions: Positions | None

    def __new__(cls, *fields: Any, positions: Positions | None = None, **named: Any) -> Self:
        placed = super().__new__(cls, *fields, **named)
        placed.positions = positions
        return placed

    def __repr__(self) -> str:
        parts = ", ".join(f"{name}={getattr(self, name)!r}" for name in (*self._fields, "positions"))
        return f"{type(self).__name__}({parts})"


_Traceback = namedtuple("_Traceback", "filename lineno function code_context index")
_FrameInfo = namedtuple("_FrameInfo", "frame filename lineno function code_context index")


class Traceback(_Placed, _Traceback):  # type: ignore[misc]
    """Where a frame is, with some lines around."""


class FrameInfo(_Placed, _FrameInfo):  # type: ignore[misc]
    """A frame, and where it is."""


def getlineno(frame: FrameType) -> int:
    """The line that a frame is running."""
    return frame.f_lineno


def getframeinfo(frame: FrameType | TracebackType, context: int = 1) -> Traceback:
    """Where a frame or a traceback's entry is."""
    if not inspect.isframe(frame) and not inspect.istraceback(frame):
        raise TypeError(f"{frame!r} is not a frame or traceback object")
    positions, code = Positions(*_frames.position(frame)), (frame if inspect.isframe(frame) else frame.tb_frame).f_code
    around = index = None
    if context > 0:
        try:
            lines = inspect.findsource(frame)[0]
        except OSError:
            pass
        else:
            start = max(0, min(positions.lineno - 1 - context // 2, len(lines) - context))
            around, index = lines[start : start + context], positions.lineno - 1 - start
    return Traceback(code.co_filename, positions.lineno, code.co_name, around, index, positions=positions)


def _info(frame: FrameType, place: FrameType | TracebackType, context: int) -> FrameInfo:
    found = getframeinfo(place, context)
    return FrameInfo(frame, *found, positions=found.positions)


def getouterframes(frame: FrameType | None, context: int = 1) -> list[FrameInfo]:
    """A frame and its callers."""
    found = []
    while frame is not None:
        found.append(_info(frame, frame, context))
        frame = frame.f_back
    return found


def getinnerframes(tb: TracebackType | None, context: int = 1) -> list[FrameInfo]:
    """The frames of a traceback, the outermost first."""
    found = []
    while tb is not None:
        found.append(_info(tb.tb_frame, tb, context))
        tb = tb.tb_next
    return found


def stack(context: int = 1) -> list[FrameInfo]:
    """The caller's frame and its callers."""
    return getouterframes(sys._getframe(1), context)


def trace(context: int = 1) -> list[FrameInfo]:
    """The frames of the exception that is being handled."""
    return getinnerframes(sys.exc_info()[2], context)


def getargs(co: CodeType) -> Arguments:
    """The names of some code's parameters."""
    if not inspect.iscode(co):
        raise TypeError(f"{co!r} is not a code object")
    count = co.co_argcount + co.co_kwonlyargcount
    rest = iter(co.co_varnames[count:])
    starred = [next(rest) if co.co_flags & flag else None for flag in (inspect.CO_VARARGS, inspect.CO_VARKEYWORDS)]
    return Arguments(list(co.co_varnames[:count]), *starred)


def getargvalues(frame: FrameType) -> ArgInfo:
    """The names of a frame's parameters, and its variables."""
    args, varargs, keywords = getargs(frame.f_code)
    return ArgInfo(args, varargs, keywords, frame.f_locals)


def formatargvalues(
    args: list[str], varargs: str | None, varkw: str | None, locals: Mapping[str, object],
    formatarg: Callable[[str], str] = str, formatvarargs: Callable[[str], str] = "*{}".format,
    formatvarkw: Callable[[str], str] = "**{}".format, formatvalue: Callable[[object], str] = "={!r}".format,
) -> str:
    """What getargvalues gives, written as a call's arguments."""
    named = [(formatarg, name) for name in args] + [(formatvarargs, varargs or ""), (formatvarkw, varkw or "")]
    return f"({', '.join(write(name) + formatvalue(locals[name]) for write, name in named if name)})"


def _variables(frame: FrameType | None) -> Mapping[str, object]:
    return {} if frame is None else frame.f_locals


def getgeneratorlocals(generator: object) -> Mapping[str, object]:
    """A generator's variables."""
    if not inspect.isgenerator(generator):
        raise TypeError(f"{generator!r} is not a Python generator")
    return _variables(generator.gi_frame)


def getcoroutinelocals(coroutine: object) -> Mapping[str, object]:
    """A coroutine's variables."""
    return _variables(getattr(coroutine, "cr_frame", None))


def getasyncgenlocals(agen: object) -> Mapping[str, object]:
    """An asynchronous generator's variables."""
    if not inspect.isasyncgen(agen):
        raise TypeError(f"{agen!r} is not a Python async generator")
    return _variables(agen.ag_frame)
