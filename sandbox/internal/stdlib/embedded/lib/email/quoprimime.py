"""Quoted-printable for headers and bodies, as text whose characters stand for bytes."""

from __future__ import annotations

import re

from ._words import q_encoded


def quote(c: str) -> str:
    """Return a character's escape."""
    return f"={ord(c):02X}"


def unquote(s: str) -> str:
    """Return the character of an escape."""
    return chr(int(s[1:3], 16))


def header_length(bytearray: bytes) -> int:
    """Return the length of the bytes once encoded."""
    return len(q_encoded(bytearray))


def header_encode(header_bytes: bytes, charset: str = "iso-8859-1") -> str:
    """Return one encoded word."""
    return f"=?{charset}?q?{q_encoded(header_bytes)}?=" if header_bytes else ""


def header_decode(s: str) -> str:
    """Decode the inside of an encoded word."""
    return _unescaped(s.replace("_", " "))


def _unescaped(text: str) -> str:
    return re.sub("=[0-9A-Fa-f]{2}", lambda escape: unquote(escape[0]), text)


def _rows(line: str, width: int) -> list[str]:
    rows = []
    while len(line) >= width:
        escape = line.rfind("=", width - 3, width - 1)
        if len(line) == width and line[-1] not in " \t":
            break
        cut = width - 1 if escape < 0 else escape
        rows.append(line[:cut] + "=")
        line = line[cut:]
    if not line.endswith((" ", "\t")):
        return [*rows, line]
    # A blank must not end a row: it is escaped if that fits, and else followed by a soft break.
    return [*rows, line[:-1] + quote(line[-1])] if len(line) + 2 <= width else [*rows, line + "=", ""]


def body_encode(body: str, maxlinelen: int = 76, eol: str = "\n") -> str:
    """Encode as lines, with soft breaks in the long ones."""
    if maxlinelen < 4:
        raise ValueError("maxlinelen must be at least 4")
    escaped = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f=\x7f-\xff]", lambda found: quote(found[0]), body)
    return eol.join(row for line in escaped.splitlines() for row in _rows(line, maxlinelen)) + eol * escaped.endswith(
        ("\r", "\n")
    )


def decode(encoded: str, eol: str = "\n") -> str:
    """Decode a body."""
    lines = [line.rstrip() for line in encoded.splitlines()]
    text = "".join(_unescaped(line[:-1]) if line.endswith("=") else _unescaped(line) + eol for line in lines)
    return text if encoded.endswith(("\r", "\n")) else text.removesuffix(eol)


body_decode = decodestring = decode
