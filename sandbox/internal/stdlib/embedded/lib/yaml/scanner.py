"""Errors in the words of a text."""

from .error import MarkedYAMLError


class ScannerError(MarkedYAMLError):
    """Characters that make no token."""


class Scanner:
    """A base of loaders. The scanning itself is native."""
