"""Run the examples in docstrings and text files, and check their output."""

from __future__ import annotations

import os
import sys
from types import ModuleType

from ._checker import (
    BLANKLINE_MARKER,
    COMPARISON_FLAGS,
    DONT_ACCEPT_BLANKLINE,
    DONT_ACCEPT_TRUE_FOR_1,
    ELLIPSIS,
    ELLIPSIS_MARKER,
    FAIL_FAST,
    IGNORE_EXCEPTION_DETAIL,
    NORMALIZE_WHITESPACE,
    OPTIONFLAGS_BY_NAME,
    REPORT_CDIFF,
    REPORT_NDIFF,
    REPORT_ONLY_FIRST_FAILURE,
    REPORT_UDIFF,
    REPORTING_FLAGS,
    SKIP,
    OutputChecker,
    register_optionflag,
)
from ._finder import DocTestFinder
from ._parser import DocTest, DocTestParser, Example, script_from_examples
from ._runner import DebugRunner, DocTestFailure, DocTestRunner, TestResults, UnexpectedException
from ._sources import module_meant, read_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from ._suites import DocFileSuite, DocTestSuite, set_unittest_reportflags

__all__ = [
    "BLANKLINE_MARKER", "COMPARISON_FLAGS", "DONT_ACCEPT_BLANKLINE", "DONT_ACCEPT_TRUE_FOR_1", "ELLIPSIS", "ELLIPSIS_MARKER",
    "FAIL_FAST", "IGNORE_EXCEPTION_DETAIL", "NORMALIZE_WHITESPACE", "OPTIONFLAGS_BY_NAME", "REPORTING_FLAGS", "REPORT_CDIFF",
    "REPORT_NDIFF", "REPORT_ONLY_FIRST_FAILURE", "REPORT_UDIFF", "SKIP", "DebugRunner", "DocFileSuite", "DocTest",
    "DocTestFailure", "DocTestFinder", "DocTestParser", "DocTestRunner", "DocTestSuite", "Example", "OutputChecker",
    "TestResults", "UnexpectedException", "register_optionflag", "run_docstring_examples", "script_from_examples",
    "set_unittest_reportflags", "testfile", "testmod", "testsource",
]

# The runner that sums up every call of testmod and testfile.
master: DocTestRunner | None = None


def __getattr__(name: str) -> object:
    """Import unittest only for those who need it."""
    if name in ("DocFileCase", "DocFileSuite", "DocTestCase", "DocTestSuite", "set_unittest_reportflags"):
        from . import _suites

        return getattr(_suites, name)
    if name in ("debug", "debug_src"):
        import _loader

        raise _loader.unsupported_attribute(f"doctest.{name}")
    raise AttributeError(f"module 'doctest' has no attribute '{name}'")


def _run(tests: Iterable[DocTest], verbose: bool | None, report: bool, optionflags: int, raise_on_error: bool) -> TestResults:
    global master
    runner = (DebugRunner if raise_on_error else DocTestRunner)(verbose=verbose, optionflags=optionflags)
    for test in tests:
        runner.run(test)
    if report:
        runner.summarize()
    master = master or DocTestRunner(verbose=verbose)
    master.merge(runner)
    return TestResults(runner.failures, runner.tries, skipped=runner.skips)


def testmod(
    m: ModuleType | None = None, name: str | None = None, globs: dict[str, Any] | None = None, verbose: bool | None = None,
    report: bool = True, optionflags: int = 0, extraglobs: dict[str, Any] | None = None, raise_on_error: bool = False,
    exclude_empty: bool = False,
) -> TestResults:
    """Check the examples in a module's docstrings; by default, in those of __main__."""
    module = sys.modules["__main__"] if m is None else m
    if not isinstance(module, ModuleType):
        raise TypeError(f"testmod: module required; {module!r}")
    tests = DocTestFinder(exclude_empty=exclude_empty).find(module, name, globs=globs, extraglobs=extraglobs)
    return _run(tests, verbose, report, optionflags, raise_on_error)


def testfile(
    filename: str, module_relative: bool = True, name: str | None = None, package: ModuleType | str | None = None,
    globs: dict[str, Any] | None = None, verbose: bool | None = None, report: bool = True, optionflags: int = 0,
    extraglobs: dict[str, Any] | None = None, raise_on_error: bool = False, parser: DocTestParser | None = None,
    encoding: str | None = None,
) -> TestResults:
    """Check the examples in a text file."""
    text, path = read_file(filename, module_relative, package, encoding or "utf-8")
    scope = {"__name__": "__main__", **(globs or {}), **(extraglobs or {})}
    test = (parser or DocTestParser()).get_doctest(text, scope, name or os.path.basename(path), path, 0)
    return _run([test], verbose, report, optionflags, raise_on_error)


def run_docstring_examples(
    f: object, globs: dict[str, Any], verbose: bool = False, name: str = "NoName", compileflags: int | None = None,
    optionflags: int = 0,
) -> None:
    """Check the examples in one object's docstring, or in a string."""
    for test in DocTestFinder(verbose, recurse=False).find(f, name, globs=globs):
        DocTestRunner(verbose=verbose, optionflags=optionflags).run(test, compileflags)


def testsource(module: ModuleType | str, name: str) -> str:
    """One docstring's examples as a program."""
    for test in DocTestFinder().find(module_meant(module)):
        if test.name == name:
            return script_from_examples(test.docstring or "")
    raise ValueError(name, "not found in tests")
