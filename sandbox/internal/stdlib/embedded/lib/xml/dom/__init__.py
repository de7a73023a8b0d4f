"""The constants and errors of the Document Object Model."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .minidom import DOMImplementation

XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace"
XMLNS_NAMESPACE = "http://www.w3.org/2000/xmlns/"
XHTML_NAMESPACE = "http://www.w3.org/1999/xhtml"
EMPTY_NAMESPACE = EMPTY_PREFIX = None


def getDOMImplementation(name: str | None = None, features: object = ()) -> DOMImplementation:
    """Return minidom's implementation, which is the only one."""
    from .minidom import DOMImplementation

    return DOMImplementation()


class Node:
    """The types of node."""

    ELEMENT_NODE, ATTRIBUTE_NODE, TEXT_NODE, CDATA_SECTION_NODE, ENTITY_REFERENCE_NODE, ENTITY_NODE = range(1, 7)
    PROCESSING_INSTRUCTION_NODE, COMMENT_NODE, DOCUMENT_NODE = range(7, 10)
    DOCUMENT_TYPE_NODE, DOCUMENT_FRAGMENT_NODE, NOTATION_NODE = range(10, 13)


class DOMException(Exception):
    """The base of the errors, each of which has the code that the standard gives it."""

    code: int


class IndexSizeErr(DOMException):
    """An index is out of range."""

    code = 1


class DomstringSizeErr(DOMException):
    """A text is too long."""

    code = 2


class HierarchyRequestErr(DOMException):
    """A node cannot go there."""

    code = 3


class WrongDocumentErr(DOMException):
    """A node belongs to another document."""

    code = 4


class InvalidCharacterErr(DOMException):
    """A character is not allowed."""

    code = 5


class NoDataAllowedErr(DOMException):
    """A node cannot hold data."""

    code = 6


class NoModificationAllowedErr(DOMException):
    """A node is read-only."""

    code = 7


class NotFoundErr(DOMException):
    """A node is not where it was looked for."""

    code = 8


class NotSupportedErr(DOMException):
    """An operation is not supported."""

    code = 9


class InuseAttributeErr(DOMException):
    """An attribute belongs to another element."""

    code = 10


class InvalidStateErr(DOMException):
    """An object can no longer be used."""

    code = 11


class SyntaxErr(DOMException):
    """A text is malformed."""

    code = 12


class InvalidModificationErr(DOMException):
    """A node's type cannot be changed."""

    code = 13


class NamespaceErr(DOMException):
    """A name does not fit its namespace."""

    code = 14


class InvalidAccessErr(DOMException):
    """An object does not offer that."""

    code = 15


class ValidationErr(DOMException):
    """A change would make the document invalid."""

    code = 16
