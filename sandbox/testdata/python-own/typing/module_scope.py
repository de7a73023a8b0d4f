# These look names up in the module __main__, which a recording doesn't run in.
from __future__ import annotations

import dataclasses
import enum
import inspect
import typing
from dataclasses import KW_ONLY, InitVar, dataclass
from typing import ClassVar, Optional


@dataclass
class Node:
    made: ClassVar[int] = 0
    kinds: typing.ClassVar = []
    seed: InitVar[int]
    salt: dataclasses.InitVar[str] = ""
    _: KW_ONLY
    next: Optional[Node] = None

    def walk(self):
        """Walks."""


class Leaf(Node):
    def walk(self): ...


assert [field.name for field in dataclasses.fields(Node)] == ["next"]
assert repr(Node(1, "s", next=Node(2))) == "Node(next=Node(next=None))"
assert typing.get_type_hints(Node)["next"] == Optional[Node]
assert typing.get_type_hints(Leaf)["made"] == ClassVar[int]
assert inspect.getdoc(Leaf.walk) == "Walks."


@enum.global_enum
class Mode(enum.IntFlag):
    READ = 1
    WRITE = 2


assert repr(READ | WRITE) == "__main__.READ|__main__.WRITE"
