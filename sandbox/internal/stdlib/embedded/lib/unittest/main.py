"""The test program: its command line, and its exit status."""

from __future__ import annotations

import os
import sys

from . import runner
from .loader import TestLoader, defaultTestLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser
    from collections.abc import Iterable, Sequence
    from types import ModuleType
    from typing import Any

__unittest = True

_NO_TESTS_STATUS = 5


def _dotted(name: str) -> str:
    if not (name.lower().endswith(".py") and os.path.isfile(name)):
        return name
    relative = os.path.relpath(name)
    return name if relative.startswith("..") else relative[:-3].replace("/", ".")


class TestProgram:
    """Loads the tests of a module or of the command line, runs them, and exits with a status."""

    module: ModuleType | None = None
    verbosity = 1
    failfast: bool | None = None
    catchbreak: bool | None = None
    buffer: bool | None = None
    testNamePatterns: list[str] | None = None
    testNames: list[str] | None = None

    def __init__(
        self,
        module: str | ModuleType | None = "__main__",
        defaultTest: str | Iterable[str] | None = None,
        argv: Sequence[str] | None = None,
        testRunner: Any = None,
        testLoader: TestLoader = defaultTestLoader,
        exit: bool = True,
        verbosity: int = 1,
        failfast: bool | None = None,
        catchbreak: bool | None = None,
        buffer: bool | None = None,
        warnings: str | None = None,
        *,
        tb_locals: bool = False,
        durations: int | None = None,
    ) -> None:
        if isinstance(module, str):
            __import__(module)
            module = sys.modules[module]
        argv = sys.argv if argv is None else argv
        self.module, self.defaultTest, self.testRunner, self.testLoader = module, defaultTest, testRunner, testLoader
        self.exit, self.verbosity, self.failfast, self.catchbreak, self.buffer = exit, verbosity, failfast, catchbreak, buffer
        self.warnings = "default" if warnings is None else warnings
        self.tb_locals, self.durations = tb_locals, durations
        self.progName = os.path.basename(argv[0])
        self.parseArgs(argv)
        self.runTests()

    def __parser(self, is_discovery: bool) -> ArgumentParser:
        import argparse

        parser = argparse.ArgumentParser(self.progName + " discover" * is_discovery)
        add = parser.add_argument
        add("-v", "--verbose", dest="verbosity", action="store_const", const=2, help="name each test as it runs")
        add("-q", "--quiet", dest="verbosity", action="store_const", const=0, help="show no progress")
        add("--locals", dest="tb_locals", action="store_true", help="put each frame's variables in tracebacks")
        add("--durations", type=int, metavar="N", help="list the N slowest tests, or all for 0")
        add("-f", "--failfast", action="store_true", help="stop at the first test that doesn't pass")
        add("-c", "--catch", dest="catchbreak", action="store_true", help="has no effect here")
        add("-b", "--buffer", action="store_true", help="show only what failing tests print")
        add(
            "-k",
            dest="testNamePatterns",
            action="append",
            type=lambda text: text if "*" in text else f"*{text}*",
            help="run the tests whose full names hold this text, or match this pattern",
        )
        if not is_discovery:
            add("tests", nargs="*", help="modules, files, classes or methods to run")
            return parser
        for name, flags, meaning in (
            ("start", ["-s", "--start-directory"], "the folder to search (default: .)"),
            ("pattern", ["-p", "--pattern"], "the names of test files (default: test*.py)"),
            ("top", ["-t", "--top-level-directory"], "the folder that imports start from"),
        ):
            add(*flags, dest=name, help=meaning)
            add(name, nargs="?", default=argparse.SUPPRESS, help=argparse.SUPPRESS)
        return parser

    def parseArgs(self, argv: Sequence[str]) -> None:
        self.tests: list[str] = []
        self.start, self.pattern, self.top = ".", "test*.py", None
        self.failfast, self.catchbreak, self.buffer = bool(self.failfast), bool(self.catchbreak), bool(self.buffer)
        is_discovery = self.module is None and len(argv) > 1 and argv[1].lower() == "discover"
        if words := argv[1 + is_discovery :]:
            self.__parser(is_discovery).parse_args(words, self)
        if self.tests:
            self.testNames = list(map(_dotted, self.tests))
        elif self.defaultTest is not None:
            self.testNames = [self.defaultTest] if isinstance(self.defaultTest, str) else list(self.defaultTest)
        if self.module is None and not self.tests:
            self.createTests(from_discovery=True)
        else:
            self.createTests()

    def createTests(self, from_discovery: bool = False, Loader: type[TestLoader] | None = None) -> None:
        loader = Loader() if Loader else self.testLoader
        if self.testNamePatterns:
            loader.testNamePatterns = self.testNamePatterns
        if from_discovery:
            self.test = loader.discover(self.start, self.pattern, self.top)
        elif self.testNames is None and self.module is not None:
            self.test = loader.loadTestsFromModule(self.module)
        else:
            self.test = loader.loadTestsFromNames(self.testNames or (), self.module)

    def __runner(self) -> Any:
        kind = self.testRunner or runner.TextTestRunner
        if not isinstance(kind, type):
            return kind
        older = {"verbosity": self.verbosity, "failfast": self.failfast, "buffer": self.buffer, "warnings": self.warnings}
        for options in ({**older, "tb_locals": self.tb_locals, "durations": self.durations}, older):
            try:
                return kind(**options)
            except TypeError:
                continue  # A runner written for an earlier Python takes fewer.
        return kind()

    def runTests(self) -> None:
        self.result = self.__runner().run(self.test)
        if not self.exit:
            return
        if not self.result.testsRun and not self.result.skipped:
            sys.exit(_NO_TESTS_STATUS)
        sys.exit(0 if self.result.wasSuccessful() else 1)


main = TestProgram
