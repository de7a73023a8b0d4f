"""The parts of asyncio that are built from its others."""

from __future__ import annotations

import asyncio
import contextvars

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncGenerator, Callable, Coroutine
    from contextvars import Context
    from types import FrameType
    from typing import Any, Self

__name__ = "asyncio"


class Runner:
    """Runs several coroutines, one after the other, on one loop."""

    def __init__(self, *, debug: bool | None = None, loop_factory: Callable[[], asyncio.AbstractEventLoop] | None = None) -> None:
        self._loop = (loop_factory or asyncio.new_event_loop)()
        self._context = contextvars.copy_context()
        self._is_closed, self._is_assigned = False, loop_factory is None
        if self._is_assigned:
            asyncio.set_event_loop(self._loop)
        if debug is not None:
            self._loop.set_debug(debug)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def get_loop(self) -> asyncio.AbstractEventLoop:
        """Give the loop."""
        if self._is_closed:
            raise RuntimeError("Runner is closed")
        return self._loop

    def run(self, coro: Coroutine[object, object, object], *, context: Context | None = None) -> object:
        """Run a coroutine to its end."""
        if not asyncio.iscoroutine(coro):
            raise ValueError(f"a coroutine was expected, got {coro!r}")
        task = self.get_loop().create_task(coro, context=self._context if context is None else context)
        return self._loop.run_until_complete(task)

    def close(self) -> None:
        """End what is left on the loop, and close it."""
        if self._is_closed:
            return
        self._is_closed, loop = True, self._loop
        if left := [task for task in asyncio.all_tasks(loop) if task.cancel()]:
            loop.run_until_complete(asyncio.wait(left))
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.run_until_complete(loop.shutdown_default_executor())
        if self._is_assigned:
            asyncio.set_event_loop(None)
        loop.close()


async def close_generators(generators: list[AsyncGenerator[object]]) -> None:
    """Close async generators side by side, and report those that fail to."""
    outcomes = await asyncio.gather(*(generator.aclose() for generator in generators), return_exceptions=True)
    for generator, outcome in zip(generators, outcomes, strict=True):
        if isinstance(outcome, Exception):
            report = {"message": f"closing {generator!r} failed", "exception": outcome, "asyncgen": generator}
            asyncio.get_running_loop().call_exception_handler(report)


class AbstractEventLoopPolicy:
    """Gives each thread its loop."""

    def get_event_loop(self) -> asyncio.AbstractEventLoop:
        """Give the loop."""
        return asyncio.get_event_loop()

    def new_event_loop(self) -> asyncio.AbstractEventLoop:
        """Make a loop."""
        return asyncio.new_event_loop()

    def set_event_loop(self, loop: asyncio.AbstractEventLoop | None) -> None:
        """Accept the loop."""
        asyncio.set_event_loop(loop)


DefaultEventLoopPolicy = AbstractEventLoopPolicy
_policy = DefaultEventLoopPolicy()


def get_event_loop_policy() -> AbstractEventLoopPolicy:
    """Give the one policy."""
    return _policy


def set_event_loop_policy(policy: AbstractEventLoopPolicy | None) -> None:
    """Accept the default policy, and no other."""
    if policy is not None and type(policy) is not DefaultEventLoopPolicy:
        raise NotImplementedError("another event loop policy is not supported in this sandbox")


def stack_of(coroutine: object, failure: BaseException | None, limit: int | None) -> list[FrameType]:
    """Give the frame in which a task waits, or those that its exception passed through."""
    frames = [frame] if (frame := getattr(coroutine, "cr_frame", None)) else []
    place: Any = None if failure is None or isinstance(failure, asyncio.CancelledError) else failure.__traceback__
    while place is not None:
        frames.append(place.tb_frame)
        place = place.tb_next
    return frames if limit is None else frames[: max(limit, 0)]


class BrokenBarrierError(RuntimeError):
    """A barrier was broken or reset while a task waited at it."""


class Barrier:
    """Holds tasks until a number of them have come."""

    def __init__(self, parties: int) -> None:
        if parties < 1:
            raise ValueError("parties must be > 0")
        self.parties, self.broken = parties, False
        self._waiting: list[asyncio.Future[int]] = []

    @property
    def n_waiting(self) -> int:
        """How many tasks wait."""
        return sum(not turn.done() for turn in self._waiting)

    async def wait(self) -> int:
        """Wait for the others, and give this task's place among them."""
        if self.broken:
            raise BrokenBarrierError("Barrier aborted")
        if len(self._waiting) >= self.parties - 1 and self.n_waiting == self.parties - 1:
            for place, turn in enumerate(self._end_round()):
                turn.set_result(place)
            return self.parties - 1
        self._waiting.append(turn := asyncio.get_running_loop().create_future())
        return await turn

    def _end_round(self) -> list[asyncio.Future[int]]:
        ended, self._waiting = self._waiting, []
        return [turn for turn in ended if not turn.done()]

    async def reset(self) -> None:
        """Fail those who wait, and start afresh."""
        self.broken = False
        for turn in self._end_round():
            turn.set_exception(BrokenBarrierError("Abort or reset of barrier"))

    async def abort(self) -> None:
        """Fail those who wait, and all who come."""
        await self.reset()
        self.broken = True

    async def __aenter__(self) -> int:
        return await self.wait()

    async def __aexit__(self, *details: object) -> None:
        pass
