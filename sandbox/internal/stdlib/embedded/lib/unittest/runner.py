"""Running tests, and reporting on them as text."""

from __future__ import annotations

import sys
import time
import warnings

from .case import _SubTest
from .result import TestResult
from .signals import registerResult

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, TextIO

    from .case import TestCase
    from .result import ExceptionInfo

__unittest = True


class _WritelnDecorator:
    """A stream, with writeln."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        if name in ("stream", "__getstate__"):
            raise AttributeError(name)
        return getattr(self.stream, name)

    def writeln(self, arg: str | None = None) -> None:
        self.write(f"{arg or ''}\n")


class TextTestResult(TestResult):
    """Writes a mark or a line for each test, and the tracebacks at the end."""

    separator1, separator2 = "=" * 70, "-" * 70

    def __init__(self, stream: Any, descriptions: bool, verbosity: int, *, durations: int | None = None) -> None:
        super().__init__(stream, descriptions, verbosity)
        self.stream, self.descriptions, self.durations = stream, descriptions, durations
        self.dots, self.showAll = verbosity == 1, verbosity > 1
        self._is_line_open = False

    def __write(self, text: str) -> None:
        self.stream.write(text)
        self.stream.flush()

    def getDescription(self, test: TestCase) -> str:
        summary = self.descriptions and test.shortDescription()
        return f"{test}\n{summary}" if summary else str(test)

    def startTest(self, test: TestCase) -> None:
        super().startTest(test)
        if self.showAll:
            self.__write(self.getDescription(test) + " ... ")
            self._is_line_open = True

    def __announce(self, test: TestCase, mark: str, verdict: str) -> None:
        if self.showAll:
            lead = "" if self._is_line_open else self.getDescription(test) + " ... "
            if isinstance(test, _SubTest):
                lead = "\n" * self._is_line_open + f"  {self.getDescription(test)} ... "
            self.__write(f"{lead}{verdict}\n")
            self._is_line_open = False
        elif self.dots:
            self.__write(mark)

    def addSuccess(self, test: TestCase) -> None:
        super().addSuccess(test)
        self.__announce(test, ".", "ok")

    def addError(self, test: TestCase, err: ExceptionInfo) -> None:
        super().addError(test, err)
        self.__announce(test, "E", "ERROR")

    def addFailure(self, test: TestCase, err: ExceptionInfo) -> None:
        super().addFailure(test, err)
        self.__announce(test, "F", "FAIL")

    def addSubTest(self, test: TestCase, subtest: TestCase, err: ExceptionInfo | None) -> None:
        if err is not None:
            verdict = "FAIL" if isinstance(err[1], subtest.failureException) else "ERROR"
            self.__announce(subtest, verdict[0], verdict)
        super().addSubTest(test, subtest, err)

    def addSkip(self, test: TestCase, reason: str) -> None:
        super().addSkip(test, reason)
        self.__announce(test, "s", f"skipped {reason!r}")

    def addExpectedFailure(self, test: TestCase, err: ExceptionInfo) -> None:
        super().addExpectedFailure(test, err)
        self.__announce(test, "x", "expected failure")

    def addUnexpectedSuccess(self, test: TestCase) -> None:
        super().addUnexpectedSuccess(test)
        self.__announce(test, "u", "unexpected success")

    def printErrors(self) -> None:
        self.__write("\n" * (self.dots or self.showAll))
        self.printErrorList("ERROR", self.errors)
        self.printErrorList("FAIL", self.failures)
        if surprises := [
            f"UNEXPECTED SUCCESS: {self.getDescription(test)}\n" for test in getattr(self, "unexpectedSuccesses", ())
        ]:
            self.__write(f"{self.separator1}\n{''.join(surprises)}")

    def printErrorList(self, flavour: str, errors: Iterable[tuple[TestCase, str]]) -> None:
        for test, report in errors:
            self.__write(f"{self.separator1}\n{flavour}: {self.getDescription(test)}\n{self.separator2}\n{report}\n")


def _verdict(result: TestResult) -> str:
    titles = {"skipped": "skipped", "expectedFailures": "expected failures", "unexpectedSuccesses": "unexpected successes"}
    if not result.wasSuccessful():
        word, titles = "FAILED", {"failures": "failures", "errors": "errors", **titles}
    else:
        word = "OK" if result.testsRun or getattr(result, "skipped", None) else "NO TESTS RAN"
    counts = [f"{title}={len(tests)}" for name, title in titles.items() if (tests := getattr(result, name, ()))]
    return f"{word} ({', '.join(counts)})" if counts else word


class TextTestRunner:
    """Runs a test or a suite, and reports to a stream, standard error unless told otherwise."""

    resultclass: Callable[..., TestResult] = TextTestResult

    def __init__(
        self,
        stream: TextIO | None = None,
        descriptions: bool = True,
        verbosity: int = 1,
        failfast: bool = False,
        buffer: bool = False,
        resultclass: Callable[..., TestResult] | None = None,
        warnings: Any = None,
        *,
        tb_locals: bool = False,
        durations: int | None = None,
    ) -> None:
        self.stream = _WritelnDecorator(sys.stderr if stream is None else stream)
        self.descriptions, self.verbosity, self.failfast, self.buffer = descriptions, verbosity, failfast, buffer
        self.warnings, self.tb_locals, self.durations = warnings, tb_locals, durations
        if resultclass is not None:
            self.resultclass = resultclass

    def _makeResult(self) -> TestResult:
        arguments = self.stream, self.descriptions, self.verbosity
        try:
            return self.resultclass(*arguments, durations=self.durations)
        except TypeError:
            return self.resultclass(*arguments)

    def __slowest(self, result: TestResult, separator: list[str]) -> list[str]:
        if self.durations is None or not result.collectedDurations:
            return []
        ranked = sorted(result.collectedDurations, key=lambda entry: -entry[1])[: self.durations or None]
        shown = [f"{f'{seconds:.3f}s':10} {name}" for name, seconds in ranked if self.verbosity > 1 or seconds >= 0.001]
        note = "\n(durations < 0.001s were hidden; use -v to show these durations)" if len(shown) < len(ranked) else ""
        return ["Slowest test durations", *separator, *shown, note]

    def run(self, test: Callable[[TestResult], object]) -> TestResult:
        result = self._makeResult()
        registerResult(result)
        result.failfast, result.buffer, result.tb_locals = self.failfast, self.buffer, self.tb_locals
        began = time.perf_counter()
        with warnings.catch_warnings():
            if self.warnings:
                warnings.simplefilter(self.warnings)
            getattr(result, "startTestRun", lambda: None)()
            try:
                test(result)
            finally:
                getattr(result, "stopTestRun", lambda: None)()
        seconds = time.perf_counter() - began
        result.printErrors()
        separator = [result.separator2] if hasattr(result, "separator2") else []
        summary = f"Ran {result.testsRun} test{'s' * (result.testsRun != 1)} in {seconds:.3f}s"
        self.stream.writeln("\n".join([*self.__slowest(result, separator), *separator, summary, "", _verdict(result)]))
        self.stream.flush()
        return result
