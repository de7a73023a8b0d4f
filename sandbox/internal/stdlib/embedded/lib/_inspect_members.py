"""The part of inspect that looks at classes and their members without running their code."""

from __future__ import annotations

import inspect
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__name__ = "inspect"

Attribute = namedtuple("Attribute", "name kind defining_class object")
_MISSING: Any = object()
_ABSENT = object()
_mro_of = vars(type)["__mro__"].__get__
_members_of = vars(type)["__dict__"].__get__


def _in_classes(cls: type, name: str) -> Any:
    for base in _mro_of(cls):
        if name in (members := _members_of(base)):
            return members[name]
    return _MISSING


def _in_instance(instance: object, name: str) -> Any:
    reader = _in_classes(type(instance), "__dict__")
    is_native = inspect.isgetsetdescriptor(reader) or inspect.ismemberdescriptor(reader)
    return dict.get(reader.__get__(instance), name, _MISSING) if is_native else _MISSING


def getattr_static(obj: object, attr: str, default: object = _MISSING) -> Any:
    """An attribute as it is stored: no descriptor and no __getattr__ is run."""
    inherited = _in_classes(type(obj), attr)
    if issubclass(type(obj), type):
        own = _in_classes(obj, attr)  # type: ignore[arg-type]
    else:
        has = [_in_classes(type(inherited), method) is not _MISSING for method in ("__get__", "__set__", "__delete__")]
        own = _MISSING if has[0] and any(has[1:]) else _in_instance(obj, attr)
    for found in (own, inherited, default):
        if found is not _MISSING:
            return found
    raise AttributeError(attr)


def getmembers_static(object: object, predicate: Callable[[Any], object] | None = None) -> list[tuple[str, Any]]:
    """The sorted names and values that getattr_static finds."""
    members = [(name, getattr_static(object, name, _ABSENT)) for name in dir(object)]
    return [(name, value) for name, value in members if value is not _ABSENT and (predicate is None or predicate(value))]


def classify_class_attrs(cls: type) -> list[Attribute]:
    """Each attribute of a class, with its kind and the class that defines it."""
    found = []
    for name in dir(cls):
        owner = next((base for base in (*_mro_of(cls), *_mro_of(type(cls))) if name in vars(base)), None)
        if owner is None:
            continue
        stored = vars(owner)[name]
        value = stored if name == "__dict__" else getattr(cls, name, stored)
        if isinstance(stored, classmethod) or inspect.isbuiltin(stored) and getattr(value, "__self__", None) is cls:
            kind, value = "class method", stored
        elif isinstance(stored, staticmethod) or inspect.isbuiltin(stored):
            kind, value = "static method", stored
        elif isinstance(stored, property):
            kind, value = "property", stored
        else:
            kind = "method" if inspect.isroutine(value) else "data"
        found.append(Attribute(name, kind, owner, value))
    return found


def getclasstree(classes: Iterable[type], unique: bool = False) -> list[object]:
    """Classes as nested lists: each (class, bases) is followed by the list of those derived from it."""
    given = list(classes)
    derived: dict[type, list[type]] = {}
    for cls in given:
        for base in cls.__bases__:
            if cls not in derived.setdefault(base, []):
                derived[base].append(cls)
            if unique and base in given:
                break

    def branch(level: Iterable[type]) -> list[object]:
        entries: list[object] = []
        for cls in sorted(level, key=lambda each: (each.__module__, each.__name__)):
            entries += [(cls, cls.__bases__), branch(derived[cls])] if cls in derived else [(cls, cls.__bases__)]
        return entries

    return branch({cls for cls in given if not cls.__bases__} | {base for base in derived if base not in given})
