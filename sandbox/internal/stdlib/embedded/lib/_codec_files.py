"""codecs.open."""

from __future__ import annotations

import builtins
import io

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any


class StreamReaderWriter(io.TextIOWrapper):
    """Text with its line endings as they are, whose lines end wherever str.splitlines says."""

    __module__ = "codecs"
    _ahead = ""

    def read(self, size: int | None = -1, /) -> str:
        size = -1 if size is None else size
        if size < 0:
            text, self._ahead = self._ahead + super().read(), ""
            return text
        text, self._ahead = self._ahead[:size], self._ahead[size:]
        return text + super().read(size - len(text))

    def readline(self, size: int | None = -1, keepends: bool = True) -> str:  # type: ignore[override]
        text = self._ahead or super().readline()
        line = text.splitlines(True)[0] if text else ""
        if size is not None and size >= 0:
            line = line[:size]
        self._ahead = text[len(line) :]
        return line if keepends else "".join(line.splitlines())

    def seek(self, offset: int, whence: int = 0, /) -> int:
        self._ahead = ""
        return super().seek(offset, whence)


def open(filename: str, mode: str = "r", encoding: str | None = None, errors: str = "strict", buffering: int = -1) -> IO[Any]:
    """Open a file whose text is in encoding."""
    if encoding is None:
        return builtins.open(filename, mode, buffering)
    stream: Any = builtins.open(filename, mode if "b" in mode else mode + "b")
    try:
        text = StreamReaderWriter(stream, encoding, errors, newline="")
    except BaseException:
        stream.close()
        raise
    vars(text).update(mode=stream.mode, stream=stream)
    return text
