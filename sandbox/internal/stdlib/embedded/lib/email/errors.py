"""The errors of the email package, and the defects that it notes in messages."""

from __future__ import annotations


class MessageError(Exception):
    """The base of the errors that are raised."""


class MessageParseError(MessageError):
    """A message could not be parsed."""


class HeaderParseError(MessageParseError):
    """A header could not be parsed."""


class BoundaryError(MessageParseError):
    """A boundary is missing."""


class MultipartConversionError(MessageError, TypeError):
    """A part was attached to a message that cannot have parts."""


class CharsetError(MessageError):
    """A character set has a bad name."""


class HeaderWriteError(MessageError):
    """A header would not be read back as one header."""


class MessageDefect(ValueError):
    """A fault that the parser notes in a message, and goes on."""

    def __init__(self, line: object = None, *more: object) -> None:
        super().__init__(*(() if line is None else (line, *more)))
        self.line = line


class NoBoundaryInMultipartDefect(MessageDefect):
    """A multipart names no boundary."""


class StartBoundaryNotFoundDefect(MessageDefect):
    """A multipart's boundary never comes."""


class CloseBoundaryNotFoundDefect(MessageDefect):
    """A multipart is not closed."""


class FirstHeaderLineIsContinuationDefect(MessageDefect):
    """The first header line is indented."""


class MisplacedEnvelopeHeaderDefect(MessageDefect):
    """A "From " line stands among the headers."""


class MissingHeaderBodySeparatorDefect(MessageDefect):
    """No blank line ends the headers."""


class MultipartInvariantViolationDefect(MessageDefect):
    """A multipart has no parts."""


class InvalidMultipartContentTransferEncodingDefect(MessageDefect):
    """A multipart claims to be encoded."""


class UndecodableBytesDefect(MessageDefect):
    """Bytes fit no known character set."""


class InvalidBase64PaddingDefect(MessageDefect):
    """Base64 text is padded wrongly."""


class InvalidBase64CharactersDefect(MessageDefect):
    """Base64 text holds other characters."""


class InvalidBase64LengthDefect(MessageDefect):
    """Base64 text has an impossible length."""


class HeaderDefect(MessageDefect):
    """The base of the faults within a header."""


class InvalidHeaderDefect(HeaderDefect):
    """A header breaks its grammar."""


class HeaderMissingRequiredValue(HeaderDefect):
    """A header is empty, and must not be."""


class NonPrintableDefect(HeaderDefect):
    """A header holds control characters."""


class ObsoleteHeaderDefect(HeaderDefect):
    """A header uses an obsolete form."""


class NonASCIILocalPartDefect(HeaderDefect):
    """The part of an address before the @ is not ASCII."""


class InvalidDateDefect(HeaderDefect):
    """A date cannot be read."""


MalformedHeaderDefect = MissingHeaderBodySeparatorDefect
