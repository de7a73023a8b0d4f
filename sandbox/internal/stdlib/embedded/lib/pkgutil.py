"""Listing the modules of packages, and reading their data."""

from __future__ import annotations

import os
import sys
from collections import namedtuple
from importlib import import_module

import _importing
import _loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

ModuleInfo = namedtuple("ModuleInfo", ["module_finder", "name", "ispkg"])


def get_importer(path_item: str | os.PathLike[str]) -> Any:
    """Give the finder of a folder."""
    return _importing.finder_for(os.fsdecode(path_item))


def _modules_in(folder: str) -> Iterator[tuple[str, bool]]:
    if folder.startswith(_loader.STANDARD_PATH):
        parent = folder.removeprefix(_loader.STANDARD_PATH).strip("/").replace("/", ".")
        for name in _loader.standard_names():
            if name.rpartition(".")[0] == parent:
                yield name.rpartition(".")[2], _loader.is_package(name)
    elif hasattr(finder := get_importer(folder), "iter_modules"):
        yield from finder.iter_modules()
        return
    for entry in _loader.names_in(folder):
        stem, dot, ending = entry.partition(".")
        if stem == "__init__":
            continue
        if not dot and _loader.locate(folder, stem)[0].endswith("/__init__.py"):
            yield stem, True
        elif ending == "py" or entry.endswith(".so"):
            yield stem, False


def iter_modules(path: Iterable[str] | None = None, prefix: str = "") -> Iterator[ModuleInfo]:
    """Yield the modules in some folders, or on sys.path."""
    if isinstance(path, str):
        raise ValueError("path must be None or list of paths to look for modules in")
    seen = set()
    for folder in sys.path if path is None else path:
        for name, is_package in _modules_in(os.fsdecode(folder)):
            if name not in seen:
                seen.add(name)
                yield ModuleInfo(get_importer(folder), prefix + name, is_package)


def walk_packages(
    path: Iterable[str] | None = None, prefix: str = "", onerror: Callable[[str], object] | None = None
) -> Iterator[ModuleInfo]:
    """Yield modules at any depth, which takes importing each package."""
    for found in iter_modules(path, prefix):
        yield found
        try:
            folders = getattr(import_module(found.name), "__path__", None) if found.ispkg else None
        except Exception as error:
            if onerror is not None:
                onerror(found.name)
            elif not isinstance(error, ImportError):
                raise
        else:
            yield from walk_packages(folders or (), found.name + ".", onerror)


def get_data(package: str, resource: str) -> bytes | None:
    """Read a file beside a package's own, or give None if it has none."""
    from importlib.util import find_spec

    spec: Any = find_spec(package)
    if spec is None or not hasattr(spec.loader, "get_data"):
        return None
    return spec.loader.get_data(os.path.join(os.path.dirname(import_module(package).__file__ or ""), resource))


def extend_path(path: list[str], name: str) -> list[str]:
    """Add the other folders of a package's name to its __path__."""
    parent, _, own = name.rpartition(".")
    folders = (_loader.locate(above, own)[1] for above in (sys.modules[parent].__path__ if parent else sys.path))
    return list(dict.fromkeys([*path, *filter(None, folders)]))


def resolve_name(name: str) -> object:
    """Find what "package.module:attribute", or the same with a dot, names."""
    module_name, colon, inner = name.partition(":")
    parts, attributes = module_name.split("."), inner.split(".") if inner else []
    if not all(part.isidentifier() for part in parts + attributes):
        raise ValueError(f"invalid format: {name!r}")
    count = len(parts) if colon else 1
    found: object = import_module(".".join(parts[:count]))
    while count < len(parts):
        try:
            found = import_module(".".join(parts[: count + 1]))
        except ImportError:
            break
        count += 1
    for attribute in parts[count:] + attributes:
        found = getattr(found, attribute)
    return found
