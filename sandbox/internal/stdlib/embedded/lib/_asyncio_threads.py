"""The parts of asyncio that join a loop to threads."""

from __future__ import annotations

import asyncio
import contextvars
import threading
from concurrent import futures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine
    from typing import Any

    type Loop = asyncio.AbstractEventLoop

__name__ = "asyncio"


def _mirror(source: Any, target: Any) -> None:
    """Give one kind of future the outcome of the other."""
    if target.done():
        return
    if source.cancelled():
        target.cancel()
    elif (error := source.exception()) is None:
        target.set_result(source.result())
    elif type(error) is futures.CancelledError:
        target.set_exception(asyncio.CancelledError(*error.args))
    else:
        target.set_exception(error)


def wrap_future(future: Any, *, loop: Loop | None = None) -> asyncio.Future[Any]:
    """Make a thread's future awaitable."""
    if asyncio.isfuture(future):
        return future
    own_loop = loop or asyncio.get_event_loop()
    wrapper = own_loop.create_future()
    wrapper.add_done_callback(lambda _: wrapper.cancelled() and future.cancel())
    future.add_done_callback(lambda _: own_loop.is_closed() or own_loop.call_soon_threadsafe(_mirror, future, wrapper))
    return wrapper


def run_coroutine_threadsafe(coro: Coroutine[Any, Any, Any], loop: Loop) -> futures.Future[Any]:
    """Run a coroutine on another thread's loop, and give a future that this thread can wait for."""
    if not asyncio.iscoroutine(coro):
        raise TypeError("A coroutine object is required")
    outcome: futures.Future[Any] = futures.Future()

    def start() -> None:
        task = loop.create_task(coro)
        task.add_done_callback(lambda _: _mirror(task, outcome))
        outcome.add_done_callback(lambda _: outcome.cancelled() and loop.call_soon_threadsafe(task.cancel))

    loop.call_soon_threadsafe(start)
    return outcome


def default_executor() -> futures.Executor:
    """Make the pool for a loop that was given none."""
    return futures.ThreadPoolExecutor(thread_name_prefix="asyncio")


def run_in_executor(
    loop: Loop, executor: futures.Executor, function: Callable[..., object], args: tuple[object, ...]
) -> asyncio.Future[Any]:
    """Submit a call, and give a future of the loop for it."""
    return wrap_future(executor.submit(function, *args), loop=loop)


async def shut_down(executor: futures.Executor | None) -> None:
    """Wait for a pool's calls, which may still need the loop."""
    if executor is not None:
        ended = (loop := asyncio.get_running_loop()).create_future()

        def wait() -> None:
            executor.shutdown()
            loop.call_soon_threadsafe(ended.set_result, None)

        threading.Thread(target=wait, name="asyncio-shutdown").start()
        await ended


async def to_thread(func: Callable[..., object], /, *args: object, **kwargs: object) -> object:
    """Call a function in another thread, with this task's context variables."""
    context = contextvars.copy_context()
    return await asyncio.get_running_loop().run_in_executor(None, lambda: context.run(func, *args, **kwargs))
