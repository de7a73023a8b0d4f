"""The parts of tokenize that need no speed."""

from __future__ import annotations

import builtins
import io
import re
import token
import tokenize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import TextIO

    from _typeshed import StrOrBytesPath

    type Place = tuple[int, int]
    type Token = tuple[int, str] | tuple[int, str, Place, Place, str]

cookie_re = re.compile(r"^[ \t\f]*#.*?coding[:=][ \t]*([-_.a-zA-Z0-9]+)")
_BRACE_OR_ESCAPE = re.compile(r"\\\\|\\N\{[^{}]*\}$|[{}]")
_LINE_ENDS = (token.NEWLINE, token.NL)


def open(filename: StrOrBytesPath) -> TextIO:
    """Open a source file for reading, in the encoding that it declares."""
    with builtins.open(filename, "rb") as raw:
        encoding = tokenize.detect_encoding(raw.readline)[0]
    return builtins.open(filename, encoding=encoding)


def _with_doubled_braces(text: str) -> str:
    return _BRACE_OR_ESCAPE.sub(lambda found: found[0] * 2 if len(found[0]) == 1 else found[0], text)


class _Layout:
    """Puts tokens where their positions say, until one comes without a position."""

    def __init__(self) -> None:
        self.out = io.StringIO()
        self.row, self.column = 1, 0
        self.indents: list[str] = []
        self.is_line_fresh = False
        self.previous: Sequence[object] = ()
        self.is_in_fstring = False

    def place(self, kind: int, text: str, start: Place, end: Place) -> None:
        if kind == token.INDENT:
            self.indents.append(text)
            return
        if kind == token.DEDENT:
            self.indents.pop()
            self.row, self.column = end
            return
        if self.is_line_fresh and self.indents and kind not in _LINE_ENDS:
            self.is_line_fresh = False
            if start[1] >= len(self.indents[-1]):
                self.column = self.out.write(self.indents[-1])
        self.move_to(*start)
        written = _with_doubled_braces(text) if kind == token.FSTRING_MIDDLE else text
        self.out.write(written)
        self.row, self.column = end[0], end[1] + len(written.rpartition("\n")[2]) - len(text.rpartition("\n")[2])
        if kind in _LINE_ENDS:
            self.row, self.column, self.is_line_fresh = self.row + 1, 0, True

    def move_to(self, row: int, column: int) -> None:
        if (row, column) < (self.row, self.column):
            raise ValueError(f"start ({row},{column}) precedes previous end ({self.row},{self.column})")
        if row > self.row:
            self.out.write("\\\n" * (row - self.row))
            self.column = 0
        self.out.write(" " * (column - self.column))

    def append(self, kind: int, text: str) -> None:
        """Write a token with just enough space to keep it apart from its neighbours."""
        if kind == token.INDENT:
            self.indents.append(text)
            return
        if kind == token.DEDENT:
            self.indents.pop()
            return
        if kind in _LINE_ENDS:
            self.is_line_fresh = True
        elif self.is_line_fresh and self.indents:
            self.out.write(self.indents[-1])
            self.is_line_fresh = False
        if kind in (token.FSTRING_START, token.FSTRING_END):
            self.is_in_fstring = kind == token.FSTRING_START
        self.out.write(self.gap_before(kind, text))
        self.out.write(_with_doubled_braces(text) if kind == token.FSTRING_MIDDLE else text)
        if kind in (token.NAME, token.NUMBER):
            self.out.write(" ")
        self.previous = (kind, text)

    def gap_before(self, kind: int, text: str) -> str:
        if kind == token.OP and text in ("{", "}"):
            return " " if self.is_in_fstring and self.previous == (kind, text) else ""
        follows_string = bool(self.previous) and self.previous[0] in (token.STRING, token.FSTRING_END)
        if follows_string and kind in (token.STRING, token.FSTRING_START):
            return "  " if kind == self.previous[0] else " "
        return ""


def untokenize(iterable: Iterable[Token]) -> str | bytes:
    """Turn tokens back into source: bytes if an ENCODING token is among them, else text."""
    layout, encoding, has_positions = _Layout(), None, True
    for item in iterable:
        if item[0] == token.ENCODING:
            encoding = item[1]
        elif len(item) == 2 or not has_positions:
            has_positions = False
            layout.append(item[0], item[1])
        elif item[0] == token.ENDMARKER:
            break
        else:
            layout.place(item[0], item[1], item[2], item[3])
    return layout.out.getvalue() if encoding is None else layout.out.getvalue().encode(encoding)
