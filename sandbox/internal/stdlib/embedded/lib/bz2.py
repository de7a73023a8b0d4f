"""Files and data in the bzip2 format."""

from __future__ import annotations

import operator

import _archive
from _expanded import open_as
from _streamed import Compressor, Decompressor, StreamsFile, expand_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    import io
    from collections.abc import Buffer

    from _streamed import Target

__all__ = ["BZ2File", "BZ2Compressor", "BZ2Decompressor", "open", "compress", "decompress"]


def _checked(level: int) -> int:
    if not 1 <= operator.index(level) <= 9:
        raise ValueError("compresslevel must be between 1 and 9")
    return level


class BZ2Compressor(Compressor):
    """Compresses data that comes in pieces."""

    __module__ = "_bz2"

    def __init__(self, compresslevel: int = 9, /) -> None:
        self._native = _archive.compressor("bz2", _checked(compresslevel))


class BZ2Decompressor(Decompressor):
    """Expands one stream that comes in pieces."""

    __module__ = "_bz2"

    def __init__(self) -> None:
        self._native = _archive.decompressor("bz2")


class BZ2File(StreamsFile):
    """A binary stream that compresses or expands."""

    def __init__(self, filename: Target, mode: str = "r", *, compresslevel: int = 9) -> None:
        level = _checked(compresslevel)
        super().__init__(filename, mode or "r", "bz2", lambda: BZ2Compressor(level))


def open(
    filename: Target, mode: str = "rb", compresslevel: int = 9, encoding: str | None = None, errors: str | None = None,
    newline: str | None = None,
) -> io.IOBase:
    """Open a path or a binary stream, as bytes or as text."""
    stream: io.IOBase = open_as(
        lambda mode: BZ2File(filename, mode, compresslevel=compresslevel), mode, encoding, errors, newline
    )
    return stream


def compress(data: Buffer, compresslevel: int = 9) -> bytes:
    """Compress bytes."""
    compressor = BZ2Compressor(compresslevel)
    return compressor.compress(data) + compressor.flush()


def decompress(data: Buffer) -> bytes:
    """Expand bytes, of one stream or several."""
    return b"" if data == b"" else expand_all("bz2", data, ValueError)
