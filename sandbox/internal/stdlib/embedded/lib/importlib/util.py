"""Finding a module without importing it, and making one by hand."""

from __future__ import annotations

import sys

import _importing
import _loader
from _importing import decode_source, module_from_spec, spec_from_file_location, spec_from_loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.abc import Loader
    from importlib.machinery import ModuleSpec
    from os import PathLike
    from types import ModuleType
    from typing import Any
else:
    ModuleType = type(sys)

__all__ = [
    "LazyLoader",
    "cache_from_source",
    "decode_source",
    "find_spec",
    "module_from_spec",
    "resolve_name",
    "source_from_cache",
    "spec_from_file_location",
    "spec_from_loader",
]


def resolve_name(name: str, package: str | None) -> str:
    """Make a name with leading dots absolute."""
    rest = name.lstrip(".")
    level = len(name) - len(rest)
    if level == 0:
        return name
    if not package:
        raise ImportError(f"no package specified for {name!r} (required for relative module names)")
    parts = package.split(".")
    if level > len(parts):
        raise ImportError("attempted relative import beyond top-level package")
    return ".".join(parts[: len(parts) - level + 1] + ([rest] if rest else []))


def find_spec(name: str, package: str | None = None) -> ModuleSpec | None:
    """Give a module's spec, or None. Only its parents are imported."""
    name = resolve_name(name, package)
    if name in sys.modules:
        if (module := sys.modules[name]) is None:
            return None
        if (spec := getattr(module, "__spec__", None)) is None:
            raise ValueError(f"{name}.__spec__ is None")
        return spec
    parent = name.rpartition(".")[0]
    path = getattr(_loader.import_name(parent), "__path__", None) if parent else None
    if parent and path is None:
        raise ModuleNotFoundError(f"__path__ attribute not found on {parent!r} while trying to find {name!r}", name=name)
    return _importing.find_spec(name, path)


def cache_from_source(path: str | PathLike[str]) -> str:
    """Give the place where CPython would keep a file's bytecode. Nothing is kept there."""
    import os.path

    folder, name = os.path.split(path)
    return os.path.join(folder, "__pycache__", f"{name.rpartition('.')[0] or name}.{sys.implementation.cache_tag}.pyc")


def source_from_cache(path: str | PathLike[str]) -> str:
    """Undo cache_from_source."""
    import os.path

    cache, name = os.path.split(path)
    folder, last = os.path.split(cache)
    if last != "__pycache__":
        raise ValueError(f"__pycache__ not bottom-level directory in {path!r}")
    return os.path.join(folder, name.partition(".")[0] + ".py")


class _Unloaded(ModuleType):
    def __getattribute__(self, name: str) -> Any:
        if name in ("__spec__", "__class__"):
            return ModuleType.__getattribute__(self, name)
        spec: Any = self.__spec__
        self.__class__ = spec.loader_state
        spec.loader.exec_module(self)
        return getattr(self, name)


class LazyLoader:
    """Puts off running a module until one of its attributes is read."""

    def __init__(self, loader: Loader) -> None:
        self.loader = loader

    @classmethod
    def factory(cls, loader: Any) -> Any:
        """Give a function that makes lazy loaders of that class."""
        return lambda *args, **kwargs: cls(loader(*args, **kwargs))

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        """Ask the real loader."""
        return self.loader.create_module(spec)

    def exec_module(self, module: Any) -> None:
        """Make the module run itself on first use."""
        module.__spec__.loader = module.__loader__ = self.loader
        module.__spec__.loader_state = type(module)
        module.__class__ = _Unloaded
