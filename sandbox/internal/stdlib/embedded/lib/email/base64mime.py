"""Base64 for headers and bodies."""

from __future__ import annotations

import binascii

from ._words import b_encoded


def header_length(bytearray: bytes) -> int:
    """Return the length of the bytes once encoded."""
    return (len(bytearray) + 2) // 3 * 4


def header_encode(header_bytes: bytes | str, charset: str = "iso-8859-1") -> str:
    """Return one encoded word."""
    data = header_bytes.encode(charset) if isinstance(header_bytes, str) else header_bytes
    return f"=?{charset}?b?{b_encoded(data)}?=" if data else ""


def body_encode(s: bytes, maxlinelen: int = 76, eol: str = "\n") -> str:
    """Encode as lines."""
    step = maxlinelen * 3 // 4
    return "".join(b_encoded(s[start : start + step]) + eol for start in range(0, len(s), step))


def decode(string: bytes | str) -> bytes:
    """Decode a body, or the inside of an encoded word."""
    return binascii.a2b_base64(string.encode("raw-unicode-escape") if isinstance(string, str) else string)


body_decode = decodestring = decode
