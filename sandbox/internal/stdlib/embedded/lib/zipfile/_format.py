"""The records of a zip file, as PKWARE's APPNOTE lays them out."""

from __future__ import annotations

import os
import stat
import struct
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Self

ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA = 0, 8, 12, 14
METHODS = {ZIP_STORED: "store", ZIP_DEFLATED: "deflate", ZIP_BZIP2: "bzip2", ZIP_LZMA: "lzma"}
ENCRYPTED, UTF8_NAME = 1, 1 << 11

_LOCAL, _CENTRAL, _END = struct.Struct("<4s5H3L2H"), struct.Struct("<4s2B5H3L5H2L"), struct.Struct("<4s4H2LH")
_END64, _LOCATOR_SIZE = struct.Struct("<4sQ2H2L4Q"), 20
_SEE_ZIP64 = 2**32 - 1


class BadZipFile(Exception):
    """The data is not a zip file, or is damaged."""

    __module__ = "zipfile"


class LargeZipFile(Exception):
    """The archive would need ZIP64, which can only be read here."""

    __module__ = "zipfile"


class ZipInfo:
    """One member of an archive."""

    __module__ = "zipfile"

    def __init__(self, filename: str = "NoName", date_time: tuple[int, ...] = (1980, 1, 1, 0, 0, 0)) -> None:
        if date_time[0] < 1980:
            raise ValueError("ZIP does not support timestamps before 1980")
        self.orig_filename, self.filename, self.date_time = filename, filename.partition("\0")[0], date_time
        self.comment = self.extra = b""
        self.compress_level: int | None = None
        self.create_system, self.create_version, self.extract_version = 3, 20, 20
        self.compress_type = self.flag_bits = self.volume = self.reserved = self.internal_attr = self.external_attr = 0
        self.header_offset = self.CRC = self.compress_size = self.file_size = 0

    def __repr__(self) -> str:
        mode, dos_bits = divmod(self.external_attr, 1 << 16)
        method, is_file = METHODS.get(self.compress_type, self.compress_type), not self.is_dir()
        parts = {
            f"filename={self.filename!r}": True,
            f"compress_type={method}": self.compress_type,
            f"filemode={stat.filemode(mode)!r}": mode,
            f"external_attr={dos_bits:#x}": dos_bits,
            f"file_size={self.file_size}": is_file or self.file_size,
            f"compress_size={self.compress_size}": (is_file or self.compress_size)
            and (self.compress_type or self.compress_size != self.file_size),
        }
        return f"<{type(self).__name__} {' '.join(part for part, is_shown in parts.items() if is_shown)}>"

    @classmethod
    def from_file(
        cls, filename: str | os.PathLike[str], arcname: str | os.PathLike[str] | None = None, *, strict_timestamps: bool = True
    ) -> Self:
        """Describe a file or a folder."""
        found = os.stat(filename)
        moment = tuple(time.localtime(found.st_mtime)[:6])
        if not strict_timestamps:
            moment = min(max(moment, (1980, 1, 1, 0, 0, 0)), (2107, 12, 31, 23, 59, 59))
        is_folder = stat.S_ISDIR(found.st_mode)
        member = cls(os.path.normpath(filename if arcname is None else arcname).lstrip("/") + "/" * is_folder, moment)
        member.external_attr, member.file_size = found.st_mode << 16 | 16 * is_folder, 0 if is_folder else found.st_size
        return member

    def is_dir(self) -> bool:
        """Whether it is a folder."""
        return self.filename.endswith("/")


def _shared_fields(member: ZipInfo) -> tuple[tuple[int, ...], bytes]:
    """What both headers hold, from the version to the length of the extra field; and the name."""
    year, month, day, hour, minute, second = member.date_time
    name = member.filename.encode()
    flags = member.flag_bits | (0 if name.isascii() else UTF8_NAME)
    clock, date = hour * 2048 + minute * 32 + second // 2, (year - 1980) * 512 + month * 32 + day
    sizes = member.compress_size, member.file_size, len(name), len(member.extra)
    if max(*sizes, member.header_offset) >= _SEE_ZIP64:
        raise LargeZipFile("writing ZIP64 is not supported in this sandbox")
    return (member.extract_version, flags, member.compress_type, clock, date, member.CRC, *sizes), name


def local_header(member: ZipInfo) -> bytes:
    """What comes before a member's data."""
    fields, name = _shared_fields(member)
    return _LOCAL.pack(b"PK\3\4", *fields) + name + member.extra


def directory(members: list[ZipInfo], offset: int, comment: bytes) -> bytes:
    """What comes after the last member, which ends at offset."""
    if len(members) >= 2**16:
        raise LargeZipFile("writing more than 65535 members is not supported in this sandbox")
    records = bytearray()
    for member in members:
        fields, name = _shared_fields(member)
        rest = len(member.comment), 0, member.internal_attr, member.external_attr, member.header_offset
        records += _CENTRAL.pack(b"PK\1\2", member.create_version, member.create_system, *fields, *rest)
        records += name + member.extra + member.comment
    return bytes(records) + _END.pack(b"PK\5\6", 0, 0, len(members), len(members), len(records), offset, len(comment)) + comment


def data_offset(stream: IO[bytes], member: ZipInfo) -> int:
    """Where a member's data starts."""
    stream.seek(member.header_offset)
    header = stream.read(_LOCAL.size)
    if len(header) < _LOCAL.size or not header.startswith(b"PK\3\4"):
        raise BadZipFile("Bad magic number for file header")
    return int(member.header_offset + _LOCAL.size + sum(_LOCAL.unpack(header)[-2:]))


def find_directory(stream: IO[bytes]) -> tuple[int, int, int, bytes]:
    """The directory's position and size, the count of bytes before the archive, and its comment."""
    start = stream.seek(max(0, stream.seek(0, 2) - 2**16 - _END.size - _END64.size - _LOCATOR_SIZE))
    tail = stream.read()
    end = tail.rfind(b"PK\5\6", 0, max(0, len(tail) - _END.size + 4))
    if end < 0:
        raise BadZipFile("File is not a zip file")
    *_, size, offset, comment_size = _END.unpack_from(tail, end)
    comment, end64 = tail[end + _END.size :][:comment_size], end - _LOCATOR_SIZE - _END64.size
    if end64 >= 0 and tail.startswith(b"PK\6\6", end64) and tail.startswith(b"PK\6\7", end - _LOCATOR_SIZE):
        end, (size, offset) = end64, _END64.unpack_from(tail, end64)[-2:]
    if size > start + end:
        raise BadZipFile("Bad offset for central directory")
    return start + end - size, size, start + end - size - offset, comment


def read_members(records: bytes, shift: int, encoding: str | None) -> list[ZipInfo]:
    """The members that a directory lists."""
    members, at = [], 0
    while at < len(records):
        if len(records) - at < _CENTRAL.size or not records.startswith(b"PK\1\2", at):
            raise BadZipFile("Bad magic number for central directory")
        m = ZipInfo()
        (
            _, m.create_version, m.create_system, m.extract_version, m.flag_bits, m.compress_type, clock, date, m.CRC,
            m.compress_size, m.file_size, *lengths, m.volume, m.internal_attr, m.external_attr, m.header_offset,
        ) = _CENTRAL.unpack_from(records, at)
        at += _CENTRAL.size
        name, m.extra, m.comment = [records[at : (at := at + length)] for length in lengths]
        m.orig_filename = name.decode("utf-8" if m.flag_bits & UTF8_NAME or name.isascii() else encoding or "cp437")
        m.filename = m.orig_filename.partition("\0")[0]
        m.date_time = date // 512 + 1980, date // 32 % 16, date % 32, clock // 2048, clock // 32 % 64, clock % 32 * 2
        _widen(m)
        m.header_offset += shift
        members.append(m)
    return members


def _widen(member: ZipInfo) -> None:
    """Take the sizes that need 64 bits from the extra field."""
    names = [name for name in ("file_size", "compress_size", "header_offset") if getattr(member, name) == _SEE_ZIP64]
    extra = member.extra
    while names and len(extra) >= 4:
        tag, size = struct.unpack_from("<2H", extra)
        if tag == 1 and min(size, len(extra) - 4) >= 8 * len(names):
            vars(member).update(zip(names, struct.unpack_from(f"<{len(names)}Q", extra, 4), strict=True))
            return
        extra = extra[4 + size :]
    if names:
        raise BadZipFile("Corrupt zip64 extra field")
