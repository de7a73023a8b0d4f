"""Wrappers that give a file the attributes of a response."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Self


class addbase:
    """Stands for a file."""

    def __init__(self, fp: IO[bytes]) -> None:
        self.fp = fp

    def __getattr__(self, name: str) -> object:
        return getattr(object.__getattribute__(self, "fp"), name)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.fp)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.fp.close()


class addinfo(addbase):
    """A file with headers."""

    def __init__(self, fp: IO[bytes], headers: object) -> None:
        super().__init__(fp)
        self.headers = headers

    def info(self) -> object:
        """Give the headers."""
        return self.headers


class addinfourl(addinfo):
    """A file with headers, an address and a status."""

    def __init__(self, fp: IO[bytes], headers: object, url: str, code: int | None = None) -> None:
        super().__init__(fp, headers)
        self.url, self.code, self.status = url, code, code

    def geturl(self) -> str:
        """Give the address."""
        return self.url

    def getcode(self) -> int | None:
        """Give the status."""
        return self.code
