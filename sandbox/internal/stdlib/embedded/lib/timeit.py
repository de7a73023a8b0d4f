"""Timing small pieces of code."""

from __future__ import annotations

import itertools
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TextIO

    Code = str | Callable[[], object]

__all__ = ["Timer", "default_timer", "repeat", "timeit"]

default_number, default_repeat = 1_000_000, 5
default_timer = time.perf_counter
dummy_src_name = "<timeit-src>"


def _as_lines(code: Code, role: str, indent: int) -> list[str]:
    if isinstance(code, str):
        compile(code, dummy_src_name, "exec")  # Refuses a return or a break, which the loop around it would accept.
        return [" " * indent + line for line in ["pass", *code.split("\n")]]
    if callable(code):
        return [" " * indent + f"_timeit_{role}()"]
    raise ValueError(f"{role} is neither a string nor callable")


class Timer:
    """Times a statement or a function, after some setup."""

    def __init__(
        self,
        stmt: Code = "pass",
        setup: Code = "pass",
        timer: Callable[[], float] = default_timer,
        globals: dict[str, Any] | None = None,
    ) -> None:
        self.timer = timer
        self.src = "\n".join(
            [
                "def inner(_timeit_turns, _timeit_clock, _timeit_setup, _timeit_stmt):",
                *_as_lines(setup, "setup", 4),
                "    _timeit_start = _timeit_clock()",
                "    for _timeit_turn in _timeit_turns:",
                *_as_lines(stmt, "stmt", 8),
                "    return _timeit_clock() - _timeit_start",
            ]
        )
        defined: dict[str, Callable[..., float]] = {}
        exec(
            compile(self.src, dummy_src_name, "exec"),
            {"sys": sys, "time": time, "itertools": itertools} if globals is None else globals,
            defined,
        )
        self._run: Callable[[int], float] = lambda number: defined["inner"](
            itertools.repeat(None, number), self.timer, setup, stmt
        )

    def timeit(self, number: int = default_number) -> float:
        return self._run(number)

    def repeat(self, repeat: int = default_repeat, number: int = default_number) -> list[float]:
        return [self.timeit(number) for _ in range(repeat)]

    def autorange(self, callback: Callable[[int, float], object] | None = None) -> tuple[int, float]:
        numbers = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
        number, seconds = 0, 0.0
        while seconds < 0.2:
            seconds = self.timeit(number := next(numbers))
            if callback:
                callback(number, seconds)
        return number, seconds

    def print_exc(self, file: TextIO | None = None) -> None:
        import traceback

        traceback.print_exc(file=file)


def timeit(
    stmt: Code = "pass",
    setup: Code = "pass",
    timer: Callable[[], float] = default_timer,
    number: int = default_number,
    globals: dict[str, Any] | None = None,
) -> float:
    """Return the seconds that so many runs take."""
    return Timer(stmt, setup, timer, globals).timeit(number)


def repeat(
    stmt: Code = "pass",
    setup: Code = "pass",
    timer: Callable[[], float] = default_timer,
    repeat: int = default_repeat,
    number: int = default_number,
    globals: dict[str, Any] | None = None,
) -> list[float]:
    """Return several results of timeit."""
    return Timer(stmt, setup, timer, globals).repeat(repeat, number)
