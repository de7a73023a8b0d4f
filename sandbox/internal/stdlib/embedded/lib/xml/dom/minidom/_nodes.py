"""The tree, and its leaves."""

from __future__ import annotations

import copy
import io

from ... import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any, Self

    from ._documents import Document


def escaped(text: str | None, is_attribute: bool = False) -> str:
    text = (text or "").replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.translate({ord('"'): "&quot;", 9: "&#9;", 10: "&#10;", 13: "&#13;"}) if is_attribute else text


class NodeList(list["Any"]):
    """A list, with the DOM's names for its length and items."""

    length = property(len)

    def item(self, index: int) -> Any:
        return self[index] if 0 <= index < len(self) else None


class Node(dom.Node):
    """The base of all nodes."""

    nodeType: int
    nodeName: str
    nodeValue: Any = None
    attributes: Any = None
    localName: Any = None
    namespaceURI: str | None = None
    prefix: str | None = None
    parentNode: Node | None = None
    previousSibling: Node | None = None
    nextSibling: Node | None = None
    ownerDocument: Document | None = None
    _child_types: tuple[int, ...] = ()

    def __init__(self) -> None:
        self.childNodes = NodeList()

    def __bool__(self) -> bool:
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.unlink()

    firstChild = property(lambda self: self.childNodes.item(0))
    lastChild = property(lambda self: self.childNodes.item(len(self.childNodes) - 1))

    def hasChildNodes(self) -> bool:
        return bool(self.childNodes)

    def isSameNode(self, other: object) -> bool:
        return other is self

    def _place_of(self, child: Node) -> int:
        if child.parentNode is not self:
            raise dom.NotFoundErr
        return self.childNodes.index(child)

    def _join_at(self, place: int) -> None:
        before, after = self.childNodes.item(place - 1), self.childNodes.item(place)
        if before:
            before.nextSibling = after
        if after:
            after.previousSibling = before

    def insertBefore(self, newChild: Node, refChild: Node | None) -> Node:
        if newChild.nodeType == self.DOCUMENT_FRAGMENT_NODE:
            for child in list(newChild.childNodes):
                self.insertBefore(child, refChild)
            return newChild
        if not self._child_types:
            raise dom.HierarchyRequestErr(self.nodeName + " nodes cannot have children")
        if newChild.nodeType not in self._child_types:
            raise dom.HierarchyRequestErr(f"{newChild!r} cannot be child of {self!r}")
        if newChild.parentNode:
            newChild.parentNode.removeChild(newChild)
        place = len(self.childNodes) if refChild is None else self._place_of(refChild)
        self.childNodes.insert(place, newChild)
        newChild.parentNode = self
        self._join_at(place)
        self._join_at(place + 1)
        return newChild

    def appendChild(self, node: Node) -> Node:
        return self.insertBefore(node, None)

    def removeChild(self, oldChild: Node) -> Node:
        place = self._place_of(oldChild)
        del self.childNodes[place]
        self._join_at(place)
        oldChild.parentNode = oldChild.previousSibling = oldChild.nextSibling = None
        return oldChild

    def replaceChild(self, newChild: Node, oldChild: Node) -> Node:
        if newChild is not oldChild:
            following = oldChild.nextSibling
            self.removeChild(oldChild)
            self.insertBefore(newChild, newChild.nextSibling if following is newChild else following)
        return oldChild

    def normalize(self) -> None:
        for child in list(self.childNodes):
            before = child.previousSibling
            if child.nodeType != self.TEXT_NODE:
                child.normalize()
            elif before and before.nodeType == self.TEXT_NODE:
                before.data += child.data
                self.removeChild(child)
            elif not child.data:
                self.removeChild(child)

    def unlink(self) -> None:
        for child in self.childNodes:
            child.unlink()
        self.childNodes = NodeList()
        self.parentNode = self.previousSibling = self.nextSibling = self.ownerDocument = None

    def _descendants(self) -> Iterator[Any]:
        waiting = self.childNodes[::-1]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.childNodes[::-1]

    def _copied(self, deep: bool, owner: Any) -> Self:
        twin = copy.copy(self)
        twin.parentNode = twin.previousSibling = twin.nextSibling = None
        twin.childNodes, twin.ownerDocument = NodeList(), owner
        for child in self.childNodes if deep else ():
            twin.appendChild(child._copied(True, twin if self.nodeType == self.DOCUMENT_NODE else owner))
        return twin

    def cloneNode(self, deep: bool) -> Self:
        return self._copied(deep, self.ownerDocument)

    def writexml(self, writer: IO[str], indent: str = "", addindent: str = "", newl: str = "") -> None:
        for child in self.childNodes:
            child.writexml(writer, indent, addindent, newl)

    def toxml(self, encoding: str | None = None, standalone: bool | None = None) -> Any:
        return self.toprettyxml("", "", encoding, standalone)

    def toprettyxml(
        self, indent: str = "\t", newl: str = "\n", encoding: str | None = None, standalone: bool | None = None
    ) -> Any:
        text = io.StringIO()
        self.writexml(text, "", indent, newl, *((encoding, standalone) if self.nodeType == self.DOCUMENT_NODE else ()))
        return text.getvalue() if encoding is None else text.getvalue().encode(encoding, "xmlcharrefreplace")


class _Leaf(Node):
    def __init__(self, data: str = "") -> None:
        super().__init__()
        self.data = data

    nodeValue = property(lambda self: self.data, lambda self, data: setattr(self, "data", data))


class ProcessingInstruction(_Leaf):
    """A <?target data?>."""

    nodeType = Node.PROCESSING_INSTRUCTION_NODE

    def __init__(self, target: str, data: str) -> None:
        super().__init__(data)
        self.target = self.nodeName = target

    def writexml(self, writer: IO[str], indent: str = "", addindent: str = "", newl: str = "") -> None:
        writer.write(f"{indent}<?{self.target} {self.data}?>{newl}")


class CharacterData(_Leaf):
    """The base of the nodes that hold text."""

    def __len__(self) -> int:
        return len(self.data)

    length = property(__len__)

    def __repr__(self) -> str:
        return f'<DOM {type(self).__name__} node "{self.data[:10]!r}{"..." * (len(self.data) > 10)}">'

    def substringData(self, offset: int, count: int) -> str:
        if count < 0 or not 0 <= offset < len(self.data):
            raise dom.IndexSizeErr(f"there are no {count} characters at offset {offset}")
        return self.data[offset : offset + count]

    def replaceData(self, offset: int, count: int, arg: str) -> None:
        self.data = self.data[:offset] + arg + self.data[offset + len(self.substringData(offset, count)) :]

    def appendData(self, arg: str) -> None:
        self.data += arg

    def insertData(self, offset: int, arg: str) -> None:
        self.replaceData(offset, 0, arg)

    def deleteData(self, offset: int, count: int) -> None:
        self.replaceData(offset, count, "")


class Text(CharacterData):
    """Text."""

    nodeType, nodeName = Node.TEXT_NODE, "#text"

    @property
    def wholeText(self) -> str:
        node: Node | None = self
        while node and isinstance(node.previousSibling, Text):
            node = node.previousSibling
        text = ""
        while isinstance(node, Text):
            text, node = text + node.data, node.nextSibling
        return text

    def splitText(self, offset: int) -> Self:
        if not 0 <= offset <= len(self.data):
            raise dom.IndexSizeErr("illegal offset value")
        rest = self.cloneNode(False)
        self.data, rest.data = self.data[:offset], self.data[offset:]
        if self.parentNode:
            self.parentNode.insertBefore(rest, self.nextSibling)
        return rest

    def writexml(self, writer: IO[str], indent: str = "", addindent: str = "", newl: str = "") -> None:
        writer.write(escaped(f"{indent}{self.data}{newl}"))


class CDATASection(Text):
    """Text that is written without escapes."""

    nodeType, nodeName = Node.CDATA_SECTION_NODE, "#cdata-section"

    def writexml(self, writer: IO[str], indent: str = "", addindent: str = "", newl: str = "") -> None:
        if "]]>" in self.data:
            raise ValueError("']]>' not allowed in a CDATA section")
        writer.write(f"<![CDATA[{self.data}]]>")


class Comment(CharacterData):
    """A comment."""

    nodeType, nodeName = Node.COMMENT_NODE, "#comment"

    def writexml(self, writer: IO[str], indent: str = "", addindent: str = "", newl: str = "") -> None:
        if "--" in self.data:
            raise ValueError("'--' is not allowed in a comment node")
        writer.write(f"{indent}<!--{self.data}-->{newl}")
