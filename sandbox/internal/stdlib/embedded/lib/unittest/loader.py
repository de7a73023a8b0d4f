"""Finding tests in classes, modules and folders."""

from __future__ import annotations

import functools
import os
import sys
import types

from .case import FunctionTestCase, SkipTest, TestCase
from .suite import TestSuite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__unittest = True


class _FailedTest(TestCase):
    """Raises, when it runs, the error that kept a test from loading."""

    def __init__(self, name: str, error: BaseException) -> None:
        def raise_it() -> None:
            raise error

        setattr(self, name, raise_it)
        super().__init__(name)
        self._exception = error


class ModuleSkipped(_FailedTest):
    """Stands for a module that raised SkipTest when it was imported."""


def _import(name: str) -> types.ModuleType:
    __import__(name)
    return sys.modules[name]


def _is_test_class(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, TestCase) and value not in (TestCase, FunctionTestCase)


def _is_package(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "__init__.py"))


class TestLoader:
    """Makes suites of the tests that it finds."""

    testMethodPrefix = "test"
    testNamePatterns: list[str] | None = None
    suiteClass: Callable[..., TestSuite] = TestSuite
    sortTestMethodsUsing: Any = staticmethod(lambda first, second: (first > second) - (first < second))
    _top_level_dir: str | None = None

    def __init__(self) -> None:
        self.errors: list[str] = []
        self._packages_under_way: set[str] = set()

    def _failure(self, name: str, heading: str, error: BaseException | None = None) -> TestSuite:
        """Make a failing test of the exception being handled. Without an error to raise, it raises ImportError."""
        import traceback

        self.errors.append(f"{heading}\n{traceback.format_exc()}")
        return self.suiteClass([_FailedTest(name, ImportError(self.errors[-1]) if error is None else error)])

    def getTestCaseNames(self, testCaseClass: type) -> list[str]:
        names = [
            name
            for name in dir(testCaseClass)
            if name.startswith(self.testMethodPrefix) and callable(getattr(testCaseClass, name))
        ]
        if (patterns := self.testNamePatterns) is not None:
            from fnmatch import fnmatchcase

            owner = f"{testCaseClass.__module__}.{testCaseClass.__qualname__}"
            names = [name for name in names if any(fnmatchcase(f"{owner}.{name}", pattern) for pattern in patterns)]
        return sorted(names, key=functools.cmp_to_key(self.sortTestMethodsUsing)) if self.sortTestMethodsUsing else names

    def loadTestsFromTestCase(self, testCaseClass: type) -> TestSuite:
        if issubclass(testCaseClass, TestSuite):
            raise TypeError("Test cases should not be derived from TestSuite. Maybe you meant to derive from TestCase?")
        names = []
        if testCaseClass not in (TestCase, FunctionTestCase):
            names = self.getTestCaseNames(testCaseClass) or ["runTest"] * hasattr(testCaseClass, "runTest")
        return self.suiteClass(map(testCaseClass, names))

    def loadTestsFromModule(self, module: types.ModuleType, *, pattern: str | None = None) -> TestSuite:
        members = [getattr(module, name) for name in dir(module)]
        found = self.suiteClass([self.loadTestsFromTestCase(member) for member in members if _is_test_class(member)])
        hook = getattr(module, "load_tests", None)
        try:
            return found if hook is None else hook(self, found, pattern)
        except Exception as error:
            return self._failure(module.__name__, "Failed to call load_tests:", error)

    def loadTestsFromNames(self, names: Iterable[str], module: types.ModuleType | None = None) -> TestSuite:
        return self.suiteClass([self.loadTestsFromName(name, module) for name in names])

    def loadTestsFromName(self, name: str, module: types.ModuleType | None = None) -> TestSuite:
        parts = name.split(".")
        owner: Any = None
        found: Any = module
        for depth, part in enumerate(parts, 1):
            owner = found
            # A package's submodule is its attribute only once it is imported.
            if module is None and (depth == 1 or hasattr(owner, "__path__")):
                try:
                    found = _import(".".join(parts[:depth]))
                    continue
                except ImportError:
                    if depth == 1 or not hasattr(owner, part):
                        return self._failure(part, f"Failed to import test module: {part}")
            try:
                found = getattr(owner, part)
            except AttributeError as error:
                return self._failure(part, "Failed to access attribute:", error)
        return self._tests_of(found, owner, parts[-1])

    def _tests_of(self, found: Any, owner: Any, name: str) -> TestSuite:
        if isinstance(found, types.ModuleType):
            return self.loadTestsFromModule(found)
        if _is_test_class(found):
            return self.loadTestsFromTestCase(found)
        if isinstance(found, TestSuite):
            return found
        if isinstance(found, types.FunctionType) and _is_test_class(owner):
            test = owner(name)
            if not isinstance(getattr(test, name), types.FunctionType):
                return self.suiteClass([test])
        if not callable(found):
            raise TypeError(f"don't know how to make test from: {found}")
        made = found()
        if not isinstance(made, (TestSuite, TestCase)):
            raise TypeError(f"calling {found} returned {made}, not a test")
        return made if isinstance(made, TestSuite) else self.suiteClass([made])

    def discover(self, start_dir: str, pattern: str = "test*.py", top_level_dir: str | None = None) -> TestSuite:
        outer_top = self._top_level_dir
        stated_top = outer_top if top_level_dir is None else top_level_dir
        start, top = os.path.abspath(start_dir), os.path.abspath(start_dir if stated_top is None else stated_top)
        if not os.path.isdir(start):
            if stated_top is not None and top not in sys.path:
                sys.path.insert(0, top)
            start = self._package_folder(start_dir)
            if stated_top is None:
                top = os.path.normpath(os.path.join(start, *[".."] * len(start_dir.split("."))))
        elif top not in sys.path:
            sys.path.insert(0, top)
        if start != top and not _is_package(start):
            raise ImportError(f"Start directory is not importable: {start!r}")
        self._top_level_dir = top
        try:
            return self.suiteClass(list(self._search(start, top, pattern)))
        finally:
            self._top_level_dir = outer_top

    def _package_folder(self, name: str) -> str:
        try:
            module = _import(name)
        except ImportError:
            raise ImportError(f"Start directory is not importable: {name!r}")
        if not getattr(module, "__file__", None):
            raise TypeError(f"don't know how to discover from {module!r}")
        return os.path.dirname(os.path.abspath(str(module.__file__)))

    def _search(self, folder: str, top: str, pattern: str) -> Iterator[TestSuite]:
        if folder != top and folder not in self._packages_under_way:
            self._packages_under_way.add(folder)
            try:
                tests, package = self._load_path(folder, top, pattern)
            finally:
                self._packages_under_way.remove(folder)
            if tests is not None:
                yield tests
            if package is None or hasattr(package, "load_tests"):
                return
        for entry in sorted(os.listdir(folder)):
            path = os.path.join(folder, entry)
            if _is_package(path):
                yield from self._search(path, top, pattern)
            elif (
                entry.endswith(".py")
                and entry[:-3].isidentifier()
                and self._match_path(entry, path, pattern)
                and os.path.isfile(path)
            ):
                tests, _ = self._load_path(path, top, pattern)
                if tests is not None:
                    yield tests

    def _match_path(self, path: str, full_path: str, pattern: str) -> bool:
        from fnmatch import fnmatch

        return fnmatch(path, pattern)

    def _load_path(self, path: str, top: str, pattern: str) -> tuple[TestSuite | None, types.ModuleType | None]:
        relative = os.path.relpath(path, top).removesuffix(".py")
        if relative.startswith(".."):
            raise AssertionError("Path must be within the project")
        name = relative.replace("/", ".")
        try:
            module = _import(name)
        except SkipTest as reason:
            return self.suiteClass([ModuleSkipped(name, reason)]), None
        except BaseException:
            return self._failure(name, f"Failed to import test module: {name}"), None
        source = os.path.realpath(getattr(module, "__file__", None) or path)
        if path.endswith(".py") and os.path.splitext(source)[0] != os.path.splitext(os.path.realpath(path))[0]:
            raise ImportError(
                f"{os.path.basename(relative)!r} module incorrectly imported from {os.path.dirname(source)!r}. "
                f"Expected {os.path.dirname(path)!r}. Is this module globally installed?"
            )
        return self.loadTestsFromModule(module, pattern=pattern), module


defaultTestLoader = TestLoader()
