"""Makes the stand-ins of modules that reach outside. Code can import them, and each action raises the boundary error."""

from __future__ import annotations

import _loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn


def denied(what: str, reach: str, more: str = "") -> PermissionError:
    """Give the error for an action that needs the network, processes or files."""
    return PermissionError(f"{_loader.boundary_text(what, reach)} {more}".strip())


def _action(module: str, name: str, reach: str) -> Callable[..., NoReturn]:
    def refuse(*args: object, **kwargs: object) -> NoReturn:
        raise denied(f"{module}.{name}()", reach)

    refuse.__name__ = refuse.__qualname__ = name
    refuse.__module__, refuse.__doc__ = module, "Raise the boundary error."
    return refuse


def define(namespace: dict[str, Any], reach: str, *, functions: str = "", classes: str = "") -> None:
    """Add functions that can't be called, and classes that can be subclassed but not instantiated."""
    module = namespace["__name__"]
    for name in functions.split():
        namespace[name] = _action(module, name, reach)
    for name in classes.split():
        members = {"__init__": _action(module, name, reach), "__class_getitem__": classmethod(lambda cls, _: cls)}
        namespace[name] = type(name, (), {"__module__": module, "__doc__": "Can't be instantiated here.", **members})


def define_errors(namespace: dict[str, Any], base: type[Exception], names: str) -> None:
    """Add classes of exceptions."""
    for name in names.split():
        namespace[name] = type(name, (base,), {"__module__": namespace["__name__"]})
