"""Counting and showing the lines and functions that run."""

from __future__ import annotations

import linecache
import os
import sys
import threading
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from types import CodeType, FrameType
    from typing import NoReturn, ParamSpec, TypeVar

    from _typeshed import TraceFunction

    Function = tuple[str, str, str]
    Arguments = ParamSpec("Arguments")
    Result = TypeVar("Result")

__all__ = ["CoverageResults", "Trace"]


def _module_of(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _function_of(frame: FrameType) -> Function:
    code = frame.f_code
    return code.co_filename, _module_of(code.co_filename), code.co_qualname.rpartition("<locals>.")[2]


class CoverageResults:
    """What has run: counts by file and line, the functions, and the pairs of caller and callee."""

    def __init__(self) -> None:
        self.counts: dict[tuple[str, int], int] = {}
        self.calledfuncs: dict[Function, int] = {}
        self.callers: dict[tuple[Function, Function], int] = {}

    def update(self, other: CoverageResults) -> None:
        """Add another's results."""
        for place, count in other.counts.items():
            self.counts[place] = self.counts.get(place, 0) + count
        self.calledfuncs |= other.calledfuncs
        self.callers |= other.callers

    def write_results(self, *args: object, **kwargs: object) -> NoReturn:
        """Raise NotImplementedError."""
        raise NotImplementedError("write_results is not supported in this sandbox: counts has how often each line ran")


class Trace:
    """Runs code, and notes one of: its callers, its functions, or its lines."""

    def __init__(
        self,
        count: int = 1,
        trace: int = 1,
        countfuncs: int = 0,
        countcallers: int = 0,
        ignoremods: Iterable[str] = (),
        ignoredirs: Iterable[str] = (),
        infile: None = None,
        outfile: None = None,
        timing: bool = False,
    ) -> None:
        if infile or outfile:
            raise NotImplementedError("keeping a trace's counts in a file is not supported in this sandbox")
        self._counts_lines, self._shows_lines, self._counts_functions, self._counts_callers = (
            count,
            trace,
            countfuncs,
            countcallers,
        )
        self._ignored_modules = {"<string>", *ignoremods}
        self._ignored_folders = tuple(os.path.normpath(folder) + "/" for folder in ignoredirs)
        self._start = time.monotonic() if timing else None
        self._results = CoverageResults()
        self.counts = self._results.counts

    def globaltrace(self, frame: FrameType, why: str, arg: object) -> TraceFunction | None:
        """Note a call, and give the trace function for its lines if they are wanted."""
        is_snippet = frame.f_code.co_filename.startswith("<snippet")
        path = frame.f_code.co_filename if is_snippet else frame.f_globals.get("__file__")
        if self._counts_callers and frame.f_back:
            self._results.callers[_function_of(frame.f_back), _function_of(frame)] = 1
        elif self._counts_functions:
            self._results.calledfuncs[_function_of(frame)] = 1
        elif path and _module_of(path) not in self._ignored_modules and not path.startswith(self._ignored_folders):
            if self._shows_lines:
                print(f" --- modulename: {_module_of(path)}, funcname: {frame.f_code.co_name}")
            return self.localtrace
        return None

    def localtrace(self, frame: FrameType, why: str, arg: object) -> TraceFunction:
        """Note a line."""
        path, line = place = frame.f_code.co_filename, frame.f_lineno
        if why == "line" and self._counts_lines:
            self.counts[place] = self.counts.get(place, 0) + 1
        if why == "line" and self._shows_lines:
            elapsed = "" if self._start is None else f"{time.monotonic() - self._start:.2f} "
            text = linecache.getline(path, line)
            print(f"{elapsed}{os.path.basename(path)}({line})", end=f":  {text}" if text else "\n")
        return self.localtrace

    def runfunc(self, func: Callable[Arguments, Result], /, *args: Arguments.args, **kw: Arguments.kwargs) -> Result:
        """Trace one call, and return its result."""
        sys.settrace(self.globaltrace)
        try:
            return func(*args, **kw)
        finally:
            sys.settrace(None)

    def runctx(
        self, cmd: str | CodeType, globals: dict[str, object] | None = None, locals: Mapping[str, object] | None = None
    ) -> None:
        """Trace statements, and the threads that they start."""
        threading.settrace(self.globaltrace)
        try:
            self.runfunc(exec, cmd, {} if globals is None else globals, {} if locals is None else locals)
        finally:
            threading.settrace(None)

    def run(self, cmd: str | CodeType) -> None:
        """Trace statements in the main module."""
        variables = vars(sys.modules["__main__"])
        self.runctx(cmd, variables, variables)

    def results(self) -> CoverageResults:
        """Give all that has been noted so far."""
        results = CoverageResults()
        results.update(self._results)
        return results
