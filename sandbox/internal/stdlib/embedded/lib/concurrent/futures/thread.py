"""Calls that run in threads."""

from __future__ import annotations

import threading
from collections import deque

import _turns

from ._base import BrokenExecutor, Executor, Future

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


class BrokenThreadPool(BrokenExecutor):
    """A thread's initializer has failed."""


class ThreadPoolExecutor(Executor):
    """Runs up to max_workers calls at a time. Its threads end with the snippet, and the next one starts others."""

    _pools = 0

    def __init__(
        self,
        max_workers: int | None = None,
        thread_name_prefix: str = "",
        initializer: Callable[..., object] | None = None,
        initargs: Iterable[object] = (),
    ) -> None:
        if max_workers is not None and max_workers <= 0:
            raise ValueError("max_workers must be greater than 0")
        if initializer is not None and not callable(initializer):
            raise TypeError("initializer must be a callable")
        self._max_workers = max_workers or 32
        self._prefix = thread_name_prefix or f"ThreadPoolExecutor-{ThreadPoolExecutor._pools}"
        ThreadPoolExecutor._pools += not thread_name_prefix
        self._prepare = initializer and (lambda: initializer(*initargs))
        self._waiting: deque[tuple[Future, Callable[[], object]]] = deque()
        self._workers: list[threading.Thread] = []
        self._shutdown = self._is_broken = False
        self._idle = threading.Semaphore(0)
        self._idlers = 0

    def submit(self, fn: Callable[..., object], /, *args: object, **kwargs: object) -> Future:
        """Have fn called, and give its future."""
        if self._is_broken:
            raise BrokenThreadPool("A thread initializer failed, the thread pool is not usable anymore")
        if self._shutdown:
            raise RuntimeError("cannot schedule new futures after shutdown")
        self._waiting.append((future := Future(), lambda: fn(*args, **kwargs)))
        if not all(worker.is_alive() for worker in self._workers[:1]):
            self._workers, self._idlers, self._idle = [], 0, threading.Semaphore(0)
        if self._idlers:
            self._idlers -= 1
            self._idle.release()
            _turns.park(0)
        elif len(self._workers) < self._max_workers:
            worker = threading.Thread(target=self._work, name=f"{self._prefix}_{len(self._workers)}")
            self._workers.append(worker)
            worker.start()
        return future

    def _work(self) -> None:
        worker: Any = threading.current_thread()
        self._is_broken = self._is_broken or not self._is_prepared()
        while self._waiting or not self._shutdown:
            if not self._waiting:
                self._idlers, worker._is_idle = self._idlers + 1, True
                self._idle.acquire()
                worker._is_idle = False
            elif (call := self._waiting.popleft())[0].set_running_or_notify_cancel():
                self._run(*call)

    def _is_prepared(self) -> bool:
        try:
            if self._prepare is not None:
                self._prepare()
        except BaseException:
            import logging

            logging.getLogger("concurrent.futures").critical("Exception in initializer:", exc_info=True)
            return False
        return True

    def _run(self, future: Future, call: Callable[[], object]) -> None:
        try:
            if self._is_broken:
                raise BrokenThreadPool("A thread initializer failed, the thread pool is not usable anymore")
            value = call()
        except BaseException as error:
            future.set_exception(error)
        else:
            future.set_result(value)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Take no more calls, and by default wait for those that there are."""
        self._shutdown = True
        while cancel_futures and self._waiting:
            self._waiting.popleft()[0].cancel()
        self._idle.release(len(self._workers) + 1)
        for worker in self._workers if wait else ():
            worker.join()
