"""Reading and writing one member of a zip file."""

from __future__ import annotations

import io
import zlib
from zipfile._format import ENCRYPTED, METHODS, ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, BadZipFile, data_offset, local_header

import _archive
from _expanded import PIECE, Replayed, Section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any
    from zipfile._format import ZipInfo

_EXPANDERS = {ZIP_DEFLATED: "deflate", ZIP_BZIP2: "bz2"}
_EMPTY_LAST_BLOCK = b"\3\0"


def check_method(method: int, is_written: bool) -> None:
    """Refuse a kind of compression that is left out."""
    if method not in METHODS:
        raise NotImplementedError("That compression method is not supported")
    if method not in (ZIP_STORED, ZIP_DEFLATED) and (is_written or method != ZIP_BZIP2):
        raise NotImplementedError(f"{'writing' if is_written else 'reading'} {METHODS[method]} is not supported in this sandbox")


class ZipExtFile(io.BufferedReader):
    """A member that is being read. It gives no more than the size that the directory states."""

    __module__ = "zipfile"
    mode = "rb"
    name = ""

    def __init__(self, stream: IO[bytes], member: ZipInfo) -> None:
        if member.flag_bits & ENCRYPTED:
            raise NotImplementedError(f"{member.filename!r} is encrypted, which is not supported in this sandbox")
        check_method(member.compress_type, False)
        offset, self.name = data_offset(stream, member), member.filename

        def start() -> Callable[[int], bytes]:
            source = Section(stream, offset, member.compress_size, EOFError())
            if member.compress_type != ZIP_STORED:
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
    """A member that is being written. Its compressed data waits in memory until it is closed."""

    mode = "wb"
    _leads_to_a_file = True  # for TextIOWrapper

    def __init__(self, member: ZipInfo, on_write: Callable[[], object], on_close: Callable[[], None]) -> None:
        level = -1 if member.compress_level is None else member.compress_level
        self._deflater = zlib.compressobj(level, zlib.DEFLATED, -15) if member.compress_type == ZIP_DEFLATED else None
        self.member, self._on_write, self._on_close, self.name = member, on_write, on_close, member.filename
        self._pieces: list[bytes] = []
        member.CRC = member.file_size = member.flag_bits = 0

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
        self.member.compress_size = sum(map(len, self._pieces + ending))
        return [local_header(self.member), *self._pieces, *ending]

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._on_close()
            self._pieces = []
