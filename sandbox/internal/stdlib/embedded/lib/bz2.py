"""Reading files and data in the bzip2 format."""

from __future__ import annotations

import builtins
import io
import os

from _expanded import CompressedFile, expanding, open_as

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__all__ = ["BZ2File", "BZ2Compressor", "BZ2Decompressor", "open", "compress", "decompress"]


class BZ2File(CompressedFile):
    """A binary stream that expands."""

    mode = "rb"

    def __init__(self, filename: Any, mode: str = "r", *, compresslevel: int = 9) -> None:
        if mode.removesuffix("b") in ("w", "x", "a"):
            compress(b"")
        if mode not in ("", "r", "rb"):
            raise ValueError(f"Invalid mode: {mode!r}")
        self._is_owner = isinstance(filename, str | bytes | os.PathLike)
        if not self._is_owner and not hasattr(filename, "read"):
            raise TypeError("filename must be a str, bytes, file or PathLike object")
        self._stream = builtins.open(filename, "rb") if self._is_owner else filename
        self._reader = expanding("bz2", self._stream)

    name = property(lambda self: self._stream.name)

    def close(self) -> None:
        """Close. A stream that was given stays open."""
        super().close()
        if self._is_owner:
            self._stream.close()


class BZ2Compressor:
    """Left out."""

    def __init__(self, compresslevel: int = 9, /) -> None:
        compress(b"")


class BZ2Decompressor:
    """Left out."""

    def __init__(self) -> None:
        raise NotImplementedError("bz2.BZ2Decompressor is not supported in this sandbox: use bz2.open() or bz2.decompress()")


def open(
    filename: Any, mode: str = "rb", compresslevel: int = 9, encoding: str | None = None, errors: str | None = None,
    newline: str | None = None,
) -> Any:
    """Open a path or a binary stream, as bytes or as text."""
    return open_as(lambda mode: BZ2File(filename, mode), mode, encoding, errors, newline)


def compress(data: bytes, compresslevel: int = 9) -> NoReturn:
    """Left out."""
    raise NotImplementedError("compressing with bz2 is not supported in this sandbox: use gzip")


def decompress(data: bytes) -> bytes:
    """Expand bytes."""
    try:
        return bytes(expanding("bz2", io.BytesIO(data)).read()) if len(data) else b""
    except EOFError:
        raise ValueError("Compressed data ended before the end-of-stream marker was reached") from None
