"""What the files of a package are read through."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod
from pathlib import Path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any


class Traversable(metaclass=ABCMeta):
    """The part of Path that a package's files need."""

    @abstractmethod
    def iterdir(self) -> Iterator[Traversable]:
        """Yield what a folder holds."""

    @abstractmethod
    def joinpath(self, *descendants: str) -> Traversable:
        """Give something below a folder."""

    @abstractmethod
    def open(self, mode: str = "r", *args: object, **kwargs: object) -> IO[Any]:
        """Open a file for reading."""

    def __truediv__(self, child: str) -> Traversable:
        return self.joinpath(child)

    def read_bytes(self) -> bytes:
        """Read a file."""
        with self.open("rb") as file:
            return file.read()

    def read_text(self, encoding: str | None = None) -> str:
        """Read a file as text."""
        with self.open(encoding=encoding) as file:
            return file.read()


Traversable.register(Path)


class TraversableResources(metaclass=ABCMeta):
    """What a loader's get_resource_reader gives."""

    @abstractmethod
    def files(self) -> Traversable | Path:
        """Give the package's folder."""


ResourceReader = TraversableResources
