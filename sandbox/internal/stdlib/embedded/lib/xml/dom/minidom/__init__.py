"""A small Document Object Model."""

from __future__ import annotations

from _publishing import publish

from ._documents import Document, DocumentFragment, DocumentType, DOMImplementation
from ._elements import Attr, Element, NamedNodeMap
from ._nodes import CDATASection, CharacterData, Comment, Node, NodeList, ProcessingInstruction, Text
from ._reading import parse, parseString

__all__ = [
    "Attr", "CDATASection", "CharacterData", "Comment", "DOMImplementation", "Document", "DocumentFragment", "DocumentType",
    "Element", "NamedNodeMap", "Node", "NodeList", "ProcessingInstruction", "Text", "getDOMImplementation", "parse",
    "parseString",
]  # fmt: skip

publish(globals())


def getDOMImplementation(features: object = None) -> DOMImplementation:
    """Return the maker of new documents."""
    return DOMImplementation()
