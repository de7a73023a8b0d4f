"""The errors of urllib.request."""

from __future__ import annotations

import io

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from email.message import Message
    from typing import IO, Any, Self

__all__ = ["ContentTooShortError", "HTTPError", "URLError"]


class URLError(OSError):
    """A URL could not be opened."""

    def __init__(self, reason: object, filename: str | None = None) -> None:
        self.args, self.reason = (reason,), reason
        if filename is not None:
            self.filename = filename

    def __str__(self) -> str:
        return f"<urlopen error {self.reason}>"


class HTTPError(URLError):
    """A response with an error status. It can be read as a file."""

    def __init__(self, url: str, code: int, msg: str, hdrs: Message, fp: IO[bytes] | None) -> None:
        self.url = self.filename = url
        self.code, self.msg, self.hdrs = code, msg, hdrs
        self.fp = io.BytesIO() if fp is None else fp

    reason = property(lambda self: self.msg)
    status = property(lambda self: self.code)
    headers = property(lambda self: self.hdrs, lambda self, headers: setattr(self, "hdrs", headers))

    def __str__(self) -> str:
        return f"HTTP Error {self.code}: {self.msg}"

    def __repr__(self) -> str:
        return f"<HTTPError {self.code}: {self.msg!r}>"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name == "fp":
            raise AttributeError(name)
        return getattr(self.fp, name)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.fp)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.fp.close()

    def info(self) -> Message:
        return self.hdrs

    def getcode(self) -> int:
        return self.code

    def geturl(self) -> str:
        return self.url


class ContentTooShortError(URLError):
    """A download ended before its stated length."""

    def __init__(self, message: str, content: object) -> None:
        super().__init__(message)
        self.content = content
