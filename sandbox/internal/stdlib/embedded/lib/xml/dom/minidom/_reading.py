"""Building a document from its text."""

from __future__ import annotations

from ... import dom
from ...parsers import expat
from ...parsers._names import SEPARATOR, split_name
from ._documents import Document
from ._nodes import Node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any


def _named(expanded: str) -> tuple[str | None, str]:
    (uri, _), written = split_name(expanded)
    return uri, written


class _Builder:
    def __init__(self) -> None:
        self.document = Document()
        self.open_node: Node = self.document
        self.declarations: list[tuple[str | None, str | None]] = []
        self.is_in_cdata = False
        parser = self.parser = expat.ParserCreate(None, SEPARATOR)
        parser.namespace_prefixes = parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = self.start, self.end, self.text
        parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = self.toggle_cdata
        parser.XmlDeclHandler, parser.StartDoctypeDeclHandler = self.declaration, self.doctype
        parser.StartNamespaceDeclHandler = lambda prefix, uri: self.declarations.append((prefix, uri))
        parser.CommentHandler = lambda text: self.open_node.appendChild(self.document.createComment(text))
        parser.ProcessingInstructionHandler = lambda *parts: self.open_node.appendChild(
            self.document.createProcessingInstruction(*parts)
        )

    def start(self, name: str, attributes: dict[str, str]) -> None:
        element = self.document.createElementNS(*_named(name))
        while self.declarations:
            prefix, uri = self.declarations.pop(0)
            element.setAttributeNS(dom.XMLNS_NAMESPACE, f"xmlns:{prefix}" if prefix else "xmlns", uri or "")
        for key, value in attributes.items():
            element.setAttributeNS(*_named(key), value)
        self.open_node = self.open_node.appendChild(element)

    def end(self, name: str) -> None:
        self.open_node = self.open_node.parentNode or self.document

    def text(self, text: str) -> None:
        self.open_node.appendChild((self.document.createCDATASection if self.is_in_cdata else self.document.createTextNode)(text))

    def toggle_cdata(self) -> None:
        self.is_in_cdata = not self.is_in_cdata

    def declaration(self, version: str, encoding: str | None, standalone: int) -> None:
        self.document.version, self.document.encoding = version, encoding
        self.document.standalone = None if standalone < 0 else bool(standalone)

    def doctype(self, name: str, system: str | None, public: str | None, has_subset: int) -> None:
        doctype = self.document._own(self.document.implementation.createDocumentType(name, public, system))
        doctype.internalSubset = self.parser._internal_subset
        self.document.appendChild(doctype)


def parseString(string: str | bytes, parser: object = None) -> Document:
    """Read a document from a text."""
    if parser is not None:
        raise NotImplementedError("minidom with a SAX parser is not supported in this sandbox")
    builder = _Builder()
    builder.parser.Parse(string, True)
    return builder.document


def parse(file: str | IO[Any], parser: object = None, bufsize: int | None = None) -> Document:
    """Read a document from a file, given as an object or by its name."""
    if not isinstance(file, str):
        return parseString(file.read(), parser)
    with open(file, "rb") as opened:
        return parseString(opened.read(), parser)
