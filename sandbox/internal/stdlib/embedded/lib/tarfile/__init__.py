"""Reading and writing tar files."""

from __future__ import annotations

import builtins
import io
import os
import shutil
import stat
from tarfile import _member
from tarfile._member import *  # noqa: F403
from tarfile._member import BLOCKSIZE, RECORDSIZE, CompressionError, ExtractError, FilterError, ReadError, TarError, TarInfo

import _archive
from _expanded import PIECE, Section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import IO, Any, Self

    type AnyPath = str | os.PathLike[str]
    type Filter = Callable[[TarInfo, str], TarInfo | None]
    type Members = list[TarInfo]
    type Names = list[str]

__all__ = ["TarFile", "is_tarfile", "open"]
__all__ += _member.__all__

_MAGIC = {"gz": (b"\x1f\x8b",), "bz2": (b"BZh",), "xz": (b"\xfd7zXZ", b"\x5d\0\0")}
_DESCRIPTIONS = {"gz": "a gzip file", "bz2": "a bzip2 file", "xz": "an lzma file"}
_TYPE_LETTERS = {b"2": "l", b"3": "c", b"4": "b", b"5": "d", b"6": "p"}


def _compression_of(stream: IO[bytes]) -> str:
    start = stream.read(BLOCKSIZE)
    stream.seek(-len(start), 1)
    return "tar" if start[257:262] == b"ustar" else next((kind for kind in _MAGIC if start.startswith(_MAGIC[kind])), "tar")


def _require_readable(stream: io.BufferedReader, kind: str) -> None:
    """Damage at the very start means that this is no archive."""
    damage: type[Exception] = EOFError
    if kind == "xz":
        from lzma import LZMAError

        damage = LZMAError
    try:
        stream.peek(1)
    except (OSError, EOFError, damage) as error:
        raise ReadError(f"not {_DESCRIPTIONS[kind]}") from error


class TarFile:
    """An archive, open to read ("r"), to write ("w", "x") or to add to ("a"). tarfile.open also deals with compression."""

    extraction_filter: Filter | None = None
    tarinfo = TarInfo

    def __init__(
        self, name: AnyPath | None = None, mode: str = "r", fileobj: Any = None, format: int | None = None,
        tarinfo: type[TarInfo] | None = None, dereference: bool = False, ignore_zeros: bool = False, encoding: str | None = None,
        errors: str = "surrogateescape", pax_headers: dict[str, str] | None = None, debug: int = 0, errorlevel: int = 1,
    ) -> None:
        if mode not in ("r", "a", "w", "x"):
            raise ValueError("mode must be 'r', 'a', 'w' or 'x'")
        if encoding is not None and encoding.lower() not in ("utf-8", "utf8"):
            raise NotImplementedError("tar names in an encoding other than UTF-8 are not supported in this sandbox")
        self._owned: list[Any] = []
        if fileobj is None:
            mode = "w" if mode == "a" and not os.path.exists(name or "") else mode
            fileobj = builtins.open(name or "", "r+b" if mode == "a" else mode + "b")
            self._owned.append(fileobj)
        path = name or getattr(fileobj, "name", None)
        self.name = os.path.abspath(path) if path and not isinstance(path, int) else None
        self.mode, self.fileobj, self.format = mode, fileobj, _member.DEFAULT_FORMAT if format is None else format
        self.dereference, self.errorlevel, self.closed = dereference, errorlevel, False
        self.members: Members = []
        self.tarinfo, self.ignore_zeros, self.encoding, self.errors = tarinfo or self.tarinfo, ignore_zeros, "utf-8", errors
        self.pax_headers = dict(pax_headers or {}) if self.format == _member.PAX_FORMAT else {}
        self._is_read_through, self._given = mode in "wx", 0
        self.offset = self._start = 0 if self._is_read_through else fileobj.tell()
        if not self._is_read_through and self._read_member() is None and mode == "r" and fileobj.tell() == self._start:
            raise ReadError("empty file")
        if mode == "a":
            self.getmembers()
        if mode != "r" and pax_headers and self.format == _member.PAX_FORMAT:
            self._put(_archive.tar_global_header(pax_headers))

    @classmethod
    def open(
        cls, name: AnyPath | None = None, mode: str = "r", fileobj: Any = None, bufsize: int = RECORDSIZE, *,
        compresslevel: int = 9, preset: int | None = None, **options: Any,
    ) -> Self:
        """Open a path or a binary stream, in a mode such as "r", "w:gz" or "r|*"."""
        if not name and not fileobj:
            raise ValueError("nothing to open")
        action, _, kind = mode.replace("|", ":").partition(":")
        action, kind = action or "r", kind or ("*" if mode == "r" else "tar")
        if action not in ("r", "a", "w", "x") or action == "a" and kind != "tar":
            raise ValueError("mode must be 'r', 'w' or 'x'" if ":" in mode else "undiscernible mode")
        if kind not in ("tar", *_MAGIC) and (action, kind) != ("r", "*"):
            raise CompressionError(f"unknown compression type {kind!r}")
        if kind == "tar" and fileobj is None:
            return cls(name, action, **options)
        owned: list[Any] = [] if fileobj else [builtins.open(name or "", action + "b")]
        stream = fileobj or owned[0]
        if action == "r":
            stream = io.BytesIO(stream.read()) if "|" in mode and not owned else stream
            found = _compression_of(stream)
            if kind not in ("*", "tar", found):
                raise ReadError(f"not {_DESCRIPTIONS[kind]}")
            kind = found if kind == "*" else kind
        if kind == "gz":
            import gzip

            stream = gzip.GzipFile(name, action, compresslevel, stream)
            owned.insert(0, stream)
        elif kind == "bz2":
            import bz2

            stream = bz2.BZ2File(stream, action, compresslevel=compresslevel)  # type: ignore[call-overload]
            owned.insert(0, stream)
        elif kind == "xz":
            import lzma

            stream = lzma.LZMAFile(stream, action, preset=preset)
            owned.insert(0, stream)
        if action == "r" and kind in ("bz2", "xz"):
            _require_readable(stream, kind)
        archive = cls(name, action, stream, **options)
        archive._owned = owned
        return archive

    def __enter__(self) -> Self:
        self._require("rwxa")
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def close(self) -> None:
        """Finish the archive. A stream that was given stays open."""
        if not self.closed:
            self.closed = True
            try:
                if self.mode != "r":
                    self._put(bytes(2 * BLOCKSIZE))
                    self._put(bytes(-self.offset % RECORDSIZE))
            finally:
                for stream in self._owned:
                    stream.close()

    def _require(self, modes: str) -> None:
        if self.closed:
            raise OSError("TarFile is closed")
        if self.mode not in modes:
            raise OSError(f"bad operation for mode {self.mode!r}")

    def _put(self, data: bytes) -> None:
        if self.mode == "a":
            self.fileobj.seek(self.offset)
        self.fileobj.write(data)
        self.offset += len(data)

    def _read_member(self) -> TarInfo | None:
        while not self._is_read_through:
            if self.offset > self._start:
                self._skip_to_header()
            if (fields := self._read_header()) is None:
                self._is_read_through = True
                break
            member = self.tarinfo()
            vars(member).update(fields, offset=self.offset, offset_data=self.fileobj.tell())
            has_data = not (member.isdir() or member.issym() or member.islnk() or member.isdev())
            self.offset = member.offset_data + member.size * has_data
            self.offset += (self._start - self.offset) % BLOCKSIZE
            if member.type == _member.XGLTYPE:
                self.pax_headers |= member.pax_headers
                continue
            member.pax_headers = self.pax_headers | member.pax_headers
            member.name = member.name.rstrip("/") if member.isdir() else member.name
            self.members.append(member)
            return member
        return None

    def _read_header(self) -> Any:
        if not self.ignore_zeros:
            return _archive.read_tar_header(self.fileobj.read)
        while (block := self.fileobj.read(BLOCKSIZE)) and not any(block):
            self.offset += len(block)
        first = io.BytesIO(block)
        return _archive.read_tar_header(lambda size: first.read(size) or self.fileobj.read(size))

    def _skip_to_header(self) -> None:
        """Never step back, which makes a compressed stream start over."""
        if self.fileobj.tell() != self.offset:
            self.fileobj.seek(self.offset - 1)
            if not self.fileobj.read(1):
                raise ReadError("unexpected end of data")

    def __iter__(self) -> Iterator[TarInfo]:
        count = 0
        while count < len(self.members) or self._read_member():
            yield self.members[count]
            count += 1

    def next(self) -> TarInfo | None:
        """The next member, or None."""
        self._require("ra")
        if self._given == len(self.members) and not self._read_member():
            return None
        self._given += 1
        return self.members[self._given - 1]

    def getmembers(self) -> Members:
        """The members, in order."""
        self._require("rwxa")
        while self._read_member():
            pass
        return self.members

    def getnames(self) -> Names:
        """The members' names, in order."""
        return [member.name for member in self.getmembers()]

    def getmember(self, name: str) -> TarInfo:
        """The last member of that name."""
        for member in reversed(self.getmembers()):
            if member.name == name.rstrip("/"):
                return member
        raise KeyError(f"filename {name!r} not found")

    def list(self, verbose: bool = True, *, members: Iterable[TarInfo] | None = None) -> None:
        """Print the members, as ls -l would if verbose."""
        import time

        for m in self if members is None else members:
            words = [m.name + "/" * m.isdir()]
            if verbose:
                moment = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(m.mtime))
                mode = _TYPE_LETTERS.get(m.type, "-") + stat.filemode(m.mode)[1:]
                words[:0] = mode, f"{m.uname or m.uid}/{m.gname or m.gid}", f"{m.size:10}", moment
                words += ["->" if m.issym() else "link to", m.linkname] if m.issym() or m.islnk() else []
            print(*words, "")

    def gettarinfo(self, name: AnyPath | None = None, arcname: AnyPath | None = None, fileobj: Any = None) -> TarInfo:
        """Describe a file, by its path or as an open stream."""
        path: Any = fileobj.name if fileobj else name
        found = os.fstat(fileobj.fileno()) if fileobj else os.stat(path, follow_symlinks=self.dereference)
        member = self.tarinfo(os.fspath(path if arcname is None else arcname).lstrip("/"))
        member.mode, member.mtime, member.uid, member.gid = found.st_mode, found.st_mtime, found.st_uid, found.st_gid
        if stat.S_ISDIR(found.st_mode):
            member.type = _member.DIRTYPE
        elif stat.S_ISLNK(found.st_mode):
            member.type, member.linkname = _member.SYMTYPE, os.readlink(path)
        else:
            member.size = found.st_size
        return member

    def add(
        self, name: AnyPath, arcname: AnyPath | None = None, recursive: bool = True, *,
        filter: Callable[[TarInfo], TarInfo | None] | None = None,
    ) -> None:
        """Add a file, or a folder with what it holds. filter may change each member, or leave it out."""
        self._require("wxa")
        if os.path.abspath(name) == self.name:
            return
        member: TarInfo | None = self.gettarinfo(name, arcname)
        if not (member := filter(member) if filter and member else member):
            return
        if member.isfile():
            with builtins.open(name, "rb") as source:
                return self.addfile(member, source)
        self.addfile(member)
        for entry in sorted(os.listdir(name)) if recursive and member.isdir() else ():
            self.add(os.path.join(name, entry), os.path.join(name if arcname is None else arcname, entry), filter=filter)

    def addfile(self, tarinfo: TarInfo, fileobj: IO[bytes] | None = None) -> None:
        """Add a member, with as many bytes of fileobj as its size says."""
        self._require("wxa")
        if fileobj is None and tarinfo.isfile() and tarinfo.size:
            raise ValueError("fileobj not provided for non zero-size regular file")
        self._put(tarinfo.tobuf(self.format))
        left = tarinfo.size
        while fileobj is not None and left:
            if not (piece := fileobj.read(min(left, PIECE))):
                raise OSError("unexpected end of data")
            self._put(piece)
            left -= len(piece)
        self._put(bytes((self._start - self.offset) % BLOCKSIZE))
        self.members.append(tarinfo.replace())

    def _followed(self, member: TarInfo) -> TarInfo:
        for _ in range(40):
            if not (member.issym() or member.islnk()):
                return member
            name = os.path.join(os.path.dirname(member.name) if member.issym() else "", member.linkname)
            matches = [other for other in self.getmembers() if os.path.normpath(other.name) == os.path.normpath(name)]
            if not matches:
                break
            member = matches[-1]
        raise KeyError(f"linkname {member.linkname!r} not found")

    def extractfile(self, member: str | TarInfo) -> io.BufferedReader | None:
        """A binary stream of a member's data, or None if it is of a kind that has none."""
        self._require("r")
        found = self._followed(self.getmember(member) if isinstance(member, str) else member)
        if found.isdir() or found.isdev():
            return None
        section = Section(self.fileobj, found.offset_data, found.size, ReadError("unexpected end of data"))
        section.name = found.name
        return io.BufferedReader(section)

    def extract(
        self, member: str | TarInfo, path: AnyPath = "", set_attrs: bool = True, *, numeric_owner: bool = False,
        filter: str | Filter | None = None,
    ) -> None:
        """Write a member below path."""
        if (written := self._extract(member, os.fspath(path), self._chosen(filter))) and set_attrs:
            _set_attributes(*written)

    def extractall(
        self, path: AnyPath = ".", members: Iterable[str | TarInfo] | None = None, *, numeric_owner: bool = False,
        filter: str | Filter | None = None,
    ) -> None:
        """Write some members, or all, below path."""
        chosen = self._chosen(filter)
        written = [self._extract(member, os.fspath(path), chosen) for member in (self if members is None else members)]
        # A folder comes last, since its mode may bar the way, and writing changes its time.
        for target, member in sorted((pair for pair in written if pair), key=lambda pair: pair[0], reverse=True):
            _set_attributes(target, member)

    def _chosen(self, filter: str | Filter | None) -> Filter:
        if filter is None:
            return self.extraction_filter or _member.fully_trusted_filter
        if callable(filter):
            return filter
        if filter not in ("data", "tar", "fully_trusted"):
            raise ValueError(f"filter {filter!r} not found")
        named: Filter = getattr(_member, filter + "_filter")
        return named

    def _extract(self, given: str | TarInfo, folder: str, filter: Filter) -> tuple[str, TarInfo] | None:
        self._require("r")
        try:
            if member := filter(self.getmember(given) if isinstance(given, str) else given, folder):
                target = os.path.join(folder, member.name).rstrip("/")
                return target, self._write(member, target)
        except (OSError, FilterError, ExtractError):
            if self.errorlevel > 0:
                raise
        return None

    def _write(self, member: TarInfo, target: str) -> TarInfo:
        """No link can be made, so a link to a file becomes a copy of it. Return the member that was written."""
        try:
            source = self._followed(member)
        except KeyError:
            source = member
        if not source.isfile() and not member.isdir():
            raise ExtractError(f"{member.name!r} is a link or a device, which a snippet can't make; leave it out with a filter")
        os.makedirs(target if member.isdir() else os.path.dirname(target) or ".", exist_ok=True)
        if data := self.extractfile(source):
            with builtins.open(target, "wb") as destination:
                shutil.copyfileobj(data, destination)
        return member.replace(mode=source.mode & 0o755) if source is not member else member


def _set_attributes(target: str, member: TarInfo) -> None:
    if member.mtime is not None:
        os.utime(target, (member.mtime, member.mtime))
    if member.mode is not None:
        os.chmod(target, member.mode)


open = TarFile.open


def is_tarfile(name: AnyPath | IO[bytes]) -> bool:
    """Whether a path or a binary stream holds a tar file that can be read."""
    try:
        if isinstance(name, str | bytes | os.PathLike):
            open(name).close()
        else:
            position = name.tell()
            open(fileobj=name)
            name.seek(position)
    except TarError:
        return False
    return True
