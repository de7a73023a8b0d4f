"""The text of a stream."""

from __future__ import annotations

import re

from .error import Mark, YAMLError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")


class ReaderError(YAMLError):
    """A byte or a character that YAML doesn't allow."""

    def __init__(self, name: str, position: int, character: int, encoding: str, reason: str) -> None:
        self.name, self.position, self.character, self.encoding, self.reason = name, position, character, encoding, reason

    def __str__(self) -> str:
        return f'unacceptable character #x{self.character:04x}: {self.reason}\n  in "{self.name}", position {self.position}'


class Reader:
    """Takes a string, bytes or a file, and decodes it."""

    def __init__(self, stream: str | bytes | IO[str] | IO[bytes]) -> None:
        if isinstance(stream, (str, bytes)):
            self.stream, content = None, stream
            self.name = "<unicode string>" if isinstance(stream, str) else "<byte string>"
        else:
            self.stream, content = stream, stream.read()
            self.name = getattr(stream, "name", "<file>")
        if isinstance(content, bytes):
            encoding = "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
            try:
                content = content.decode(encoding)
            except UnicodeDecodeError as error:
                raise ReaderError(self.name, error.start, error.object[error.start], encoding, error.reason)
        if found := _FORBIDDEN.search(content):
            raise ReaderError(self.name, found.start(), ord(found[0]), "unicode", "special characters are not allowed")
        self._text = content
        self._line_starts = [0, *(found.end() for found in _BREAK.finditer(content))]

    def _mark(self, line: int, column: int) -> Mark:
        if line >= len(self._line_starts):
            # The parser supplies the last line's break if the text doesn't.
            line, column = len(self._line_starts) - 1, len(self._text) - self._line_starts[-1]
        index = self._line_starts[line] + column
        if self.stream is None:
            return Mark(self.name, index, line, column, self._text, index)
        return Mark(self.name, index, line, column, None, None)
