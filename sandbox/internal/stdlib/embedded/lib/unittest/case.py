"""Test cases: running one, with its fixtures, cleanups, subtests and skips."""

from __future__ import annotations

import functools
import sys
import time
import types
import warnings
from contextlib import contextmanager

from ._assertions import COMPARERS, Assertions
from ._expectations import Raises, Warns
from .result import TestResult
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from contextlib import AbstractContextManager
    from typing import Any, ClassVar, NoReturn

    from .result import ExceptionInfo

    Cleanup = tuple[Callable[..., object], tuple[object, ...], dict[str, object]]

__unittest = True

# Packages name these in annotations.
_AssertRaisesContext, _AssertWarnsContext = Raises, Warns
_NO_MESSAGE = object()


class SkipTest(Exception):
    """Raise it to skip a test."""


class _Abandon(Exception):
    """Ends a test method from within a subtest, and is no error."""


def skip(reason: Any) -> Any:
    """Decorate a test or a class so that it is skipped."""
    if isinstance(reason, types.FunctionType):
        return skip("")(reason)

    def mark(test: Any) -> Any:
        def refuse(*args: object, **kwargs: object) -> NoReturn:
            raise SkipTest(reason)

        marked: Any = test if isinstance(test, type) else functools.update_wrapper(refuse, test)
        marked.__unittest_skip__, marked.__unittest_skip_why__ = True, reason
        return marked

    return mark


def skipIf(condition: object, reason: str) -> Any:
    """Skip if the condition holds."""
    return skip(reason) if condition else lambda test: test


def skipUnless(condition: object, reason: str) -> Any:
    """Skip unless the condition holds."""
    return skipIf(not condition, reason)


def expectedFailure(test_item: Any) -> Any:
    """Decorate a test that is known to fail."""
    test_item.__unittest_expecting_failure__ = True
    return test_item


def _enter(manager: Any, add_cleanup: Callable[..., None]) -> Any:
    kind = type(manager)
    if not (hasattr(kind, "__enter__") and hasattr(kind, "__exit__")):
        raise TypeError(f"'{strclass(kind)}' object does not support the context manager protocol")
    entered = kind.__enter__(manager)
    add_cleanup(kind.__exit__, manager, None, None, None)
    return entered


def _drain(cleanups: list[Cleanup]) -> list[ExceptionInfo]:
    failures: list[ExceptionInfo] = []
    while cleanups:
        function, args, kwargs = cleanups.pop()
        try:
            function(*args, **kwargs)
        except Exception:
            failures.append(sys.exc_info())
    return failures


_module_cleanups: list[Cleanup] = []


def addModuleCleanup(function: Callable[..., object], /, *args: object, **kwargs: object) -> None:
    """Have a function called after the module's tests."""
    _module_cleanups.append((function, args, kwargs))


def enterModuleContext(cm: AbstractContextManager[Any]) -> Any:
    """Enter a context manager, and leave it after the module's tests."""
    return _enter(cm, addModuleCleanup)


def doModuleCleanups() -> None:
    """Call the module's cleanups, the latest first, then raise the first error among them."""
    for _, error, _ in _drain(_module_cleanups):
        if error is not None:
            raise error


class _Run:
    """One run of one test. Its parts report their errors to the result, which may lack the newer methods."""

    def __init__(self, result: Any = None) -> None:
        self.result = result
        self.mishaps = 0
        self.expects_failure = False
        self.expected_failure: ExceptionInfo | None = None

    @property
    def success(self) -> bool:
        return not self.mishaps

    def knows(self, method: str, consequence: str) -> bool:
        if not hasattr(self.result, method):
            warnings.warn(f"TestResult has no {method} method{consequence}", RuntimeWarning, 2)
        return hasattr(self.result, method)

    def report_skip(self, test: TestCase, reason: str) -> None:
        if self.knows("addSkip", ", skips not reported"):
            self.result.addSkip(test, reason)
        else:
            self.result.addSuccess(test)

    def attempt(self, test: TestCase, part: Callable[[], object]) -> None:
        try:
            part()
        except BaseException as error:
            self.absorb(test, error)

    def absorb(self, test: TestCase, error: BaseException) -> None:
        info = type(error), error, error.__traceback__
        if isinstance(error, KeyboardInterrupt):
            raise error
        if isinstance(error, _Abandon):
            return
        if self.expects_failure and not isinstance(error, SkipTest):
            self.expected_failure = info
            return
        self.mishaps += 1
        if self.result is None:
            return
        if isinstance(error, SkipTest):
            self.report_skip(test, str(error))
        elif isinstance(test, _SubTest):
            self.result.addSubTest(test.test_case, test, info)
        else:
            (self.result.addFailure if isinstance(error, test.failureException) else self.result.addError)(test, info)

    def report_end(self, test: TestCase, was_to_fail: bool) -> None:
        if self.mishaps:
            return
        if was_to_fail and not self.expected_failure:
            if self.knows("addUnexpectedSuccess", ", reporting as failure"):
                self.result.addUnexpectedSuccess(test)
            else:
                self.result.addFailure(test, (AssertionError, AssertionError("unexpected success"), None))
        elif was_to_fail and self.knows("addExpectedFailure", ", reporting as passes"):
            self.result.addExpectedFailure(test, self.expected_failure)
        else:
            self.result.addSuccess(test)


class TestCase(Assertions):
    """Subclass it, and write each test as a method whose name starts with "test"."""

    _class_cleanups: ClassVar[list[Cleanup]] = []
    tearDown_exceptions: ClassVar[list[ExceptionInfo]]

    def __init_subclass__(cls, *args: object, **kwargs: object) -> None:
        cls._class_cleanups = []
        super().__init_subclass__(*args, **kwargs)

    def __init__(self, methodName: str = "runTest") -> None:
        if methodName != "runTest" and not hasattr(self, methodName):
            raise ValueError(f"no such test method in {type(self)}: {methodName}")
        self._testMethodName = methodName
        self._testMethodDoc = getattr(self, methodName).__doc__ if hasattr(self, methodName) else "No test"
        self._outcome: _Run | None = None
        self._subtest: _SubTest | None = None
        self._cleanups: list[Cleanup] = []
        self._type_equality_funcs = {**COMPARERS}

    def __eq__(self, other: Any) -> bool:
        return self._testMethodName == other._testMethodName if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash((type(self), self._testMethodName))

    def __str__(self) -> str:
        return f"{self._testMethodName} ({TestCase.id(self)})"

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} testMethod={self._testMethodName}>"

    def id(self) -> str:
        return f"{strclass(type(self))}.{self._testMethodName}"

    def shortDescription(self) -> str | None:
        return self._testMethodDoc.strip().partition("\n")[0].strip() if self._testMethodDoc else None

    def countTestCases(self) -> int:
        return 1

    def defaultTestResult(self) -> TestResult:
        return TestResult()

    def skipTest(self, reason: str) -> NoReturn:
        raise SkipTest(reason)

    def setUp(self) -> None:
        """Runs before each test."""

    def tearDown(self) -> None:
        """Runs after each test whose setUp succeeded."""

    @classmethod
    def setUpClass(cls) -> None:
        """Runs before the class's first test."""

    @classmethod
    def tearDownClass(cls) -> None:
        """Runs after the class's last test."""

    def addCleanup(self, function: Callable[..., object], /, *args: object, **kwargs: object) -> None:
        self._cleanups.append((function, args, kwargs))

    def enterContext(self, cm: AbstractContextManager[Any]) -> Any:
        return _enter(cm, self.addCleanup)

    def doCleanups(self) -> bool:
        run = self._outcome or _Run()
        while self._cleanups:
            run.attempt(self, self._case_call_latest_cleanup)
        return run.success

    def _case_call_latest_cleanup(self) -> None:
        function, args, kwargs = self._cleanups.pop()
        self._case_invoke(function, *args, **kwargs)

    @classmethod
    def addClassCleanup(cls, function: Callable[..., object], /, *args: object, **kwargs: object) -> None:
        cls._class_cleanups.append((function, args, kwargs))

    @classmethod
    def enterClassContext(cls, cm: AbstractContextManager[Any]) -> Any:
        return _enter(cm, cls.addClassCleanup)

    @classmethod
    def doClassCleanups(cls) -> None:
        cls.tearDown_exceptions = _drain(cls._class_cleanups)

    @contextmanager
    def subTest(self, msg: object = _NO_MESSAGE, **params: object) -> Iterator[None]:
        run, outer = self._outcome, self._subtest
        if run is None or not hasattr(run.result, "addSubTest"):
            yield
            return
        inherited = {name: value for name, value in outer.params.items() if name not in params} if outer else {}
        subtest = self._subtest = _SubTest(self, msg, params | inherited)
        mishaps_before = run.mishaps
        try:
            yield
        except BaseException as error:
            run.absorb(subtest, error)
        else:
            if run.mishaps == mishaps_before:
                run.result.addSubTest(self, subtest, None)
        finally:
            self._subtest = outer
        if run.result.failfast if run.mishaps else run.expected_failure:
            raise _Abandon

    # Frameworks override these three to run the parts of a test their own way.
    def _callSetUp(self) -> None:
        self.setUp()

    def _callTearDown(self) -> None:
        self.tearDown()

    def _callTestMethod(self, method: Callable[[], object]) -> None:
        if self._case_invoke(method) is not None:
            warnings.warn(
                f"It is deprecated to return a value that is not None from a test case ({method})", DeprecationWarning, 2
            )

    def _case_invoke(self, function: Callable[..., object], /, *args: object, **kwargs: object) -> object:
        return function(*args, **kwargs)

    def _case_marking(self, name: str) -> Any:
        mark = f"__unittest_{name}__"
        return getattr(type(self), mark, "") or getattr(getattr(self, self._testMethodName), mark, "")

    def __call__(self, *args: Any, **kwargs: Any) -> TestResult | None:
        return self.run(*args, **kwargs)

    def run(self, result: TestResult | None = None) -> TestResult | None:
        if result is not None:
            self._case_run_into(result)
            return result
        result = self.defaultTestResult()
        getattr(result, "startTestRun", lambda: None)()
        try:
            self._case_run_into(result)
        finally:
            getattr(result, "stopTestRun", lambda: None)()
        return result

    def _case_run_into(self, result: TestResult) -> None:
        run = _Run(result)
        result.startTest(self)
        try:
            if self._case_marking("skip"):
                run.report_skip(self, self._case_marking("skip_why"))
                return
            self._outcome, began = run, time.perf_counter()
            was_to_fail = bool(self._case_marking("expecting_failure"))
            method = getattr(self, self._testMethodName)
            run.attempt(self, self._callSetUp)
            if run.success:
                run.expects_failure = was_to_fail
                run.attempt(self, lambda: self._callTestMethod(method))
                run.expects_failure = False
                run.attempt(self, self._callTearDown)
            self.doCleanups()
            if run.knows("addDuration", ""):
                result.addDuration(self, time.perf_counter() - began)
            run.report_end(self, was_to_fail)
        finally:
            result.stopTest(self)
            self._outcome = None

    def debug(self) -> None:
        if self._case_marking("skip"):
            raise SkipTest(self._case_marking("skip_why"))
        self._callSetUp()
        self._callTestMethod(getattr(self, self._testMethodName))
        self._callTearDown()
        while self._cleanups:
            self._case_call_latest_cleanup()


class FunctionTestCase(TestCase):
    """A plain function as a test."""

    def __init__(
        self,
        testFunc: Callable[[], object],
        setUp: Callable[[], object] | None = None,
        tearDown: Callable[[], object] | None = None,
        description: str | None = None,
    ) -> None:
        super().__init__()
        self._testFunc, self._before, self._after, self._description = testFunc, setUp, tearDown, description

    def _identity(self) -> tuple[object, ...]:
        return self._testFunc, self._before, self._after, self._description

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return f"{strclass(type(self))} ({self.id()})"

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} tec={self._testFunc}>"

    def id(self) -> str:
        return self._testFunc.__name__

    def shortDescription(self) -> str | None:
        if self._description is None:
            return (self._testFunc.__doc__ or "").partition("\n")[0].strip() or None
        return self._description

    def setUp(self) -> None:
        if self._before:
            self._before()

    def runTest(self) -> None:
        self._testFunc()

    def tearDown(self) -> None:
        if self._after:
            self._after()


class _SubTest(TestCase):
    def __init__(self, test_case: TestCase, message: object, params: dict[str, object]) -> None:
        super().__init__()
        self.test_case, self._message, self.params = test_case, message, params
        self.failureException = test_case.failureException

    def _subDescription(self) -> str:
        label = "" if self._message is _NO_MESSAGE else f"[{self._message}]"
        values = ", ".join(f"{name}={value!r}" for name, value in self.params.items())
        return " ".join(filter(None, (label, values and f"({values})"))) or "(<subtest>)"

    def __str__(self) -> str:
        return f"{self.test_case} {self._subDescription()}"

    def id(self) -> str:
        return f"{self.test_case.id()} {self._subDescription()}"

    def shortDescription(self) -> str | None:
        return self.test_case.shortDescription()

    def runTest(self) -> None:
        raise NotImplementedError("subtests cannot be run directly")
