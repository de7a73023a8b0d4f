"""The part of codecs that works piece by piece, for the built-in text encodings."""

from __future__ import annotations

import builtins
import codecs
from _io import Transcoder  # type: ignore[attr-defined]
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import IO, Any, Self


class _Coder:
    _encoding = ""

    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors
        self._state = Transcoder(self._encoding) if self._encoding else None

    def reset(self) -> None:
        """Start afresh."""
        _Coder.__init__(self, self.errors)

    def _transcoder(self) -> Any:
        if self._state is None:
            raise NotImplementedError
        return self._state


class IncrementalEncoder(_Coder):
    """Encodes text that comes in pieces."""

    def encode(self, input: str, final: bool = False) -> bytes:
        """Encode one piece."""
        return bytes(self._transcoder().encode(input, self.errors))


class IncrementalDecoder(_Coder):
    """Decodes bytes that come in pieces."""

    def decode(self, input: bytes, final: bool = False) -> str:
        """Decode one piece, and keep back a character that is cut short."""
        return str(self._transcoder().decode(input, self.errors, final))


class _OnStream(_Coder):
    def __init__(self, stream: IO[bytes], errors: str = "strict") -> None:
        super().__init__(errors)
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "stream"), name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.stream.close()


class StreamWriter(_OnStream):
    """Writes text to a binary stream."""

    def write(self, object: str) -> None:
        """Encode and write."""
        self.stream.write(self._transcoder().encode(object, self.errors))

    def writelines(self, list: Iterable[str]) -> None:
        """Write each item."""
        self.write("".join(list))

    def seek(self, offset: int, whence: int = 0) -> None:
        """Move in the stream."""
        self.stream.seek(offset, whence)
        if offset == whence == 0:
            self.reset()


class StreamReader(_OnStream):
    """Reads text from a binary stream. Its lines end wherever str.splitlines says."""

    _ahead = ""

    def _fill(self, size: int) -> bool:
        data = self.stream.read() if size < 0 else self.stream.read(size)
        self._ahead += self._transcoder().decode(data, self.errors, not data)
        return bool(data)

    def read(self, size: int = -1, chars: int = -1, firstline: bool = False) -> str:
        """Read chars characters, or else size, or else all."""
        count = size if chars < 0 else chars
        while (count < 0 or len(self._ahead) < count) and self._fill(size):
            pass
        text = self._ahead if count < 0 else self._ahead[:count]
        self._ahead = self._ahead[len(text) :]
        return text

    def readline(self, size: int | None = None, keepends: bool = True) -> str:
        """Read one line, of at most size characters."""
        while len(lines := self._ahead.splitlines(True)) < 2 and self._fill(128 + len(self._ahead)):
            pass
        line = self.read(len(lines[0][:size])) if lines else self.read()
        return line if keepends else "".join(line.splitlines())

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> list[str]:
        """Read all lines."""
        return self.read().splitlines(keepends)

    def reset(self) -> None:
        """Forget what was read ahead."""
        super().reset()
        self._ahead = ""

    def seek(self, offset: int, whence: int = 0) -> None:
        """Move in the stream."""
        self.stream.seek(offset, whence)
        self.reset()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        if line := self.readline():
            return line
        raise StopIteration


class StreamReaderWriter(_OnStream):
    """Reads and writes text on one binary stream."""

    def __init__(self, stream: IO[bytes], Reader: type[StreamReader], Writer: type[StreamWriter], errors: str = "strict") -> None:
        super().__init__(stream, errors)
        reader, writer = self.reader, self.writer = Reader(stream, errors), Writer(stream, errors)
        self.read, self.readline, self.readlines = reader.read, reader.readline, reader.readlines
        self.write, self.writelines = writer.write, writer.writelines

    def seek(self, offset: int, whence: int = 0) -> None:
        """Move in the stream."""
        self.writer.seek(offset, whence)
        self.reader.reset()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        return next(self.reader)


for _class in IncrementalEncoder, IncrementalDecoder, StreamWriter, StreamReader, StreamReaderWriter:
    _class.__module__ = "codecs"


@cache
def _for_encoding(base: type, encoding: str) -> Any:
    return type(base.__name__, (base,), {"_encoding": codecs.lookup(encoding).name, "__module__": "codecs"})


def getincrementalencoder(encoding: str) -> type[IncrementalEncoder]:
    """An encoding's class of IncrementalEncoder."""
    return _for_encoding(IncrementalEncoder, encoding)


def getincrementaldecoder(encoding: str) -> type[IncrementalDecoder]:
    """An encoding's class of IncrementalDecoder."""
    return _for_encoding(IncrementalDecoder, encoding)


def getreader(encoding: str) -> type[StreamReader]:
    """An encoding's class of StreamReader."""
    return _for_encoding(StreamReader, encoding)


def getwriter(encoding: str) -> type[StreamWriter]:
    """An encoding's class of StreamWriter."""
    return _for_encoding(StreamWriter, encoding)


def iterencode(iterator: Iterable[str], encoding: str, errors: str = "strict") -> Iterator[bytes]:
    """Encode pieces as they come."""
    yield from filter(None, map(getincrementalencoder(encoding)(errors).encode, iterator))


def iterdecode(iterator: Iterable[bytes], encoding: str, errors: str = "strict") -> Iterator[str]:
    """Decode pieces as they come."""
    decode = getincrementaldecoder(encoding)(errors).decode
    yield from filter(None, map(decode, iterator))
    yield from filter(None, [decode(b"", True)])


def open(filename: str, mode: str = "r", encoding: str | None = None, errors: str = "strict", buffering: int = -1) -> Any:
    """Open a file whose text is in encoding, with its line endings as they are."""
    if encoding is None:
        return builtins.open(filename, mode, buffering)
    classes = getreader(encoding), getwriter(encoding)
    text = StreamReaderWriter(builtins.open(filename, mode if "b" in mode else mode + "b"), *classes, errors)
    vars(text)["encoding"] = encoding
    return text
