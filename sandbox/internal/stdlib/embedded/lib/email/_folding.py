"""Folding a header into lines, with encoded words where its text needs them."""

from __future__ import annotations

import re

from ._text import UNKNOWN_8BIT, has_raw_bytes, quote
from ._words import FRAME_LENGTH, decoded_text, encoded_word
from .errors import HeaderParseError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .policy import EmailPolicy

_BLANKS = (" ", "\t")


class Folder:
    """The lines of one header, as they are filled."""

    def __init__(self, policy: EmailPolicy, start: str) -> None:
        self.policy, self.width = policy, policy.max_line_length or 10**9
        self.lines = [start]
        # Where the encoded words of the last line begin, and their character set: later ones may join them.
        self.encoded_from: tuple[int, str] | None = None

    def text(self) -> str:
        return self.policy.linesep.join([*self.lines, ""])

    def room(self) -> int:
        return self.width - len(self.lines[-1])

    def needs_encoding(self, text: str) -> bool:
        return "\n" in text or "\r" in text or has_raw_bytes(text) or not (self.policy.utf8 or text.isascii())

    def break_before(self, text: str) -> bool:
        """Put a text on a new line, if there is a blank to break at."""
        blank = self.lines[-1][-1:] if self.lines[-1].endswith(_BLANKS) else ""
        if not (blank or text.startswith(_BLANKS)):
            return False
        self.lines[-1] = self.lines[-1].removesuffix(blank)
        self.lines.append(blank + text)
        self.encoded_from = None
        return True

    def add_whole(self, text: str) -> bool:
        """Add a text unbroken, on this line or a new one, if either can hold it."""
        if len(text) <= self.room():
            self.lines[-1] += text
            return True
        return len(text) < self.width and self.break_before(text)

    def add_plain(self, text: str) -> None:
        if not (self.add_whole(text) or self.break_before(text)):
            self.lines[-1] += text

    def add_words(self, text: str) -> None:
        if not self.needs_encoding(text) and self.add_whole(text):
            return
        for word in re.findall(r"[ \t]+|[^ \t]+", text):
            if self.needs_encoding(word) or not self.add_whole(word):
                self.add_encoded(word)

    def add_encoded(self, text: str) -> None:
        charset = UNKNOWN_8BIT if has_raw_bytes(text) else "utf-8"
        if len(charset) + FRAME_LENGTH + 1 >= self.width:
            raise HeaderParseError("max_line_length is too small to fit an encoded word")
        if self.encoded_from and self.encoded_from[1] == charset:
            start = self.encoded_from[0]
            text, self.lines[-1] = decoded_text(self.lines[-1][start:], []) + text, self.lines[-1][:start]
        elif gap := re.search(r"\?=([ \t]+)$", "".join(self.lines[-2:])):
            text = gap[1] + text  # A reader drops the blank between two encoded words.
        while text:
            length = min(len(text), self.room())
            while length > 0 and len(encoded_word(text[:length], charset)) > self.room():
                length -= 1
            if length <= 0 and self.lines[-1].strip():
                if not self.break_before(""):
                    self.lines.append(" ")
                continue
            self.encoded_from = len(self.lines[-1]), charset
            self.lines[-1] += encoded_word(text[: max(length, 1)], charset)
            if text := text[max(length, 1) :]:
                self.lines.append(" ")

    def add_parameter(self, name: str, value: str) -> None:
        import urllib.parse

        charset = UNKNOWN_8BIT if has_raw_bytes(value) else "utf-8" if self.policy.utf8 or not value.isascii() else "us-ascii"

        def escaped(text: str) -> str:
            return urllib.parse.quote(text, safe="", errors="surrogateescape")

        self.lines[-1] += "" if self.lines[-1].rstrip().endswith(";") else ";"
        whole = f" {name}*={charset}''{escaped(value)}" if self.needs_encoding(value) else f' {name}="{quote(value)}"'
        if len(whole) <= self.room():
            self.lines[-1] += whole
            return
        if len(whole) < self.width or not value:
            self.lines.append(whole)
            return
        section, lead = 0, charset + "''"
        while value:
            start = f" {name}*{section}*={lead}"
            room = (self.width if self.width > len(start) + 2 else 78) - len(start) - 1
            length = next((count for count in range(room, 1, -1) if len(escaped(value[:count])) <= room), 1)
            self.lines.append(start + escaped(value[:length]) + ";" * (length < len(value)))
            value, section, lead = value[length:], section + 1, ""

    def add_pieces(self, pieces: Iterable[tuple[str, str]]) -> None:
        """Add tokens, each given as it was written and as the text to encode if that can't stand."""
        for written, meaning in pieces:
            if self.needs_encoding(written):
                self.add_encoded(meaning)
            else:
                self.add_plain(written)
                self.encoded_from = self.encoded_from if re.fullmatch(r"[-\w \t]+", written) else None

    def add_unit(self, pieces: list[tuple[str, str]]) -> None:
        """Add tokens that should share a line, such as those of one mailbox."""
        trial = Folder(self.policy, "")
        trial.add_pieces(pieces)
        if len(trial.lines) > 1 or not self.add_whole(trial.lines[0]):
            self.add_pieces(pieces)
        self.encoded_from = None
