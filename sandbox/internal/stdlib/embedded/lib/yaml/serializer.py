"""From nodes to text."""

from __future__ import annotations

import re

from ._hooks import CORE
from ._scalars import has_break, styles_for
from .emitter import Emitter
from .error import YAMLError
from .nodes import MappingNode, Node, ScalarNode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# A key that reaches this length, with its anchor and tag, is written after a question mark.
_LONG_KEY = 128


class SerializerError(YAMLError):
    """A dumper that is used out of order."""


def _written_tag(tag: str) -> str:
    def quoted(text: str, also: str) -> str:
        return re.sub(rf"(?a)[^\w{also};/?:@&=+$,.~*'()\[\]-]", lambda found: "%" + found[0].encode().hex("%").upper(), text)

    if tag.startswith(CORE):
        return "!!" + quoted(tag.removeprefix(CORE), "")
    return quoted(tag, "!") if tag.startswith("!") else f"!<{quoted(tag, '')}>"


def _children(node: Node) -> list[Node]:
    if isinstance(node, MappingNode):
        return [part for pair in node.value for part in pair]
    return [] if isinstance(node, ScalarNode) else node.value


class Serializer(Emitter):
    """Writes trees as documents."""

    ANCHOR_TEMPLATE = "id%03d"

    resolve: Callable[[type[Node], str | None, Any], str]

    def __init__(
        self,
        encoding: str | None = None,
        explicit_start: bool | None = None,
        explicit_end: bool | None = None,
        version: tuple[int, int] | None = None,
        tags: dict[str, str] | None = None,
    ) -> None:
        if tags:
            raise NotImplementedError("the tags argument of a YAML dumper is not supported in this sandbox")
        self.use_encoding, self.use_version = encoding, version
        self.use_explicit_start, self.use_explicit_end = explicit_start, explicit_end
        self.anchors: dict[Node, str | None] = {}
        self.last_anchor_id = 0
        self._written: set[Node] = set()
        self._is_first = True

    def open(self) -> None:
        """Start the stream."""
        self._encoding = None if hasattr(self.stream, "encoding") else self.use_encoding
        if self._encoding and self._encoding.startswith("utf-16"):
            self._pieces.append("\ufeff")

    def close(self) -> None:
        """End the stream."""
        if self._needs_end:
            self._write_line("...")
        self._flush()

    def _flush(self) -> None:
        text = "".join(self._pieces)
        self._pieces.clear()
        if text:
            self.stream.write(text.encode(self._encoding) if self._encoding else text)

    def _write_line(self, text: str) -> None:
        self.write_indicator(text, True)
        self.write_indent()

    def generate_anchor(self, node: Node) -> str:
        """Return a name for a node that occurs again."""
        self.last_anchor_id += 1
        return self.ANCHOR_TEMPLATE % self.last_anchor_id

    def serialize(self, node: Node) -> None:
        """Write a tree as one document."""
        self.anchors, self.last_anchor_id, self._written = {}, 0, set()
        unseen = [node]
        while unseen:
            part = unseen.pop()
            if part not in self.anchors:
                self.anchors[part] = None
                unseen += reversed(_children(part))
            elif self.anchors[part] is None:
                self.anchors[part] = self.generate_anchor(part)
        if self.use_version:
            if self._needs_end:
                self._write_line("...")
            self._write_line("%YAML {}.{}".format(*self.use_version))
        if self.use_version or self.use_explicit_start or self.canonical or not self._is_first:
            self.write_indent()
            self.write_indicator("---", True)
            if self.canonical:
                self.write_indent()
        self._is_first = False
        self._write_node(node, "root", False)
        self.write_indent()
        if self.use_explicit_end:
            self._write_line("...")
        self._flush()

    def _write_node(self, node: Node, role: str, in_brackets: bool) -> None:
        """Write a root, an item, a short key, or a value, which a long key counts as."""
        if anchor := self.anchors[node]:
            self.write_indicator(("*" if node in self._written else "&") + anchor, True)
            if node in self._written:
                return
            self._written.add(node)
        if isinstance(node, ScalarNode):
            style = self._style_of(node, role == "key", in_brackets)
            if self.canonical or style != " " and node.tag != self.resolve(ScalarNode, node.value, (False, True)):
                self.write_indicator(_written_tag(node.tag), True)
            self._write_scalar(node.value, style, role != "key")
            return
        is_mapping = isinstance(node, MappingNode)
        if self.canonical or node.tag != self.resolve(type(node), node.value, True):
            self.write_indicator(_written_tag(node.tag), True)
        if in_brackets or self.canonical or getattr(node, "flow_style", None) or not node.value:
            self._write_in_brackets(node.value, is_mapping)
            return
        self.increase_indent(flow=False, indentless=not is_mapping and role == "value" and not self._is_fresh)
        for entry in node.value:
            self.write_indent()
            if is_mapping:
                self._write_pair(entry[0], entry[1], False)
            else:
                self.write_indicator("-", True, indention=True)
                self._write_node(entry, "item", False)
        self._decrease_indent()

    def _style_of(self, node: ScalarNode, is_key: bool, in_brackets: bool) -> str:
        if self.canonical:
            return '"'
        possible = styles_for(node.value, in_brackets, self.allow_unicode)
        if node.style:
            return node.style if node.style in possible and (node.style == "'" or not is_key) else '"'
        if " " in possible and node.tag == self.resolve(ScalarNode, node.value, (True, False)):
            return " "
        return "'" if "'" in possible else '"'

    def _is_short(self, key: Node) -> bool:
        if key in self._written:
            return True
        if not isinstance(key, ScalarNode):
            return not key.value
        length = len(key.value) + len(key.tag.replace(CORE, "!!")) + len(self.anchors[key] or "")
        return bool(key.value) and length < _LONG_KEY and not has_break(key.value)

    def _write_pair(self, key: Node, value: Node, in_brackets: bool) -> None:
        if not self.canonical and self._is_short(key):
            self._write_node(key, "key", in_brackets)
            self.write_indicator(":", False)
        else:
            self.write_indicator("?", True, indention=not in_brackets)
            self._write_node(key, "value", in_brackets)
            if not in_brackets or self.canonical or self.column > self.best_width:
                self.write_indent()
            self.write_indicator(":", True, indention=not in_brackets)
        self._write_node(value, "value", in_brackets)

    def _write_in_brackets(self, entries: list[Any], is_mapping: bool) -> None:
        opening, closing = "{}" if is_mapping else "[]"
        self.write_indicator(opening, True, whitespace=True)
        self.increase_indent(flow=True)
        for place, entry in enumerate(entries):
            if place:
                self.write_indicator(",", False)
            if self.canonical or self.column > self.best_width:
                self.write_indent()
            if is_mapping:
                self._write_pair(entry[0], entry[1], True)
            else:
                self._write_node(entry, "item", True)
        self._decrease_indent()
        if self.canonical and entries:
            self.write_indicator(",", False)
            self.write_indent()
        self.write_indicator(closing, False)
