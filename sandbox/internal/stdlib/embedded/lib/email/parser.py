"""Parsing whole messages, or only their headers."""

from __future__ import annotations

import io

from ._policybase import compat32
from ._text import from_raw, split_lines
from .feedparser import BytesFeedParser, FeedParser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

    from ._policybase import Policy
    from .message import Message

__all__ = ["BytesFeedParser", "BytesHeaderParser", "BytesParser", "FeedParser", "HeaderParser", "Parser"]


class Parser:
    """Parses text."""

    def __init__(self, _class: Callable[..., Message] | None = None, *, policy: Policy = compat32) -> None:
        self._class, self.policy = _class, policy

    def parse(self, fp: IO[str], headersonly: bool = False) -> Message:
        builder = FeedParser(self._class, policy=self.policy)
        builder._is_headers_only = headersonly
        builder.feed(fp.read())
        return builder.close()

    def parsestr(self, text: str, headersonly: bool = False) -> Message:
        return self.parse(io.StringIO(text), headersonly)


class HeaderParser(Parser):
    """Parses the headers of a text, and leaves its body as one string."""

    def parse(self, fp: IO[str], headersonly: bool = True) -> Message:
        return super().parse(fp, True)


class BytesParser:
    """Parses bytes."""

    _text_parser = Parser

    def __init__(self, *args: Any, **kw: Any) -> None:
        self.parser = self._text_parser(*args, **kw)

    def parse(self, fp: IO[bytes], headersonly: bool = False) -> Message:
        # A file's line ends are translated, as in text mode.
        return self.parser.parsestr("\n".join(split_lines(from_raw(fp.read()))), headersonly)

    def parsebytes(self, text: bytes, headersonly: bool = False) -> Message:
        return self.parser.parsestr(from_raw(text), headersonly)


class BytesHeaderParser(BytesParser):
    """Parses the headers of some bytes, and leaves the body as one string."""

    _text_parser = HeaderParser
