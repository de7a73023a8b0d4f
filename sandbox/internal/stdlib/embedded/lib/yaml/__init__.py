"""Load and dump YAML 1.1, with PyYAML's interface."""

from __future__ import annotations

import io

from .dumper import BaseDumper, Dumper, SafeDumper
from .error import Mark, MarkedYAMLError, YAMLError
from .loader import BaseLoader, FullLoader, Loader, SafeLoader, UnsafeLoader
from .nodes import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Callable, Iterable, Iterator
    from typing import IO, Any

    type _Source = str | bytes | IO[str] | IO[bytes]
    type _AnyLoader = type[BaseLoader | SafeLoader | FullLoader | Loader | UnsafeLoader]
    type _AnyDumper = type[BaseDumper | SafeDumper | Dumper]

__version__ = "6.0.3"
__with_libyaml__ = False
__all__ = [
    "BaseDumper", "BaseLoader", "CollectionNode", "Dumper", "FullLoader", "Loader", "MappingNode", "Mark", "MarkedYAMLError",
    "Node", "SafeDumper", "SafeLoader", "ScalarNode", "SequenceNode", "UnsafeLoader", "YAMLError", "YAMLObject",
    "YAMLObjectMetaclass", "add_constructor", "add_implicit_resolver", "add_multi_constructor", "add_multi_representer",
    "add_representer", "compose", "compose_all", "dump", "dump_all", "full_load", "full_load_all", "load", "load_all",
    "safe_dump", "safe_dump_all", "safe_load", "safe_load_all", "serialize", "serialize_all", "unsafe_load", "unsafe_load_all",
]  # fmt: skip

CBaseLoader, CSafeLoader, CFullLoader, CUnsafeLoader, CLoader = BaseLoader, SafeLoader, FullLoader, UnsafeLoader, Loader
CBaseDumper, CSafeDumper, CDumper = BaseDumper, SafeDumper, Dumper
_DEFAULT_LOADERS: list[_AnyLoader] = [Loader, FullLoader, UnsafeLoader]


def __getattr__(name: str) -> object:
    if name in ("scan", "parse", "emit", "events", "tokens", "add_path_resolver") or name.endswith(("Event", "Token")):
        import _loader

        raise _loader.unsupported_attribute(f"yaml.{name}")
    raise AttributeError(f"module 'yaml' has no attribute {name!r}")


def compose(stream: _Source, Loader: _AnyLoader = Loader) -> Node | None:
    """Return the root node of the only document."""
    return Loader(stream).get_single_node()


def compose_all(stream: _Source, Loader: _AnyLoader = Loader) -> Iterator[Node]:
    """Yield the root node of each document."""
    yield from iter(Loader(stream).get_node, None)


def load(stream: _Source, Loader: _AnyLoader) -> Any:
    """Return the value of the only document."""
    return Loader(stream).get_single_data()


def load_all(stream: _Source, Loader: _AnyLoader) -> Iterator[Any]:
    """Yield the value of each document."""
    documents = Loader(stream)
    while documents.check_data():
        yield documents.get_data()


def safe_load(stream: _Source) -> Any:
    """Return the value of the only document, made of plain types."""
    return load(stream, SafeLoader)


def safe_load_all(stream: _Source) -> Iterator[Any]:
    """Yield the value of each document, made of plain types."""
    return load_all(stream, SafeLoader)


def full_load(stream: _Source) -> Any:
    """Do as load with FullLoader."""
    return load(stream, FullLoader)


def full_load_all(stream: _Source) -> Iterator[Any]:
    """Do as load_all with FullLoader."""
    return load_all(stream, FullLoader)


def unsafe_load(stream: _Source) -> Any:
    """Do as load with UnsafeLoader."""
    return load(stream, UnsafeLoader)


def unsafe_load_all(stream: _Source) -> Iterator[Any]:
    """Do as load_all with UnsafeLoader."""
    return load_all(stream, UnsafeLoader)


def _write(step: str, documents: Iterable[Any], stream: IO[Any] | None, cls: _AnyDumper, options: dict[str, Any]) -> Any:
    kept = io.BytesIO() if options.get("encoding") else io.StringIO()
    writer = cls(kept if stream is None else stream, **options)
    writer.open()
    for document in documents:
        getattr(writer, step)(document)
    writer.close()
    return kept.getvalue() if stream is None else None


def serialize_all(nodes: Iterable[Node], stream: IO[Any] | None = None, Dumper: _AnyDumper = Dumper, **kwds: Any) -> Any:
    """Write trees as documents to stream, or return the text if it is None."""
    return _write("serialize", nodes, stream, Dumper, kwds)


def serialize(node: Node, stream: IO[Any] | None = None, Dumper: _AnyDumper = Dumper, **kwds: Any) -> Any:
    """Write a tree to stream, or return the text if it is None."""
    return _write("serialize", [node], stream, Dumper, kwds)


def dump_all(documents: Iterable[Any], stream: IO[Any] | None = None, Dumper: _AnyDumper = Dumper, **kwds: Any) -> Any:
    """Write values as documents to stream, or return the text if it is None. The keywords are the dumper's."""
    return _write("represent", documents, stream, Dumper, kwds)


def dump(data: Any, stream: IO[Any] | None = None, Dumper: _AnyDumper = Dumper, **kwds: Any) -> Any:
    """Write a value to stream, or return the text if it is None. The keywords are the dumper's."""
    return dump_all([data], stream, Dumper, **kwds)


def safe_dump_all(documents: Iterable[Any], stream: IO[Any] | None = None, **kwds: Any) -> Any:
    """Do as dump_all, for plain types only."""
    return dump_all(documents, stream, SafeDumper, **kwds)


def safe_dump(data: Any, stream: IO[Any] | None = None, **kwds: Any) -> Any:
    """Do as dump, for plain types only."""
    return dump_all([data], stream, SafeDumper, **kwds)


def add_constructor(tag: str | None, constructor: Callable[[Any, Any], Any], Loader: _AnyLoader | None = None) -> None:
    """Add a constructor to a loader, by default to all but the safe ones."""
    for cls in [Loader] if Loader else _DEFAULT_LOADERS:
        cls.add_constructor(tag, constructor)


def add_multi_constructor(
    tag_prefix: str | None, multi_constructor: Callable[[Any, str, Any], Any], Loader: _AnyLoader | None = None
) -> None:
    """Add a constructor for a family of tags to a loader, by default to all but the safe ones."""
    for cls in [Loader] if Loader else _DEFAULT_LOADERS:
        cls.add_multi_constructor(tag_prefix, multi_constructor)


def add_implicit_resolver(
    tag: str,
    regexp: re.Pattern[str],
    first: Iterable[str | None] | None = None,
    Loader: _AnyLoader | None = None,
    Dumper: _AnyDumper = Dumper,
) -> None:
    """Give a tag to the plain scalars that match, in a dumper and a loader, by default all but the safe ones."""
    Dumper.add_implicit_resolver(tag, regexp, first)
    for cls in [Loader] if Loader else _DEFAULT_LOADERS:
        cls.add_implicit_resolver(tag, regexp, first)


def add_representer(data_type: type | None, representer: Callable[[Any, Any], Node], Dumper: _AnyDumper = Dumper) -> None:
    """Add a representer for exactly one type to a dumper."""
    Dumper.add_representer(data_type, representer)


def add_multi_representer(
    data_type: type | None, multi_representer: Callable[[Any, Any], Node], Dumper: _AnyDumper = Dumper
) -> None:
    """Add a representer for a type and its subclasses to a dumper."""
    Dumper.add_multi_representer(data_type, multi_representer)


class YAMLObjectMetaclass(type):
    """Registers each class that sets a yaml_tag with its loaders and its dumper."""

    def __init__(cls: Any, name: str, bases: tuple[type, ...], kwds: dict[str, Any]) -> None:
        super().__init__(name, bases, kwds)
        if kwds.get("yaml_tag") is not None:
            cls.yaml_dumper.add_representer(cls, cls.to_yaml)
            for reading in cls.yaml_loader if isinstance(cls.yaml_loader, list) else [cls.yaml_loader]:
                reading.add_constructor(cls.yaml_tag, cls.from_yaml)


class YAMLObject(metaclass=YAMLObjectMetaclass):
    """A base for classes whose instances load and dump as mappings with the class's yaml_tag."""

    __slots__ = ()

    yaml_tag: Any = None
    yaml_flow_style: bool | None = None
    yaml_loader: _AnyLoader | list[_AnyLoader] = _DEFAULT_LOADERS
    yaml_dumper: _AnyDumper = Dumper

    @classmethod
    def from_yaml(cls, loader: SafeLoader, node: Node) -> Any:
        """Make an instance of a node."""
        return loader.construct_yaml_object(node, cls)

    @classmethod
    def to_yaml(cls, dumper: SafeDumper, data: Any) -> Node:
        """Make a node of an instance."""
        return dumper.represent_yaml_object(cls.yaml_tag, data, cls, flow_style=cls.yaml_flow_style)
