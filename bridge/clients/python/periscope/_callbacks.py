"""Runs the functions that the host calls back."""

from __future__ import annotations

import asyncio
import builtins
import inspect
import queue
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future

from ._types import Message, plain

Answer = Callable[[Message], None]


class Callbacks:
    """Calls plain functions in threads, as many as wait at once, and async ones on a loop."""

    def __init__(self, loop: asyncio.AbstractEventLoop | None) -> None:
        self._loop = loop
        self._owns_loop = loop is None
        self._jobs: queue.SimpleQueue[Callable[[], Callable[[], None]] | None] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._threads = self._idle = 0
        # A key is here from its start until it is answered or cancelled, with its future once it has one.
        self._running: dict[object, Future[Message] | None] = {}

    def start(self, key: object, call: Callable[[], object], answer: Answer, is_async: bool) -> None:
        self._running[key] = None
        if is_async:
            self._attempt(key, call, answer)()
            return
        with self._lock:
            if self._idle:
                self._idle -= 1
            else:
                self._threads += 1
                # A daemon, since a call that never returns must not keep the program from ending.
                threading.Thread(target=self._work, name="periscope tool", daemon=True).start()
        self._jobs.put(lambda: self._attempt(key, call, answer))

    def cancel(self, key: object) -> None:
        if future := self._running.pop(key, None):
            future.cancel()

    def close(self) -> None:
        for key in list(self._running):
            self.cancel(key)
        for _ in range(self._threads):
            self._jobs.put(None)
        if self._owns_loop and self._loop:
            self._loop.call_soon_threadsafe(self._loop.call_soon, self._loop.stop)

    def _work(self) -> None:
        while job := self._jobs.get():
            finish = job()
            # Before the answer, so that the call which follows it finds this thread.
            with self._lock:
                self._idle += 1
            finish()

    def _attempt(self, key: object, call: Callable[[], object], answer: Answer) -> Callable[[], None]:
        """Make the call, and return what answers it."""
        if key not in self._running:
            return lambda: None
        try:
            value = call()
            if inspect.isawaitable(value):
                future = self._running[key] = asyncio.run_coroutine_threadsafe(_outcome(value), self._event_loop())
                return lambda: future.add_done_callback(lambda _: self._settle(key, future, answer))
            reply = _reply(value)
        except BaseException as problem:
            reply = _error(problem)
        return lambda: self._answer(key, reply, answer)

    def _settle(self, key: object, future: Future[Message], answer: Answer) -> None:
        reply = _error(RuntimeError("the tool was cancelled")) if future.cancelled() else future.result()
        self._answer(key, reply, answer)

    def _answer(self, key: object, reply: Message, answer: Answer) -> None:
        if self._running.pop(key, False) is not False:
            answer(reply)

    def _event_loop(self) -> asyncio.AbstractEventLoop:
        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=_run, args=[self._loop], name="periscope loop", daemon=True).start()
            return self._loop


def _run(loop: asyncio.AbstractEventLoop) -> None:
    loop.run_forever()
    loop.close()


async def _outcome(awaitable: Awaitable[object]) -> Message:
    try:
        return _reply(await awaitable)
    except (Exception, SystemExit) as problem:
        return _error(problem)


def _reply(value: object) -> Message:
    try:
        return {"result": plain(value)}
    except (TypeError, ValueError) as problem:
        raise TypeError(f"the tool's result can't be sent: {problem}") from None


def _error(problem: BaseException) -> Message:
    """Return the error that raises problem in the snippet, as its nearest builtin class."""
    kind = next(base for base in type(problem).__mro__ if getattr(builtins, base.__name__, None) is base)
    if issubclass(kind, UnicodeError):
        kind = UnicodeError  # Its subclasses need more than a message.
    elif not issubclass(kind, Exception) or issubclass(kind, StopIteration | StopAsyncIteration):
        kind = RuntimeError
    try:
        message = str(problem.args[0]) if isinstance(problem, KeyError) and len(problem.args) == 1 else str(problem)
        if kind.__name__.endswith("ExceptionGroup"):
            message += f": {problem.args[1]!r}"
    except Exception:
        message = f"{type(problem).__name__}, whose message can't be read"
    if kind is not type(problem):
        message = f"{type(problem).__name__}: {message}"
    return {"error": {"code": 1, "message": message, "data": {"type": kind.__name__}}}
