"""An exception, captured so that it can be printed later without holding its frames."""

from __future__ import annotations

import sys

import _frames

from ._stacks import StackSummary, safely, walk_tb, with_positions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import TracebackType
    from typing import Any, Self, TextIO

_AFTER_CAUSE = "\nThe above exception was the direct cause of the following exception:\n\n"
_AFTER_CONTEXT = "\nDuring handling of the above exception, another exception occurred:\n\n"
_MOST_CANDIDATES = 750


def _likely_name(error: NameError | AttributeError, name: str, tb: TracebackType | None) -> str | None:
    frames = [frame for frame, _ in walk_tb(tb)]
    variables = frames[-1].f_locals if frames else {}
    if isinstance(error, AttributeError):
        shows_private = name.startswith("_") or variables.get("self", tb) is error.obj
        candidates = [each for each in dir(error.obj) if shows_private or not each.startswith("_")]
    elif not frames:
        return None
    elif "self" in variables and hasattr(variables["self"], name):
        return f"self.{name}"
    else:
        candidates = [*variables, *frames[-1].f_globals, *frames[-1].f_builtins]
    return _frames.nearest_name(name, candidates) if len(candidates) <= _MOST_CANDIDATES else None


def _advice(error: object, tb: TracebackType | None) -> str:
    """What follows the message for a name that was not found."""
    if isinstance(error, ImportError) and error.name in sys.modules and str(error).startswith("cannot import name '"):
        likely = _frames.nearest_name(str(error).split("'")[1], dir(sys.modules[error.name]))
        return f". Did you mean: '{likely}'?" if likely else ""
    if not isinstance(error, (NameError, AttributeError)) or not isinstance(name := error.name, str):
        return ""
    try:
        likely = _likely_name(error, name, tb)
    except Exception:
        likely = None
    advice = f". Did you mean: '{likely}'?" if likely else ""
    if isinstance(error, NameError) and name in sys.stdlib_module_names:
        advice += f"{' Or did' if likely else '. Did'} you forget to import '{name}'?"
    return advice


def _in_margin(text: str, depth: int, edge: str = "|") -> str:
    """Text as it stands inside some exception groups."""
    return "".join(f"{'  ' * depth}{edge} {line}" for line in text.splitlines(True)) if depth else text


class TracebackException:
    """An exception with its stack and the exceptions that led to it, ready to print."""

    __module__ = "traceback"
    max_group_width: int
    max_group_depth: int
    stack: StackSummary
    exc_type: type[Any] | None
    exc_type_qualname: str | None
    exc_type_module: str | None
    __cause__: TracebackException | None
    __context__: TracebackException | None
    exceptions: list[TracebackException] | None

    def __init__(
        self, exc_type: type[Any] | None, exc_value: BaseException | None, exc_traceback: TracebackType | None, *,
        limit: int | None = None, lookup_lines: bool = True, capture_locals: bool = False, compact: bool = False,
        max_group_width: int = 15, max_group_depth: int = 10, save_exc_type: bool = True, _seen: set[int] | None = None,
    ) -> None:
        seen = _seen or set()
        seen.add(id(exc_value))
        # A loop, since a chain may be longer than the limit on recursion.
        pending = [(self, exc_type, exc_value, exc_traceback)]

        def relative(error: BaseException) -> TracebackException:
            captured = TracebackException.__new__(TracebackException)
            seen.add(id(error))
            pending.append((captured, type(error), error, error.__traceback__))
            return captured

        while pending:
            each, kind, error, tb = pending.pop()
            each.max_group_width, each.max_group_depth = max_group_width, max_group_depth
            each.stack = StackSummary._from_positions(with_positions(tb), limit, lookup_lines, capture_locals)
            each.exc_type = kind if save_exc_type else None
            each._describe(kind, error, tb)
            cause, context = (None, None) if error is None else (error.__cause__, error.__context__)
            each.__cause__ = None if cause is None or id(cause) in seen else relative(cause)
            is_unused = compact and (each.__cause__ is not None or each.__suppress_context__)
            each.__context__ = None if context is None or is_unused or id(context) in seen else relative(context)
            each.exceptions = list(map(relative, error.exceptions)) if isinstance(error, BaseExceptionGroup) else None

    def _describe(self, kind: type[Any] | None, error: Any, tb: TracebackType | None) -> None:
        self.exc_type_qualname, self.exc_type_module = (kind.__qualname__, kind.__module__) if kind else (None, None)
        self.__suppress_context__ = error is not None and error.__suppress_context__
        self._str = safely(str, error, "exception") + _advice(error, tb)
        try:
            self.__notes__ = getattr(error, "__notes__", None)
        except Exception as failure:
            self.__notes__ = [f"Ignored error getting __notes__: {safely(None, failure, '__notes__')}"]
        self._has_place = isinstance(error, SyntaxError)
        if self._has_place:
            self.filename, self.text, self.msg = error.filename, error.text, error.msg
            self.lineno, self.end_lineno = (None if line is None else str(line) for line in (error.lineno, error.end_lineno))
            self.offset, self.end_offset = error.offset, error.end_offset

    @classmethod
    def from_exception(cls, exc: BaseException, *args: Any, **kwargs: Any) -> Self:
        """Capture an exception with its own traceback."""
        return cls(type(exc), exc, exc.__traceback__, *args, **kwargs)

    @property
    def exc_type_str(self) -> str | None:
        """The type's name, as a report gives it."""
        if self.exc_type_module in (None, "__main__", "builtins"):
            return self.exc_type_qualname
        return f"{self.exc_type_module}.{self.exc_type_qualname}"

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, TracebackException) else NotImplemented

    def __str__(self) -> str:
        return self._str

    def _place(self) -> Iterator[str]:
        """The line of a syntax error, with carets under the fault."""
        if self.lineno is not None:
            yield f'  File "{self.filename or "<string>"}", line {self.lineno}\n'
        if not isinstance(self.text, str):
            return
        whole = self.text.rstrip("\n")
        shown = whole.lstrip(" \n\f")
        yield f"    {shown}\n"
        if not isinstance(self.offset, int):
            return
        last = (self.end_offset or self.offset) if self.lineno == self.end_lineno else len(whole) + 1
        start, end = (min(offset, len(whole) + 1) - 1 - (len(whole) - len(shown)) for offset in (self.offset, last))
        if start >= 0:
            gap = "".join(character if character.isspace() else " " for character in shown[:start])
            yield f"    {gap}{'^' * max(1, end - start)}\n"

    def _ending(self) -> Iterator[str]:
        if self._has_place:
            yield from self._place()
            where = f" ({self.filename})" if self.lineno is None and self.filename is not None else ""
            yield f"{self.exc_type_str}: {self.msg or '<no detail available>'}{where}\n"
        else:
            yield f"{self.exc_type_str}: {self._str}\n" if self._str else f"{self.exc_type_str}\n"
        if isinstance(self.__notes__, (list, tuple)):
            for note in self.__notes__:
                yield from (line + "\n" for line in safely(str, note, "note").split("\n"))
        elif self.__notes__ is not None:
            yield safely(None, self.__notes__, "__notes__") + "\n"

    def format_exception_only(self, *, show_group: bool = False, **options: object) -> Iterator[str]:
        """The type, message and notes; with show_group, those of a group's members too."""
        yield from self._ending()
        for member in (show_group and self.exceptions) or ():
            for piece in member.format_exception_only(show_group=True):
                yield from ("   " + line for line in piece.splitlines(True))

    def format(self, *, chain: bool = True, **options: object) -> Iterator[str]:
        """The whole report, in pieces that each end a line."""
        yield from self._report(chain, 0)

    def _report(self, is_chained: bool, depth: int) -> list[str]:
        pieces, each = self._own_report(is_chained, depth), self
        while is_chained:
            if each.__cause__ is not None:
                each, link = each.__cause__, _AFTER_CAUSE
            elif each.__context__ is not None and not each.__suppress_context__:
                each, link = each.__context__, _AFTER_CONTEXT
            else:
                break
            pieces[:0] = [*each._own_report(is_chained, depth), _in_margin(link, depth)]
        return pieces

    def _own_report(self, is_chained: bool, depth: int) -> list[str]:
        if self.exceptions is None:
            heading = _in_margin("Traceback (most recent call last):\n", depth)
        elif depth > self.max_group_depth:
            return [_in_margin(f"... (max_group_depth is {self.max_group_depth})\n", depth)]
        else:
            heading = _in_margin("Exception Group Traceback (most recent call last):\n", depth or 1, "|" if depth else "+")
            depth = depth or 1
        pieces = [_in_margin(piece, depth) for piece in (*self.stack.format(), *self.format_exception_only())]
        return [heading] * bool(self.stack) + pieces + self._members_report(is_chained, depth)

    def _members_report(self, is_chained: bool, depth: int) -> list[str]:
        if self.exceptions is None:
            return []
        shown = self.exceptions[: self.max_group_width]
        parts = [(str(number), each._report(is_chained, depth + 1)) for number, each in enumerate(shown, 1)]
        if (more := len(self.exceptions) - len(parts)) > 0:
            parts.append(("...", [_in_margin(f"and {more} more exception{'s' * (more > 1)}\n", depth + 1)]))
        pieces: list[str] = []
        for title, report in parts:
            pieces += [f"{'  ' * depth}{'  ' if pieces else '+-'}+{'-' * 16} {title} {'-' * 16}\n", *report]
        closing = f"+{'-' * 36}\n"
        return pieces if pieces[-1].lstrip() == closing else [*pieces, "  " * (depth + 1) + closing]

    def print(self, *, file: TextIO | None = None, chain: bool = True, **options: object) -> None:
        """Print the whole report, to standard error unless a file is given."""
        for piece in self.format(chain=chain):
            print(piece, file=sys.stderr if file is None else file, end="")
