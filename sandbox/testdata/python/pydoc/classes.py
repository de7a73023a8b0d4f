import abc
import dataclasses
import functools
import pydoc
import re


def helper(a: int = 1):
    "Not written in a class."


class Base(abc.ABC):
    """A base.

    Text.
    """

    kind, many, _hidden = "base", list(range(100)), 1

    def __init__(self, x: int = 1):
        "Start."

    def method(self, y):
        "Method."

    @abc.abstractmethod
    def needed(self): ...

    alias, borrowed = method, helper

    @classmethod
    async def make(cls, z):
        "Class method."

    @staticmethod
    def tool(z): ...

    @property
    def fixed(self):
        "Read only."

    free = property(lambda self: 1, lambda self, value: None, doc="Writable.")

    @functools.cached_property
    def once(self):
        "Cached."

    class Inner:
        "Inner."


class Child(Base):
    def method(self, y): ...

    def needed(self): ...

    other = Base.tool


class Slotted:
    __slots__ = {"a": "The a.", "b": None}


class Empty:
    __slots__ = ()


for subject in Base, Child, Child(), Slotted, Empty:
    help(subject)


@dataclasses.dataclass(order=True)
class Point:
    x: int
    tags: list[str] = dataclasses.field(default_factory=list)
    z: str = "q"


# Generated methods take their docstrings from object's, which are in other words.
page = pydoc.render_doc(Point, renderer=pydoc.plaintext)
print(re.sub(r"(?m)^( \|  __\w+__\(self.*\n) \|      .*\n|^ \|  __replace__.*\n", r"\1", page))
