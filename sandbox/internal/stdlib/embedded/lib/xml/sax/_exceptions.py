"""The errors of SAX."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .xmlreader import Locator


class SAXException(Exception):
    """The base of the errors, which may wrap another exception."""

    def __init__(self, msg: str, exception: Exception | None = None) -> None:
        super().__init__(msg)
        self._msg, self._exception = msg, exception

    def getMessage(self) -> str:
        return self._msg

    def getException(self) -> Exception | None:
        return self._exception


class SAXParseException(SAXException):
    """A document is not well-formed."""

    def __init__(self, msg: str, exception: Exception | None, locator: Locator) -> None:
        super().__init__(msg, exception)
        self._place = locator.getSystemId(), locator.getLineNumber(), locator.getColumnNumber(), locator.getPublicId()

    def getSystemId(self) -> str | None:
        return self._place[0]

    def getLineNumber(self) -> int | None:
        return self._place[1]

    def getColumnNumber(self) -> int | None:
        return self._place[2]

    def getPublicId(self) -> str | None:
        return self._place[3]

    def __str__(self) -> str:
        line, column = ("?" if number is None else number for number in self._place[1:3])
        return f"{self._place[0] or '<unknown>'}:{line}:{column}: {self._msg}"


class SAXNotRecognizedException(SAXException):
    """A feature or a property is unknown."""


class SAXNotSupportedException(SAXException):
    """A feature or a property can't be set so."""


class SAXReaderNotAvailable(SAXNotSupportedException):
    """There is no such parser."""
