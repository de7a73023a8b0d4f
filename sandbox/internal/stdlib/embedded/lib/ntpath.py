"""Windows paths, as text. Nothing here looks at a file."""

from __future__ import annotations

import os
import posixpath
from pathlib import PureWindowsPath

TYPE_CHECKING = False
if TYPE_CHECKING:
    type AnyPath = str | os.PathLike[str]

sep, altsep, extsep, pathsep, curdir, pardir, devnull = "\\", "/", ".", ";", ".", "..", "nul"
_SLASHES = "\\/"


def splitdrive(p: AnyPath) -> tuple[str, str]:
    """A path's drive or share, and the rest."""
    text = os.fspath(p)
    size = len(PureWindowsPath(text).drive)
    return text[:size], text[size:]


def splitroot(p: AnyPath) -> tuple[str, str, str]:
    """A path's drive, its root, and the rest."""
    drive, rest = splitdrive(p)
    size = rest.startswith(("\\", "/"))
    return drive, rest[:size], rest[size:]


def split(p: AnyPath) -> tuple[str, str]:
    """A path's folder, and its last name."""
    drive, root, rest = splitroot(p)
    cut = max(map(rest.rfind, _SLASHES)) + 1
    return drive + root + rest[:cut].rstrip(_SLASHES), rest[cut:]


def basename(p: AnyPath) -> str:
    """A path's last name."""
    _, name = split(p)
    return name


def dirname(p: AnyPath) -> str:
    """A path's folder."""
    folder, _ = split(p)
    return folder


def splitext(p: AnyPath) -> tuple[str, str]:
    """A path without its extension, and the extension."""
    text = os.fspath(p)
    size = len(posixpath.splitext(text.replace("\\", "/"))[0])
    return text[:size], text[size:]


def isabs(s: AnyPath) -> bool:
    """Whether a path depends on neither the working folder nor its drive."""
    return PureWindowsPath(s).is_absolute()


def normcase(s: AnyPath) -> str:
    """A path in lower case, with backslashes."""
    return os.fspath(s).lower().replace("/", "\\")


def normpath(path: AnyPath) -> str:
    """A path with backslashes, and without needless parts."""
    drive, root, rest = splitroot(os.fspath(path).replace("\\", "/"))
    cleaned = posixpath.normpath(root + rest.lstrip("/"))
    return (drive if drive and cleaned == "." else drive + cleaned).replace("/", "\\")


def join(path: AnyPath, *paths: AnyPath) -> str:
    """Join paths, starting over at each root and at each other drive."""
    drive, rest = splitdrive(path)
    for next_drive, next_rest in map(splitdrive, paths):
        if next_rest.startswith(("\\", "/")) or next_drive.lower() not in ("", drive.lower()):
            rest = ""
        drive, rest = next_drive or drive, rest + "\\" * (rest[-1:] not in _SLASHES) + next_rest
    return drive + "\\" * (drive[-1:] not in ":" + _SLASHES and rest[:1] not in _SLASHES) + rest


def __getattr__(name: str) -> object:
    import _loader

    raise _loader.unsupported_attribute(f"ntpath.{name}")
