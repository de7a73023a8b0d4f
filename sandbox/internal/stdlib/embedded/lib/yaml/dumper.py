"""The dumpers."""

from __future__ import annotations

from .emitter import Emitter
from .representer import BaseRepresenter, Representer, SafeRepresenter
from .resolver import BaseResolver, Resolver
from .serializer import Serializer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any


class _Stages(Serializer, BaseRepresenter):
    def __init__(
        self,
        stream: IO[Any],
        default_style: str | None = None,
        default_flow_style: bool | None = False,
        canonical: bool | None = None,
        indent: int | None = None,
        width: float | None = None,
        allow_unicode: bool | None = None,
        line_break: str | None = None,
        encoding: str | None = None,
        explicit_start: bool | None = None,
        explicit_end: bool | None = None,
        version: tuple[int, int] | None = None,
        tags: dict[str, str] | None = None,
        sort_keys: bool = True,
    ) -> None:
        Emitter.__init__(self, stream, canonical, indent, width, allow_unicode, line_break)
        Serializer.__init__(self, encoding, explicit_start, explicit_end, version, tags)
        BaseRepresenter.__init__(self, default_style, default_flow_style, sort_keys)


class BaseDumper(_Stages, BaseResolver):
    """Dumps only what it is given representers for."""


class SafeDumper(_Stages, SafeRepresenter, Resolver):
    """Dumps the types of YAML 1.1."""


class Dumper(_Stages, Representer, Resolver):
    """Dumps any Python object."""
