"""The data files of packages."""

from __future__ import annotations

import sys
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from contextlib import AbstractContextManager
    from importlib.resources.abc import Traversable
    from typing import IO, Any

Anchor = Package = ModuleType | str


class FolderReader:
    """Gives the files of a package that is a folder."""

    def __init__(self, folder: str) -> None:
        self.path = Path(folder)

    def files(self) -> Path:
        """Give the folder."""
        return self.path


def files(anchor: ModuleType | str | None = None, *, package: ModuleType | str | None = None) -> Path:
    """Give the folder of a package or module, by default the caller's."""
    anchor = anchor or package or sys._getframe(1).f_globals["__name__"]
    module: Any = import_module(anchor) if isinstance(anchor, str) else anchor
    if hasattr(module.__loader__, "get_resource_reader"):
        return module.__loader__.get_resource_reader(module.__name__).files()
    folders = list(getattr(module, "__path__", None) or [Path(module.__file__).parent])
    if len(set(folders)) > 1:
        raise NotImplementedError("the files of a namespace package in several folders are not supported in this sandbox")
    return Path(folders[0])


def _copied(source: Traversable, folder: Path) -> Path:
    target = folder / source.name
    if source.is_dir():
        target.mkdir()
        for entry in source.iterdir():
            _copied(entry, target)
    else:
        target.write_bytes(source.read_bytes())
    return target


@contextmanager
def as_file(path: Traversable) -> Iterator[Path]:
    """Give a context with a path of the file system, which for what is elsewhere leads to a temporary copy."""
    if isinstance(path, Path):
        yield path
        return
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        yield _copied(path, Path(folder))


def path(anchor: ModuleType | str, *path_names: str) -> AbstractContextManager[Path]:
    """Give a context with a file's path."""
    return as_file(files(anchor).joinpath(*path_names))


def open_binary(anchor: ModuleType | str, *path_names: str) -> IO[bytes]:
    """Open a file."""
    return files(anchor).joinpath(*path_names).open("rb")


def open_text(anchor: ModuleType | str, *path_names: str, encoding: str = "utf-8", errors: str = "strict") -> IO[str]:
    """Open a file as text."""
    return files(anchor).joinpath(*path_names).open(encoding=encoding, errors=errors)


def read_binary(anchor: ModuleType | str, *path_names: str) -> bytes:
    """Read a file."""
    return files(anchor).joinpath(*path_names).read_bytes()


def read_text(anchor: ModuleType | str, *path_names: str, encoding: str = "utf-8", errors: str = "strict") -> str:
    """Read a file as text."""
    return files(anchor).joinpath(*path_names).read_text(encoding, errors)


def is_resource(anchor: ModuleType | str, *path_names: str) -> bool:
    """Tell whether there is such a file."""
    return files(anchor).joinpath(*path_names).is_file()


def contents(anchor: ModuleType | str, *path_names: str) -> list[str]:
    """List the names in a folder."""
    return [entry.name for entry in files(anchor).joinpath(*path_names).iterdir()]
