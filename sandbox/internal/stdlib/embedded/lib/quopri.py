"""The quoted-printable encoding."""

from __future__ import annotations

import binascii
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

__all__ = ["decode", "decodestring", "encode", "encodestring"]

MAXLINESIZE = 76


def _encoded_line(line: bytes, is_ended: bool, quotetabs: bool, header: bool, newline: bytes) -> bytes:
    rows = [bytearray()]
    for place, byte in enumerate(line, 1):
        is_last, is_blank = place == len(line), byte in b" \t"
        is_plain = 32 < byte < 127 and byte != ord("=") and not (header and byte == ord("_")) or byte == ord("\r")
        is_lone_dot = byte == ord(".") and is_last and not rows[-1]
        if is_plain and not is_lone_dot or is_blank and not quotetabs and not (is_last and not is_ended):
            if len(rows[-1]) + 1 >= MAXLINESIZE and not (is_last and newline != b"\r\n" or is_last and not is_ended):
                rows.append(bytearray())
            rows[-1] += b"_" if header and byte == 32 else b"=%02X" % byte if is_blank and is_last else bytes([byte])
        else:
            if len(rows[-1]) + 3 >= MAXLINESIZE:
                rows.append(bytearray())
            rows[-1] += b"=%02X" % byte
    return (b"=" + newline).join(rows)


def encodestring(s: bytes, quotetabs: bool = False, header: bool = False) -> bytes:
    """Encode bytes. With quotetabs, all blanks are escaped; with header, spaces become underscores."""
    first_end = re.search(rb"\r?\n", s)
    newline = first_end[0] if first_end else b"\n"
    lines = re.split(rb"\r?\n", s)
    return newline.join(
        _encoded_line(line, number < len(lines), quotetabs, header, newline) for number, line in enumerate(lines, 1)
    )


def decodestring(s: bytes | str, header: bool = False) -> bytes:
    """Decode bytes. With header, underscores become spaces."""
    return binascii.a2b_qp(s, header=header)


def encode(input: IO[bytes], output: IO[bytes], quotetabs: bool, header: bool = False) -> None:
    """Encode one file into another."""
    output.write(encodestring(input.read(), quotetabs, header))


def decode(input: IO[bytes], output: IO[bytes], header: bool = False) -> None:
    """Decode one file into another."""
    output.write(decodestring(input.read(), header))
