"""The SAX parser."""

from __future__ import annotations

from ..parsers import expat
from ..parsers._names import SEPARATOR, split_name
from . import handler
from ._exceptions import SAXNotSupportedException, SAXParseException
from ._streams import prepare_input_source
from .xmlreader import AttributesImpl, AttributesNSImpl, IncrementalParser, InputSource, Locator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ExpatParser(IncrementalParser, Locator):
    """Reads a document whole, or through feed and close."""

    def __init__(self, namespaceHandling: int = 0, bufsize: int = 0) -> None:
        super().__init__()
        self._features: dict[str, object] = {
            **dict.fromkeys(handler.all_features, 0),
            handler.feature_namespaces: namespaceHandling,
        }
        self._lexical: Any = None
        self._source = InputSource()
        self._parser = expat.ParserCreate()
        self._is_parsing = False

    def getFeature(self, name: str) -> object:
        return self._features[name] if name in self._features else super().getFeature(name)

    def setFeature(self, name: str, state: object) -> None:
        self.getFeature(name)
        if self._is_parsing:
            raise SAXNotSupportedException("Cannot set features while parsing")
        if state and name not in (handler.feature_namespaces, handler.feature_string_interning):
            raise SAXNotSupportedException(f"Feature '{name}' is not supported in this sandbox")
        self._features[name] = state

    def getProperty(self, name: str) -> object:
        return self._lexical if name == handler.property_lexical_handler else super().getProperty(name)

    def setProperty(self, name: str, value: object) -> None:
        self.getProperty(name)
        self._lexical = value

    def getLineNumber(self) -> int:
        return int(self._parser.CurrentLineNumber)

    def getColumnNumber(self) -> int:
        return int(self._parser.CurrentColumnNumber)

    def getSystemId(self) -> str | None:
        return self._source.getSystemId()

    def getPublicId(self) -> str | None:
        return self._source.getPublicId()

    def _start_in_namespace(self, name: str, attributes: dict[str, str]) -> None:
        values = {split_name(key)[0]: value for key, value in attributes.items()}
        self._cont_handler.startElementNS(split_name(name)[0], None, AttributesNSImpl(values, dict(map(split_name, attributes))))

    def reset(self) -> None:
        has_namespaces = self._features[handler.feature_namespaces]
        parser = self._parser = expat.ParserCreate(self._source.getEncoding(), SEPARATOR if has_namespaces else None)
        self._is_parsing, parser.namespace_prefixes = False, True
        # The handler is looked up at each event, since one may hand over to another.
        parser.StartElementHandler = lambda name, attributes: self._cont_handler.startElement(name, AttributesImpl(attributes))
        parser.EndElementHandler = lambda name: self._cont_handler.endElement(name)
        if has_namespaces:
            parser.StartElementHandler = self._start_in_namespace
            parser.EndElementHandler = lambda name: self._cont_handler.endElementNS(split_name(name)[0], None)
        parser.CharacterDataHandler = lambda text: self._cont_handler.characters(text)
        parser.ProcessingInstructionHandler = lambda target, text: self._cont_handler.processingInstruction(target, text)
        parser.StartNamespaceDeclHandler = lambda prefix, uri: self._cont_handler.startPrefixMapping(prefix, uri)
        parser.EndNamespaceDeclHandler = lambda prefix: self._cont_handler.endPrefixMapping(prefix)
        if lexical := self._lexical:
            parser.CommentHandler, parser.EndDoctypeDeclHandler = lexical.comment, lexical.endDTD
            parser.StartCdataSectionHandler, parser.EndCdataSectionHandler = lexical.startCDATA, lexical.endCDATA
            parser.StartDoctypeDeclHandler = lambda name, system, public, has_subset: lexical.startDTD(name, public, system)

    def feed(self, data: str | bytes, isFinal: bool = False) -> None:
        if not self._is_parsing:
            self.reset()
            self._is_parsing = True
            self._cont_handler.startDocument()
        try:
            self._parser.Parse(data, isFinal)
        except expat.ExpatError as fault:
            self._err_handler.fatalError(SAXParseException(str(expat.ErrorString(fault.code)), fault, self))

    def flush(self) -> None:
        """Do nothing: feed holds nothing back."""

    def close(self) -> None:
        if self._is_parsing:
            try:
                self.feed(b"", True)
                self._cont_handler.endDocument()
            finally:
                self._is_parsing = False

    def parse(self, source: object) -> None:
        self._source = prepare_input_source(source)
        self.reset()
        self._cont_handler.setDocumentLocator(self)
        stream: Any = self._source.getCharacterStream() or self._source.getByteStream()
        try:
            self.feed(stream.read())
            self.close()
        finally:
            stream.close()


create_parser = ExpatParser
