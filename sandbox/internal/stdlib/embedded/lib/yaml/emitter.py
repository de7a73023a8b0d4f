"""Lines, indentation and scalars of the text that a dumper writes.

The library that parses could write too, but it quotes and folds otherwise than PyYAML, and has no hook for indentation.
"""

from __future__ import annotations

from ._hooks import refuse_overrides
from ._scalars import BREAKS, escaped_characters, runs
from .error import YAMLError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

_MISSING_STEPS = """emit serialize_node anchor_node analyze_scalar choose_scalar_style check_simple_key process_anchor process_tag
    process_scalar prepare_tag expect_node expect_block_sequence expect_block_mapping expect_block_mapping_key write_plain
    write_single_quoted write_double_quoted write_literal write_folded"""


class EmitterError(YAMLError):
    """Something that can't be written."""


class Emitter:
    """Writes to a stream, and keeps track of the column."""

    def __init__(
        self,
        stream: IO[Any],
        canonical: bool | None = None,
        indent: int | None = None,
        width: float | None = None,
        allow_unicode: bool | None = None,
        line_break: str | None = None,
    ) -> None:
        refuse_overrides(self, _MISSING_STEPS)
        self.stream, self.canonical, self.allow_unicode = stream, canonical, bool(allow_unicode)
        self.best_indent = indent if indent and 2 <= indent <= 9 else 2
        self.best_width = width if width and width > 2 * self.best_indent else 80
        self.best_line_break = line_break if line_break in ("\r", "\r\n") else "\n"
        self.indent: int | None = None
        self.indents: list[int | None] = []
        self.column = 0
        self._pieces: list[str] = []
        # A line is fresh while it has only indentation, and the dashes that count as such.
        self._is_fresh = self._is_spaced = True
        # A reader needs "..." to find the end of some scalars.
        self._needs_end = False

    def dispose(self) -> None:
        """End the use of a dumper, which holds nothing that needs closing."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        """Go one level in. A sequence under a key is indentless."""
        self.indents.append(self.indent)
        if self.indent is None:
            self.indent = self.best_indent * flow
        else:
            self.indent += self.best_indent * (not indentless)

    def _decrease_indent(self) -> None:
        self.indent = self.indents.pop()

    def _put(self, text: str) -> None:
        self._pieces.append(text)
        self.column += len(text)
        self._is_fresh = self._is_spaced = False

    def write_indicator(self, indicator: str, need_whitespace: bool, whitespace: bool = False, indention: bool = False) -> None:
        """Write punctuation, perhaps after a space. It may itself count as white space, or as indentation."""
        stays_fresh = self._is_fresh and indention
        self._put(" " + indicator if need_whitespace and not self._is_spaced else indicator)
        self._is_fresh, self._is_spaced, self._needs_end = stays_fresh, whitespace, False

    def write_line_break(self, data: str | None = None) -> None:
        """End the line."""
        self._pieces.append(data or self.best_line_break)
        self.column = 0
        self._is_fresh = self._is_spaced = True

    def write_indent(self) -> None:
        """Move to the current level's column, on a new line unless this one is fresh."""
        margin = self.indent or 0
        if not self._is_fresh or self.column + (not self._is_spaced) > margin:
            self.write_line_break()
        if self.column < margin:
            self._pieces.append(" " * (margin - self.column))
            self.column, self._is_spaced = margin, True

    def _write_breaks(self, breaks: str) -> None:
        for mark in breaks:
            self.write_line_break(None if mark == "\n" else mark)

    def _write_words(self, text: str, may_fold: bool) -> None:
        """Write the inside of a plain or single-quoted scalar, where a reader takes one line break for a space."""
        pieces = runs(text)
        for place, piece in enumerate(pieces):
            if piece[0] in BREAKS:
                self._write_breaks("\n" + piece if piece[0] == "\n" else piece)
                self.write_indent()
            elif piece == " " and may_fold and self.column > self.best_width and 0 < place < len(pieces) - 1:
                self.write_indent()
            else:
                self._put(piece)

    def _write_escaped(self, text: str, may_fold: bool) -> None:
        """Write the inside of double quotes, where a line may end before a space or next to an escape."""
        follows_escape = False
        for place, written in enumerate(escaped_characters(text, self.allow_unicode)):
            is_escape = len(written) > 1
            if is_escape:
                self._put(written)
            may_end = may_fold and 0 < place < len(text) - 1 and (is_escape or follows_escape or written == " ")
            if may_end and self.column - is_escape > self.best_width:
                self._put("\\")
                self.write_indent()
                if text[place + is_escape] == " ":
                    self._put("\\")
            if not is_escape:
                self._put(written)
            follows_escape = is_escape

    def _write_block(self, text: str, style: str) -> None:
        ending = "-" if text[-1] not in BREAKS else "+" if text[-2:].strip(BREAKS) == "" else ""
        self.write_indicator(f"{style}{self.best_indent if text[0] in ' ' + BREAKS else ''}{ending}", True)
        self._needs_end = ending == "+"
        self.write_line_break()
        pieces, is_indented = runs(text), True
        for place, piece in enumerate(pieces):
            if piece[0] in BREAKS:
                # Folding joins two lines unless one of them is indented, so those need an empty line between them.
                is_joined = style == ">" and not is_indented and place + 1 < len(pieces) and pieces[place + 1][0] != " "
                self._write_breaks("\n" + piece if is_joined and piece[0] == "\n" else piece)
            elif place == 0 or pieces[place - 1][0] in BREAKS:
                is_indented = piece[0] == " "
                self.write_indent()
                self._put(piece)
            elif piece == " " and style == ">" and self.column > self.best_width and not is_indented:
                self.write_indent()
            else:
                self._put(piece)
        if ending == "-":
            self.write_line_break()

    def _write_scalar(self, text: str, style: str, may_fold: bool) -> None:
        """Write a text in a style that can hold it. A space stands for plain."""
        is_root = not self.indents
        self.increase_indent(flow=True)
        if style in "|>":
            self._write_block(text, style)
        elif style == " ":
            if text and not self._is_spaced:
                self._put(" ")
            if self.column + len(text) > self.best_width:
                self._write_words(text, may_fold)
            elif text:
                self._put(text)
            self._needs_end = self._needs_end or is_root
        else:
            self.write_indicator(style, True)
            if style == "'":
                self._write_words(text.replace("'", "''"), may_fold)
            else:
                self._write_escaped(text, may_fold)
            self.write_indicator(style, False)
        self._decrease_indent()
