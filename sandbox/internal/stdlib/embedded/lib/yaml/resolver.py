"""The tags of nodes that are written without one."""

from __future__ import annotations

import re

from ._hooks import CORE
from .error import YAMLError
from .nodes import Node, ScalarNode, SequenceNode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class ResolverError(YAMLError):
    """A bad rule for choosing tags."""


class BaseResolver:
    """Chooses a tag by the kind of node, and for a plain scalar by the patterns that were added."""

    DEFAULT_SCALAR_TAG = CORE + "str"
    DEFAULT_SEQUENCE_TAG = CORE + "seq"
    DEFAULT_MAPPING_TAG = CORE + "map"

    yaml_implicit_resolvers: dict[str | None, list[tuple[str, re.Pattern[str]]]] = {}

    @classmethod
    def add_implicit_resolver(cls, tag: str, regexp: re.Pattern[str], first: Iterable[str | None] | None) -> None:
        """Give a tag to the plain scalars that match, and that start with one of first unless it is None."""
        table = {start: list(rules) for start, rules in cls.yaml_implicit_resolvers.items()}
        for start in [None] if first is None else first:
            table.setdefault(start, []).append((tag, regexp))
        cls.yaml_implicit_resolvers = table

    @classmethod
    def add_path_resolver(cls, tag: str, path: object, kind: object = None) -> None:
        """Not supported."""
        raise NotImplementedError("yaml.add_path_resolver() is not supported in this sandbox")

    def resolve(self, kind: type[Node], value: Any, implicit: Any) -> str:
        """Return the tag of a node. For a scalar, implicit[0] says whether it is plain."""
        if kind is not ScalarNode:
            return self.DEFAULT_SEQUENCE_TAG if kind is SequenceNode else self.DEFAULT_MAPPING_TAG
        if implicit[0]:
            for start in value[:1], None:
                for tag, pattern in self.yaml_implicit_resolvers.get(start, ()):
                    if pattern.match(value):
                        return tag
        return self.DEFAULT_SCALAR_TAG


class Resolver(BaseResolver):
    """Knows the plain forms of YAML 1.1's types."""


def _spellings(words: str) -> str:
    return "|".join(f"{word}|{word.title()}|{word.upper()}" for word in words.split())


def _add_core_types() -> None:
    digits, more, sixtieths, power = "0123456789", r"[\d_]*", r"(:[0-5]?\d)+", r"([eE][-+]\d+)?"
    clock = r"\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?"
    signed_float = rf"[-+]?(\d{more}(\.{more}{power}|{sixtieths}\.{more})|\.({_spellings('inf')}))"
    for name, first, pattern in [
        ("bool", "yYnNtTfFoO", _spellings("true false yes no on off")),
        ("float", digits + "+-.", rf"{signed_float}|\.(\d{more}{power}|nan|NaN|NAN)"),
        ("int", digits + "+-", rf"[-+]?(0(b[01_]+|x[\da-fA-F_]+|[0-7_]*)|[1-9]{more}({sixtieths})?)"),
        ("merge", "<", "<<"),
        ("null", ["", *"~nN"], "|~|" + _spellings("null")),
        ("timestamp", digits, rf"\d{{4}}-(\d\d-\d\d|\d\d?-\d\d?([Tt]|[ \t]+){clock})"),
        ("value", "=", "="),
    ]:
        Resolver.add_implicit_resolver(CORE + name, re.compile(f"({pattern})$", re.ASCII), first)


_add_core_types()
