"""Chooses and groups the members of a class or a module that its page lists."""

from __future__ import annotations

import inspect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType
    from typing import Any

METHODS, CLASS_METHODS, STATIC_METHODS = "Methods", "Class methods", "Static methods"
READONLY, DESCRIPTORS, DATA = "Readonly properties", "Data descriptors", "Data and other attributes"

# A page shows these elsewhere, or they say nothing of the subject.
_UNLISTED = frozenset(
    f"__{name}__"
    for name in """author builtins cached credits date doc file firstlineno loader module name package path qualname slots spec
        static_attributes version""".split()
)


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _is_listed(name: str, subject: object, exported: Any = None) -> bool:
    if _is_special(name):
        return name not in _UNLISTED
    # A named tuple's own methods start with an underscore.
    if name.startswith("_") and hasattr(subject, "_fields"):
        return True
    return not name.startswith("_") if exported is None else name in exported


def _is_future_import(value: object, module: ModuleType) -> bool:
    return type(value).__module__ == "__future__" != module.__name__


def _group_of(member: inspect.Attribute) -> str:
    value = vars(member.defining_class)[member.name]
    if inspect.isdatadescriptor(value):
        return READONLY if isinstance(value, property) and value.fset is None else DESCRIPTORS
    if member.kind == "method":
        return STATIC_METHODS if getattr(member.object, "__self__", None) is not None else METHODS
    return {"class method": CLASS_METHODS, "static method": STATIC_METHODS}.get(member.kind, DATA)


def class_groups(cls: type) -> Iterator[tuple[type, str, list[inspect.Attribute]]]:
    """The members of a class, by the class that defines them and then by their kind."""
    fields = getattr(cls, "_fields", None)
    places = {name: place for place, name in enumerate(fields) if isinstance(name, str)} if isinstance(fields, tuple) else {}
    groups: dict[type, dict[str, list[inspect.Attribute]]] = {base: {} for base in cls.__mro__}
    for member in sorted(inspect.classify_class_attrs(cls), key=lambda each: (places.get(each.name, len(places)), each.name)):
        if _is_listed(member.name, cls) and (member.defining_class is not object or cls is object):
            groups.setdefault(member.defining_class, {}).setdefault(_group_of(member), []).append(member)
    for owner, kinds in groups.items():
        for kind in METHODS, CLASS_METHODS, STATIC_METHODS, READONLY, DESCRIPTORS, DATA:
            if kind in kinds:
                yield owner, kind, kinds[kind]


def module_groups(module: ModuleType) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """A module's classes, functions and data. What it only imports is left out, unless it has an __all__."""
    exported = getattr(module, "__all__", None)
    classes: dict[str, Any] = {}
    functions: dict[str, Any] = {}
    data: dict[str, Any] = {}
    for name, value in inspect.getmembers(module):
        if not _is_listed(name, module, exported) or exported is None and _is_future_import(value, module):
            continue
        if inspect.isclass(value) or inspect.isroutine(value):
            if exported is not None or inspect.getmodule(value) in (None, module):
                (classes if inspect.isclass(value) else functions)[name] = value
        elif not (inspect.ismodule(value) or inspect.isframe(value) or inspect.istraceback(value) or inspect.iscode(value)):
            data[name] = value
    return classes, functions, data
