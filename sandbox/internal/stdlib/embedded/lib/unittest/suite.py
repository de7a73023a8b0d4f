"""Suites, and the fixtures that the tests of a class or a module share."""

from __future__ import annotations

import sys
from contextlib import contextmanager

from . import case
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from .result import ExceptionInfo, TestResult

    type Test = case.TestCase | BaseTestSuite

__unittest = True


class BaseTestSuite:
    """Runs tests in order, without the fixtures of classes and modules."""

    _cleanup = True

    def __init__(self, tests: Iterable[Test] = ()) -> None:
        self._tests: list[Any] = []
        self._released_count = 0
        self.addTests(tests)

    def __iter__(self) -> Iterator[Test]:
        return iter(self._tests)

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, type(self)) else NotImplemented

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} tests={list(self)}>"

    def countTestCases(self) -> int:
        counts = [test.countTestCases() for test in self if test]
        return self._released_count + sum(counts)

    def addTest(self, test: Test) -> None:
        if not callable(test):
            raise TypeError(f"{test!r} is not callable")
        if isinstance(test, type) and issubclass(test, (case.TestCase, TestSuite)):
            raise TypeError("TestCases and TestSuites must be instantiated before passing them to addTest()")
        self._tests.append(test)

    def addTests(self, tests: Iterable[Test]) -> None:
        if isinstance(tests, str):
            raise TypeError("tests must be an iterable of tests, not a string")
        for test in tests:
            self.addTest(test)

    def _removeTestAtIndex(self, index: int) -> None:
        if isinstance(self._tests, list):
            test, self._tests[index] = self._tests[index], None
            self._released_count += test.countTestCases() if hasattr(test, "countTestCases") else 0

    def _each_until_stopped(self, result: TestResult, run_one: Callable[[Test], object]) -> None:
        for index, test in enumerate(self):
            if result.shouldStop:
                return
            run_one(test)
            if self._cleanup:
                self._removeTestAtIndex(index)

    def __call__(self, *args: Any, **kwargs: Any) -> TestResult:
        return self.run(*args, **kwargs)

    def run(self, result: TestResult) -> TestResult:
        self._each_until_stopped(result, lambda test: test(result))
        return result

    def debug(self) -> None:
        for test in self:
            test.debug()


class _ErrorHolder:
    """Stands for a failed fixture among the results."""

    failureException = None

    def __init__(self, description: str) -> None:
        self.description = description

    def __str__(self) -> str:
        return self.description

    id = __str__

    def __repr__(self) -> str:
        return f"<ErrorHolder description={self.description!r}>"

    def shortDescription(self) -> None:
        return None

    def countTestCases(self) -> int:
        return 0


class _SharedFixtures:
    """The class and the module that are set up. Nested suites share one, through their result."""

    def __init__(self, result: Any, raises: bool) -> None:
        self.result, self.raises = result, raises
        self.test_class: Any = None
        self.module_name: str | None = None
        self.is_class_ready = self.is_module_ready = False

    def prepare(self, test_class: type) -> bool:
        """Move on to a test's class, and say whether the test can run."""
        is_skipped = getattr(test_class, "__unittest_skip__", False)
        if test_class is not self.test_class:
            self._leave_class()
            if test_class.__module__ != self.module_name:
                self._leave_module()
                self._enter_module(test_class.__module__)
            self.test_class = test_class
            if self.is_module_ready and not is_skipped:
                self._enter_class()
        return self.is_module_ready and (self.is_class_ready or is_skipped)

    def finish(self) -> None:
        self._leave_class()
        self._leave_module()

    @contextmanager
    def _buffering(self) -> Iterator[None]:
        getattr(self.result, "_setupStdout", lambda: None)()
        try:
            yield
        finally:
            getattr(self.result, "_restoreStdout", lambda: None)()

    def _report(self, fixture: str, owner: str, info: ExceptionInfo) -> None:
        holder = _ErrorHolder(f"{fixture} ({owner})")
        if isinstance(info[1], case.SkipTest) and hasattr(self.result, "addSkip"):
            self.result.addSkip(holder, str(info[1]))
        else:
            self.result.addError(holder, info)

    def _succeeds(self, function: Callable[[], object] | None, fixture: str, owner: str) -> bool:
        try:
            if function is not None:
                function()
        except Exception:
            if self.raises:
                raise
            self._report(fixture, owner, sys.exc_info())
            return False
        return True

    def _class_fixture(self, fixture: str) -> bool:
        name = strclass(self.test_class)
        with self._buffering():
            succeeded = self._succeeds(getattr(self.test_class, fixture, None), fixture, name)
            if (fixture == "tearDownClass" or not succeeded) and hasattr(self.test_class, "doClassCleanups"):
                self.test_class.doClassCleanups()
                for info in self.test_class.tearDown_exceptions:
                    if self.raises:
                        raise info[1]
                    self._report(fixture, name, info)
        return succeeded

    def _module_fixture(self, fixture: str) -> bool:
        name = str(self.module_name)
        with self._buffering():
            succeeded = self._succeeds(getattr(sys.modules.get(name), fixture, None), fixture, name)
            if fixture == "tearDownModule" or not succeeded:
                self._succeeds(case.doModuleCleanups, fixture, name)
        return succeeded

    def _enter_class(self) -> None:
        self.is_class_ready = self._class_fixture("setUpClass")

    def _leave_class(self) -> None:
        if self.is_class_ready:
            self.is_class_ready = False
            self._class_fixture("tearDownClass")

    def _enter_module(self, name: str) -> None:
        self.module_name = name
        self.is_module_ready = self._module_fixture("setUpModule")

    def _leave_module(self) -> None:
        if self.is_module_ready:
            self.is_module_ready = False
            self._module_fixture("tearDownModule")


class TestSuite(BaseTestSuite):
    """Runs tests in order, setting up each class and module as its tests begin."""

    def run(self, result: Any, debug: bool = False) -> TestResult:
        inherited = getattr(result, "_shared_fixtures", None)
        fixtures = result._shared_fixtures = inherited or _SharedFixtures(result, debug)

        def run_one(test: Any) -> None:
            if not (hasattr(test, "__iter__") or fixtures.prepare(type(test))):
                return
            if debug:
                test.debug()
            else:
                test(result)

        try:
            self._each_until_stopped(result, run_one)
            if not inherited:
                fixtures.finish()
        finally:
            result._shared_fixtures = inherited
        return result

    def debug(self) -> None:
        from .result import TestResult

        self.run(TestResult(), debug=True)
