"""Lines of source files, by number."""

from __future__ import annotations

import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["getline", "clearcache", "checkcache", "lazycache"]

# Programs add to it, so an entry keeps CPython's form: (size, time or None, lines, path), or (a function that gives the text,).
cache: dict[str, tuple[Any, ...]] = {}


def getline(filename: str, lineno: int, module_globals: dict[str, Any] | None = None) -> str:
    """One line, counted from 1, or "" if there is none."""
    found = getlines(filename, module_globals)
    return found[lineno - 1] if 0 < lineno <= len(found) else ""


def getlines(filename: str, module_globals: dict[str, Any] | None = None) -> list[str]:
    """All the lines of a file, or none if it can't be read."""
    known = cache.get(filename, ())
    return known[2] if len(known) > 1 else updatecache(filename, module_globals)


def clearcache() -> None:
    """Forget every file."""
    cache.clear()


def checkcache(filename: str | None = None) -> None:
    """Forget one file, or each, if it has changed."""
    for name in [*cache] if filename is None else [filename]:
        known = cache.get(name, ())
        if len(known) > 1 and known[1] is not None and _stamp(known[3]) != known[:2]:
            del cache[name]


def lazycache(filename: str, module_globals: dict[str, Any] | None) -> bool:
    """Note that a module's loader has the text, and tell whether that is where it will come from."""
    if filename not in cache and module_globals and not _is_label(filename):
        spec = module_globals.get("__spec__")
        module = getattr(spec, "name", None) or module_globals.get("__name__")
        read = getattr(getattr(spec, "loader", None) or module_globals.get("__loader__"), "get_source", None)
        if module and read:
            cache[filename] = (lambda: read(module),)
    return len(cache.get(filename, ())) == 1


def updatecache(filename: str, module_globals: dict[str, Any] | None = None) -> list[str]:
    """Read a file afresh."""
    if len(cache.get(filename, ())) > 1:
        del cache[filename]
    if _is_label(filename):
        return []
    try:
        if not _stamp(filename) and lazycache(filename, module_globals):
            text = cache[filename][0]()
            if text is None:
                return []
            cache[filename] = (len(text), None, _split(text), filename)
        else:
            for folder in ["", *sys.path]:
                path = os.path.join(folder, filename) if folder else filename
                if stamp := _stamp(path):
                    cache[filename] = (*stamp, _split(_read(path)), path)
                    break
    except (OSError, ImportError, SyntaxError, UnicodeDecodeError):
        return []
    return cache[filename][2] if filename in cache else []


def _is_label(filename: str) -> bool:
    return not filename or filename[0] + filename[-1] == "<>"


def _stamp(path: str) -> tuple[int, float] | None:
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_size, found.st_mtime


def _read(path: str) -> str:
    with open(path, "rb") as file:
        data = file.read()
    if b"coding" not in b"".join(data.split(b"\n", 2)[:2]):
        return data.decode("utf-8-sig")
    import tokenize

    return data.decode(tokenize.detect_encoding(io.BytesIO(data).readline)[0])


def _split(text: str) -> list[str]:
    return [line if line.endswith("\n") else line + "\n" for line in io.StringIO(text, None)]
