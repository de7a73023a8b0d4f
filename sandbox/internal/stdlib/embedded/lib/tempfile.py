"""Temporary files and folders, in the session's /tmp."""

from __future__ import annotations

import io
import os
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import IO, Any, Self

    type Affix = str | bytes | None
    type Folder = str | bytes | os.PathLike[str] | None

TMP_MAX = 10000
tempdir: str | bytes | None = None

_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789_"


def gettempprefix() -> str:
    """What temporary names start with."""
    return "tmp"


def gettempprefixb() -> bytes:
    """gettempprefix, as bytes."""
    return b"tmp"


def gettempdir() -> str:
    """Where temporary files go."""
    if tempdir is not None:
        return os.fsdecode(tempdir)
    wanted = (os.environ.get(name) for name in ("TMPDIR", "TEMP", "TMP"))
    return next((os.path.abspath(folder) for folder in wanted if folder and os.path.isdir(folder)), "/tmp")


def gettempdirb() -> bytes:
    """gettempdir, as bytes."""
    return os.fsencode(gettempdir())


def _claim[T](make: Callable[[str], T], suffix: Affix, prefix: Affix, folder: Folder) -> tuple[T, Any]:
    """Call make with new names until one is free. Return its result and the name."""
    kinds = {isinstance(os.fspath(part), bytes) for part in (suffix, prefix, folder) if part is not None}
    if len(kinds) > 1:
        raise TypeError("Can't mix bytes and non-bytes in path components.")
    start = os.path.join(
        gettempdir() if folder is None else os.path.abspath(os.fsdecode(folder)), "tmp" if prefix is None else os.fsdecode(prefix)
    )
    for _ in range(TMP_MAX):
        name = start + "".join([_LETTERS[byte % len(_LETTERS)] for byte in os.urandom(8)]) + os.fsdecode(suffix or "")
        try:
            return make(name), os.fsencode(name) if True in kinds else name
        except FileExistsError:
            pass
    raise FileExistsError(17, "No usable temporary file name found")


def _create(name: str) -> int:
    return os.open(name, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)


def _require_free(name: str) -> None:
    if os.path.lexists(name):
        raise FileExistsError


def mkstemp(suffix: Affix = None, prefix: Affix = None, dir: Folder = None, text: bool = False) -> tuple[int, Any]:
    """Make a file, and return its descriptor and path."""
    return _claim(_create, suffix, prefix, dir)


def mkdtemp(suffix: Affix = None, prefix: Affix = None, dir: Folder = None) -> Any:
    """Make a folder, and return its path."""
    return _claim(lambda name: os.mkdir(name, 0o700), suffix, prefix, dir)[1]


def mktemp(suffix: Affix = "", prefix: Affix = "tmp", dir: Folder = None) -> Any:
    """Return a path that nothing has."""
    return _claim(_require_free, suffix, prefix, dir)[1]


class _TemporaryFileWrapper:
    """An open file that may be removed when it is closed."""

    _leads_to_a_file = True  # for TextIOWrapper

    def __init__(self, file: IO[Any], name: str, delete: bool = True, delete_on_close: bool = True) -> None:
        self.file, self.name = file, name
        self._is_doomed, self._goes_on_close = delete, delete_on_close

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "file"), name)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.file)

    def __enter__(self) -> Self:
        self.file.__enter__()
        return self

    def __exit__(self, *details: object) -> None:
        self._goes_on_close = True
        self.close()

    def close(self) -> None:
        """Close the file, and remove it if that was asked for."""
        try:
            self.file.close()
        finally:
            if self._is_doomed and self._goes_on_close:
                self._is_doomed = False
                if os.path.lexists(self.name):
                    os.remove(self.name)


def NamedTemporaryFile(
    mode: str = "w+b", buffering: int = -1, encoding: str | None = None, newline: str | None = None,
    suffix: Affix = None, prefix: Affix = None, dir: Folder = None, delete: bool = True,
    *, errors: str | None = None, delete_on_close: bool = True,
) -> _TemporaryFileWrapper:
    """Make and open a file, whose path is in the result's name."""
    number, name = mkstemp(suffix, prefix, dir)
    try:
        file = open(name, mode, buffering, encoding, errors, newline, opener=lambda path, flags: number)
    except BaseException:
        os.remove(name)
        raise
    return _TemporaryFileWrapper(file, name, delete, delete_on_close)


def TemporaryFile(
    mode: str = "w+b", buffering: int = -1, encoding: str | None = None, newline: str | None = None,
    suffix: Affix = None, prefix: Affix = None, dir: Folder = None, *, errors: str | None = None,
) -> IO[Any]:
    """Open a file that has no name, and so lives in the snippet's memory."""
    number, name = mkstemp(suffix, prefix, dir)
    os.remove(name)
    return open(number, mode, buffering, encoding, errors, newline)


class SpooledTemporaryFile(io.IOBase):
    """A stream that becomes a TemporaryFile once it outgrows max_size."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(
        self, max_size: int = 0, mode: str = "w+b", buffering: int = -1, encoding: str | None = None, newline: str | None = None,
        suffix: Affix = None, prefix: Affix = None, dir: Folder = None, *, errors: str | None = None,
    ) -> None:
        self._file: Any = io.BytesIO() if "b" in mode else io.TextIOWrapper(io.BytesIO(), encoding, errors, newline)
        self._rolled, self._most, self._mode = False, max_size, mode
        self._open = lambda: TemporaryFile(mode, buffering, encoding, newline, suffix, prefix, dir, errors=errors)

    def __getattr__(self, name: str) -> Any:
        stream = object.__getattribute__(self, "_file")
        if name in ("name", "mode") and not self._rolled:
            return self._mode if name == "mode" else None
        return getattr(stream, name)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._file)

    @property
    def closed(self) -> bool:
        """Whether it has been closed."""
        return bool(self._file.closed)

    def rollover(self) -> None:
        """Move the content to a file."""
        if not self._rolled:
            place, memory = self._file.tell(), getattr(self._file, "buffer", self._file)
            self._file, self._rolled = self._open(), True
            getattr(self._file, "buffer", self._file).write(memory.getvalue())
            self._file.seek(place)

    def fileno(self) -> int:
        """The descriptor of the file, which this makes."""
        self.rollover()
        return int(self._file.fileno())

    def write(self, s: Any) -> int:
        """Write, and roll over if that passes max_size."""
        count = int(self._file.write(s))
        if 0 < self._most < self._file.tell():
            self.rollover()
        return count

    def writelines(self, iterable: Iterable[Any]) -> None:
        """Write each item."""
        for item in iterable:
            self.write(item)


def _pass_on(name: str) -> Callable[..., Any]:
    return lambda self, *args: getattr(self._file, name)(*args)


for _name in "close flush isatty readable readline readlines seek seekable tell truncate writable".split():
    setattr(SpooledTemporaryFile, _name, _pass_on(_name))


class TemporaryDirectory:
    """A folder that a with statement removes, with all that it holds."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(
        self, suffix: Affix = None, prefix: Affix = None, dir: Folder = None, ignore_cleanup_errors: bool = False,
        *, delete: bool = True,
    ) -> None:
        self.name = mkdtemp(suffix, prefix, dir)
        self._is_forgiving, self._is_doomed = ignore_cleanup_errors, delete

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"

    def __enter__(self) -> Any:
        return self.name

    def __exit__(self, *details: object) -> None:
        if self._is_doomed:
            self.cleanup()

    def cleanup(self) -> None:
        """Remove the folder."""
        if os.path.isdir(self.name):
            try:
                _remove_whatever_the_modes(self.name)
            except OSError:
                if not self._is_forgiving:
                    raise


def _remove_whatever_the_modes(folder: str) -> None:
    os.chmod(folder, 0o700)
    for entry in os.scandir(folder):
        (_remove_whatever_the_modes if entry.is_dir(follow_symlinks=False) else os.remove)(entry.path)
    os.rmdir(folder)
