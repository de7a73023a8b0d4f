"""Going through a message's parts and lines."""

from __future__ import annotations

import io

from .message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import TextIO

walk = Message.walk


def body_line_iterator(msg: Message, decode: bool = False) -> Iterator[str]:
    """Yield the lines of every payload that is text."""
    for payload in (part.get_payload(decode=decode) for part in msg.walk()):
        yield from io.StringIO(payload) if isinstance(payload, str) else ()


def typed_subpart_iterator(msg: Message, maintype: str = "text", subtype: str | None = None) -> Iterator[Message]:
    """Yield the parts of a type."""
    return (
        part for part in msg.walk() if part.get_content_maintype() == maintype and subtype in (None, part.get_content_subtype())
    )


def _structure(msg: Message, fp: TextIO | None = None, level: int = 0, include_default: bool = False) -> None:
    """Print the tree of a message's types."""
    print("    " * level + msg.get_content_type() + f" [{msg.get_default_type()}]" * include_default, file=fp)
    for part in msg.get_payload() if msg.is_multipart() else ():
        _structure(part, fp, level + 1, include_default)
