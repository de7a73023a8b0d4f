"""Check a file's syntax. The sandbox has no bytecode files, so none is written."""

from __future__ import annotations

import builtins
import enum
import os
import sys
import traceback

__all__ = ["PyCompileError", "PycInvalidationMode", "compile"]



class PycInvalidationMode(enum.Enum):
    """Accepted, and without effect."""

    TIMESTAMP = 1
    CHECKED_HASH = 2
    UNCHECKED_HASH = 3


class PyCompileError(Exception):
    """A file doesn't compile."""

    def __init__(self, exc_type: type[BaseException], exc_value: BaseException, file: str, msg: str = "") -> None:
        self.exc_type_name, self.exc_value, self.file = exc_type.__name__, exc_value, file
        if exc_type is SyntaxError:
            self.msg = msg or "".join(traceback.format_exception_only(exc_value))
        else:
            self.msg = msg or f"Sorry: {exc_type.__name__}: {exc_value}"
        super().__init__(self.msg, self.exc_type_name, exc_value, file)

    def __str__(self) -> str:
        return self.msg


def compile(
    file: str | os.PathLike[str], cfile: str | None = None, dfile: str | None = None, doraise: bool = False, optimize: int = -1,
    invalidation_mode: PycInvalidationMode | None = None, quiet: int = 0,
) -> str | None:
    """Check a file, and return the path that its bytecode would have, or None if it has a mistake."""
    path = os.fspath(file)
    with open(path, "rb") as source:
        content = source.read()
    try:
        builtins.compile(content, dfile or path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        failure = PyCompileError(type(error), error, dfile or path)
        if quiet < 2 and doraise:
            raise failure
        if quiet < 2:
            print(failure, file=sys.stderr)
        return None
    folder, name = os.path.split(path)
    return cfile or os.path.join(folder, "__pycache__", f"{os.path.splitext(name)[0]}.{sys.implementation.cache_tag}.pyc")
