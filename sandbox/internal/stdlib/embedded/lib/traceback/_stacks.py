"""Summaries of frames."""

from __future__ import annotations

import sys

import _frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from types import FrameType, TracebackType
    from typing import Self

    # The first and last line, and the first and last column in bytes.
    type Position = tuple[int, int | None, int | None, int | None]
    type Entry = FrameSummary | tuple[str, int, str, str | None]

_MOST_REPEATS = 3


def safely(convert: type[str] | None, value: object, what: str) -> str:
    """str(value), or repr(value) if convert is None, whatever that raises."""
    try:
        return (convert or repr)(value)
    except Exception:
        return f"<{what} {'str' if convert else 'repr'}() failed>"


def walk_stack(f: FrameType | None) -> Iterator[tuple[FrameType, int]]:
    """Each frame with its line, from f outwards."""
    frame: FrameType | None = f or sys._getframe()
    while frame is not None:
        if not _frames.is_embedded(frame.f_code):
            yield frame, frame.f_lineno
        frame = frame.f_back


def walk_tb(tb: TracebackType | None) -> Iterator[tuple[FrameType, int]]:
    """Each frame of a traceback with its line, from the outermost inwards."""
    return ((frame, position[0]) for frame, position in with_positions(tb))


def with_positions(tb: TracebackType | None) -> Iterator[tuple[FrameType, Position]]:
    while tb is not None:
        yield tb.tb_frame, _frames.position(tb)
        tb = tb.tb_next


class FrameSummary:
    """What a report shows of one frame."""

    __module__ = "traceback"

    def __init__(
        self, filename: str, lineno: int | None, name: str, *, lookup_line: bool = True,
        locals: Mapping[str, object] | None = None, line: str | None = None, end_lineno: int | None = None,
        colno: int | None = None, end_colno: int | None = None,
    ) -> None:
        self.filename, self.lineno, self.name = filename, lineno, name
        self.end_lineno, self.colno, self.end_colno = lineno if end_lineno is None else end_lineno, colno, end_colno
        self.locals = {key: safely(None, value, "local") for key, value in locals.items()} if locals else None
        self._known_source, self._is_marked = line, line is None
        if lookup_line:
            self._source()

    def _source(self) -> str | None:
        """All the lines of what was running."""
        if self._known_source is None and self.lineno is not None:
            import linecache

            numbers = range(self.lineno, (self.end_lineno or self.lineno) + 1)
            self._known_source = "\n".join([linecache.getline(self.filename, number).rstrip() for number in numbers])
        return self._known_source

    @property
    def line(self) -> str | None:
        """The first line of what was running, stripped."""
        source = self._source()
        return source and source.partition("\n")[0].strip()

    def __iter__(self) -> Iterator[str | int | None]:
        return iter((self.filename, self.lineno, self.name, self.line))

    def __getitem__(self, index: int) -> str | int | None:
        return tuple(self)[index]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FrameSummary):
            return all(getattr(self, part) == getattr(other, part) for part in ("filename", "lineno", "name", "locals"))
        return tuple(self) == other if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


def _summary(frame: FrameType, position: Position, reads_lines: bool, has_locals: bool) -> FrameSummary:
    code, (first, last, start, end) = frame.f_code, position
    line, snippet = None, _frames.snippet_text(code)
    if snippet is not None:
        line = "".join(snippet.split("\n", first)[first - 1 : first])
    elif reads_lines:
        import linecache

        linecache.checkcache(code.co_filename)
        linecache.lazycache(code.co_filename, frame.f_globals)
    return FrameSummary(
        code.co_filename, first, code.co_name, lookup_line=reads_lines, locals=frame.f_locals if has_locals else None,
        line=line, end_lineno=last, colno=start, end_colno=end,
    )


class StackSummary(list[FrameSummary]):
    """A list of frame summaries that can lay itself out."""

    __module__ = "traceback"

    @classmethod
    def extract(
        cls, frame_gen: Iterable[tuple[FrameType, int]], *, limit: int | None = None, lookup_lines: bool = True,
        capture_locals: bool = False,
    ) -> Self:
        """Summarise what walk_stack or walk_tb gives."""
        steps = ((frame, (line, None, None, None)) for frame, line in frame_gen)
        return cls._from_positions(steps, limit, lookup_lines, capture_locals)

    @classmethod
    def _from_positions(
        cls, steps: Iterable[tuple[FrameType, Position]], limit: int | None, reads_lines: bool = True, has_locals: bool = False
    ) -> Self:
        kept = list(steps)
        if limit is not None:
            kept = kept[limit:] if limit < 0 else kept[:limit]
        elif (limit := getattr(sys, "tracebacklimit", None)) is not None:
            kept = kept[: max(limit, 0)]
        return cls([_summary(frame, position, reads_lines, has_locals) for frame, position in kept])

    @classmethod
    def from_list(cls, a_list: Iterable[Entry]) -> StackSummary:
        """Take summaries, or tuples of file, line number, function and text."""
        stack = StackSummary()
        for entry in a_list:
            if not isinstance(entry, FrameSummary):
                filename, number, name, text = entry
                entry = FrameSummary(filename, number, name, line=text)
            stack.append(entry)
        return stack

    def format_frame_summary(self, frame_summary: FrameSummary, **options: object) -> str | None:
        """The text for one frame. An override may return None to leave the frame out."""
        frame = frame_summary
        rows = [f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}']
        if frame.line and frame._is_marked and frame.colno is not None and frame.end_colno is not None:
            from ._carets import marked

            rows += marked(frame._source() or "", frame.colno, frame.end_colno)
        elif frame.line:
            rows.append("    " + frame.line)
        rows += [f"    {name} = {value}" for name, value in sorted((frame.locals or {}).items())]
        return "\n".join(rows) + "\n"

    def format(self, **options: object) -> list[str]:
        """One piece of text for each frame, with long repeats counted instead."""
        runs: list[list[str]] = []
        previous = None
        for frame in self:
            if (text := self.format_frame_summary(frame)) is None:
                continue
            if (place := (frame.filename, frame.lineno, frame.name)) != previous:
                runs.append([])
            previous = place
            runs[-1].append(text)
        pieces = []
        for run in runs:
            pieces += run[:_MOST_REPEATS]
            if (more := len(run) - _MOST_REPEATS) > 0:
                pieces.append(f"  [Previous line repeated {more} more time{'s' * (more > 1)}]\n")
        return pieces
