"""Apple's property lists, in XML and in binary."""

from __future__ import annotations

import enum

from _publishing import publish

from . import _binary, _xml
from ._values import UID, InvalidFileException

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

__all__ = ["FMT_BINARY", "FMT_XML", "UID", "InvalidFileException", "dump", "dumps", "load", "loads"]


class PlistFormat(enum.Enum):
    """The two formats."""

    FMT_XML, FMT_BINARY = 1, 2


FMT_XML, FMT_BINARY = PlistFormat
publish(globals())


def loads(
    value: bytes | str, *, fmt: PlistFormat | None = None, dict_type: Callable[[], Any] = dict, aware_datetime: bool = False
) -> Any:
    """Read a property list, telling its format from its start unless one is given."""
    if isinstance(value, str) and fmt == FMT_BINARY:
        raise TypeError("value must be bytes-like object when fmt is FMT_BINARY")
    data = value.encode() if isinstance(value, str) else bytes(value)
    if fmt == FMT_BINARY or fmt is None and data.startswith(_binary.MAGIC):
        return _binary.read(data, dict_type, aware_datetime)
    if fmt is None and not data[:32].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").startswith((b"<?xml", b"<plist")):
        raise InvalidFileException
    return _xml.read(data, dict_type, aware_datetime)


def dumps(
    value: object, *, fmt: PlistFormat = FMT_XML, skipkeys: bool = False, sort_keys: bool = True, aware_datetime: bool = False
) -> bytes:
    """Write a value as a property list."""
    if not isinstance(fmt, PlistFormat):
        raise ValueError(f"Unsupported format: {fmt!r}")
    return (_xml.Writer if fmt == FMT_XML else _binary.Writer)(sort_keys, skipkeys, aware_datetime).document(value)


def load(fp: IO[bytes], **options: Any) -> Any:
    """Do as loads does, from a binary file."""
    return loads(fp.read(), **options)


def dump(value: object, fp: IO[bytes], **options: Any) -> None:
    """Do as dumps does, to a binary file."""
    fp.write(dumps(value, **options))
