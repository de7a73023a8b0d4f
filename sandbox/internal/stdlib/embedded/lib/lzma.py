"""Files and data in the .xz and .lzma formats."""

from __future__ import annotations

import operator

import _archive
from _expanded import open_as
from _streamed import Compressor, Decompressor, StreamsFile, expand_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    import io
    from collections.abc import Buffer, Mapping, Sequence

    from _streamed import Target

    type Filters = Sequence[Mapping[str, int]]

FORMAT_AUTO, FORMAT_XZ, FORMAT_ALONE, FORMAT_RAW = range(4)
CHECK_NONE, CHECK_CRC32, CHECK_CRC64, CHECK_SHA256, CHECK_ID_MAX, CHECK_UNKNOWN = 0, 1, 4, 10, 15, 16
PRESET_DEFAULT, PRESET_EXTREME = 6, 1 << 31
FILTER_LZMA1, FILTER_LZMA2 = (1 << 62) + 1, 0x21
FILTER_DELTA, FILTER_X86, FILTER_POWERPC, FILTER_IA64, FILTER_ARM, FILTER_ARMTHUMB, FILTER_SPARC = range(3, 10)
MF_HC3, MF_HC4, MF_BT2, MF_BT3, MF_BT4 = 3, 4, 18, 19, 20
MODE_FAST, MODE_NORMAL = 1, 2

__all__ = ["LZMACompressor", "LZMADecompressor", "LZMAError", "LZMAFile", "compress", "decompress", "is_check_supported", "open"]
__all__ += [name for name in globals() if name.startswith(("FORMAT_", "CHECK_", "PRESET_", "FILTER_", "MF_", "MODE_"))]

_KINDS = {FORMAT_AUTO: "xz or alone", FORMAT_XZ: "xz", FORMAT_ALONE: "alone"}


class LZMAError(Exception):
    """The data is not of the format, or is damaged, or an option is bad."""

    __module__ = "_lzma"


def is_check_supported(check_id: int, /) -> bool:
    """Whether a kind of integrity check can be used."""
    return operator.index(check_id) in (CHECK_NONE, CHECK_CRC32, CHECK_CRC64, CHECK_SHA256)


def _kind_to_read(format: int, filters: Filters | None) -> str:
    if operator.index(format) == FORMAT_RAW:
        if filters is None:
            raise ValueError("Must specify filters for FORMAT_RAW")
        raise NotImplementedError("lzma.FORMAT_RAW is not supported in this sandbox: use FORMAT_XZ or FORMAT_ALONE")
    if filters is not None:
        raise ValueError("Cannot specify filters except with FORMAT_RAW")
    if format not in _KINDS:
        raise ValueError(f"Invalid container format: {format}")
    return _KINDS[format]


class LZMACompressor(Compressor):
    """Compresses data that comes in pieces. Every preset gives the same stream."""

    __module__ = "_lzma"

    def __init__(
        self, format: int = FORMAT_XZ, check: int = -1, preset: int | None = None, filters: Filters | None = None
    ) -> None:
        if format != FORMAT_XZ and check not in (-1, CHECK_NONE):
            raise ValueError("Integrity checks are only supported by FORMAT_XZ")
        if filters is not None:
            if preset is not None:
                raise ValueError("Cannot specify both preset and filter chain")
            raise NotImplementedError("a chain of lzma filters is not supported in this sandbox: give a preset")
        if format == FORMAT_AUTO:
            raise ValueError(f"Invalid container format: {format}")
        if preset is not None and operator.index(preset) < 0:
            raise OverflowError("can't convert negative int to unsigned")
        if preset is not None and preset & ~PRESET_EXTREME > 9:
            raise LZMAError("Invalid or unsupported options")
        self._native = _archive.compressor(_kind_to_read(format, None), CHECK_CRC64 if check == -1 else check)


class LZMADecompressor(Decompressor):
    """Expands one stream that comes in pieces."""

    __module__ = "_lzma"

    check = property(lambda self: self._native.check, doc="The stream's kind of integrity check, or CHECK_UNKNOWN so far.")

    def __init__(self, format: int = FORMAT_AUTO, memlimit: int | None = None, filters: Filters | None = None) -> None:
        self._native = _archive.decompressor(_kind_to_read(format, filters), memlimit)


class LZMAFile(StreamsFile):
    """A binary stream that compresses or expands."""

    def __init__(
        self, filename: Target | None = None, mode: str = "r", *, format: int | None = None, check: int = -1,
        preset: int | None = None, filters: Filters | None = None,
    ) -> None:
        kind = ""
        if mode in ("r", "rb"):
            if check != -1:
                raise ValueError("Cannot specify an integrity check when opening a file for reading")
            if preset is not None:
                raise ValueError("Cannot specify a preset compression level when opening a file for reading")
            kind = _kind_to_read(FORMAT_AUTO if format is None else format, filters)
        written = FORMAT_XZ if format is None else format
        super().__init__(filename, mode, kind, lambda: LZMACompressor(written, check, preset, filters))


def open(
    filename: Target, mode: str = "rb", *, format: int | None = None, check: int = -1, preset: int | None = None,
    filters: Filters | None = None, encoding: str | None = None, errors: str | None = None, newline: str | None = None,
) -> io.IOBase:
    """Open a path or a binary stream, as bytes or as text."""
    stream: io.IOBase = open_as(
        lambda mode: LZMAFile(filename, mode, format=format, check=check, preset=preset, filters=filters),
        mode, encoding, errors, newline,
    )
    return stream


def compress(
    data: Buffer, format: int = FORMAT_XZ, check: int = -1, preset: int | None = None, filters: Filters | None = None
) -> bytes:
    """Compress bytes."""
    compressor = LZMACompressor(format, check, preset, filters)
    return b"".join([compressor.compress(data), compressor.flush()])


def decompress(data: Buffer, format: int = FORMAT_AUTO, memlimit: int | None = None, filters: Filters | None = None) -> bytes:
    """Expand bytes, of one stream or several."""
    return expand_all(_kind_to_read(format, filters), data, LZMAError, memlimit)
