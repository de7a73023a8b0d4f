"""os.fwalk, as os.walk with a descriptor for each folder."""

from __future__ import annotations

import os
from stat import S_ISDIR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator


def fwalk(
    top: str | os.PathLike[str] = ".",
    topdown: bool = True,
    onerror: Callable[[OSError], object] | None = None,
    *,
    follow_symlinks: bool = False,
    dir_fd: int | None = None,
) -> Iterator[tuple[str, list[str], list[str], int]]:
    """Walk a tree, and give each folder's path, subfolders, files and a descriptor that lasts until the next one."""
    start = os.fspath(top)
    held = [os.open(start, os.O_RDONLY, dir_fd=dir_fd)]
    try:
        if not follow_symlinks and not S_ISDIR(os.lstat(start, dir_fd=dir_fd).st_mode):
            return
        # Each of these folders is open at the same place in held, and has its subfolders still to enter.
        trail: list[tuple[tuple[str, list[str], list[str], int], Iterator[str]]] = []
        path: str | None = start
        while held:
            if path is not None:
                result = (path, *_names(held[-1], isinstance(start, bytes)), held[-1])
                if topdown:
                    yield result
                trail.append((result, iter(result[1][:])))
            result, waiting = trail[-1]
            name, path = next(waiting, None), None
            if name is None:
                if not topdown:
                    yield result
                trail.pop()
                os.close(held.pop())
                continue
            try:
                if follow_symlinks or S_ISDIR(os.lstat(name, dir_fd=held[-1]).st_mode):
                    held.append(os.open(name, os.O_RDONLY, dir_fd=held[-1]))
                    path = os.path.join(result[0], name)
            except OSError as error:
                if onerror is not None:
                    onerror(error)
    finally:
        for descriptor in held:
            os.close(descriptor)


def _names(descriptor: int, as_bytes: bool) -> tuple[list[str], list[str]]:
    folders: list[str] = []
    others: list[str] = []
    for entry in os.scandir(descriptor):
        name = os.fsencode(entry.name) if as_bytes else entry.name
        (folders if entry.is_dir() else others).append(name)  # type: ignore[arg-type]
    return folders, others


fwalk.__module__ = "os"
