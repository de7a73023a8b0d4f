"""Files and data in the gzip format."""

from __future__ import annotations

import builtins
import io
import os
import struct
import time
import zlib
from _io import finish_with  # type: ignore[attr-defined]

from _expanded import CompressedFile, expanding, open_as

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["BadGzipFile", "GzipFile", "open", "compress", "decompress"]

READ, WRITE = "rb", "wb"


class BadGzipFile(OSError):
    """The data is not gzip, or is damaged."""


def _header(level: int, moment: float | None, name: bytes = b"") -> bytes:
    effort = {9: 2, 1: 4}.get(level, 0)
    fixed = struct.pack("<3sBLBB", b"\x1f\x8b\x08", 8 if name else 0, int(time.time() if moment is None else moment), effort, 255)
    return fixed + name + b"\0" if name else fixed


class GzipFile(CompressedFile):
    """A binary stream that compresses or expands."""

    def __init__(
        self, filename: Any = None, mode: str | None = None, compresslevel: int = 9, fileobj: Any = None,
        mtime: float | None = None,
    ) -> None:
        if mode and (mode[0] not in "rwax" or "t" in mode or "U" in mode):
            raise ValueError(f"Invalid mode: {mode!r}")
        self.myfileobj = None
        if fileobj is None:
            fileobj = self.myfileobj = builtins.open(filename, (mode or "r").replace("b", "") + "b")
        name = getattr(fileobj, "name", "") if filename is None else os.fspath(filename)
        self.name, self.fileobj = name if isinstance(name, str | bytes) else "", fileobj
        self.mode = READ if str(mode or getattr(fileobj, "mode", READ)).startswith("r") else WRITE
        if self.mode == READ:
            self._start = b""
            self._reader = expanding("gzip", _Watched(self, fileobj))
        else:
            self._level, self._moment, self._offset = compresslevel, mtime, 0
            self._begin_member()

    def __repr__(self) -> str:
        return f"<gzip {repr(self.fileobj)[1:-1]} {id(self):#x}>"

    @property
    def mtime(self) -> int | None:
        """The time in the header, once something has been read."""
        return int.from_bytes(self._start[4:8], "little") if self.mode == READ and self._start else None

    def _begin_member(self) -> None:
        name = os.path.basename(os.fsdecode(self.name)).removesuffix(".gz")
        self._deflater: Any = zlib.compressobj(self._level, zlib.DEFLATED, -15)
        self._checksum, self._began_at = 0, self._offset
        self.fileobj.write(_header(self._level, self._moment, name.encode("latin-1", "ignore")))
        # A file that is looked at before it is closed is made whole, and later writes start another member.
        finish_with(self.fileobj, self._end_member)

    def _end_member(self) -> None:
        deflater, self._deflater = self._deflater, None
        if deflater:
            self.fileobj.write(deflater.flush() + struct.pack("<LL", self._checksum, (self._offset - self._began_at) % 2**32))

    def write(self, data: Any) -> int:
        """Compress some bytes."""
        self._check()
        if self.mode == READ:
            raise OSError(9, "write() on read-only GzipFile object")
        data = data if isinstance(data, bytes) else memoryview(data).tobytes()
        if not self._deflater:
            self._begin_member()
        self._checksum, self._offset = zlib.crc32(data, self._checksum), self._offset + len(data)
        self.fileobj.write(self._deflater.compress(data))
        return len(data)

    def flush(self, zlib_mode: int = zlib.Z_SYNC_FLUSH) -> None:
        """Write all that has been given."""
        self._check()
        if self.mode == WRITE and self._deflater:
            self.fileobj.write(self._deflater.flush(zlib_mode))
            self.fileobj.flush()

    def close(self) -> None:
        """Finish the data. A stream that was given stays open."""
        if not self.closed:
            try:
                if self.mode == WRITE:
                    self._end_member()
            finally:
                super().close()
                if self.myfileobj:
                    self.myfileobj.close()

    def fileno(self) -> int:
        """The descriptor of the compressed file."""
        return int(self.fileobj.fileno())

    def tell(self) -> int:
        """The position in the expanded data."""
        return int(super().tell()) if self.mode == READ else self._offset

    def seek(self, offset: int, whence: int = 0) -> int:
        """Move in the expanded data. When writing, a move forwards writes zeros."""
        if self.mode == READ:
            return int(super().seek(offset, whence))
        distance = offset if whence else offset - self._offset
        if whence == 2:
            raise ValueError("Seek from end not supported")
        if distance < 0:
            raise OSError("Negative seek in write mode")
        self.write(bytes(distance))
        return self._offset

    def rewind(self) -> None:
        """Go back to the start."""
        self._source().seek(0)


class _Watched:
    """A compressed stream whose first bytes its GzipFile keeps."""

    def __init__(self, owner: GzipFile, stream: Any) -> None:
        self._owner, self._stream = owner, stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def read(self, size: int) -> bytes:
        data: bytes = self._stream.read(size)
        self._owner._start = self._owner._start or data[:8]
        return data


def open(
    filename: Any, mode: str = "rb", compresslevel: int = 9, encoding: str | None = None, errors: str | None = None,
    newline: str | None = None,
) -> Any:
    """Open a path or a binary stream, as bytes or as text."""
    is_stream = hasattr(filename, "read") or hasattr(filename, "write")
    if not is_stream and not isinstance(filename, str | bytes | os.PathLike):
        raise TypeError("filename must be a str or bytes object, or a file")
    name, stream = (None, filename) if is_stream else (filename, None)
    return open_as(lambda mode: GzipFile(name, mode, compresslevel, stream), mode, encoding, errors, newline)


def compress(data: bytes, compresslevel: int = 9, *, mtime: float | None = None) -> bytes:
    """Compress bytes."""
    return _header(compresslevel, mtime) + zlib.compress(data, compresslevel, 31)[10:]


def decompress(data: bytes) -> bytes:
    """Expand bytes."""
    return bytes(expanding("gzip", io.BytesIO(data)).read())
