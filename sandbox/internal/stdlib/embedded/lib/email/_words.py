"""The encoded words of RFC 2047, and base64 as mail really holds it."""

from __future__ import annotations

import binascii
import re

from . import errors
from ._text import UNKNOWN_8BIT, from_raw, has_raw_bytes

ENCODED_WORD = r"=\?([^?]*)\?([QqBb])\?([^?]*)\?="
FRAME_LENGTH = len("=??q??=")


def q_encoded(data: bytes) -> str:
    return re.sub(rb"[^-A-Za-z0-9!*+/ ]", lambda byte: b"=%02X" % byte[0][0], data).decode().replace(" ", "_")


def b_encoded(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()


def q_decoded(data: bytes) -> bytes:
    return re.sub(rb"=([0-9A-Fa-f]{2})", lambda escape: bytes([int(escape[1], 16)]), data.replace(b"_", b" "))


def b_decoded(data: bytes) -> tuple[bytes, list[errors.MessageDefect]]:
    """Decode as much as can be. Data of an impossible length comes back as it is."""
    characters, padding = errors.InvalidBase64CharactersDefect(), errors.InvalidBase64PaddingDefect()
    missing = b"=" * (-len(data) % 4)
    readings: list[tuple[bytes, bool, list[errors.MessageDefect]]] = [
        (missing, True, [padding] if missing else []),
        (b"", False, [characters]),
        (b"==", False, [characters, padding]),
    ]
    for added, is_strict, defects in readings:
        try:
            return binascii.a2b_base64(data + added, strict_mode=is_strict), defects
        except binascii.Error:
            continue
    return data, [errors.InvalidBase64LengthDefect()]


def encoded_word(text: str, charset: str) -> str:
    data = text.encode("utf-8", "surrogateescape") if charset == UNKNOWN_8BIT else text.encode(charset)
    quoted, based = q_encoded(data), b_encoded(data)
    # Q can be read by eye, which is worth a few characters.
    return f"=?{charset}?q?{quoted}?=" if len(quoted) < len(based) + 5 else f"=?{charset}?b?{based}?="


def decoded_word(word: re.Match[str], defects: list[Exception]) -> str:
    charset, data = word[1].partition("*")[0], word[3].encode("utf-8", "surrogateescape")
    data, faults = (q_decoded(data), []) if word[2] in "Qq" else b_decoded(data)
    defects += faults
    try:
        text = data.decode(charset, "surrogateescape")
    except (LookupError, UnicodeError):
        text = from_raw(data)
        if charset.lower() != UNKNOWN_8BIT:
            defects.append(errors.CharsetError(f"Unknown charset {charset!r} in encoded word; decoded as unknown bytes"))
    if has_raw_bytes(text):
        defects.append(errors.UndecodableBytesDefect(f"Encoded word contains bytes not decodable using {charset!r} charset"))
    return text


def decoded_text(text: str, defects: list[Exception]) -> str:
    """Decode each encoded word, dropping the blanks between two of them."""
    if "=?" not in text:
        return text
    return re.sub(rf"{ENCODED_WORD}(?:[ \t]+(?={ENCODED_WORD}))?", lambda word: decoded_word(word, defects), text)
