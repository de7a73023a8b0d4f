"""Finds the text that documents an object."""

from __future__ import annotations

import inspect
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _own_doc(subject: object) -> str | None:
    """An object's docstring, unless that only describes its class."""
    if inspect.isfunction(subject) and type(subject) is type(object.__init__):
        return None  # It was generated for a class, as by dataclass, and nobody wrote its docstring.
    try:
        text = subject.__doc__ if isinstance(subject, type) else object.__getattribute__(subject, "__doc__")
    except AttributeError:
        return None
    if not isinstance(text, str) or subject is not type and text == type(subject).__doc__:
        return None
    return text


def _owner(function: Any) -> type | None:
    """The class that a method is bound to, or was written in."""
    if inspect.ismethod(function):
        return function.__self__ if isinstance(function.__self__, type) else type(function.__self__)
    found: object = sys.modules.get(function.__module__)
    for name in function.__qualname__.split(".")[:-1]:
        found = getattr(found, name, None)
    return found if isinstance(found, type) else None


def _overridden_doc(subject: Any) -> str | None:
    """The docstring of what a method or a property overrides."""
    function = subject.fget if isinstance(subject, property) else subject
    if not inspect.isfunction(function) and not inspect.ismethod(function) or (owner := _owner(function)) is None:
        return None
    name = getattr(function, "__name__", "")
    if not inspect.ismethod(subject) and getattr(owner, name, None) is not subject:
        return None
    inherited = (_own_doc(getattr(base, name)) for base in owner.__mro__ if hasattr(base, name))
    return next((text for text in inherited if text is not None), None)


def written_doc(subject: object) -> str:
    """An object's docstring, or the one that it inherits, without indentation."""
    text = _own_doc(subject)
    return inspect.cleandoc((_overridden_doc(subject) if text is None else text) or "")


def getdoc(object: Any) -> str:
    """An object's docstring, or else the comments above its source."""
    text = written_doc(object) or inspect.getcomments(object) or ""
    first, _, rest = text.rstrip().partition("\n")
    return text.rstrip() if first.strip(" ") else rest


def splitdoc(doc: str) -> tuple[str, str]:
    """A docstring's summary line, if it has one, and the rest."""
    first, *rest = doc.strip().split("\n")
    if rest and rest[0].strip():
        return "", doc.strip()
    return first, "\n".join(rest[1:])
