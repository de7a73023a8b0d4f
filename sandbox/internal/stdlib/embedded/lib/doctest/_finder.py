"""Finds the docstrings of a module, its functions and its classes."""

from __future__ import annotations

import ast
import inspect

from ._parser import DocTestParser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType
    from typing import Any, Literal

    from ._parser import DocTest


def _docstring_lines(source: str) -> dict[int, int]:
    """For each definition's first line, that of its docstring, both from 0. The module's is under -1."""
    found = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
            first = 0 if isinstance(node, ast.Module) else min(each.lineno for each in (node, *node.decorator_list))
            if ast.get_docstring(node, clean=False) is not None:
                found[first - 1] = node.body[0].lineno - 1
    return found


def _is_defined_in(module: ModuleType | None, subject: Any) -> bool:
    if module is None or isinstance(subject, property):
        return True
    if (home := inspect.getmodule(subject)) is not None:
        return home is module
    if inspect.isfunction(subject):
        return getattr(subject, "__globals__", None) is vars(module)
    return getattr(subject, "__module__", module.__name__) == module.__name__


def _is_routine_or_class(subject: Any) -> bool:
    try:
        return inspect.isclass(subject) or inspect.isroutine(inspect.unwrap(subject))
    except ValueError:
        return inspect.isroutine(subject)


class DocTestFinder:
    """Makes a test of each docstring in an object and its members."""

    __module__ = "doctest"

    def __init__(
        self, verbose: bool = False, parser: DocTestParser | None = None, recurse: bool = True, exclude_empty: bool = True
    ) -> None:
        self._verbose, self._parser = verbose, parser or DocTestParser()
        self._recurse, self._exclude_empty = recurse, exclude_empty
        self._known_lines: dict[str, dict[int, int]] = {}

    def find(
        self, obj: Any, name: str | None = None, module: ModuleType | Literal[False] | None = None,
        globs: dict[str, Any] | None = None, extraglobs: dict[str, Any] | None = None,
    ) -> list[DocTest]:
        """The tests, sorted by name. Members that another module defines are left out, unless module is False."""
        if (name := getattr(obj, "__name__", None) if name is None else name) is None:
            raise ValueError(f"DocTestFinder.find: name must be given when obj.__name__ doesn't exist: {type(obj)!r}")
        home = inspect.getmodule(obj) if module is None else module or None
        scope = {**((vars(home) if home else {}) if globs is None else globs), **(extraglobs or {})}
        scope.setdefault("__name__", "__main__")
        filename = None if home is None else getattr(home, "__file__", None) or home.__name__
        tests = []
        for label, subject in self._documented(obj, name, home, {}):
            if self._verbose:
                print("Finding tests in", label)
            doc = subject if isinstance(subject, str) else getattr(subject, "__doc__", None)
            if (text := "" if doc is None else str(doc)) or not self._exclude_empty:
                tests.append(self._parser.get_doctest(text, scope, label, filename, self._line_of(subject)))
        return sorted(tests)

    def _documented(self, subject: Any, name: str, home: ModuleType | None, seen: dict[int, object]) -> Iterator[tuple[str, Any]]:
        if id(subject) in seen:
            return
        seen[id(subject)] = subject
        yield name, subject
        if not self._recurse or not (inspect.ismodule(subject) or inspect.isclass(subject)):
            return
        for key, member in list(vars(subject).items()):
            if isinstance(member, (staticmethod, classmethod)):
                member = member.__func__
            is_property = inspect.isclass(subject) and isinstance(member, property)
            if (is_property or _is_routine_or_class(member)) and _is_defined_in(home, member):
                yield from self._documented(member, f"{name}.{key}", home, seen)
        for key, member in getattr(subject, "__test__", {}).items() if inspect.ismodule(subject) else ():
            if not isinstance(key, str):
                raise ValueError(f"DocTestFinder.find: __test__ keys must be strings: {type(key)!r}")
            if not (isinstance(member, str) or inspect.ismodule(member) or _is_routine_or_class(member)):
                kinds = "strings, functions, methods, classes, or modules"
                raise ValueError(f"DocTestFinder.find: __test__ values must be {kinds}: {type(member)!r}")
            yield from self._documented(member, f"{name}.__test__.{key}", home, seen)

    def _line_of(self, subject: Any) -> int | None:
        """Where an object's docstring starts in its file, from 0."""
        if isinstance(subject, property):
            subject = subject.fget
        try:
            lines, first = inspect.findsource(inspect.unwrap(subject))
            if (source := "".join(lines)) not in self._known_lines:
                self._known_lines = {source: _docstring_lines(source)}
        except (OSError, TypeError, ValueError, SyntaxError):
            return None
        return self._known_lines[source].get(-1 if inspect.ismodule(subject) else first)
