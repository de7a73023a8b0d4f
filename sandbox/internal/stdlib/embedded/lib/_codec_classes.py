"""The classes of codecs that programs subclass, and codecs.open."""

from __future__ import annotations

import builtins
import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import IO, Any, Self


class CodecInfo(tuple):  # type: ignore[type-arg]
    """A codec's functions and classes."""

    name: str
    encode: Any
    decode: Any
    incrementalencoder: Any
    incrementaldecoder: Any
    streamreader: Any
    streamwriter: Any

    def __new__(
        cls,
        encode: object,
        decode: object,
        streamreader: object = None,
        streamwriter: object = None,
        incrementalencoder: object = None,
        incrementaldecoder: object = None,
        name: str | None = None,
        *,
        _is_text_encoding: bool | None = None,
    ) -> Self:
        self = super().__new__(cls, (encode, decode, streamreader, streamwriter))
        vars(self).update(zip(("encode", "decode", "streamreader", "streamwriter"), self, strict=True), name=name)
        vars(self).update(incrementalencoder=incrementalencoder, incrementaldecoder=incrementaldecoder)
        vars(self)["_is_text_encoding"] = _is_text_encoding is not False
        return self

    def __repr__(self) -> str:
        return f"<codecs.CodecInfo object for encoding {self.name} at {id(self):#x}>"


class Codec:
    """Converts a whole input. Each method gives its output, and how much it used."""

    def encode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        """Encode."""
        raise NotImplementedError

    def decode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        """Decode."""
        raise NotImplementedError


class _Incremental:
    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors
        self.buffer: Any = self._nothing

    _nothing: str | bytes = ""

    def reset(self) -> None:
        """Forget what is held back."""
        self.buffer = self._nothing

    def _convert(self, convert: Callable[[Any, str, bool], tuple[Any, int]], more: Any, final: bool) -> Any:
        whole = self.buffer + more
        output, used = convert(whole, self.errors, final)
        self.buffer = whole[used:]
        return output


class IncrementalEncoder(_Incremental):
    """Encodes a text that comes in pieces."""

    def encode(self, input: str, final: bool = False) -> bytes:
        """Encode a piece."""
        raise NotImplementedError

    def getstate(self) -> object:
        """Give what setstate takes."""
        return self.buffer or 0

    def setstate(self, state: object) -> None:
        """Go back to a state."""
        self.buffer = state or ""


class IncrementalDecoder(_Incremental):
    """Decodes bytes that come in pieces."""

    _nothing = b""

    def decode(self, input: bytes, final: bool = False) -> str:
        """Decode a piece."""
        raise NotImplementedError

    def getstate(self) -> tuple[bytes, int]:
        """Give what setstate takes."""
        return self.buffer, 0

    def setstate(self, state: tuple[bytes, int]) -> None:
        """Go back to a state."""
        self.buffer = state[0]


class BufferedIncrementalEncoder(IncrementalEncoder):
    """Holds back what its _buffer_encode leaves."""

    _buffer_encode: Any

    def encode(self, input: str, final: bool = False) -> bytes:
        """Encode a piece."""
        return self._convert(self._buffer_encode, input, final)


class BufferedIncrementalDecoder(IncrementalDecoder):
    """Holds back what its _buffer_decode leaves."""

    _buffer_decode: Any

    def decode(self, input: bytes, final: bool = False) -> str:
        """Decode a piece."""
        return self._convert(self._buffer_decode, input, final)


class _Stream(Codec):
    def __init__(self, stream: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors
        self.reset()

    def reset(self) -> None:
        """Forget what is held back."""

    def seek(self, offset: int, whence: int = 0) -> None:
        """Move in the stream."""
        self.stream.seek(offset, whence)
        self.reset()

    def __getattr__(self, name: str) -> object:
        return getattr(self.stream, name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.stream.close()


class StreamWriter(_Stream):
    """Writes text to a binary stream."""

    def write(self, object: str) -> None:
        """Write text."""
        self.stream.write(self.encode(object, self.errors)[0])

    def seek(self, offset: int, whence: int = 0) -> None:
        """Move in the stream."""
        self.stream.seek(offset, whence)
        if offset == whence == 0:
            self.reset()

    def writelines(self, list: Iterable[str]) -> None:
        """Write several texts."""
        self.write("".join(list))


class StreamReader(_Stream):
    """Reads text from a binary stream."""

    def reset(self) -> None:
        """Forget what is held back."""
        self._bytes, self._text = b"", ""

    def _read_more(self) -> bool:
        more = self.stream.read(8192)
        self._bytes += more
        text, used = self._decode_piece(self._bytes, not more)
        self._bytes, self._text = self._bytes[used:], self._text + text
        return bool(more)

    def _decode_piece(self, data: bytes, final: bool) -> tuple[str, int]:
        return self.decode(data, self.errors)

    def _take(self, count: int) -> str:
        taken, self._text = self._text[:count], self._text[count:]
        return taken

    def read(self, size: int = -1, chars: int = -1, firstline: bool = False) -> str:
        """Read some characters, or all."""
        count = size if chars < 0 else chars
        while not 0 <= count <= len(self._text) and self._read_more():
            pass
        return self._take(len(self._text) if count < 0 else count)

    def readline(self, size: int | None = None, keepends: bool = True) -> str:
        """Read a line."""
        while len(lines := self._text.splitlines(True)) < 2 and self._read_more():
            pass
        line = self._take(min(len(lines[0]), size or len(lines[0]))) if lines else ""
        return line if keepends else "".join(line.splitlines())

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> list[str]:
        """Read all lines."""
        return self.read().splitlines(keepends)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        if not (line := self.readline()):
            raise StopIteration
        return line


class StreamReaderWriter(_Stream):
    """Reads and writes text on one binary stream."""

    def __init__(self, stream: IO[bytes], Reader: type[StreamReader], Writer: type[StreamWriter], errors: str = "strict") -> None:
        super().__init__(stream, errors)
        reader, writer = self.reader, self.writer = Reader(stream, errors), Writer(stream, errors)
        self.read, self.readline, self.readlines = reader.read, reader.readline, reader.readlines
        self.write, self.writelines = writer.write, writer.writelines

    def seek(self, offset: int, whence: int = 0) -> None:
        """Move in the stream."""
        self.stream.seek(offset, whence)
        if offset == whence == 0:
            self.writer.reset()
        self.reader.reset()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        return next(self.reader)


def open(filename: str, mode: str = "r", encoding: str | None = None, errors: str = "strict", buffering: int = -1) -> Any:
    """Open a file whose text is in encoding, with its line endings as they are."""
    if encoding is None:
        return builtins.open(filename, mode, buffering)
    reader: Any = codecs.getreader(encoding)
    writer: Any = codecs.getwriter(encoding)
    text = StreamReaderWriter(builtins.open(filename, mode if "b" in mode else mode + "b"), reader, writer, errors)
    vars(text)["encoding"] = encoding
    return text


for _class in Codec, CodecInfo, *_Incremental.__subclasses__(), *_Stream.__subclasses__():
    _class.__module__ = "codecs"
