"""Doctests as cases of unittest."""

from __future__ import annotations

import os
import unittest

from ._checker import REPORTING_FLAGS
from ._finder import DocTestFinder
from ._parser import DocTestParser
from ._runner import DebugRunner, DocTestRunner
from ._sources import module_meant, read_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

    from ._checker import OutputChecker
    from ._parser import DocTest

    type Hook = Callable[[DocTest], object] | None

_default_reporting = 0


def set_unittest_reportflags(flags: int) -> int:
    """Set the reporting flags of the cases that have none of their own, and return the old ones."""
    global _default_reporting
    if flags & ~REPORTING_FLAGS:
        raise ValueError("Only reporting flags allowed", flags)
    previous, _default_reporting = _default_reporting, flags
    return previous


class DocTestCase(unittest.TestCase):
    """The examples of one docstring."""

    __module__ = "doctest"

    def __init__(
        self, test: DocTest, optionflags: int = 0, setUp: Hook = None, tearDown: Hook = None, checker: OutputChecker | None = None
    ) -> None:
        super().__init__()
        self._dt_test, self._flags, self._checker = test, optionflags, checker
        self._before, self._after, self._first_globs = setUp, tearDown, test.globs.copy()

    def setUp(self) -> None:
        if self._before is not None:
            self._before(self._dt_test)

    def tearDown(self) -> None:
        if self._after is not None:
            self._after(self._dt_test)
        self._dt_test.globs.clear()
        self._dt_test.globs.update(self._first_globs)

    def runTest(self) -> None:
        flags = self._flags if self._flags & REPORTING_FLAGS else self._flags | _default_reporting
        runner = DocTestRunner(self._checker, verbose=False, optionflags=flags)
        runner.DIVIDER = "-" * 70
        reports: list[str] = []
        counts = runner.run(self._dt_test, out=reports.append, clear_globs=False)
        if counts.skipped == counts.attempted:
            self.skipTest("all examples were skipped")
        if counts.failed:
            self.fail(self.format_failure("".join(reports)))

    def debug(self) -> None:
        self.setUp()
        DebugRunner(self._checker, verbose=False, optionflags=self._flags).run(self._dt_test, clear_globs=False)
        self.tearDown()

    def _place(self) -> str:
        test = self._dt_test
        return f"{'unknown line number' if test.lineno is None else test.lineno}, in {test.name.rpartition('.')[2]}"

    def format_failure(self, err: str) -> str:
        """The message of the failed assertion, around the runner's reports."""
        return f'Failed doctest test for {self._dt_test.name}\n  File "{self._dt_test.filename}", line {self._place()}\n\n{err}'

    def id(self) -> str:
        return self._dt_test.name

    def shortDescription(self) -> str:
        return f"Doctest: {self._dt_test.name}"

    def __repr__(self) -> str:
        owner, _, name = self._dt_test.name.rpartition(".")
        return f"{name} ({owner})"

    def __str__(self) -> str:
        return repr(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DocTestCase) and (self._dt_test, self._flags) == (other._dt_test, other._flags)

    def __hash__(self) -> int:
        return hash(self._dt_test)


class DocFileCase(DocTestCase):
    """The examples of one file."""

    __module__ = "doctest"

    def _place(self) -> str:
        return "0"

    def id(self) -> str:
        return self._dt_test.name.replace(".", "_")

    def __repr__(self) -> str:
        return str(self._dt_test.filename)


class _KeptSuite(unittest.TestSuite):
    """Keeps its cases after running them, so that it can run again."""

    _cleanup = False


def DocTestSuite(
    module: ModuleType | str | None = None, globs: dict[str, Any] | None = None, extraglobs: dict[str, Any] | None = None,
    test_finder: DocTestFinder | None = None, **options: Any,
) -> unittest.TestSuite:
    """A case for each docstring of a module that has examples."""
    tests = (test_finder or DocTestFinder()).find(module_meant(module), globs=globs, extraglobs=extraglobs)
    return _KeptSuite([DocTestCase(test, **options) for test in tests if test.examples])


def DocFileSuite(
    *paths: str, module_relative: bool = True, package: ModuleType | str | None = None, globs: dict[str, Any] | None = None,
    parser: DocTestParser | None = None, encoding: str | None = None, **options: Any,
) -> unittest.TestSuite:
    """A case for each text file."""
    suite = _KeptSuite()
    for given in paths:
        text, path = read_file(given, module_relative, package, encoding)
        test = (parser or DocTestParser()).get_doctest(text, {"__file__": path, **(globs or {})}, os.path.basename(path), path, 0)
        suite.addTest(DocFileCase(test, **options))
    return suite
