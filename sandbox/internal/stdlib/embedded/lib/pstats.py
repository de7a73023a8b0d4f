"""Sorting and printing what a profiler has counted."""

from __future__ import annotations

import dataclasses
import enum
import marshal
import os
import re
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from cProfile import Profile
    from typing import Self, TextIO

    Function = tuple[str, int, str]
    Counts = tuple[int, int, float, float]
    # Outermost calls, all calls, own time, whole time, and by caller the same with the first two swapped.
    Row = tuple[int, int, float, float, dict[Function, Counts]]
    Order = str | int
    Restriction = str | int | float
    Key = Callable[[Function, Row], tuple[float | str, ...]]

__all__ = ["FunctionProfile", "SortKey", "Stats", "StatsProfile"]

SortKey = enum.StrEnum("SortKey", "CALLS CUMULATIVE FILENAME LINE NAME NFL PCALLS STDNAME TIME")


def _record(name: str, **fields: type) -> type:
    return dataclasses.make_dataclass(name, fields.items(), unsafe_hash=True, module=__name__)


_TIMES = dict.fromkeys(["tottime", "percall_tottime", "cumtime", "percall_cumtime"], float)
FunctionProfile = _record("FunctionProfile", ncalls=str, **_TIMES, file_name=str, line_number=int)
StatsProfile = _record("StatsProfile", total_tt=float, func_profiles=dict)


def func_std_string(function: Function) -> str:
    """Spell a function as the tables do."""
    return "{}:{}({})".format(*function)


_ORDERS: dict[str, tuple[str, Key]] = {
    "calls ncalls": ("call count", lambda _, row: (-row[1],)),
    "pcalls": ("primitive call count", lambda _, row: (-row[0],)),
    "time tottime": ("internal time", lambda _, row: (-row[2],)),
    "cumulative cumtime": ("cumulative time", lambda _, row: (-row[3],)),
    "filename module": ("file name", lambda function, _: function[:1]),
    "line": ("line number", lambda function, _: function[1:2]),
    "name": ("function name", lambda function, _: function[2:]),
    "nfl": ("name/file/line", lambda function, _: (function[2], *function[:2])),
    "stdname": ("standard name", lambda function, _: (func_std_string(function),)),
}


def _order_named(name: Order) -> tuple[str, Key]:
    start = ["calls", "time", "cumulative", "stdname"][name] if isinstance(name, int) else name
    fitting = [order for names, order in _ORDERS.items() if any(whole.startswith(start) for whole in names.split())]
    if len(fitting) != 1:
        raise KeyError(name)
    return fitting[0]


def _added(a: Counts, b: Counts) -> Counts:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]


def _calls_text(calls: int, outermost: int) -> str:
    return f"{calls}" if calls == outermost else f"{calls}/{outermost}"


class Stats:
    """The calls of one or more profiles, or of files that they wrote."""

    def __init__(self, *args: Profile | Stats | str, stream: TextIO | None = None) -> None:
        self.stream = stream or sys.stdout
        self.stats: dict[Function, Row] = {}
        self.files: list[str] = []
        self.fcn_list: list[Function] | None = None
        self.sort_type = ""
        self.add(*args)

    total_calls = property(lambda self: sum(row[1] for row in self.stats.values()))
    prim_calls = property(lambda self: sum(row[0] for row in self.stats.values()))
    total_tt = property(lambda self: sum(row[2] for row in self.stats.values()))

    def add(self, *arg_list: Profile | Stats | str) -> Self:
        """Take in more calls."""
        for source in arg_list:
            if isinstance(source, str):
                with open(source, "rb") as file:
                    rows = marshal.load(file)
                self.files.append(f"{time.ctime(os.path.getmtime(source))}    {source}")
            else:
                getattr(source, "create_stats", lambda: None)()
                rows = getattr(source, "stats", None)
            if not rows:
                raise TypeError(f"Cannot create or construct a {type(self)!r} object from {source!r}")
            self._merge(rows, lambda function: function)
        return self

    def _merge(self, rows: dict[Function, Row], renamed: Callable[[Function], Function]) -> None:
        self.fcn_list = None
        for function, row in rows.items():
            known = self.stats.get(renamed(function), (0, 0, 0.0, 0.0, {}))
            callers = dict(known[4])
            for caller, counts in row[4].items():
                callers[renamed(caller)] = _added(callers.get(renamed(caller), (0, 0, 0.0, 0.0)), counts)
            self.stats[renamed(function)] = (*_added(known[:4], row[:4]), callers)

    def strip_dirs(self) -> Self:
        """Leave only the last part of each file's path."""
        rows, self.stats = self.stats, {}
        self._merge(rows, lambda function: (os.path.basename(function[0]), *function[1:]))
        return self

    def dump_stats(self, filename: str) -> None:
        """Write a file that Stats reads."""
        with open(filename, "wb") as file:
            marshal.dump(self.stats, file)

    def sort_stats(self, *field: Order) -> Self:
        """Sort by each key in turn."""
        orders = [_order_named(name) for name in field]
        self.sort_type = ", ".join(title for title, _ in orders)
        self.fcn_list = sorted(self.stats, key=lambda f: [key(f, self.stats[f]) for _, key in orders]) if orders else None
        return self

    def reverse_order(self) -> Self:
        """Turn the sorted list around."""
        if self.fcn_list:
            self.fcn_list.reverse()
        return self

    def get_stats_profile(self) -> object:
        """Give the table as data."""
        profiles = {}
        for function in self.fcn_list or self.stats:
            outermost, calls, own, whole, _ = self.stats[function]
            times = (round(seconds, 3) for seconds in (own, own / max(calls, 1), whole, whole / max(outermost, 1)))
            profiles[function[2]] = FunctionProfile(_calls_text(calls, outermost), *times, *function[:2])
        return StatsProfile(round(self.total_tt, 3), profiles)

    def _say(self, *lines: str) -> None:
        self.stream.writelines(line + "\n" for line in lines)

    def _select(self, restrictions: Iterable[Restriction]) -> list[Function]:
        """Give the functions to list, and say how they were chosen if there are any."""
        chosen = list(self.fcn_list or self.stats)
        notes = [f"   Ordered by: {self.sort_type}" if self.fcn_list else "   Random listing order was used"]
        for restriction in restrictions:
            before = len(chosen)
            if isinstance(restriction, str):
                chosen = [function for function in chosen if re.search(restriction, func_std_string(function))]
            elif isinstance(restriction, float) and 0 <= restriction < 1:
                chosen = chosen[: int(before * restriction + 0.5)]
            elif isinstance(restriction, int) and restriction >= 0:
                chosen = chosen[:restriction]
            if len(chosen) < before:
                notes.append(f"   List reduced from {before} to {len(chosen)} due to restriction <{restriction!r}>")
        if chosen:
            self._say(*notes, "")
        return chosen

    def print_stats(self, *amount: Restriction) -> Self:
        """Print a line for each function. A restriction is a count, a share or a pattern."""
        if self.files:
            self._say(*self.files, "")
        outermost = "" if self.prim_calls == self.total_calls else f" ({self.prim_calls} primitive calls)"
        self._say(f"         {self.total_calls} function calls{outermost} in {self.total_tt:.3f} seconds", "")
        if chosen := self._select(amount):
            self._say("   ncalls  tottime  percall  cumtime  percall filename:lineno(function)", *map(self._line, chosen), "", "")
        return self

    def _line(self, function: Function) -> str:
        outermost, calls, own, whole, _ = self.stats[function]
        times = (
            f"{seconds:8.3f} " + (f"{seconds / count:8.3f}" if count else " " * 8)
            for seconds, count in ((own, calls), (whole, outermost))
        )
        return f"{_calls_text(calls, outermost):>9} {' '.join(times)} {func_std_string(function)}"

    def print_callers(self, *amount: Restriction) -> Self:
        """Print who called each function."""
        return self._print_relatives(amount, "was called by...", "<-", lambda function: self.stats[function][4])

    def print_callees(self, *amount: Restriction) -> Self:
        """Print what each function called."""
        return self._print_relatives(
            amount, "called...", "->", lambda f: {callee: row[4][f] for callee, row in self.stats.items() if f in row[4]}
        )

    def _print_relatives(
        self, amount: Iterable[Restriction], title: str, arrow: str, relatives: Callable[[Function], dict[Function, Counts]]
    ) -> Self:
        chosen = self._select(amount)
        if not chosen:
            return self
        width = 2 + max(len(func_std_string(function)) for function in chosen)
        self._say("Function ".ljust(width) + title)
        if any(row[4] for row in self.stats.values()):
            self._say(" " * width + "    ncalls  tottime  cumtime")
        for function in chosen:
            lines = [
                f"{_calls_text(calls, outermost):>7} {own:8.3f} {whole:8.3f}  {func_std_string(other)}"
                for other, (calls, outermost, own, whole) in sorted(relatives(function).items())
            ] or [""]
            self._say(f"{func_std_string(function):{width}}{arrow} {lines[0]}", *(" " * (width + 3) + line for line in lines[1:]))
        self._say("", "")
        return self
