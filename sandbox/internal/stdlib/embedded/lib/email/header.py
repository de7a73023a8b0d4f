"""Headers in several character sets, for the compat32 policy."""

from __future__ import annotations

import binascii
import itertools
import re

from . import base64mime, quoprimime
from ._text import UNKNOWN_8BIT, to_raw
from .charset import Charset
from .errors import HeaderParseError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

MAXLINELEN = 78
USASCII, UTF8 = Charset("us-ascii"), Charset("utf-8")
ecre = re.compile(r"(?m)=\?([^?]*?)\?([QqBb])\?(.*?)\?=")
_BETWEEN_RUNS = (" ", "")


def _word_bytes(encoding: str, text: str) -> bytes:
    if encoding in "Qq":
        return quoprimime.header_decode(text).encode("raw-unicode-escape")
    try:
        return base64mime.decode(text + "=" * (-len(text) % 4))
    except binascii.Error:
        raise HeaderParseError("Base64 decoding error")


def _runs(header: str) -> Iterator[tuple[bytes, str | None]]:
    for line in header.splitlines():
        fields = ecre.split(line.lstrip())
        for start in range(0, len(fields), 4):
            plain, *word = fields[start : start + 4]
            if plain:
                yield plain.encode("raw-unicode-escape"), None
            if word:
                yield _word_bytes(word[1], word[2]), word[0].lower()


def decode_header(header: str | Header) -> list[tuple[Any, str | None]]:
    """Return a header's runs of bytes, each with its character set. One with no encoded word stays text."""
    if isinstance(header, Header):
        return [
            (to_raw(text) if charset == UNKNOWN_8BIT else text.encode(str(charset)), str(charset))
            for text, charset in header._chunks
        ]
    if not ecre.search(header):
        return [(header, None)]
    runs = list(_runs(header))
    kept = [
        run
        for place, run in enumerate(runs)
        if not (run[1] is None and run[0].isspace() and 0 < place < len(runs) - 1 and runs[place - 1][1] and runs[place + 1][1])
    ]
    return [
        ((b" " if charset is None else b"").join(data for data, _ in alike), charset)
        for charset, alike in itertools.groupby(kept, lambda run: run[1])
    ]


def make_header(
    decoded_seq: Iterable[tuple[str | bytes, str | Charset | None]],
    maxlinelen: int | None = None,
    header_name: str | None = None,
    continuation_ws: str = " ",
) -> Header:
    """Make a Header of what decode_header returns."""
    header = Header(None, None, maxlinelen, header_name, continuation_ws)
    for text, charset in decoded_seq:
        header.append(text, charset)
    return header


def _separates(character: str) -> bool:
    return character.isspace() or character in ("(", ")", "\\")


class _Folder:
    """Fills lines with words, each of which has the blanks that came before it."""

    def __init__(self, taken: int, width: int, indent: str, splitchars: str) -> None:
        self.taken, self.width, self.indent, self.splitchars = taken, width, indent, splitchars
        self.lines: list[str] = []
        self.words: list[tuple[str, str]] = []

    def length(self) -> int:
        return self.taken + sum(len(blanks) + len(word) for blanks, word in self.words)

    def end_line(self) -> None:
        if self.words and self.words[-1] is _BETWEEN_RUNS:
            self.words.pop()
        line = "".join(map("".join, self.words))
        if line.isspace() and self.lines and not self.taken:
            self.lines[-1] += line
        elif line or self.taken:
            self.lines.append(line)
        self.words, self.taken = [], 0

    def best_break(self) -> int | None:
        places = range(len(self.words) - 1, 0, -1)
        return next(
            (
                at
                for mark in self.splitchars
                for at in places
                if self.words[at][0][:1] == mark or self.words[at - 1][1][-1:] == mark
            ),
            None,
        )

    def add_word(self, blanks: str, word: str) -> None:
        self.words.append((blanks, word))
        if self.length() <= self.width:
            return
        if (at := self.best_break()) is not None:
            self.lines.append("".join(map("".join, self.words[:at])))
            self.words, self.taken = self.words[at:], 0
        elif self.taken:
            self.words.pop()
            self.end_line()
            self.words = [(blanks or " ", word)]

    def add(self, blanks: str, text: str, charset: Charset) -> None:
        if charset.header_encoding is None:
            for space, word in re.findall(r"(?=.)([ \t]*)([^ \t]*)", blanks + text, re.DOTALL):
                self.add_word(space, word)
            return
        first, *others = charset.header_encode_lines(
            text, itertools.chain([self.width - self.length()], itertools.repeat(self.width - len(self.indent)))
        )
        if first is not None:
            self.add_word(blanks, first)
        for later in others:
            self.end_line()
            self.words = [(self.indent, later or "")]

    def add_lines(self, text: str, charset: Charset) -> None:
        first, *others = text.splitlines() or [""]
        self.add("", first, charset)
        for line in others:
            self.end_line()
            rest = line.lstrip()
            if charset.header_encoding is None:
                self.add(line[: len(line) - len(rest)], rest, charset)
            else:
                self.add(self.indent, " " + rest, charset)
        if others:
            self.end_line()


class Header:
    """A header's text, as runs that each have a character set."""

    def __init__(
        self,
        s: str | bytes | None = None,
        charset: Charset | str | None = None,
        maxlinelen: int | None = None,
        header_name: str | None = None,
        continuation_ws: str = " ",
        errors: str = "strict",
    ) -> None:
        self._charset = USASCII if charset is None else charset if isinstance(charset, Charset) else Charset(charset)
        self._maxlinelen = MAXLINELEN if maxlinelen is None else maxlinelen
        self._name_length = 0 if header_name is None else len(header_name + ": ")
        self._continuation_ws = continuation_ws
        self._chunks: list[tuple[str, Charset]] = []
        if s is not None:
            self.append(s, None, errors)

    def append(self, s: str | bytes, charset: Charset | str | None = None, errors: str = "strict") -> None:
        charset = self._charset if charset is None else charset if isinstance(charset, Charset) else Charset(charset)
        if not isinstance(s, str):
            s = (
                s.decode("ascii", "surrogateescape")
                if charset == UNKNOWN_8BIT
                else s.decode(charset.input_codec or "ascii", errors)
            )
        if charset.output_codec is None and not s.isascii() and errors == "strict":
            charset = UTF8
        elif charset != UNKNOWN_8BIT:
            s.encode(charset.output_codec or "ascii", errors)
        if self._chunks and self._chunks[-1][1] == charset:
            s = f"{self._chunks.pop()[0]} {s}"
        self._chunks.append((s, charset))

    def _spaced_chunks(self) -> Iterator[tuple[str, Charset, bool]]:
        """Yield each run, and whether it needs a space before it: a plain run may bring its own."""
        for place, (text, charset) in enumerate(self._chunks):
            before, its_charset = self._chunks[place - 1]
            has_space = charset == USASCII and _separates(text[:1]) or its_charset == USASCII and _separates(before[-1:])
            yield text, charset, place > 0 and not has_space

    def __str__(self) -> str:
        pieces = []
        for place, (text, charset, needs_space) in enumerate(self._spaced_chunks()):
            touches_plain = charset == USASCII or self._chunks[place - 1][1] == USASCII
            pieces += [
                " " * (needs_space and touches_plain),
                to_raw(text).decode("ascii", "replace") if charset == UNKNOWN_8BIT else text,
            ]
        return "".join(pieces)

    def __eq__(self, other: object) -> bool:
        return other == str(self)

    def encode(self, splitchars: str = ";, \t", maxlinelen: int | None = None, linesep: str = "\n") -> str:
        width = self._maxlinelen if maxlinelen is None else maxlinelen
        folder = _Folder(self._name_length, width or 10**9, self._continuation_ws, splitchars)
        for text, charset, needs_space in self._spaced_chunks():
            if needs_space:
                folder.words.append(_BETWEEN_RUNS)
            folder.add_lines(text, charset)
        folder.end_line()
        value = linesep.join(folder.lines)
        if re.search(r"\n[^ \t]+:", value):
            raise HeaderParseError(f"header value appears to contain an embedded header: {value!r}")
        return value
