"""The handlers that a parser calls, to be subclassed, and the names of its features."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .xmlreader import AttributesImpl, AttributesNSImpl, Locator

feature_namespaces = "http://xml.org/sax/features/namespaces"
feature_namespace_prefixes = "http://xml.org/sax/features/namespace-prefixes"
feature_string_interning = "http://xml.org/sax/features/string-interning"
feature_validation = "http://xml.org/sax/features/validation"
feature_external_ges = "http://xml.org/sax/features/external-general-entities"
feature_external_pes = "http://xml.org/sax/features/external-parameter-entities"
all_features = [
    feature_namespaces,
    feature_namespace_prefixes,
    feature_string_interning,
    feature_validation,
    feature_external_ges,
    feature_external_pes,
]
property_lexical_handler = "http://xml.org/sax/properties/lexical-handler"


class ContentHandler:
    """Is told of a document's content."""

    _locator: Locator | None = None

    def setDocumentLocator(self, locator: Locator) -> None:
        self._locator = locator

    def startDocument(self) -> None:
        """Comes first."""

    def endDocument(self) -> None:
        """Comes last."""

    def startPrefixMapping(self, prefix: str | None, uri: str) -> None:
        """A prefix comes into scope."""

    def endPrefixMapping(self, prefix: str | None) -> None:
        """A prefix goes out of scope."""

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        """An element starts, with namespaces off."""

    def endElement(self, name: str) -> None:
        """An element ends, with namespaces off."""

    def startElementNS(self, name: tuple[str | None, str], qname: str | None, attrs: AttributesNSImpl) -> None:
        """An element starts, with namespaces on."""

    def endElementNS(self, name: tuple[str | None, str], qname: str | None) -> None:
        """An element ends, with namespaces on."""

    def characters(self, content: str) -> None:
        """A piece of text."""

    def ignorableWhitespace(self, whitespace: str) -> None:
        """Only a validating parser calls it."""

    def processingInstruction(self, target: str, data: str) -> None:
        """A processing instruction."""

    def skippedEntity(self, name: str) -> None:
        """An entity was left unread."""


class LexicalHandler:
    """Is told of markup that is no content."""

    def comment(self, content: str) -> None:
        """A comment."""

    def startDTD(self, name: str, public_id: str | None, system_id: str | None) -> None:
        """The document type starts."""

    def endDTD(self) -> None:
        """The document type ends."""

    def startCDATA(self) -> None:
        """A CDATA section starts."""

    def endCDATA(self) -> None:
        """A CDATA section ends."""


class ErrorHandler:
    """Raises errors, and prints warnings."""

    def error(self, exception: Exception) -> None:
        raise exception

    fatalError = error

    def warning(self, exception: Exception) -> None:
        print(exception)


class DTDHandler:
    """Is never called here: notations and unparsed entities aren't reported."""


class EntityResolver:
    """Is never called here: external entities aren't read."""

    def resolveEntity(self, publicId: str | None, systemId: str) -> str:
        return systemId
