"""Lays documentation out as text."""

from __future__ import annotations

import inspect

from . import _members
from ._docstrings import getdoc, splitdoc
from ._values import brief

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType
    from typing import Any

_PAGE_WIDTH, _DATA_WIDTH = 80, 70
_STORAGE_LABELS = {"__dict__": "dictionary for instance variables", "__weakref__": "list of weak references to the object"}


def _indented(text: str, margin: str = "    ") -> str:
    return "\n".join((margin + line).rstrip() for line in text.split("\n")) if text else ""


def _entry(heading: str, doc: str) -> str:
    return heading + "\n" + (doc and _indented(doc).rstrip() + "\n")


def _class_name(cls: type, module: str | None) -> str:
    return cls.__name__ if cls.__module__ == module else f"{cls.__module__}.{cls.__name__}"


def _class_list(classes: tuple[type, ...], module: str | None) -> str:
    return "(" + ", ".join(_class_name(cls, module) for cls in classes) + ")" if classes else ""


def _parameters(subject: Any, name: str) -> str:
    try:
        return inspect.signature(subject).format(max_width=_PAGE_WIDTH - len(name))
    except (TypeError, ValueError):
        return ""


def _provenance(routine: Any, module: str | None, cls: type | None, owner: type | None) -> str:
    """What a routine is bound to, or where it was written if that is not the class that holds it."""
    receiver = getattr(routine, "__self__", None) if inspect.ismethod(routine) or inspect.isbuiltin(routine) else None
    if isinstance(receiver, type):
        return "" if receiver is cls else " class method of " + _class_name(receiver, module)
    if receiver is not None and not inspect.ismodule(receiver):
        return f" method of {_class_name(type(receiver), module)} instance"
    if owner is None or not inspect.isfunction(routine) or (home := routine.__module__) is None:
        return ""
    if (home, routine.__qualname__) == (owner.__module__, f"{owner.__qualname__}.{routine.__name__}"):
        return ""
    place = ".".join(filter(None, (home if home != module else "", routine.__qualname__.rpartition(".")[0])))
    return place and " from " + place


def _descriptor_doc(member: inspect.Attribute) -> str:
    slots = vars(member.defining_class).get("__slots__")
    if inspect.ismemberdescriptor(member.object) and isinstance(slots, dict):
        return inspect.cleandoc(slots.get(member.name) or "")
    if inspect.isgetsetdescriptor(member.object) and member.name in _STORAGE_LABELS:
        return _STORAGE_LABELS[member.name]
    return getdoc(member.object)


def _family_lines(level: list[Any], module: str, parent: type | None = None) -> Iterator[str]:
    """The lines for what inspect.getclasstree gives."""
    cls = None
    for entry in level:
        if isinstance(entry, list):
            yield from ("    " + line for line in _family_lines(entry, module, cls))
        else:
            cls, bases = entry
            yield _class_name(cls, module) + ("" if bases == (parent,) else _class_list(bases, module))


def _parts(module: ModuleType) -> Iterator[tuple[str, str]]:
    """The sections on the modules below a module."""
    files: dict[str, bool] = {}
    if hasattr(module, "__path__"):
        import pkgutil

        files = {found.name: found.ispkg for found in pkgutil.iter_modules(module.__path__)}
        yield "PACKAGE CONTENTS", "\n".join(sorted(name + " (package)" * is_package for name, is_package in files.items()))
    loaded = inspect.getmembers(module, inspect.ismodule)
    if others := [name for name, part in loaded if part.__name__.startswith(module.__name__ + ".") and name not in files]:
        yield "SUBMODULES", "\n".join(others)


def _credits(module: ModuleType) -> Iterator[tuple[str, str]]:
    for name in "version", "date", "author", "credits":
        if hasattr(module, f"__{name}__"):
            text = str(getattr(module, f"__{name}__"))
            if name == "version" and text.startswith("$Revision: ") and text.endswith("$"):
                text = text.removeprefix("$Revision: ").removesuffix("$").strip()
            yield name.upper(), text


class TextDoc:
    """Writes documentation for a terminal, with names in bold."""

    def bold(self, text: str) -> str:
        return "".join(f"{letter}\b{letter}" for letter in text)

    def document(self, object: Any, name: str | None = None, mod: str | None = None) -> str:
        """The documentation of an object of any kind. Names in the module mod are written without it."""
        if inspect.ismodule(object):
            return self.docmodule(object)
        if inspect.isclass(object):
            return self.docclass(object, name, mod)
        if inspect.isroutine(object):
            return self.docroutine(object, name, mod)
        if inspect.isdatadescriptor(object):
            return _entry(self.bold(name), getdoc(object)) if name else _entry("", getdoc(object))[1:]
        return self._value(object, name)

    def docmodule(self, object: ModuleType, name: str | None = None, mod: str | None = None) -> str:
        sections = self._module_sections(object)
        return "".join(f"{self.bold(title)}\n{_indented(text).rstrip()}\n\n" for title, text in sections)

    def docclass(self, object: type, name: str | None = None, mod: str | None = None) -> str:
        own_name, home = object.__name__, object.__module__
        name = name or own_name
        heading = "class " + self.bold(name) if name == own_name else f"{self.bold(name)} = class {own_name}"
        paragraphs = []
        if (parameters := _parameters(object, name)) not in ("", "()"):
            paragraphs.append(name + parameters + "\n")
        if doc := getdoc(object):
            paragraphs.append(doc + "\n")
        if len(object.__mro__) > 2:
            paragraphs.append(_entry("Method resolution order:", "\n".join(_class_name(base, home) for base in object.__mro__)))
        for count, (owner, kind, members) in enumerate(_members.class_groups(object)):
            origin = "defined here" if owner is object else "inherited from " + _class_name(owner, home)
            paragraphs.append(("-" * _DATA_WIDTH + "\n" if count else "") + f"{kind} {origin}:\n")
            paragraphs += [self._member(object, member, kind, mod) for member in members]
        body = _indented("\n".join(paragraphs).rstrip(), " |  ")
        return heading + _class_list(object.__bases__, home) + "\n" + (body and body + "\n")

    def docroutine(
        self, object: Any, name: str | None = None, mod: str | None = None, cl: type | None = None, homecls: type | None = None
    ) -> str:
        if not isinstance(own_name := getattr(object, "__name__", None), str):
            return self._value(object, name)
        name = name or own_name
        heading, parameters, doc = self.bold(name), _parameters(object, own_name), getdoc(object)
        if own_name == "<lambda>" and parameters:
            heading, parameters = heading + " lambda ", parameters if object.__annotations__ else parameters[1:-1]
        elif name != own_name:
            heading += " = " + own_name
        provenance = _provenance(object, mod, cl, homecls or cl)
        if name != own_name and cl is not None and inspect.getattr_static(cl, own_name, None) is object:
            doc = provenance = ""  # It is on the page already, under its own name.
        prefix = "async " if inspect.iscoroutinefunction(object) or inspect.isasyncgenfunction(object) else ""
        return _entry(prefix + heading + (parameters or "(...)") + provenance, doc)

    def _value(self, value: object, name: str | None, width: int | None = None) -> str:
        text = brief(value)
        if width and (excess := len(f"{name} = {text}") - width) > 0:
            text = text[:-excess] + "..."
        line = f"{self.bold(name)} = {text}" if name else text
        return _entry(line, doc) if (doc := getdoc(value)) else line

    def _member(self, cls: type, member: inspect.Attribute, kind: str, module: str | None) -> str:
        if kind in (_members.READONLY, _members.DESCRIPTORS):
            return _entry(self.bold(member.name), _descriptor_doc(member))
        value = getattr(cls, member.name, member.object)
        if kind == _members.DATA:
            return self._value(value, member.name, _DATA_WIDTH) + "\n"
        if inspect.isroutine(value):
            return self.docroutine(value, member.name, module, cls, member.defining_class)
        return self.document(value, member.name, module)

    def _module_sections(self, module: ModuleType) -> Iterator[tuple[str, str]]:
        name = module.__name__
        summary, description = splitdoc(getdoc(module))
        yield "NAME", name + (summary and " - " + summary)
        if description:
            yield "DESCRIPTION", description
        yield from _parts(module)
        classes, functions, data = _members.module_groups(module)
        if classes:
            family = "".join(line + "\n" for line in _family_lines(inspect.getclasstree(list(classes.values()), True), name))
            yield "CLASSES", "\n".join([family, *(self.document(value, key, name) for key, value in classes.items())])
        if functions:
            yield "FUNCTIONS", "\n".join(self.document(value, key, name) for key, value in functions.items())
        if data:
            yield "DATA", "\n".join(self._value(value, key, _DATA_WIDTH) for key, value in data.items())
        yield from _credits(module)
        yield "FILE", inspect.getabsfile(module) if getattr(module, "__file__", None) else "(built-in)"


class _PlainTextDoc(TextDoc):
    def bold(self, text: str) -> str:
        return text
