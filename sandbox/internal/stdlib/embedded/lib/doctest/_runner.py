"""Runs examples, and reports on them."""

from __future__ import annotations
import __future__

import builtins
import io
import linecache
import sys
import traceback
from collections import namedtuple

from ._checker import FAIL_FAST, IGNORE_EXCEPTION_DETAIL, REPORT_ONLY_FIRST_FAILURE, SKIP, OutputChecker, indented

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import TracebackType
    from typing import Self

    from ._parser import DocTest, Example

    type Write = Callable[[str], object]
    type ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None]


class TestResults(namedtuple("TestResults", "failed attempted")):
    """How many examples failed, of how many; and as an attribute, how many of those were skipped."""

    __module__ = "doctest"
    skipped: int

    def __new__(cls, failed: int, attempted: int, *, skipped: int = 0) -> Self:
        counts = tuple.__new__(cls, (failed, attempted))
        counts.skipped = skipped
        return counts

    def __repr__(self) -> str:
        skipped = f", skipped={self.skipped}" if self.skipped else ""
        return f"TestResults(failed={self.failed}, attempted={self.attempted}{skipped})"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _ending(error: BaseException) -> str:
    """An exception's type, message and notes, without the place of a syntax error."""
    lines = traceback.format_exception_only(error)
    while isinstance(error, SyntaxError) and lines[0].startswith(" "):
        del lines[0]
    return "".join(lines)


def _bare_type(ending: str) -> str:
    return ending.partition("\n")[0].partition(":")[0].rpartition(".")[2]


def _info(error: BaseException) -> ExcInfo:
    return type(error), error, error.__traceback__


class _Capture(io.StringIO):
    def take(self) -> str:
        """What has been written since the last time, as whole lines."""
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text + "\n" if text and text[-1] != "\n" else text


class DocTestRunner:
    """Runs tests, reports each failure, and keeps the counts."""

    __module__ = "doctest"
    DIVIDER = "*" * 70

    def __init__(self, checker: OutputChecker | None = None, verbose: bool | None = None, optionflags: int = 0) -> None:
        self._checker = checker or OutputChecker()
        self._verbose = "-v" in sys.argv if verbose is None else verbose
        self.optionflags = self.original_optionflags = optionflags
        self.tries = self.failures = self.skips = 0
        self._results: dict[str, TestResults] = {}

    def report_start(self, out: Write, test: DocTest, example: Example) -> None:
        """Called before each example."""
        if self._verbose:
            expected = f":\n{indented(example.want)}" if example.want else " nothing\n"
            out(f"Trying:\n{indented(example.source)}Expecting{expected}")

    def report_success(self, out: Write, test: DocTest, example: Example, got: str) -> None:
        """Called after an example that passed."""
        if self._verbose:
            out("ok\n")

    def report_failure(self, out: Write, test: DocTest, example: Example, got: str) -> None:
        """Called after an example whose output was wrong."""
        out(self._heading(test, example) + self._checker.output_difference(example, got, self.optionflags))

    def report_unexpected_exception(self, out: Write, test: DocTest, example: Example, exc_info: ExcInfo) -> None:
        """Called after an example that raised when it should not have."""
        out(f"{self._heading(test, example)}Exception raised:\n{indented(''.join(traceback.format_exception(*exc_info)))}")

    def _heading(self, test: DocTest, example: Example) -> str:
        if not test.filename:
            place = f"Line {example.lineno + 1}"
        else:
            place = f'File "{test.filename}", line {"?" if test.lineno is None else test.lineno + example.lineno + 1}'
        return f"{self.DIVIDER}\n{place}, in {test.name}\nFailed example:\n{indented(example.source)}"

    def run(
        self, test: DocTest, compileflags: int | None = None, out: Write | None = None, clear_globs: bool = True
    ) -> TestResults:
        """Run a test's examples in order, writing reports with out."""
        if compileflags is None:
            has_future = test.globs.get("annotations") is __future__.annotations
            compileflags = __future__.annotations.compiler_flag if has_future else 0
        self.test, capture = test, _Capture()
        names = [f"<doctest {test.name}[{number}]>" for number in range(len(test.examples))]
        for name, example in zip(names, test.examples, strict=True):
            linecache.cache[name] = (len(example.source), None, example.source.splitlines(True), name)
        stdout, displayhook, flags = sys.stdout, sys.displayhook, self.optionflags
        sys.stdout, sys.displayhook = capture, sys.__displayhook__
        try:
            counts = self._run_examples(test, names, compileflags, out or stdout.write, capture)
        finally:
            sys.stdout, sys.displayhook, self.optionflags = stdout, displayhook, flags
            for name in names:
                linecache.cache.pop(name, None)
            if clear_globs:
                test.globs.clear()
                vars(builtins)["_"] = None
        self._record(test.name, counts)
        return counts

    def _record(self, name: str, counts: TestResults) -> None:
        old = self._results.get(name, TestResults(0, 0))
        self._results[name] = TestResults(old[0] + counts[0], old[1] + counts[1], skipped=old.skipped + counts.skipped)
        self.failures += counts.failed
        self.tries += counts.attempted
        self.skips += counts.skipped

    def _run_examples(self, test: DocTest, names: list[str], compileflags: int, out: Write, capture: _Capture) -> TestResults:
        failed = attempted = skipped = 0
        base = self.optionflags
        for name, example in zip(names, test.examples, strict=True):
            attempted += 1
            is_quiet = bool(failed and self.optionflags & REPORT_ONLY_FIRST_FAILURE)
            self.optionflags = base
            for flag, is_on in example.options.items():
                self.optionflags = self.optionflags | flag if is_on else self.optionflags & ~flag
            if self.optionflags & SKIP:
                skipped += 1
                continue
            if not is_quiet:
                self.report_start(out, test, example)
            error = None
            try:
                exec(compile(example.source, name, "single", compileflags, dont_inherit=True), test.globs)
            except KeyboardInterrupt:
                raise
            except BaseException as raised:
                error = raised
            got = capture.take()
            has_passed = self._passes(example, got, error)
            if not is_quiet:
                self._report(out, test, example, got, error, has_passed)
            failed += not has_passed
            if failed and self.optionflags & FAIL_FAST:
                break
        return TestResults(failed, attempted, skipped=skipped)

    def _passes(self, example: Example, got: str, error: BaseException | None) -> bool:
        matches, flags = self._checker.check_output, self.optionflags
        if error is None:
            return matches(example.want, got, flags)
        if example.exc_msg is None:
            return False
        if matches(example.exc_msg, ending := _ending(error), flags):
            return True
        return bool(flags & IGNORE_EXCEPTION_DETAIL) and matches(_bare_type(example.exc_msg), _bare_type(ending), flags)

    def _report(self, out: Write, test: DocTest, example: Example, got: str, error: BaseException | None, passed: bool) -> None:
        if passed:
            self.report_success(out, test, example, got)
        elif error is None:
            self.report_failure(out, test, example, got)
        elif example.exc_msg is None:
            self.report_unexpected_exception(out, test, example, _info(error))
        else:
            self.report_failure(out, test, example, got + "".join(traceback.format_exception(error)))

    def summarize(self, verbose: bool | None = None) -> TestResults:
        """Print the counts of all that has been run, and return their sums."""
        verbose = self._verbose if verbose is None else verbose
        results = sorted(self._results.items())
        empty = [f"    {name}" for name, counts in results if not counts.attempted]
        passed = [
            f" {counts.attempted:3} test{'s' * (counts.attempted > 1)} in {name}"
            for name, counts in results if counts.attempted and not counts.failed
        ]
        failed = [f" {counts.failed:3} of {counts.attempted:3} in {name}" for name, counts in results if counts.failed]
        for rows, what in ((empty, "had no tests"), (passed, "passed all tests")) if verbose else ():
            if rows:
                print(f"{_counted(len(rows), 'item')} {what}:", *rows, sep="\n")
        if failed:
            print(self.DIVIDER, f"{_counted(len(failed), 'item')} had failures:", *failed, sep="\n")
        if verbose:
            print(f"{_counted(self.tries, 'test')} in {_counted(len(results), 'item')}.")
            print(f"{self.tries - self.failures} passed{f' and {self.failures} failed' if self.failures else ''}.")
        if self.failures:
            skipped = f" and {_counted(self.skips, 'skipped test')}" if self.skips else ""
            print(f"***Test Failed*** {_counted(self.failures, 'failure')}{skipped}.")
        elif verbose:
            print("Test passed.")
        return TestResults(self.failures, self.tries, skipped=self.skips)

    def merge(self, other: DocTestRunner) -> None:
        """Add another runner's counts to this one's."""
        for name, counts in other._results.items():
            self._record(name, counts)


class _Stopped(Exception):
    def __init__(self, test: DocTest, example: Example) -> None:
        self.test, self.example = test, example

    def __str__(self) -> str:
        return str(self.test)


class DocTestFailure(_Stopped):
    """An example's output was wrong."""

    __module__ = "doctest"

    def __init__(self, test: DocTest, example: Example, got: str) -> None:
        super().__init__(test, example)
        self.got = got


class UnexpectedException(_Stopped):
    """An example raised when it should not have."""

    __module__ = "doctest"

    def __init__(self, test: DocTest, example: Example, exc_info: ExcInfo) -> None:
        super().__init__(test, example)
        self.exc_info = exc_info


class DebugRunner(DocTestRunner):
    """A runner that raises at the first failure, and then leaves the test's variables as they are."""

    __module__ = "doctest"

    def run(
        self, test: DocTest, compileflags: int | None = None, out: Write | None = None, clear_globs: bool = True
    ) -> TestResults:
        """Run a test's examples until one fails."""
        counts = super().run(test, compileflags, out, clear_globs=False)
        if clear_globs:
            test.globs.clear()
        return counts

    def report_failure(self, out: Write, test: DocTest, example: Example, got: str) -> None:
        """Raise DocTestFailure."""
        raise DocTestFailure(test, example, got)

    def report_unexpected_exception(self, out: Write, test: DocTest, example: Example, exc_info: ExcInfo) -> None:
        """Raise UnexpectedException."""
        raise UnexpectedException(test, example, exc_info)
