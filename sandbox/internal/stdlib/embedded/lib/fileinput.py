"""The lines of several files, as one sequence."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import IO, Any, Self

    type AnyPath = str | os.PathLike[str]

__all__ = """FileInput close filelineno filename fileno hook_compressed hook_encoded input isfirstline isstdin lineno
    nextfile""".split()


class FileInput:
    """Reads files in turn. With inplace, what is printed meanwhile replaces the current one."""

    def __init__(
        self, files: AnyPath | Iterable[AnyPath] | None = None, inplace: bool = False, backup: str = "",
        *, mode: str = "r", openhook: Callable[..., IO[Any]] | None = None, encoding: str | None = None,
        errors: str | None = None,
    ) -> None:
        if mode not in ("r", "rb"):
            raise ValueError("FileInput opening mode must be 'r' or 'rb'")
        if openhook and inplace:
            raise ValueError("FileInput cannot use an opening hook in inplace mode")
        if openhook and not callable(openhook):
            raise ValueError("FileInput openhook must be callable")
        names = [os.fspath(files)] if isinstance(files, str | os.PathLike) else [*(sys.argv[1:] if files is None else files)]
        self._waiting: list[Any] = names[::-1] or ["-"]
        self._rewrites, self._backup_suffix, self._mode = inplace, backup, mode
        self._open: Callable[..., IO[Any]] = openhook or open
        self._options = {"encoding": encoding, "errors": errors} if mode == "r" and (encoding or not openhook) else {}
        self._name: Any = None
        self._reader: IO[Any] | None = None
        self._redirection: tuple[IO[Any], IO[Any]] | None = None
        self._total = self._count = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def readline(self) -> Any:
        """The next line, which is empty after the last file."""
        while self._reader or self._waiting:
            if line := (self._reader or self._begin()).readline():
                self._total, self._count = self._total + 1, self._count + 1
                return line
            self.nextfile()
        return b"" if self._mode == "rb" else ""

    def _begin(self) -> IO[Any]:
        name = self._name = self._waiting.pop()
        self._count = 0
        if name == "-":
            self._name = "<stdin>"
            reader = sys.stdin.buffer if self._mode == "rb" else sys.stdin
        elif self._rewrites:
            reader = self._redirect(name)
        else:
            reader = self._open(name, self._mode, **self._options)
        self._reader = reader
        return reader

    def _redirect(self, name: AnyPath) -> IO[Any]:
        """Send output to the file, and return a reader of what it held."""
        import io
        import shutil

        with open(name, "rb") as file:
            before = io.BytesIO(file.read())
        if self._backup_suffix:
            shutil.copy2(name, os.fspath(name) + self._backup_suffix)
        writer = self._open(name, self._mode.replace("r", "w"), **self._options)
        self._redirection, sys.stdout = (writer, sys.stdout), writer
        return io.TextIOWrapper(before, self._options["encoding"], self._options["errors"]) if self._options else before

    def nextfile(self) -> None:
        """Leave the rest of the current file unread."""
        reader, redirection, self._reader, self._redirection = self._reader, self._redirection, None, None
        if redirection:
            writer, sys.stdout = redirection
            writer.close()
        if reader and not self.isstdin():
            reader.close()

    def close(self) -> None:
        """Read no more."""
        self._waiting = []
        self.nextfile()

    def filename(self) -> Any:
        """The file of the last line."""
        return self._name

    def lineno(self) -> int:
        """How many lines have been read in all."""
        return self._total

    def filelineno(self) -> int:
        """The number of the last line in its file."""
        return self._count

    def fileno(self) -> int:
        """The descriptor of the current file, or -1."""
        try:
            return self._reader.fileno() if self._reader else -1
        except ValueError:
            return -1

    def isfirstline(self) -> bool:
        """Whether the last line began its file."""
        return self._count == 1

    def isstdin(self) -> bool:
        """Whether the last line came from standard input."""
        return bool(self._name == "<stdin>")


_shared: list[FileInput] = []


def input(files: AnyPath | Iterable[AnyPath] | None = None, inplace: bool = False, backup: str = "", **options: Any) -> FileInput:
    """Make the FileInput that this module's functions speak of."""
    if _shared and _shared[0]._reader:
        raise RuntimeError("input() already active")
    _shared[:] = [FileInput(files, inplace, backup, **options)]
    return _shared[0]


def close() -> None:
    """Close what input made."""
    if _shared:
        _shared.pop().close()


def _of_shared(method: Callable[[FileInput], Any]) -> Callable[[], Any]:
    def call() -> Any:
        if not _shared:
            raise RuntimeError("no active input()")
        return method(_shared[0])

    call.__name__, call.__doc__ = method.__name__, method.__doc__
    return call


nextfile = _of_shared(FileInput.nextfile)
filename = _of_shared(FileInput.filename)
lineno = _of_shared(FileInput.lineno)
filelineno = _of_shared(FileInput.filelineno)
fileno = _of_shared(FileInput.fileno)
isfirstline = _of_shared(FileInput.isfirstline)
isstdin = _of_shared(FileInput.isstdin)


def hook_compressed(filename: AnyPath, mode: str, *, encoding: str | None = None, errors: str | None = None) -> Any:
    """An openhook that expands .gz and .bz2 files."""
    module = {".gz": "gzip", ".bz2": "bz2"}.get(os.path.splitext(filename)[1])
    opener: Any = __import__(module).open if module else open
    return opener(filename, mode) if "b" in mode else opener(filename, mode + "t", encoding=encoding, errors=errors)


def hook_encoded(encoding: str, errors: str | None = None) -> Callable[[AnyPath, str], IO[Any]]:
    """Make an openhook that reads text in an encoding."""
    return lambda filename, mode: open(filename, mode, encoding=encoding, errors=errors)
