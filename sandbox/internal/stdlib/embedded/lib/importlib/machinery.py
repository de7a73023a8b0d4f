"""The finders and loaders that import uses."""

from __future__ import annotations

from _importing import (
    BuiltinImporter,
    ExtensionFileLoader,
    FileFinder,
    FrozenImporter,
    ModuleSpec,
    NamespaceLoader,
    PathFinder,
    SourceFileLoader,
)

__all__ = [
    "BuiltinImporter",
    "ExtensionFileLoader",
    "FileFinder",
    "FrozenImporter",
    "ModuleSpec",
    "NamespaceLoader",
    "PathFinder",
    "SourceFileLoader",
    "SourcelessFileLoader",
    "all_suffixes",
]

SOURCE_SUFFIXES = [".py"]
BYTECODE_SUFFIXES = [".pyc"]
EXTENSION_SUFFIXES = [".abi3.so", ".so"]


class SourcelessFileLoader(SourceFileLoader):
    """Stands for CPython's bytecode, which can't be loaded here."""

    def create_module(self, spec: ModuleSpec) -> None:
        """Refuse."""
        raise ImportError(f"{self.path} is CPython's bytecode, and the sandbox runs only Python source", name=self.name)


def all_suffixes() -> list[str]:
    """List the endings of the files of modules."""
    return [*SOURCE_SUFFIXES, *BYTECODE_SUFFIXES, *EXTENSION_SUFFIXES]
