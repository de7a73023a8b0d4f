"""The loaders, from the one that makes only strings to the one that makes anything."""

from __future__ import annotations

from .composer import Composer
from .constructor import BaseConstructor, Constructor, FullConstructor, SafeConstructor
from .parser import Parser
from .reader import Reader
from .resolver import BaseResolver, Resolver
from .scanner import Scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO


class _Stages(Reader, Scanner, Parser, Composer, BaseConstructor):
    def __init__(self, stream: str | bytes | IO[str] | IO[bytes]) -> None:
        Reader.__init__(self, stream)
        Composer.__init__(self)
        BaseConstructor.__init__(self)


class BaseLoader(_Stages, BaseResolver):
    """Loads every scalar as a string."""


class SafeLoader(_Stages, SafeConstructor, Resolver):
    """Loads the types of YAML 1.1."""


class FullLoader(_Stages, FullConstructor, Resolver):
    """Also loads tuples, complex numbers and names."""


class Loader(_Stages, Constructor, Resolver):
    """Loads any Python object."""


class UnsafeLoader(_Stages, Constructor, Resolver):
    """Loads any Python object, as Loader does."""
