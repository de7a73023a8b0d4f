"""The tree of a document, between its text and its Python values."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .error import Mark


class Node:
    """A tag with a value: a string, a list of nodes, or a list of pairs of nodes."""

    id = "node"

    def __init__(self, tag: str, value: Any, start_mark: Mark | None = None, end_mark: Mark | None = None) -> None:
        self.tag, self.value, self.start_mark, self.end_mark = tag, value, start_mark, end_mark

    def __repr__(self) -> str:
        return f"{type(self).__name__}(tag={self.tag!r}, value={self.value!r})"


class ScalarNode(Node):
    """A string, with the quote or block indicator that it is written with."""

    id = "scalar"

    def __init__(
        self, tag: str, value: str, start_mark: Mark | None = None, end_mark: Mark | None = None, style: str | None = None
    ) -> None:
        self.tag, self.value, self.start_mark, self.end_mark, self.style = tag, value, start_mark, end_mark, style


class CollectionNode(Node):
    """A node that holds others, in brackets if flow_style is true."""

    def __init__(
        self, tag: str, value: Any, start_mark: Mark | None = None, end_mark: Mark | None = None, flow_style: bool | None = None
    ) -> None:
        self.tag, self.value, self.start_mark, self.end_mark, self.flow_style = tag, value, start_mark, end_mark, flow_style


class SequenceNode(CollectionNode):
    """A list of nodes."""

    id = "sequence"


class MappingNode(CollectionNode):
    """A list of pairs of a key's node and a value's."""

    id = "mapping"
