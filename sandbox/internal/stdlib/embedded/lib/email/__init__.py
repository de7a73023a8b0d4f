"""Parsing and composing mail messages."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

    from .message import Message

__all__ = [
    "base64mime", "charset", "encoders", "errors", "feedparser", "generator", "header", "iterators", "message",
    "message_from_binary_file", "message_from_bytes", "message_from_file", "message_from_string", "mime", "parser",
    "quoprimime", "utils",
]  # fmt: skip


def message_from_string(s: str, *args: Any, **kws: Any) -> Message:
    """Parse a message from text."""
    from .parser import Parser

    return Parser(*args, **kws).parsestr(s)


def message_from_bytes(s: bytes, *args: Any, **kws: Any) -> Message:
    """Parse a message from bytes."""
    from .parser import BytesParser

    return BytesParser(*args, **kws).parsebytes(s)


def message_from_file(fp: IO[str], *args: Any, **kws: Any) -> Message:
    """Parse a message from a text file."""
    return message_from_string(fp.read(), *args, **kws)


def message_from_binary_file(fp: IO[bytes], *args: Any, **kws: Any) -> Message:
    """Parse a message from a binary file."""
    from .parser import BytesParser

    return BytesParser(*args, **kws).parse(fp)
