"""From text to nodes."""

from __future__ import annotations

import _yamlparser

from ._hooks import refuse_overrides
from .error import Mark, MarkedYAMLError
from .nodes import MappingNode, Node, ScalarNode, SequenceNode
from .parser import ParserError
from .scanner import ScannerError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_NATIVE_STEPS = """compose_document compose_node compose_scalar_node compose_sequence_node compose_mapping_node
    check_event peek_event get_event check_token peek_token get_token check_printable"""


class ComposerError(MarkedYAMLError):
    """An alias without an anchor, or more documents than were expected."""


class _UnknownEnd(Mark):
    def __init__(self) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        raise NotImplementedError("the end_mark of a YAML node is not supported in this sandbox")


_UNKNOWN_END = _UnknownEnd()


class Composer:
    """Gives the root node of each document of a Reader, with the tags that a Resolver chooses."""

    _text: str
    _mark: Callable[[int, int], Mark]
    resolve: Callable[[type[Node], str | None, Any], str]

    def __init__(self) -> None:
        refuse_overrides(self, _NATIVE_STEPS)
        self._roots: Iterator[Node] = _yamlparser.documents(self._text, self._make_node)
        self._next_root: Node | None = None

    def _make_node(self, kind: str, tag: str | None, value: Any, style: Any, line: int, column: int) -> Node:
        start = self._mark(line, column)
        if kind == "scalar":
            tag = tag or self.resolve(ScalarNode, value, (style is None, style is not None))
            return ScalarNode(tag, value, start, _UNKNOWN_END, style)
        cls = MappingNode if kind == "mapping" else SequenceNode
        return cls(tag or self.resolve(cls, None, True), value, start, _UNKNOWN_END, style)

    def _explain(self, fault: Any) -> MarkedYAMLError:
        stage, context, context_line, context_column, problem, line, column = fault.args
        mark = self._mark(max(line, 0), max(column, 0))
        context_mark = self._mark(context_line, context_column) if context and context_line >= 0 else None
        if problem == "found character that cannot start any token":
            problem, context_mark = problem.replace("that", f"{self._text[mark.index : mark.index + 1]!r} that"), None
        elif problem.startswith("unknown anchor "):
            problem = "found undefined alias " + problem.split()[2]
        problem = problem.replace("allowed in this context", "allowed here")
        cls = {"parser": ParserError, "composer": ComposerError}.get(stage, ScannerError)
        return cls(context or None, context_mark, problem, mark)

    def check_node(self) -> bool:
        """Tell whether another document follows."""
        if self._next_root is None:
            try:
                self._next_root = next(self._roots, None)
            except _yamlparser.Fault as fault:
                raise self._explain(fault) from None
        return self._next_root is not None

    def get_node(self) -> Node | None:
        """Return the next document's root, or None at the end."""
        self.check_node()
        root, self._next_root = self._next_root, None
        return root

    def get_single_node(self) -> Node | None:
        """Return the only document's root, or None if there is none."""
        root = self.get_node()
        if root is not None and (extra := self.get_node()) is not None and extra.start_mark is not None:
            opening = self._text.rfind("\n---", 0, extra.start_mark.index) + 1
            mark = self._mark(self._text.count("\n", 0, opening), 0)
            raise ComposerError("expected a single document in the stream", root.start_mark, "but found another document", mark)
        return root
