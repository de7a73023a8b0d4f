"""Finds objects by their dotted names, and says what they are."""

from __future__ import annotations

import builtins
import importlib
import inspect
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any


class ErrorDuringImport(Exception):
    """A module was found, but importing it raised an exception."""

    def __init__(self, filename: str, exc_info: BaseException) -> None:
        self.filename, self.exc, self.value, self.tb = filename, type(exc_info), exc_info, exc_info.__traceback__

    def __str__(self) -> str:
        return f"problem in {self.filename} - {self.exc.__name__}: {self.value}"


def _module_named(name: str, afresh: int) -> ModuleType | None:
    if afresh and name.partition(".")[0] not in sys.stdlib_module_names:
        for loaded in [each for each in sys.modules if f"{each}.".startswith(name + ".")]:
            del sys.modules[loaded]
    try:
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ImportError) and error.name == name:
            return None
        raise ErrorDuringImport(error.filename or name if isinstance(error, SyntaxError) else name, error)


def locate(path: str, forceload: int = 0) -> Any:
    """The object at a dotted name, importing what it takes; None if there is none."""
    names = [name for name in path.split(".") if name]
    found: object = builtins
    imported = 0
    while imported < len(names) and (module := _module_named(".".join(names[: imported + 1]), forceload)):
        found, imported = module, imported + 1
    for name in names[imported:]:
        if (found := getattr(found, name, None)) is None:
            break
    return found


def resolve(thing: object, forceload: int = 0) -> tuple[Any, str | None]:
    """An object and its name, given either."""
    if not isinstance(thing, str):
        name = getattr(thing, "__name__", None)
        return thing, name if isinstance(name, str) else None
    if (found := locate(thing, forceload)) is None:
        raise ImportError(
            f"No Python documentation found for {thing!r}.\n"
            "Use help() to get the interactive help utility.\nUse help(str) for help on the str class."
        )
    return found, thing


def describe(thing: Any) -> str:
    """A few words on what an object is."""
    if inspect.ismodule(thing):
        if thing.__name__ in sys.builtin_module_names:
            return "built-in module " + thing.__name__
        return ("package " if hasattr(thing, "__path__") else "module ") + thing.__name__
    for is_kind, kind in (
        (inspect.isclass, "class"),
        (inspect.isfunction, "function"),
        (inspect.ismethod, "method"),
        (inspect.isbuiltin, "built-in function"),
        (inspect.isgetsetdescriptor, "getset descriptor"),
        (inspect.ismemberdescriptor, "member descriptor"),
    ):
        if is_kind(thing):
            return f"{kind} {thing.__name__}"
    return type(thing).__name__
