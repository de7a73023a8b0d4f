"""The members of a tar file, the errors, and the filters that make extracting safe."""

from __future__ import annotations

import os

import _archive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

USTAR_FORMAT, GNU_FORMAT, PAX_FORMAT = range(3)
DEFAULT_FORMAT, BLOCKSIZE, RECORDSIZE, ENCODING = PAX_FORMAT, 512, 10240, "utf-8"
REGTYPE, LNKTYPE, SYMTYPE, CHRTYPE, BLKTYPE, DIRTYPE, FIFOTYPE, CONTTYPE = (b"%d" % digit for digit in range(8))
AREGTYPE, XGLTYPE = b"\0", b"g"


class TarError(Exception):
    """The base of this module's errors."""


class ReadError(TarError):
    """The data is not a tar file, or is damaged."""


class CompressionError(TarError):
    """The kind of compression is unknown, or left out."""


class StreamError(TarError):
    """A stream can't do that."""


class ExtractError(TarError):
    """A member could not be extracted."""


class HeaderError(TarError):
    """A header is invalid."""


class FilterError(TarError):
    """A filter has refused a member, which is in tarinfo."""

    tarinfo: TarInfo


class AbsolutePathError(FilterError):
    """The member's name is absolute."""


class OutsideDestinationError(FilterError):
    """The member would land outside the destination."""


class SpecialFileError(FilterError):
    """The member is a device or a pipe."""


class AbsoluteLinkError(FilterError):
    """The member is a link to an absolute path."""


class LinkOutsideDestinationError(FilterError):
    """The member is a link that leads outside the destination."""


class TarInfo:
    """One member of an archive."""

    def __init__(self, name: str = "") -> None:
        self.name, self.type = name, REGTYPE
        self.linkname = self.uname = self.gname = ""
        self.mode: Any = 0o644
        self.mtime: Any = 0
        self.uid = self.gid = self.size = self.devmajor = self.devminor = self.offset = self.offset_data = 0
        self.pax_headers: dict[str, str] = {}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r} at {id(self):#x}>"

    path = property(lambda self: self.name, lambda self, name: setattr(self, "name", name))
    linkpath = property(lambda self: self.linkname, lambda self, name: setattr(self, "linkname", name))

    def replace(self, *, deep: bool = True, **changes: Any) -> Self:
        """A copy with some attributes changed."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), pax_headers=dict(self.pax_headers), **changes)
        return twin

    def tobuf(self, format: int = DEFAULT_FORMAT, encoding: str = ENCODING, errors: str = "surrogateescape") -> bytes:
        """The blocks of the header."""
        return bytes(_archive.tar_header(self, format))

    def isfile(self) -> bool:
        """Whether it is an ordinary file."""
        return self.type in (REGTYPE, AREGTYPE, CONTTYPE)

    isreg = isfile

    def isdir(self) -> bool:
        """Whether it is a folder."""
        return DIRTYPE == self.type

    def issym(self) -> bool:
        """Whether it is a symlink."""
        return SYMTYPE == self.type

    def islnk(self) -> bool:
        """Whether it is a hard link."""
        return LNKTYPE == self.type

    def ischr(self) -> bool:
        """Whether it is a character device."""
        return CHRTYPE == self.type

    def isblk(self) -> bool:
        """Whether it is a block device."""
        return BLKTYPE == self.type

    def isfifo(self) -> bool:
        """Whether it is a named pipe."""
        return FIFOTYPE == self.type

    def isdev(self) -> bool:
        """Whether it is a device or a named pipe."""
        return self.ischr() or self.isblk() or self.isfifo()


def _refusal(kind: type[FilterError], member: TarInfo, complaint: str) -> FilterError:
    error = kind(f"{member.name!r} {complaint}")
    error.tarinfo = member
    return error


def _confine(kind: type[FilterError], member: TarInfo, verb: str, folder: str, name: str) -> None:
    folder = os.path.realpath(folder)
    reached = os.path.realpath(os.path.join(folder, name))
    if not (reached + "/").startswith(os.path.join(folder, "")):
        raise _refusal(kind, member, f"would {verb} to {reached!r}, which is outside the destination")


def fully_trusted_filter(member: TarInfo, dest_path: str) -> TarInfo:
    """Let a member be as it is."""
    return member


def tar_filter(member: TarInfo, dest_path: str) -> TarInfo:
    """Keep a member inside the destination, and take risky permissions from it."""
    name = member.name.lstrip("/")
    _confine(OutsideDestinationError, member, "be extracted", dest_path, name)
    return member.replace(name=name, mode=member.mode and member.mode & 0o755)


def data_filter(member: TarInfo, dest_path: str) -> TarInfo:
    """Do as tar_filter, and refuse devices and links that lead outside."""
    safe = tar_filter(member, dest_path).replace(uid=None, gid=None, uname=None, gname=None)
    if safe.issym() or safe.islnk():
        if safe.linkname.startswith("/"):
            raise _refusal(AbsoluteLinkError, member, "is a link to an absolute path")
        start = os.path.dirname(safe.name) if safe.issym() else ""
        _confine(LinkOutsideDestinationError, member, "link", dest_path, os.path.join(start, safe.linkname))
    if safe.isdir() or safe.issym():
        safe.mode = None
    elif not safe.isfile() and not safe.islnk():
        raise _refusal(SpecialFileError, member, "is a special file")
    elif safe.mode is not None:
        safe.mode = safe.mode & (0o755 if safe.mode & 0o100 else 0o644) | 0o600
    return safe


for _value in [*globals().values()]:
    if isinstance(_value, type) and _value.__module__ == __name__:
        _value.__module__ = "tarfile"

__all__ = [name for name in globals() if name[0] != "_" and name not in ("annotations", "os", "TYPE_CHECKING")]
