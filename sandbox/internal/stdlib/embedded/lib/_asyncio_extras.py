"""The parts of asyncio that are built from its others."""

from __future__ import annotations

import asyncio

TYPE_CHECKING = False
if TYPE_CHECKING:
    import concurrent.futures
    from collections.abc import Callable, Coroutine
    from contextvars import Context
    from typing import Any, Self

__name__ = "asyncio"


class Runner:
    """Runs several coroutines, one after the other, on one loop."""

    def __init__(self, *, debug: bool | None = None, loop_factory: Callable[[], asyncio.AbstractEventLoop] | None = None) -> None:
        self._loop = (loop_factory or asyncio.new_event_loop)()
        self._others = asyncio.all_tasks(self._loop)
        self._is_closed = False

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
        return self.get_loop().run_until_complete(self._loop.create_task(coro, context=context))

    def close(self) -> None:
        """Cancel the tasks that are left."""
        self._is_closed = True
        if left := [task for task in asyncio.all_tasks(self._loop) - self._others if task.cancel()]:
            self._loop.run_until_complete(asyncio.gather(*left, return_exceptions=True))


class AbstractEventLoopPolicy:
    """Gives the session's one loop."""

    def get_event_loop(self) -> asyncio.AbstractEventLoop:
        """Give the loop."""
        return asyncio.get_event_loop()

    def new_event_loop(self) -> asyncio.AbstractEventLoop:
        """Give the loop."""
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


def wrap_future(future: concurrent.futures.Future[Any], *, loop: object = None) -> asyncio.Future[Any]:
    """Make a thread's future awaitable."""
    return future if asyncio.isfuture(future) else asyncio.ensure_future(asyncio.to_thread(future.result))
