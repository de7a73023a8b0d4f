"""Text that carries raw bytes, each one beyond ASCII as a lone surrogate; and lines."""

from __future__ import annotations

import re

UNKNOWN_8BIT = "unknown-8bit"


def has_raw_bytes(text: str) -> bool:
    return not text.isascii() and re.search("[\ud800-\udfff]", text) is not None


def from_raw(data: bytes) -> str:
    return data.decode("ascii", "surrogateescape")


def to_raw(text: str) -> bytes:
    return text.encode("ascii", "surrogateescape")


def readable(text: str) -> str:
    """Read the raw bytes in a text as UTF-8, with a replacement character where they aren't."""
    return text if text.isascii() else text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def split_lines(text: str) -> list[str]:
    """Split at mail's line ends only, which are fewer than str.splitlines knows."""
    return re.split(r"\r\n|\r|\n", text) if "\r" in text else text.split("\n")


def lines_with_ends(text: str) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def without_line_end(text: str) -> str:
    return text.removesuffix("\n").removesuffix("\r")


def quote(str: str) -> str:
    """Escape backslashes and double quotes."""
    return str.replace("\\", "\\\\").replace('"', '\\"')


def unquote(str: str) -> str:
    """Take off double quotes or angle brackets."""
    ends = str[:1] + str[1:][-1:]
    if ends == '""':
        return re.sub(r'\\([\\"])', r"\1", str[1:-1])
    return str[1:-1] if ends == "<>" else str
