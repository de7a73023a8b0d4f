"""Test cases whose tests and fixtures may be coroutines."""

from __future__ import annotations

import asyncio
import contextvars
import inspect

from .case import TestCase
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .result import TestResult

__unittest = True


class IsolatedAsyncioTestCase(TestCase):
    """Awaits its async methods. Tasks last from asyncSetUp to the last cleanup, and are then cancelled."""

    loop_factory: Callable[[], asyncio.AbstractEventLoop] | None = None

    def __init__(self, methodName: str = "runTest") -> None:
        super().__init__(methodName)
        self._test_context = contextvars.copy_context()

    async def asyncSetUp(self) -> None:
        """Runs after setUp."""

    async def asyncTearDown(self) -> None:
        """Runs before tearDown."""

    def addAsyncCleanup(self, func: Callable[..., object], /, *args: object, **kwargs: object) -> None:
        self.addCleanup(func, *args, **kwargs)

    async def enterAsyncContext(self, cm: Any) -> Any:
        kind = type(cm)
        if not (hasattr(kind, "__aenter__") and hasattr(kind, "__aexit__")):
            raise TypeError(f"'{strclass(kind)}' object does not support the asynchronous context manager protocol")
        entered = await kind.__aenter__(cm)
        self.addAsyncCleanup(kind.__aexit__, cm, None, None, None)
        return entered

    def _case_invoke(self, function: Callable[..., object], /, *args: object, **kwargs: object) -> object:
        if not inspect.iscoroutinefunction(function):
            return self._test_context.run(function, *args, **kwargs)
        return self._test_runner.run(function(*args, **kwargs), context=self._test_context)

    def _callSetUp(self) -> None:
        self._case_invoke(self.setUp)
        self._case_invoke(self.asyncSetUp)

    def _callTearDown(self) -> None:
        self._case_invoke(self.asyncTearDown)
        self._case_invoke(self.tearDown)

    def run(self, result: TestResult | None = None) -> TestResult | None:
        with asyncio.Runner(debug=True, loop_factory=self.loop_factory) as self._test_runner:
            return super().run(result)

    def debug(self) -> None:
        with asyncio.Runner(debug=True, loop_factory=self.loop_factory) as self._test_runner:
            super().debug()
