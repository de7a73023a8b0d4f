"""Elements and their attributes."""

from __future__ import annotations

from ... import dom
from ._nodes import Node, NodeList, Text, escaped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import KeysView, ValuesView
    from typing import IO, Any, Self

    # A name as it is written, or a namespace and a local name.
    Key = str | tuple[str | None, str]

CONTENT_TYPES = (Node.ELEMENT_NODE, Node.TEXT_NODE, Node.CDATA_SECTION_NODE, Node.PROCESSING_INSTRUCTION_NODE, Node.COMMENT_NODE)


class Searchable(Node):
    def _elements(self) -> list[Element]:
        return [node for node in self._descendants() if node.nodeType == self.ELEMENT_NODE]

    def getElementsByTagName(self, name: str) -> NodeList:
        return NodeList(element for element in self._elements() if name in ("*", element.tagName))

    def getElementsByTagNameNS(self, namespaceURI: str | None, localName: str) -> NodeList:
        return NodeList(
            element
            for element in self._elements()
            if namespaceURI in ("*", element.namespaceURI) and localName in ("*", element.localName)
        )


class Attr(Node):
    """An attribute."""

    nodeType = Node.ATTRIBUTE_NODE
    ownerElement: Element | None = None
    specified = isId = False

    def __init__(
        self, qName: str, namespaceURI: str | None = None, localName: str | None = None, prefix: str | None = None
    ) -> None:
        super().__init__()
        self.name, self.namespaceURI, self.prefix, self.value = qName, namespaceURI, prefix, ""

    nodeName = property(lambda self: self.name)
    nodeValue = property(lambda self: self.value, lambda self, value: setattr(self, "value", value))
    localName = property(lambda self: self.name.split(":", 1)[-1])

    def _copied(self, deep: bool, owner: Any) -> Self:
        twin = super()._copied(deep, owner)
        twin.ownerElement = None
        return twin


class NamedNodeMap:
    """A live view of an element's attributes."""

    def __init__(self, element: Element) -> None:
        self._element = element

    def __len__(self) -> int:
        return len(self._element._attrs)

    length = property(__len__)

    def __contains__(self, key: Key) -> bool:
        return self.get(key) is not None

    def __getitem__(self, key: Key) -> Attr:
        if (attribute := self.get(key)) is None:
            raise KeyError(key)
        return attribute

    def __setitem__(self, name: str, value: str | Attr) -> None:
        if isinstance(value, Attr):
            self._element.setAttributeNode(value)
        else:
            self._element.setAttribute(name, value)

    def __delitem__(self, key: Key) -> None:
        self._element.removeAttributeNode(self[key])

    def get(self, name: Key, value: Attr | None = None) -> Attr | None:
        return (
            self._element.getAttributeNodeNS(*name) if isinstance(name, tuple) else self._element.getAttributeNode(name)
        ) or value

    def item(self, index: int) -> Attr | None:
        attribute: Attr | None = NodeList(self.values()).item(index)
        return attribute

    def keys(self) -> KeysView[str]:
        return self._element._attrs.keys()

    def values(self) -> ValuesView[Attr]:
        return self._element._attrs.values()

    def items(self) -> list[tuple[str, str]]:
        return [(attribute.name, attribute.value) for attribute in self.values()]

    def itemsNS(self) -> list[tuple[tuple[str | None, str], str]]:
        return [((attribute.namespaceURI, attribute.localName), attribute.value) for attribute in self.values()]

    def getNamedItem(self, name: str) -> Attr | None:
        return self.get(name)

    def getNamedItemNS(self, namespaceURI: str | None, localName: str) -> Attr | None:
        return self.get((namespaceURI, localName))

    def setNamedItem(self, node: Attr) -> Attr | None:
        return self._element.setAttributeNode(node)

    setNamedItemNS = setNamedItem

    def removeNamedItem(self, name: str) -> Attr:
        return self._element.removeAttributeNode(self.get(name))

    def removeNamedItemNS(self, namespaceURI: str | None, localName: str) -> Attr:
        return self._element.removeAttributeNode(self.get((namespaceURI, localName)))


class Element(Searchable):
    """An element."""

    nodeType = Node.ELEMENT_NODE
    _child_types = CONTENT_TYPES

    def __init__(
        self, tagName: str, namespaceURI: str | None = None, prefix: str | None = None, localName: str | None = None
    ) -> None:
        super().__init__()
        self.tagName = self.nodeName = tagName
        self.namespaceURI, self.prefix = namespaceURI, prefix
        self._attrs: dict[str, Attr] = {}

    attributes = property(NamedNodeMap)
    localName = property(lambda self: self.tagName.split(":", 1)[-1])

    def __repr__(self) -> str:
        return f"<DOM Element: {self.tagName} at {id(self):#x}>"

    def getAttributeNode(self, attrname: str) -> Attr | None:
        return self._attrs.get(attrname)

    def getAttributeNodeNS(self, namespaceURI: str | None, localName: str) -> Attr | None:
        return next(
            (found for found in self._attrs.values() if (found.namespaceURI, found.localName) == (namespaceURI, localName)), None
        )

    def setAttributeNode(self, attr: Attr) -> Attr | None:
        if attr.ownerElement not in (None, self):
            raise dom.InuseAttributeErr("attribute node already owned")
        replaced = self._attrs.get(attr.name)
        if replaced:
            self.removeAttributeNode(replaced)
        self._attrs[attr.name], attr.ownerElement, attr.ownerDocument = attr, self, self.ownerDocument
        return None if replaced is attr else replaced

    def removeAttributeNode(self, node: Attr | None) -> Attr:
        if node is None or node.ownerElement is not self:
            raise dom.NotFoundErr
        node.ownerElement = None
        return self._attrs.pop(node.name)

    setAttributeNodeNS, removeAttributeNodeNS = setAttributeNode, removeAttributeNode

    def hasAttributes(self) -> bool:
        return bool(self._attrs)

    def hasAttribute(self, name: str) -> bool:
        return name in self._attrs

    def hasAttributeNS(self, namespaceURI: str | None, localName: str) -> bool:
        return self.getAttributeNodeNS(namespaceURI, localName) is not None

    def getAttribute(self, attname: str) -> str:
        return self._attrs[attname].value if attname in self._attrs else ""

    def getAttributeNS(self, namespaceURI: str | None, localName: str) -> str:
        attribute = self.getAttributeNodeNS(namespaceURI, localName)
        return attribute.value if attribute else ""

    def setAttribute(self, attname: str, value: str) -> None:
        if attname not in self._attrs:
            self.setAttributeNode(Attr(attname))
        self._attrs[attname].value = value

    def setAttributeNS(self, namespaceURI: str | None, qualifiedName: str, value: str) -> None:
        prefix, _, local = qualifiedName.rpartition(":")
        present = self.getAttributeNodeNS(namespaceURI, local)
        if present and present.name != qualifiedName:
            self.removeAttributeNode(present)
        if not present or present.name != qualifiedName:
            self.setAttributeNode(Attr(qualifiedName, namespaceURI, local, prefix or None))
        self._attrs[qualifiedName].value = value

    def removeAttribute(self, name: str) -> None:
        self.removeAttributeNode(self.getAttributeNode(name))

    def removeAttributeNS(self, namespaceURI: str | None, localName: str) -> None:
        self.removeAttributeNode(self.getAttributeNodeNS(namespaceURI, localName))

    def setIdAttribute(self, name: str) -> None:
        if name not in self._attrs:
            raise dom.NotFoundErr
        self._attrs[name].isId = True

    def _copied(self, deep: bool, owner: Any) -> Self:
        twin = super()._copied(deep, owner)
        twin._attrs = {name: attribute._copied(False, owner) for name, attribute in self._attrs.items()}
        for attribute in twin._attrs.values():
            attribute.ownerElement = twin
        return twin

    def writexml(self, writer: IO[str], indent: str = "", addindent: str = "", newl: str = "") -> None:
        writer.write(
            f"{indent}<{self.tagName}" + "".join(f' {name}="{escaped(found.value, True)}"' for name, found in self._attrs.items())
        )
        if not self.childNodes:
            writer.write("/>" + newl)
            return
        is_inline = len(self.childNodes) == 1 and isinstance(self.firstChild, Text)
        writer.write(">" if is_inline else ">" + newl)
        super().writexml(writer, *(() if is_inline else (indent + addindent, addindent, newl)))
        writer.write(f"{'' if is_inline else indent}</{self.tagName}>{newl}")
