"""Finds the module or the file that a caller means."""

from __future__ import annotations

import importlib
import os
import sys
from types import ModuleType


def module_meant(module: ModuleType | str | None) -> ModuleType:
    """A module, given itself or by name. None means the module that called into doctest."""
    if module is None:
        frame = sys._getframe()
        while frame.f_back and frame.f_globals.get("__package__") == "doctest":
            frame = frame.f_back
        return sys.modules[frame.f_globals["__name__"]]
    if not isinstance(module, (ModuleType, str)):
        raise TypeError("Expected a module, string, or None")
    return importlib.import_module(module) if isinstance(module, str) else module


def read_file(path: str, is_relative: bool, package: ModuleType | str | None, encoding: str | None) -> tuple[str, str]:
    """A file's text and its whole path. A relative one is beside the package; for a snippet, in the working directory."""
    if package and not is_relative:
        raise ValueError("Package may only be specified for module-relative paths.")
    if is_relative:
        if os.fspath(path).startswith("/"):
            raise ValueError("Module-relative files may not have absolute paths")
        module = module_meant(package)
        beside = os.path.dirname(getattr(module, "__file__", None) or "")
        path = os.path.join(next(iter(getattr(module, "__path__", ())), beside), path)
    with open(path, encoding=encoding) as file:
        return file.read(), path
