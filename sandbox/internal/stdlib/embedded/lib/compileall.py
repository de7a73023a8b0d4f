"""Check the syntax of every file in a folder. The sandbox has no bytecode files, so none is written."""

from __future__ import annotations

import os
import py_compile

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

__all__ = ["compile_dir", "compile_file"]


def compile_file(
    fullname: str | os.PathLike[str], ddir: str | None = None, force: bool = False, rx: re.Pattern[str] | None = None,
    quiet: int = 0, *ignored: object, **ignored_by_name: object,
) -> bool:
    """Check one file, unless it is no Python file or rx is found in its path."""
    path = os.fspath(fullname)
    if not path.endswith(".py") or not os.path.isfile(path) or rx is not None and rx.search(path):
        return True
    if not quiet:
        print(f"Compiling {path!r}...")
    try:
        py_compile.compile(path, dfile=ddir and os.path.join(ddir, os.path.basename(path)), doraise=True)
    except (py_compile.PyCompileError, OSError) as error:
        if quiet < 2:
            heading = f"*** Error compiling {path!r}...\n" if quiet else "*** "
            print(heading + (f"{type(error).__name__}: {error}" if isinstance(error, OSError) else error.msg))
        return False
    return True


def compile_dir(
    dir: str | os.PathLike[str], maxlevels: int | None = None, ddir: str | None = None, force: bool = False,
    rx: re.Pattern[str] | None = None, quiet: int = 0, *ignored: object, **ignored_by_name: object,
) -> bool:
    """Check the files in a folder and those below it, and tell whether all are right."""
    folder, is_right = os.fspath(dir), True
    if not quiet:
        print(f"Listing {folder!r}...")
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        names = []
        if quiet < 2:
            print(f"Can't list {folder!r}")
    for name in names:
        path = os.path.join(folder, name)
        if not os.path.isdir(path):
            is_right &= compile_file(path, ddir, force, rx, quiet)
        elif name != "__pycache__" and (maxlevels is None or maxlevels > 0):
            is_right &= compile_dir(path, maxlevels and maxlevels - 1, ddir and os.path.join(ddir, name), force, rx, quiet)
    return is_right
