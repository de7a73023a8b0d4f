"""What bz2 and lzma share: files of whole streams, one after another, and the objects that take a stream in pieces."""

from __future__ import annotations

import builtins
import io
import os
from _io import finish_with  # type: ignore[attr-defined]

from _expanded import CompressedFile, expanding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Buffer, Callable
    from typing import IO, NoReturn, Protocol

    type Target = str | bytes | os.PathLike[str] | IO[bytes]

    class NativeCompressor(Protocol):
        def compress(self, data: Buffer, /) -> bytes: ...
        def flush(self) -> bytes: ...
        def compress_to(self, write: Callable[[bytes], int], is_file: bool, data: Buffer, /) -> None: ...
        def flush_to(self, write: Callable[[bytes], int], is_file: bool, /) -> None: ...

    class NativeDecompressor(Protocol):
        eof: bool
        needs_input: bool
        unused_data: bytes
        check: int

        def decompress(self, data: Buffer, max_length: int, /) -> bytes: ...


class _Unpicklable:
    def __reduce__(self) -> NoReturn:
        raise TypeError(f"cannot pickle '{type(self).__module__}.{type(self).__name__}' object")


class Compressor(_Unpicklable):
    """Makes one stream."""

    _native: NativeCompressor

    def compress(self, data: Buffer, /) -> bytes:
        """Take more data, and return what is ready of the stream."""
        return self._native.compress(data)

    def flush(self) -> bytes:
        """Return the rest of the stream. No data can follow."""
        return self._native.flush()


class Decompressor(_Unpicklable):
    """Expands one stream."""

    _native: NativeDecompressor

    eof = property(lambda self: self._native.eof, doc="Whether the stream's end has been reached.")
    needs_input = property(lambda self: self._native.needs_input, doc="Whether more output takes more input.")
    unused_data = property(lambda self: self._native.unused_data, doc="What came after the stream's end.")

    def decompress(self, data: Buffer, max_length: int = -1) -> bytes:
        """Take more of the stream, and return what is ready of the data, up to max_length bytes unless that is negative."""
        return self._native.decompress(data, max_length)


def expand_all(kind: str, data: Buffer, truncated: type[Exception], memlimit: int | None = None) -> bytes:
    """Expand every stream in data."""
    if data is None:
        raise TypeError("a bytes-like object is required, not 'NoneType'")
    try:
        return bytes(expanding(kind, io.BytesIO(data), memlimit).read())
    except EOFError:
        raise truncated("Compressed data ended before the end-of-stream marker was reached") from None


class StreamsFile(CompressedFile):
    """A binary stream that expands data of a kind, or compresses with what begin makes."""

    def __init__(self, target: Target, mode: str, kind: str, begin: Callable[[], Compressor]) -> None:
        if mode not in ("r", "rb", "w", "wb", "x", "xb", "a", "ab"):
            raise ValueError(f"Invalid mode: {mode!r}")
        # Bad options must show before the file is emptied.
        self._begin, self._compressor, self._offset = begin, None if mode[0] == "r" else begin(), 0
        self._stream: IO[bytes]
        if isinstance(target, str | bytes | os.PathLike):
            self._stream, self._is_owner = builtins.open(target, mode[0] + "b"), True
        elif hasattr(target, "read") or hasattr(target, "write"):
            self._stream, self._is_owner = target, False
        else:
            raise TypeError("filename must be a str, bytes, file or PathLike object")
        if self._compressor:
            self._is_file: bool = finish_with(self._stream, self._end_stream)
        else:
            self._reader = expanding(kind, self._stream)

    @property
    def mode(self) -> str:
        """Either "rb" or "wb"."""
        return "wb" if self._reader is None else "rb"

    @property
    def name(self) -> str:
        """The name of the compressed file."""
        self._check()
        return self._stream.name

    def fileno(self) -> int:
        """The descriptor of the compressed file."""
        self._check()
        return self._stream.fileno()

    def _source(self) -> io.BufferedReader:
        self._check()
        if self._reader is None:
            raise io.UnsupportedOperation("File not open for reading")
        return self._reader

    def readable(self) -> bool:
        self._check()
        return self._reader is not None

    def writable(self) -> bool:
        return not self.readable()

    def seekable(self) -> bool:
        return self.readable() and self._stream.seekable()

    def seek(self, offset: int, whence: int = 0) -> int:
        """Move in the expanded data."""
        if self.writable():
            raise io.UnsupportedOperation("Seeking is only supported on files open for reading")
        return int(super().seek(offset, whence))

    def tell(self) -> int:
        """The position in the expanded data."""
        return self._offset if self.writable() else int(super().tell())

    def write(self, data: Buffer) -> int:
        """Compress some bytes."""
        if self.readable():
            raise io.UnsupportedOperation("File not open for writing")
        data = data if isinstance(data, bytes) else memoryview(data).tobytes()
        if not self._compressor:
            self._compressor = self._begin()
            finish_with(self._stream, self._end_stream)
        self._compressor._native.compress_to(self._stream.write, self._is_file, data)
        self._offset += len(data)
        return len(data)

    def _end_stream(self) -> None:
        """A file that is looked at before it is closed is made whole, and later writes start another stream."""
        if self._compressor:
            self._compressor._native.flush_to(self._stream.write, self._is_file)
            self._compressor = None

    def close(self) -> None:
        """Finish the data. A stream that was given stays open."""
        if not self.closed:
            try:
                self._end_stream()
            finally:
                self._compressor = None
                super().close()
                if self._is_owner:
                    self._stream.close()
