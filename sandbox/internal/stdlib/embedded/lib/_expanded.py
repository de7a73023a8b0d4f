"""What the streams of gzip, bz2, lzma, zipfile and tarfile share."""

from __future__ import annotations

import io

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

    # Gives some bytes, up to a count, and none only at the end.
    type Read = Callable[[int], bytes]

PIECE = 1 << 16


class Replayed(io.RawIOBase):
    """Data that can only be read forwards. To go back, start is called again."""

    def __init__(self, start: Callable[[], Read]) -> None:
        self._start, self._read, self._position = start, start(), 0

    def readable(self) -> bool:
        return True

    seekable = readable

    def readinto(self, target: Any) -> int:
        data = self._read(len(target))
        target[: len(data)] = data
        self._position += len(data)
        return len(data)

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence == 2:
            self._skip_to(1 << 62)
        goal = max(0, offset + self._position if whence else offset)
        if goal < self._position:
            self._read, self._position = self._start(), 0
        self._skip_to(goal)
        return self._position

    def _skip_to(self, goal: int) -> None:
        while self._position < goal and (data := self._read(min(goal - self._position, PIECE))):
            self._position += len(data)


class Section(io.RawIOBase):
    """A stretch of a stream that others read too."""

    def __init__(self, stream: IO[bytes], start: int, size: int, truncated: Exception) -> None:
        self._stream, self._start, self._size, self._position, self._truncated = stream, start, size, 0, truncated

    def readable(self) -> bool:
        return True

    seekable = readable

    def readinto(self, target: Any) -> int:
        count = max(0, min(len(target), self._size - self._position))
        if count:
            self._stream.seek(self._start + self._position)
            if len(data := self._stream.read(count)) < count:
                raise self._truncated
            target[:count] = data
            self._position += count
        return count

    def seek(self, offset: int, whence: int = 0) -> int:
        self._position = max(0, min(offset + (0, self._position, self._size)[whence], self._size))
        return self._position


def expanding(kind: str, stream: IO[bytes], memlimit: int | None = None) -> io.BufferedReader:
    """Read a compressed stream from where it stands."""
    import _archive

    starts: list[int | None] = []

    def start() -> Read:
        if not starts:
            starts.append(stream.tell() if hasattr(stream, "seekable") and stream.seekable() else None)
        elif starts[0] is None:
            raise io.UnsupportedOperation("the compressed stream is not seekable")
        else:
            stream.seek(starts[0])
        read: Read = _archive.expander(kind, stream.read, memlimit).read
        return read

    return io.BufferedReader(Replayed(start), PIECE)


class CompressedFile(io.BufferedIOBase):
    """The reading half of a GzipFile, a BZ2File or an LZMAFile."""

    _reader: io.BufferedReader | None = None
    _leads_to_a_file = True  # for TextIOWrapper

    def _check(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file")

    def _source(self) -> io.BufferedReader:
        self._check()
        if self._reader is None:
            raise OSError(9, f"read() on write-only {type(self).__name__} object")
        return self._reader

    def readable(self) -> bool:
        return self._reader is not None

    def writable(self) -> bool:
        return self._reader is None

    def seekable(self) -> bool:
        return True

    def read(self, size: int | None = -1) -> bytes:
        return self._source().read(size)

    def read1(self, size: int = -1) -> bytes:
        return self._source().read1(size)

    def readline(self, size: int | None = -1) -> bytes:
        return self._source().readline(size)

    def peek(self, size: int = 0) -> bytes:
        """Some of the next bytes, which stay unread."""
        return self._source().peek(size)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._source().seek(offset, whence)

    def tell(self) -> int:
        return self._source().tell()


def open_as(make: Callable[[str], Any], mode: str, encoding: str | None, errors: str | None, newline: str | None) -> Any:
    """Call make with a binary mode, and wrap its stream if mode asks for text."""
    if "t" in mode:
        if "b" in mode:
            raise ValueError(f"Invalid mode: {mode!r}")
        return io.TextIOWrapper(make(mode.replace("t", "")), encoding, errors, newline)
    for name, value in ("encoding", encoding), ("errors", errors), ("newline", newline):
        if value is not None:
            raise ValueError(f"Argument '{name}' not supported in binary mode")
    return make(mode)
