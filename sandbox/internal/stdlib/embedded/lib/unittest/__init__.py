"""Writing, finding and running tests."""

from __future__ import annotations

from .case import (
    FunctionTestCase,
    SkipTest,
    TestCase,
    addModuleCleanup,
    doModuleCleanups,
    enterModuleContext,
    expectedFailure,
    skip,
    skipIf,
    skipUnless,
)
from .loader import TestLoader, defaultTestLoader
from .main import TestProgram as TestProgram
from .main import main
from .result import TestResult
from .runner import TextTestResult, TextTestRunner
from .signals import installHandler, registerResult, removeHandler, removeResult
from .suite import BaseTestSuite as BaseTestSuite
from .suite import TestSuite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .async_case import IsolatedAsyncioTestCase

__all__ = [
    "FunctionTestCase", "IsolatedAsyncioTestCase", "SkipTest", "TestCase", "TestLoader", "TestResult", "TestSuite",
    "TextTestResult", "TextTestRunner", "addModuleCleanup", "defaultTestLoader", "doModuleCleanups", "enterModuleContext",
    "expectedFailure", "installHandler", "main", "registerResult", "removeHandler", "removeResult", "skip", "skipIf",
    "skipUnless",
]  # fmt: skip


def __getattr__(name: str) -> object:
    if name != "IsolatedAsyncioTestCase":
        raise AttributeError(f"module 'unittest' has no attribute {name!r}")
    from .async_case import IsolatedAsyncioTestCase

    return IsolatedAsyncioTestCase
