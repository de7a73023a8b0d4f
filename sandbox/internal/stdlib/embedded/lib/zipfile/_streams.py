"""Reading and writing one member of a zip file."""

from __future__ import annotations

import io
import zlib
from zipfile import _format
from zipfile._format import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, BadZipFile, data_offset, local_header

import _archive
from _expanded import PIECE, Replayed, Section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any
    from zipfile._format import ZipInfo

_EXPANDERS = {ZIP_DEFLATED: "deflate", ZIP_BZIP2: "bz2"}
_EMPTY_LAST_BLOCK = b"\3\0"
_LZMA_PROPERTIES_SIZE = 5
_LZMA_START = bytes([9, 4, _LZMA_PROPERTIES_SIZE, 0])  # after a version of the LZMA SDK
_LZMA_HAS_END_MARKER = 1 << 1
_VERSIONS_NEEDED = {ZIP_BZIP2: 46, ZIP_LZMA: 63}


def check_method(method: int) -> None:
    """Refuse a kind of compression that is left out."""
    if method not in _format.METHODS:
        raise NotImplementedError("That compression method is not supported")


def _lzma_expander(source: Section, size: int) -> Any:
    """A member has the properties of a .lzma file's header, but not its size."""
    start = source.read(len(_LZMA_START) + _LZMA_PROPERTIES_SIZE)
    if len(start) < len(_LZMA_START) + _LZMA_PROPERTIES_SIZE or start[2:4] != _LZMA_START[2:]:
        raise BadZipFile("Bad header for LZMA data")
    header = io.BytesIO(start[len(_LZMA_START) :] + size.to_bytes(8, "little"))
    return _archive.expander("alone", lambda most: header.read(most) or source.read(most))


def _compressed(pieces: list[bytes], method: int, level: int) -> list[bytes]:
    """A member's data in bzip2 or LZMA."""
    compressor = _archive.compressor("bz2" if method == ZIP_BZIP2 else "alone", level)
    packed = b"".join([*map(compressor.compress, pieces), compressor.flush()])
    if method == ZIP_BZIP2:
        return [packed]
    return [_LZMA_START, packed[:_LZMA_PROPERTIES_SIZE], packed[_LZMA_PROPERTIES_SIZE + 8 :]]


class ZipExtFile(io.BufferedReader):
    """A member that is being read. It gives no more than the size that the directory states."""

    __module__ = "zipfile"
    mode = "rb"
    name = ""

    def __init__(self, stream: IO[bytes], member: ZipInfo) -> None:
        if member.flag_bits & _format.ENCRYPTED:
            raise NotImplementedError(f"{member.filename!r} is encrypted, which is not supported in this sandbox")
        check_method(member.compress_type)
        offset, self.name = data_offset(stream, member), member.filename

        def start() -> Callable[[int], bytes]:
            source = Section(stream, offset, member.compress_size, EOFError())
            if member.compress_type == ZIP_LZMA:
                source = _lzma_expander(source, member.file_size)
            elif member.compress_type != ZIP_STORED:
                source = _archive.expander(_EXPANDERS[member.compress_type], source.read)
            left, checksum = member.file_size, 0

            def read(most: int) -> bytes:
                nonlocal left, checksum
                data: bytes = source.read(min(most, left))
                left, checksum = left - len(data), zlib.crc32(data, checksum)
                if most and not (data and left) and checksum != member.CRC:
                    raise BadZipFile(f"Bad CRC-32 for file {member.filename!r}")
                return data

            return read

        super().__init__(Replayed(start), PIECE)


class MemberWriter(io.BufferedIOBase):
    """A member that is being written. Its data waits in memory until it is closed."""

    mode = "wb"
    _leads_to_a_file = True  # for TextIOWrapper

    def __init__(self, member: ZipInfo, on_write: Callable[[], object], on_close: Callable[[], None]) -> None:
        level = -1 if member.compress_level is None else member.compress_level
        self._level = 9 if member.compress_level is None else level
        if member.compress_type == ZIP_BZIP2 and not 1 <= self._level <= 9:
            raise ValueError("compresslevel must be between 1 and 9")
        self._deflater = zlib.compressobj(level, zlib.DEFLATED, -15) if member.compress_type == ZIP_DEFLATED else None
        self.member, self._on_write, self._on_close, self.name = member, on_write, on_close, member.filename
        self._pieces: list[bytes] = []
        member.CRC = member.file_size = member.flag_bits = 0
        self._method, version = member.compress_type, _VERSIONS_NEEDED.get(member.compress_type, 0)
        member.create_version, member.extract_version = max(member.create_version, version), max(member.extract_version, version)

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        data = data if isinstance(data, bytes) else memoryview(data).tobytes()
        self.member.CRC = zlib.crc32(data, self.member.CRC)
        self.member.file_size += len(data)
        self._pieces.append(self._deflater.compress(data) if self._deflater else data)
        self._on_write()
        return len(data)

    def record(self) -> list[bytes]:
        """The header and the data, as if nothing more were to come."""
        ending = []
        if self._deflater and self.closed:
            ending = [self._deflater.flush()]
        elif self._deflater:
            self._pieces.append(self._deflater.flush(zlib.Z_SYNC_FLUSH))
            ending = [_EMPTY_LAST_BLOCK]
        elif not self.closed:
            # Only a deflate stream can be ended and then go on, so the others are stored until they are complete.
            self.member.compress_type = ZIP_STORED
        elif self._method != ZIP_STORED:
            self._pieces = _compressed(self._pieces, self._method, self._level)
            self.member.compress_type = self._method
            self.member.flag_bits = _LZMA_HAS_END_MARKER if self._method == ZIP_LZMA else 0
        self.member.compress_size = sum(map(len, self._pieces + ending))
        return [local_header(self.member), *self._pieces, *ending]

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._on_close()
            self._pieces = []
