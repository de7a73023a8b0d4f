"""Reading XML as a stream of calls to a handler."""

from __future__ import annotations

import io

from ._exceptions import (
    SAXException,
    SAXNotRecognizedException,
    SAXNotSupportedException,
    SAXParseException,
    SAXReaderNotAvailable,
)
from .handler import ContentHandler, ErrorHandler
from .xmlreader import InputSource, XMLReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

__all__ = [
    "ContentHandler", "ErrorHandler", "InputSource", "SAXException", "SAXNotRecognizedException", "SAXNotSupportedException",
    "SAXParseException", "SAXReaderNotAvailable", "make_parser", "parse", "parseString",
]  # fmt: skip


def make_parser(parser_list: Iterable[str] = ()) -> XMLReader:
    """Return a new parser. There is one kind."""
    from .expatreader import ExpatParser

    return ExpatParser()


def parse(source: object, handler: ContentHandler, errorHandler: ErrorHandler | None = None) -> None:
    """Read a file, given as an object or by its name."""
    parser = make_parser()
    parser.setContentHandler(handler)
    parser.setErrorHandler(errorHandler or ErrorHandler())
    parser.parse(source)


def parseString(string: str | bytes, handler: ContentHandler, errorHandler: ErrorHandler | None = None) -> None:
    """Read a text."""
    parse(io.StringIO(string) if isinstance(string, str) else io.BytesIO(string), handler, errorHandler)
