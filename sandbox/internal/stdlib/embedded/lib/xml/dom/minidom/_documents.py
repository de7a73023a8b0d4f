"""Documents, which make the other nodes."""

from __future__ import annotations

from ... import dom
from ._elements import CONTENT_TYPES, Attr, Element, Searchable
from ._nodes import CDATASection, Comment, Node, ProcessingInstruction, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO


class DocumentFragment(Node):
    """Holds nodes, which move to wherever it is inserted."""

    nodeType, nodeName = Node.DOCUMENT_FRAGMENT_NODE, "#document-fragment"
    _child_types = CONTENT_TYPES


class DocumentType(Node):
    """A <!DOCTYPE>."""

    nodeType = Node.DOCUMENT_TYPE_NODE
    publicId: str | None = None
    systemId: str | None = None
    internalSubset: str | None = None

    def __init__(self, qualifiedName: str) -> None:
        super().__init__()
        self.name = self.nodeName = qualifiedName.rpartition(":")[2]

    def writexml(self, writer: IO[str], indent: str = "", addindent: str = "", newl: str = "") -> None:
        identifiers = (
            [f"PUBLIC '{self.publicId}'", f"'{self.systemId}'"]
            if self.publicId
            else [f"SYSTEM '{self.systemId}'"] * bool(self.systemId)
        )
        subset = "" if self.internalSubset is None else f" [{self.internalSubset}]"
        writer.write("".join([f"<!DOCTYPE {self.name}", *(f"{newl}  {part}" for part in identifiers), subset, ">", newl]))


class DOMImplementation:
    """Makes new documents."""

    def hasFeature(self, feature: str, version: str | None) -> bool:
        return feature.lower() in ("core", "xml") and version in ("1.0", "2.0", "", None)

    def createDocumentType(self, qualifiedName: str, publicId: str | None, systemId: str | None) -> DocumentType:
        doctype = DocumentType(qualifiedName)
        doctype.publicId, doctype.systemId = publicId, systemId
        return doctype

    def createDocument(self, namespaceURI: str | None, qualifiedName: str | None, doctype: DocumentType | None) -> Document:
        document = Document()
        if not qualifiedName and (namespaceURI or doctype):
            raise dom.InvalidCharacterErr("Element with no name")
        if doctype:
            if doctype.parentNode:
                raise dom.WrongDocumentErr("doctype object owned by another DOM tree")
            document.appendChild(document._own(doctype))
        if qualifiedName:
            document.appendChild(document.createElementNS(namespaceURI, qualifiedName))
        return document


class Document(Searchable):
    """A whole document."""

    nodeType, nodeName = Node.DOCUMENT_NODE, "#document"
    implementation = DOMImplementation()
    version: str | None = None
    encoding: str | None = None
    standalone: bool | None = None
    _child_types = (Node.ELEMENT_NODE, Node.PROCESSING_INSTRUCTION_NODE, Node.COMMENT_NODE, Node.DOCUMENT_TYPE_NODE)

    documentElement = property(lambda self: next((node for node in self.childNodes if isinstance(node, Element)), None))
    doctype = property(lambda self: next((node for node in self.childNodes if isinstance(node, DocumentType)), None))

    def insertBefore(self, newChild: Node, refChild: Node | None) -> Node:
        if isinstance(newChild, Element) and self.documentElement not in (None, newChild):
            raise dom.HierarchyRequestErr("two document elements disallowed")
        return super().insertBefore(newChild, refChild)

    def _own[Kind: Node](self, node: Kind) -> Kind:
        node.ownerDocument = self
        return node

    def createElement(self, tagName: str) -> Element:
        return self._own(Element(tagName))

    def createElementNS(self, namespaceURI: str | None, qualifiedName: str) -> Element:
        return self._own(Element(qualifiedName, namespaceURI, qualifiedName.rpartition(":")[0] or None))

    def createAttribute(self, qName: str) -> Attr:
        return self._own(Attr(qName))

    def createAttributeNS(self, namespaceURI: str | None, qualifiedName: str) -> Attr:
        return self._own(Attr(qualifiedName, namespaceURI, None, qualifiedName.rpartition(":")[0] or None))

    def createTextNode(self, data: str) -> Text:
        return self._own(Text(_checked_text(data)))

    def createCDATASection(self, data: str) -> CDATASection:
        return self._own(CDATASection(_checked_text(data)))

    def createComment(self, data: str) -> Comment:
        return self._own(Comment(data))

    def createProcessingInstruction(self, target: str, data: str) -> ProcessingInstruction:
        return self._own(ProcessingInstruction(target, data))

    def createDocumentFragment(self) -> DocumentFragment:
        return self._own(DocumentFragment())

    def importNode(self, node: Node, deep: bool) -> Node:
        if isinstance(node, (Document, DocumentType)):
            raise dom.NotSupportedErr(f"cannot import document {'type ' * isinstance(node, DocumentType)}nodes")
        return node._copied(deep, self)

    def getElementById(self, id: str) -> Element | None:
        return next(
            (element for element in self._elements() for found in element._attrs.values() if found.isId and found.value == id),
            None,
        )

    def writexml(
        self,
        writer: IO[str],
        indent: str = "",
        addindent: str = "",
        newl: str = "",
        encoding: str | None = None,
        standalone: bool | None = None,
    ) -> None:
        stated = [f'encoding="{encoding}"'] * bool(encoding) + [f'standalone="{"yes" if standalone else "no"}"'] * (
            standalone is not None
        )
        writer.write(f'<?xml version="1.0" {" ".join(stated)}?>{newl}')
        super().writexml(writer, indent, addindent, newl)


def _checked_text(data: str) -> str:
    if isinstance(data, str):
        return data
    raise TypeError("node contents must be a string")
