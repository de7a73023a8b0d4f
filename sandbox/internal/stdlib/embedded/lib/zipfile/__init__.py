"""Reading and writing zip files."""

from __future__ import annotations

import os
import shutil
import time
from _io import finish_with  # type: ignore[attr-defined]
from zipfile import _format
from zipfile._format import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, BadZipFile, LargeZipFile, ZipInfo
from zipfile._streams import MemberWriter, ZipExtFile, check_method

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import IO, Any, Self

    type AnyPath = str | os.PathLike[str]

__all__ = [
    "BadZipFile", "BadZipfile", "LargeZipFile", "ZIP_BZIP2", "ZIP_DEFLATED", "ZIP_LZMA", "ZIP_STORED", "ZipFile", "ZipInfo",
    "error", "is_zipfile",
]

error = BadZipfile = BadZipFile


def is_zipfile(filename: AnyPath | IO[bytes]) -> bool:
    """Whether a path or a binary stream holds a zip file."""
    try:
        ZipFile(filename).close()
    except (OSError, BadZipFile):
        return False
    return True


class ZipFile:
    """An archive, open to read ("r"), to write ("w", "x") or to add to ("a")."""

    def __init__(
        self, file: Any, mode: str = "r", compression: int = ZIP_STORED, allowZip64: bool = True,
        compresslevel: int | None = None, *, strict_timestamps: bool = True, metadata_encoding: str | None = None,
    ) -> None:
        if mode not in ("r", "w", "x", "a"):
            raise ValueError("ZipFile requires mode 'r', 'w', 'x', or 'a'")
        check_method(compression)
        self.mode, self.compression, self.compresslevel, self.comment = mode, compression, compresslevel, b""
        self.metadata_encoding, self._has_strict_times = metadata_encoding, strict_timestamps
        self.filelist: list[ZipInfo] = []
        self.NameToInfo: dict[str, ZipInfo] = {}
        self._writer: MemberWriter | None = None
        self._is_owner = isinstance(file, str | os.PathLike)
        self.filename = os.fspath(file) if self._is_owner else getattr(file, "name", None)
        if self._is_owner:
            file = open(file, {"r": "rb", "x": "x+b"}.get(mode, "r+b" if mode == "a" and os.path.exists(file) else "w+b"))
        self.fp: Any = file
        self._can_seek = mode in "ra" or hasattr(file, "seekable") and file.seekable()
        self._end = file.tell() if self._can_seek else 0
        if mode in "ra":
            self._read_directory()
        if mode != "r":
            self._note_unfinished()

    def _read_directory(self) -> None:
        try:
            self._end, size, shift, self.comment = _format.find_directory(self.fp)
        except BadZipFile:
            if self.mode == "r":
                raise
            self._end = self.fp.seek(0, 2)
            return
        self.fp.seek(self._end)
        self.filelist = _format.read_members(self.fp.read(size), shift, self.metadata_encoding)
        self.NameToInfo = {member.filename: member for member in self.filelist}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __repr__(self) -> str:
        source = f"filename={self.filename!r}" if self._is_owner else f"file={self.fp!r}"
        return f"<zipfile.{type(self).__name__} " + (f"{source} mode={self.mode!r}>" if self.fp else "[closed]>")

    def close(self) -> None:
        """Write the directory, and close. A stream that was given stays open."""
        if self.fp is not None:
            try:
                if self.mode != "r":
                    self._end_member()
                    self._finish()
                    finish_with(self.fp, None)
                    if self._is_owner or hasattr(self.fp, "flush"):
                        (self.fp.close if self._is_owner else self.fp.flush)()
            finally:
                self.fp = None

    def _note_unfinished(self) -> None:
        finish_with(self.fp, self._finish)

    def _finish(self) -> None:
        """Make the file whole. A later member overwrites what this adds."""
        members, pieces = self.filelist, []
        if self._writer is not None:
            members, pieces = [*members, self._writer.member], self._writer.record()
        self._put([*pieces, _format.directory(members, self._end + sum(map(len, pieces)), self.comment)])
        if self._can_seek and (self._is_owner or self.mode == "a"):
            self.fp.truncate()

    def _put(self, pieces: list[bytes]) -> None:
        if self._can_seek:
            self.fp.seek(self._end)
        for piece in pieces:
            self.fp.write(piece)

    def _end_member(self) -> None:
        if self._writer is not None:
            self._writer.close()

    def _store(self) -> None:
        writer, self._writer = self._writer, None
        if writer is not None:
            self._put(pieces := writer.record())
            self._end += sum(map(len, pieces))
            self.filelist.append(writer.member)
            self.NameToInfo[writer.member.filename] = writer.member
            self._note_unfinished()

    def namelist(self) -> list[str]:
        """The members' names, in order."""
        return [member.filename for member in self.filelist]

    def infolist(self) -> list[ZipInfo]:
        """The members, in order."""
        return self.filelist

    def getinfo(self, name: str) -> ZipInfo:
        """The last member of that name."""
        if name not in self.NameToInfo:
            raise KeyError(f"There is no item named {name!r} in the archive")
        return self.NameToInfo[name]

    def printdir(self, file: IO[str] | None = None) -> None:
        """Print a table of the members."""
        print(f"{'File Name':46} {'Modified    ':>19} {'Size':>12}", file=file)
        for member in self.filelist:
            moment = "{}-{:02}-{:02} {:02}:{:02}:{:02}".format(*member.date_time)
            print(f"{member.filename:46} {moment} {member.file_size:12}", file=file)

    def open(self, name: str | ZipInfo, mode: str = "r", pwd: bytes | None = None, *, force_zip64: bool = False) -> Any:
        """Open a member as a binary stream, to read ("r") or to write ("w")."""
        if mode not in ("r", "w"):
            raise ValueError('open() requires mode "r" or "w"')
        if self.fp is None:
            raise ValueError("Attempt to use ZIP archive that was already closed")
        self._end_member()
        if mode == "r":
            return ZipExtFile(self.fp, name if isinstance(name, ZipInfo) else self.getinfo(name))
        if self.mode == "r":
            raise ValueError("write() requires mode 'w', 'x', or 'a'")
        member = name if isinstance(name, ZipInfo) else self._compressed(ZipInfo(name))
        check_method(member.compress_type)
        if member.filename in self.NameToInfo:
            import warnings

            warnings.warn(f"Duplicate name: {member.filename!r}", stacklevel=3)
        member.external_attr, member.header_offset = member.external_attr or 0o600 << 16, self._end
        self._writer = MemberWriter(member, self._note_unfinished, self._store)
        self._note_unfinished()
        return self._writer

    def _compressed(self, member: ZipInfo) -> ZipInfo:
        member.compress_type, member.compress_level = self.compression, self.compresslevel
        return member

    def _open_with(self, member: ZipInfo, method: int | None, level: int | None) -> Any:
        if self.fp is None:
            raise ValueError("Attempt to write to ZIP archive that was already closed")
        member.compress_type = member.compress_type if method is None else method
        member.compress_level = member.compress_level if level is None else level
        return self.open(member, "w")

    def read(self, name: str | ZipInfo, pwd: bytes | None = None) -> bytes:
        """A member's data."""
        return bytes(self.open(name).read())

    def testzip(self) -> str | None:
        """The name of the first damaged member, or None."""
        for member in self.filelist:
            try:
                self.open(member).seek(0, 2)
            except BadZipFile:
                return member.filename
        return None

    def write(
        self, filename: AnyPath, arcname: AnyPath | None = None, compress_type: int | None = None,
        compresslevel: int | None = None,
    ) -> None:
        """Add a file, or a folder without what it holds."""
        member = ZipInfo.from_file(filename, arcname, strict_timestamps=self._has_strict_times)
        if member.is_dir():
            self.mkdir(member)
            return
        # The file is read first, since it may be this archive.
        with open(filename, "rb") as source:
            data = source.read()
        self.writestr(self._compressed(member), data, compress_type, compresslevel)

    def writestr(
        self, zinfo_or_arcname: str | ZipInfo, data: str | bytes, compress_type: int | None = None,
        compresslevel: int | None = None,
    ) -> None:
        """Add a member that holds data."""
        member = zinfo_or_arcname
        if not isinstance(member, ZipInfo):
            member = self._compressed(ZipInfo(member, time.localtime()[:6]))
            member.external_attr = 0o40775 << 16 | 16 if member.is_dir() else 0
        content = data.encode() if isinstance(data, str) else memoryview(data)
        with self._open_with(member, compress_type, compresslevel) as writer:
            writer.write(content)

    def mkdir(self, zinfo_or_directory_name: str | ZipInfo, mode: int = 0o777) -> None:
        """Add a folder."""
        member = zinfo_or_directory_name
        if not isinstance(member, ZipInfo):
            member = ZipInfo(member.removesuffix("/") + "/")
            member.external_attr = (0o40000 | mode) << 16 | 16
        self._open_with(member, None, None).close()

    def extract(self, member: str | ZipInfo, path: AnyPath | None = None, pwd: bytes | None = None) -> str:
        """Write a member below path, whatever ".." or root its name has, and return where."""
        found = member if isinstance(member, ZipInfo) else self.getinfo(member)
        names = [name for name in found.filename.split("/") if name not in ("", ".", "..")]
        if not names and not found.is_dir():
            raise ValueError("Empty filename.")
        target = os.path.normpath(os.path.join(os.getcwd() if path is None else path, *names))
        os.makedirs(target if found.is_dir() else os.path.dirname(target) or ".", exist_ok=True)
        if not found.is_dir():
            with self.open(found) as source, open(target, "wb") as destination:
                shutil.copyfileobj(source, destination)
        return target

    def extractall(
        self, path: AnyPath | None = None, members: Iterable[str | ZipInfo] | None = None, pwd: bytes | None = None
    ) -> None:
        """Extract some members, or all."""
        for member in self.namelist() if members is None else members:
            self.extract(member, path)

    def setpassword(self, pwd: bytes | None) -> None:
        """Do nothing: an encrypted member is refused when it is read."""


def __getattr__(name: str) -> Any:
    if name == "Path":
        from zipfile._path import Path

        return Path
    raise AttributeError(f"module 'zipfile' has no attribute '{name}'")
