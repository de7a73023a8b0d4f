"""Errors in the structure of a text."""

from .error import MarkedYAMLError


class ParserError(MarkedYAMLError):
    """Tokens in an order that makes no document."""


class Parser:
    """A base of loaders. The parsing itself is native."""

    def dispose(self) -> None:
        """End the use of a loader, which holds nothing that needs closing."""
