"""zipfile.Path."""

from __future__ import annotations

import io
import pathlib
import posixpath
import stat
import zipfile
from pathlib import PurePosixPath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class Path:
    """A place in an archive. The name of a folder, which need not be a member, ends in a slash."""

    __module__ = "zipfile"

    def __init__(self, root: Any, at: str = "") -> None:
        self.root, self.at = root if isinstance(root, zipfile.ZipFile) else zipfile.ZipFile(root), at

    def _names(self) -> dict[str, None]:
        # Members are only ever added, so their count says whether the archive's last answer still holds.
        count, known = getattr(self.root, "_places", (0, {}))
        if count != len(self.root.filelist):
            names = self.root.namelist()
            known = dict.fromkeys(names + [name[: i + 1] for name in names for i, letter in enumerate(name) if letter == "/"])
            vars(self.root)["_places"] = len(names), known
        return known

    def __str__(self) -> str:
        return posixpath.join(self.root.filename or "", self.at)

    def __repr__(self) -> str:
        return f"Path({self.root.filename!r}, {self.at!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Path) and (self.root, self.at) == (other.root, other.at)

    def __hash__(self) -> int:
        return hash((self.root, self.at))

    _pure = property(lambda self: PurePosixPath(self.at or self.root.filename))
    name = property(lambda self: self._pure.name)
    stem = property(lambda self: self._pure.stem)
    suffix = property(lambda self: self._pure.suffix)
    suffixes = property(lambda self: self._pure.suffixes)
    parent = property(lambda self: Path(self.root, "".join(self.at.removesuffix("/").rpartition("/")[:2])))
    filename = property(lambda self: pathlib.Path(self.root.filename, self.at))

    def match(self, path_pattern: str) -> bool:
        """Whether the end of its name matches a pattern."""
        return PurePosixPath(self.at).match(path_pattern)

    def relative_to(self, other: Path, *extra: str) -> str:
        """The way to it from another place."""
        return posixpath.relpath(str(self), str(other.joinpath(*extra)))

    def is_symlink(self) -> bool:
        """Whether the member was a link."""
        return stat.S_ISLNK(self.root.getinfo(self.at).external_attr >> 16)

    def joinpath(self, *other: str) -> Path:
        """The place at some names below."""
        at = posixpath.join(self.at, *other)
        return Path(self.root, at + "/" if at not in self.root.NameToInfo and at + "/" in self._names() else at)

    __truediv__ = joinpath

    def exists(self) -> bool:
        """Whether it is a member, or a folder of one."""
        return self.at in self._names()

    def is_dir(self) -> bool:
        """Whether it names a folder."""
        return self.at[-1:] in "/"

    def is_file(self) -> bool:
        """Whether it is a member that is no folder."""
        return not self.is_dir() and self.exists()

    def _below(self) -> Iterator[tuple[Path, str]]:
        for name in self._names():
            if name.startswith(self.at) and name != self.at:
                yield Path(self.root, name), name[len(self.at) :].removesuffix("/")

    def iterdir(self) -> Iterator[Path]:
        """What a folder holds."""
        if not self.is_dir():
            raise ValueError("Can't listdir a file")
        return (path for path, rest in self._below() if "/" not in rest)

    def glob(self, pattern: str) -> Iterator[Path]:
        """What matches a pattern."""
        return (path for path, rest in self._below() if PurePosixPath(rest).full_match(pattern))

    def rglob(self, pattern: str) -> Iterator[Path]:
        """What matches a pattern, at any depth."""
        return self.glob("**/" + pattern)

    def open(self, mode: str = "r", *args: Any, pwd: bytes | None = None, **options: Any) -> Any:
        """Open the member, as text unless mode has "b"."""
        if self.is_dir():
            raise IsADirectoryError(self)
        if mode[0] == "r" and not self.exists():
            raise FileNotFoundError(self)
        stream = self.root.open(self.at, "r" if mode[0] == "r" else "w")
        return stream if "b" in mode else io.TextIOWrapper(stream, *args, **options)

    def read_bytes(self) -> bytes:
        """The member's data."""
        return bytes(self.open("rb").read())

    def read_text(self, *args: Any, **options: Any) -> str:
        """The member's text."""
        return str(self.open("r", *args, **options).read())
