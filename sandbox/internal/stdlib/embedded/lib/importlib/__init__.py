"""Importing by name, and again."""

from __future__ import annotations

import sys

import _loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

__import__ = __import__


def import_module(name: str, package: str | None = None) -> ModuleType:
    """Import a module and give it. A name with leading dots is relative to package."""
    if name.startswith("."):
        if not package:
            raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
        name = _loader.standard("importlib.util").resolve_name(name, package)
    if not name:
        raise ValueError("Empty module name")
    return _loader.import_name(name)


def invalidate_caches() -> None:
    """Tell each finder that files may have changed."""
    for finder in sys.meta_path:
        getattr(finder, "invalidate_caches", lambda: None)()


def reload(module: ModuleType) -> ModuleType:
    """Run a module's file again, in the same module."""
    import _importing

    if not isinstance(module, type(sys)) and not hasattr(module, "__name__"):
        raise TypeError("reload() argument must be a module")
    name = getattr(getattr(module, "__spec__", None), "name", module.__name__)
    if sys.modules.get(name) is not module:
        raise ImportError(f"module {name} not in sys.modules", name=name)
    parent = name.rpartition(".")[0]
    if parent and parent not in sys.modules:
        raise ImportError(f"parent {parent!r} not in sys.modules", name=parent)
    spec = _importing.find_spec(name, sys.modules[parent].__path__ if parent else None, module)
    if spec is None:
        raise ModuleNotFoundError(f"spec not found for the module {name!r}", name=name)
    _importing.describe(module, spec, overwrites=True)
    spec.loader.exec_module(module)
    return sys.modules[name]


def __getattr__(name: str) -> ModuleType:
    # Programs use these after importing only importlib, and CPython has usually loaded them by then.
    if name in ("util", "machinery", "abc"):
        return _loader.standard(f"importlib.{name}")
    raise AttributeError(f"module 'importlib' has no attribute {name!r}")
