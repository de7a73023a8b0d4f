"""The binary format: objects, a table of their offsets, and a trailer. An object's first byte gives its kind and size."""

from __future__ import annotations

import datetime
import struct

from ._values import UID, BaseWriter, InvalidFileException

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MAGIC = b"bplist00"
_TRAILER = struct.Struct(">6xBBQQQ")
_EPOCH = datetime.datetime(2001, 1, 1)
_CONSTANT, _INTEGER, _REAL, _DATE, _DATA, _ASCII, _UTF16, _UID, _ARRAY, _DICT = 0, 1, 2, 3, 4, 5, 6, 8, 10, 13
_CONSTANTS = {0: None, 8: False, 9: True, 15: b""}
_SIZE_FOLLOWS = 15


def read(data: bytes, dict_type: Callable[[], Any], is_aware: bool) -> Any:
    made: dict[int, Any] = {}

    def piece(start: int, length: int) -> bytes:
        if start + length > len(data):
            raise InvalidFileException
        return data[start : start + length]

    def numbers(start: int, count: int, width: int) -> list[int]:
        row = piece(start, count * width)
        return [int.from_bytes(row[at : at + width]) for at in range(0, len(row), width)]

    def leaf(kind: int, size: int, start: int) -> object:
        if kind == _INTEGER:
            return int.from_bytes(piece(start, 1 << size), signed=size >= 3)
        if kind == _REAL or (kind, size) == (_DATE, 3):
            (number,) = struct.unpack({2: ">f", 3: ">d"}[size], piece(start, 1 << size))
            return (
                number
                if kind == _REAL
                else _EPOCH.replace(tzinfo=datetime.UTC if is_aware else None) + datetime.timedelta(seconds=number)
            )
        if kind == _UID:
            return UID(int.from_bytes(piece(start, size + 1)))
        if kind == _CONSTANT:
            return _CONSTANTS[size]
        raw = piece(start, size * (2 if kind == _UTF16 else 1))
        return raw if kind == _DATA else raw.decode({_ASCII: "ascii", _UTF16: "utf-16-be"}[kind])

    def value_of(number: int) -> Any:
        if number in made:
            return made[number]
        (kind, size), start = divmod(data[offsets[number]], 16), offsets[number] + 1
        if size == _SIZE_FOLLOWS and kind not in (_CONSTANT, _INTEGER, _UID):
            width = 1 << (data[start] & 3)
            size, start = int.from_bytes(piece(start + 1, width)), start + 1 + width
        # A container is known before it is filled, since it may hold itself.
        made[number] = [] if kind == _ARRAY else dict_type() if kind == _DICT else leaf(kind, size, start)
        if kind == _ARRAY:
            made[number].extend([value_of(item) for item in numbers(start, size, reference_width)])
        elif kind == _DICT:
            references = numbers(start, 2 * size, reference_width)
            for key, value in zip(references[:size], references[size:], strict=True):
                made[number][value_of(key)] = value_of(value)
        return made[number]

    try:
        offset_width, reference_width, count, top, table = _TRAILER.unpack(data[-_TRAILER.size :])
        offsets = numbers(table, count, offset_width)
        return value_of(top)
    except (LookupError, ValueError, TypeError, OverflowError, struct.error):
        raise InvalidFileException


def _width(number: int) -> int:
    return next(width for width in (1, 2, 4, 8) if number < 1 << 8 * width)


def _integer(value: int) -> bytes:
    width = 8 if value < 0 else 16 if value >= 2**63 else _width(value)
    return bytes([_INTEGER << 4 | width.bit_length() - 1]) + value.to_bytes(width, signed=value < 0)


def _start(kind: int, size: int) -> bytes:
    return bytes([kind << 4 | min(size, _SIZE_FOLLOWS)]) + (_integer(size) if size >= _SIZE_FOLLOWS else b"")


class Writer(BaseWriter):
    def leaf(self, value: object) -> bytes:
        if value is None or isinstance(value, bool):
            return bytes([0 if value is None else 8 + value])
        if isinstance(value, int):
            return _integer(self.integer(value))
        if isinstance(value, float):
            return _start(_REAL, 3) + struct.pack(">d", value)
        if isinstance(value, datetime.datetime):
            return _start(_DATE, 3) + struct.pack(">d", (self.moment(value) - _EPOCH).total_seconds())
        if isinstance(value, (bytes, bytearray)):
            return _start(_DATA, len(value)) + value
        if isinstance(value, str):
            raw = value.encode("ascii" if value.isascii() else "utf-16-be")
            return (_start(_ASCII, len(raw)) if value.isascii() else _start(_UTF16, len(raw) // 2)) + raw
        if isinstance(value, UID):
            number = UID(value.data).data  # It may have been changed since it was checked.
            return _start(_UID, _width(number) - 1) + number.to_bytes(_width(number))
        raise TypeError(value)

    def document(self, value: object) -> bytes:
        known: dict[int | bytes, int] = {}
        objects: list[tuple[bytes, list[int]]] = []

        def number_of(value: object) -> int:
            identity = id(value) if isinstance(value, (dict, list, tuple)) else self.leaf(value)
            if identity not in known:
                known[identity] = len(objects)
                references: list[int] = []
                if isinstance(value, dict):
                    keys = self.keys(value)
                    objects.append((_start(_DICT, len(keys)), references))
                    references += [number_of(item) for item in (*keys, *map(value.__getitem__, keys))]
                elif isinstance(value, (list, tuple)):
                    objects.append((_start(_ARRAY, len(value)), references))
                    references += [number_of(item) for item in value]
                else:
                    objects.append((self.leaf(value), references))
            return known[identity]

        number_of(value)
        data, offsets, reference_width = bytearray(MAGIC), [], _width(len(objects))
        for start, references in objects:
            offsets.append(len(data))
            data += start + b"".join(number.to_bytes(reference_width) for number in references)
        offset_width = _width(len(data))
        table = b"".join(offset.to_bytes(offset_width) for offset in offsets)
        return bytes(data) + table + _TRAILER.pack(offset_width, reference_width, len(objects), 0, len(data))
