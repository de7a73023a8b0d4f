"""Counting and timing the calls of Python functions."""

from __future__ import annotations

import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from types import CodeType, FrameType
    from typing import ParamSpec, Self, TypeVar

    from .pstats import Function, Order, Row

    Arguments = ParamSpec("Arguments")
    Result = TypeVar("Result")

__all__ = ["Profile", "run", "runctx"]


def label(code: CodeType) -> Function:
    """Give the key by which statistics know a function."""
    return code.co_filename, code.co_firstlineno, code.co_name


class _Tally:
    """The calls of a function, or those that one caller made."""

    def __init__(self) -> None:
        self.calls = self.outermost_calls = self.running = 0
        self.own_time = self.whole_time = 0.0

    def end_call(self, whole_time: float, own_time: float) -> None:
        self.calls += 1
        self.own_time += own_time
        self.running -= 1
        # The time of a recursive call is part of the outermost one's.
        if not self.running:
            self.outermost_calls += 1
            self.whole_time += whole_time


class _Call:
    def __init__(self, frame: FrameType, function: Function, tallies: list[_Tally], start: float) -> None:
        self.frame, self.function, self.tallies, self.start = frame, function, tallies, start
        self.callees_time = 0.0


class Profile:
    """A profiler. The time of builtins and standard modules counts as their caller's."""

    def __init__(
        self, timer: Callable[[], float] | None = None, timeunit: float = 0.0, subcalls: bool = True, builtins: bool = True
    ) -> None:
        self._clock, self._unit, self._notes_callers = timer or time.perf_counter, timeunit or 1.0, subcalls
        self._tallies: dict[Function, dict[Function | None, _Tally]] = {}
        self._running: list[_Call] = []

    def enable(self, subcalls: bool | None = None, builtins: bool = True) -> None:
        """Start to profile."""
        if sys.getprofile() not in (None, self._note):
            raise ValueError("Another profiling tool is already active")
        self._notes_callers = self._notes_callers if subcalls is None else subcalls
        sys.setprofile(self._note)

    def disable(self) -> None:
        """Stop, and end the calls that still run."""
        if sys.getprofile() == self._note:
            sys.setprofile(None)
        while self._running:
            self._end_call()

    def clear(self) -> None:
        """Forget all calls."""
        self._tallies, self._running = {}, []

    def _note(self, frame: FrameType, event: str, _: object) -> None:
        running = self._running
        if event == "call":
            function = label(frame.f_code)
            by_caller = self._tallies.setdefault(function, {})
            callers = [None, running[-1].function] if running and self._notes_callers else [None]
            tallies = [by_caller.get(caller) or by_caller.setdefault(caller, _Tally()) for caller in callers]
            for tally in tallies:
                tally.running += 1
            running.append(_Call(frame, function, tallies, self._clock()))
        elif running and running[-1].frame is frame:
            self._end_call()

    def _end_call(self) -> None:
        call = self._running.pop()
        elapsed = self._clock() - call.start
        for tally in call.tallies:
            tally.end_call(elapsed, elapsed - call.callees_time)
        if self._running:
            self._running[-1].callees_time += elapsed

    def create_stats(self) -> None:
        """Stop, and set stats."""
        self.disable()
        self.snapshot_stats()

    def snapshot_stats(self) -> None:
        """Set stats, which pstats.Stats takes."""
        unit = self._unit
        self.stats: dict[Function, Row] = {}
        for function, by_caller in self._tallies.items():
            total = by_caller[None]
            callers = {
                caller: (t.calls, t.outermost_calls, t.own_time * unit, t.whole_time * unit)
                for caller, t in by_caller.items()
                if caller
            }
            self.stats[function] = total.outermost_calls, total.calls, total.own_time * unit, total.whole_time * unit, callers

    def print_stats(self, sort: Order | tuple[Order, ...] = -1) -> None:
        """Print a table of the calls."""
        import pstats

        self.create_stats()
        if not self.stats:
            print("         0 function calls in 0.000 seconds\n\n")
            return
        pstats.Stats(self).strip_dirs().sort_stats(*(sort if isinstance(sort, tuple) else [sort])).print_stats()  # type: ignore[arg-type]

    def dump_stats(self, file: str) -> None:
        """Write a file for pstats.Stats."""
        import marshal

        self.create_stats()
        with open(file, "wb") as stream:
            marshal.dump(self.stats, stream)

    def run(self, cmd: str) -> Self:
        """Profile statements, in the main module."""
        variables = vars(sys.modules["__main__"])
        return self.runctx(cmd, variables, variables)

    def runctx(self, cmd: str, globals: dict[str, object], locals: Mapping[str, object]) -> Self:
        """Profile statements, with these variables."""
        self.runcall(exec, cmd, globals, locals)
        return self

    def runcall(self, func: Callable[Arguments, Result], /, *args: Arguments.args, **kw: Arguments.kwargs) -> Result:
        """Profile one call, and return its result."""
        with self:
            return func(*args, **kw)

    def __enter__(self) -> Self:
        self.enable()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.disable()


def runctx(
    statement: str, globals: dict[str, object], locals: Mapping[str, object], filename: str | None = None, sort: Order = -1
) -> None:
    """Profile statements with these variables, and print the table or write it to a file."""
    profiler = Profile()
    try:
        profiler.runctx(statement, globals, locals)
    except SystemExit:
        return
    finally:
        if filename is None:
            profiler.print_stats(sort)
        else:
            profiler.dump_stats(filename)


def run(statement: str, filename: str | None = None, sort: Order = -1) -> None:
    """Profile statements in the main module."""
    variables = vars(sys.modules["__main__"])
    runctx(statement, variables, variables, filename, sort)
