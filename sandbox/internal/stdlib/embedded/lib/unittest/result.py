"""What came of the tests."""

from __future__ import annotations

import io
import sys

from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import Any, TextIO

    from .case import TestCase

    ExceptionInfo = tuple[type[BaseException] | None, BaseException | None, TracebackType | None]

__unittest = True


def _is_framework(entry: TracebackType) -> bool:
    return "__unittest" in entry.tb_frame.f_globals


def _tests_part(entry: TracebackType | None, is_failure: bool) -> TracebackType | None:
    """Drop the frames that called the test, and for a failure those of the assertion."""
    while entry and _is_framework(entry):
        entry = entry.tb_next
    last = entry
    while is_failure and last and last.tb_next:
        if _is_framework(last.tb_next):
            last.tb_next = None
        last = last.tb_next
    return entry


def _trim_chain(error: BaseException | None, failure: type[BaseException] | None, seen: set[int]) -> None:
    for link in (error.__cause__, error.__context__) if error is not None else ():
        if link is not None and id(link) not in seen:
            seen.add(id(link))
            link.__traceback__ = _tests_part(link.__traceback__, type(link) is failure)
            _trim_chain(link, failure, seen)


class TestResult:
    """Collects failures, errors and skips."""

    def __init__(self, stream: object = None, descriptions: object = None, verbosity: object = None) -> None:
        self.testsRun = 0
        self.failures: list[tuple[TestCase, str]] = []
        self.errors: list[tuple[TestCase, str]] = []
        self.skipped: list[tuple[TestCase, str]] = []
        self.expectedFailures: list[tuple[TestCase, str]] = []
        self.unexpectedSuccesses: list[TestCase] = []
        self.collectedDurations: list[tuple[str, float]] = []
        self.failfast = self.shouldStop = self.buffer = self.tb_locals = self._mirrorOutput = False
        self._original_stdout: TextIO = sys.stdout
        self._original_stderr: TextIO = sys.stderr
        self._stdout_buffer: Any = None
        self._stderr_buffer: Any = None

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} run={self.testsRun} errors={len(self.errors)} failures={len(self.failures)}>"

    def wasSuccessful(self) -> bool:
        return not (self.failures or self.errors or getattr(self, "unexpectedSuccesses", None))

    def stop(self) -> None:
        self.shouldStop = True

    def startTestRun(self) -> None:
        """Called before the first test."""

    def stopTestRun(self) -> None:
        """Called after the last test."""

    def printErrors(self) -> None:
        """Called by the runner at the end."""

    def startTest(self, test: TestCase) -> None:
        self.testsRun += 1
        self._mirrorOutput = False
        self._setupStdout()

    def stopTest(self, test: TestCase) -> None:
        self._restoreStdout()
        self._mirrorOutput = False

    def addSuccess(self, test: TestCase) -> None:
        """Called for a test that passed."""

    def addError(self, test: TestCase, err: ExceptionInfo) -> None:
        self._add_mishap(self.errors, test, err)

    def addFailure(self, test: TestCase, err: ExceptionInfo) -> None:
        self._add_mishap(self.failures, test, err)

    def addSubTest(self, test: TestCase, subtest: TestCase, err: ExceptionInfo | None) -> None:
        if err is not None:
            self._add_mishap(self.failures if isinstance(err[1], test.failureException) else self.errors, subtest, err)

    def addSkip(self, test: TestCase, reason: str) -> None:
        self.skipped.append((test, reason))

    def addExpectedFailure(self, test: TestCase, err: ExceptionInfo) -> None:
        self.expectedFailures.append((test, self._exc_info_to_string(err, test)))

    def addUnexpectedSuccess(self, test: TestCase) -> None:
        self._stop_if_failing_fast()
        self.unexpectedSuccesses.append(test)

    def addDuration(self, test: TestCase, elapsed: float) -> None:
        getattr(self, "collectedDurations", []).append((str(test), elapsed))

    def _stop_if_failing_fast(self) -> None:
        if getattr(self, "failfast", False):
            self.stop()

    def _add_mishap(self, mishaps: list[tuple[TestCase, str]], test: TestCase, err: ExceptionInfo) -> None:
        self._stop_if_failing_fast()
        mishaps.append((test, self._exc_info_to_string(err, test)))
        self._mirrorOutput = True

    def _exc_info_to_string(self, err: Any, test: TestCase) -> str:
        import traceback

        kind, error, entry = err
        _trim_chain(error, test.failureException, {id(error)})
        report = traceback.TracebackException(
            kind, error, _tests_part(entry, kind is test.failureException), capture_locals=self.tb_locals
        )
        return "".join([*report.format(), *(self.__captured() if self.buffer else ())])

    def __captured(self) -> list[str]:
        texts = {"Stdout": self._stdout_buffer.getvalue(), "Stderr": self._stderr_buffer.getvalue()}
        return [text and f"\n{title}:\n{text.removesuffix('\n')}\n" for title, text in texts.items()]

    def _setupStdout(self) -> None:
        if self.buffer:
            sys.stdout = self._stdout_buffer = self._stdout_buffer or io.StringIO()
            sys.stderr = self._stderr_buffer = self._stderr_buffer or io.StringIO()

    def _restoreStdout(self) -> None:
        if not self.buffer:
            return
        sys.stdout, sys.stderr = self._original_stdout, self._original_stderr
        for stream, text in zip((sys.stdout, sys.stderr), self.__captured(), strict=True):
            if self._mirrorOutput and text:
                stream.write(text)
        for buffer in (self._stdout_buffer, self._stderr_buffer):
            buffer.truncate(buffer.seek(0))
