"""Calls that run in threads, and their results."""

from __future__ import annotations

import threading
import time
from collections import deque, namedtuple
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"
TimeoutError = TimeoutError
DoneAndNotDoneFutures = namedtuple("DoneAndNotDoneFutures", ["done", "not_done"])


class CancelledError(Exception):
    """The future was cancelled."""


class InvalidStateError(Exception):
    """The future has its outcome already."""


class BrokenExecutor(RuntimeError):
    """The executor can run nothing more."""


class Future:
    """The outcome of a call, once there is one."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self) -> None:
        self._state = "pending"
        self._value: object = None
        self._error: BaseException | None = None
        self._ended = threading.Event()
        self._callbacks: list[Callable[[Future], object]] = []

    def __repr__(self) -> str:
        outcome = f" raised {type(self._error).__name__}" if self._error else f" returned {type(self._value).__name__}"
        return f"<{type(self).__name__} at {id(self):#x} state={self._state}{outcome * (self._state == 'finished')}>"

    def running(self) -> bool:
        """Tell whether the call is under way."""
        return self._state == "running"

    def cancelled(self) -> bool:
        """Tell whether the call was cancelled."""
        return self._state == "cancelled"

    def done(self) -> bool:
        """Tell whether the call has ended, or was cancelled."""
        return self._ended.is_set()

    def cancel(self) -> bool:
        """Keep the call from starting, and tell whether that was in time."""
        if self._state == "pending":
            self._end("cancelled")
        return self.cancelled()

    def exception(self, timeout: float | None = None) -> BaseException | None:
        """Wait, and give what the call raised, or None."""
        if not self._ended.wait(timeout):
            raise TimeoutError
        if self.cancelled():
            raise CancelledError
        return self._error

    def result(self, timeout: float | None = None) -> object:
        """Wait, and give what the call returned, or raise what it raised."""
        if (error := self.exception(timeout)) is not None:
            raise error
        return self._value

    def add_done_callback(self, fn: Callable[[Future], object]) -> None:
        """Have fn called with the future once it is done."""
        self._callbacks.append(fn)
        if self.done():
            self._call_back()

    def set_running_or_notify_cancel(self) -> bool:
        """Mark the call as started, unless it was cancelled."""
        if self._state not in ("pending", "cancelled"):
            raise RuntimeError("Future in unexpected state")
        if not self.cancelled():
            self._state = "running"
        return self.running()

    def set_result(self, result: object) -> None:
        """End the future with a value."""
        self._end("finished", result)

    def set_exception(self, exception: BaseException | None) -> None:
        """End the future with an exception."""
        self._end("finished", None, exception)

    def _end(self, state: str, value: object = None, error: BaseException | None = None) -> None:
        if self.done():
            raise InvalidStateError(f"{self._state.upper()}: {self!r}")
        self._state, self._value, self._error = state, value, error
        self._ended.set()
        self._call_back()

    def _call_back(self) -> None:
        while self._callbacks:
            try:
                self._callbacks.pop(0)(self)
            except Exception:
                import logging

                logging.getLogger(__name__).exception("exception calling callback for %r", self)


def _countdown(timeout: float | None) -> Callable[[], float | None]:
    started = time.monotonic()
    return lambda: None if timeout is None else timeout - (time.monotonic() - started)


def as_completed(fs: Iterable[Future], timeout: float | None = None) -> Iterator[Future]:
    """Yield futures as they are done."""
    futures, time_left = dict.fromkeys(fs), _countdown(timeout)
    done: deque[Future] = deque()
    arrivals = threading.Semaphore(0)

    def arrive(future: Future) -> None:
        done.append(future)
        arrivals.release()

    for future in futures:
        future.add_done_callback(arrive)
    for left in range(len(futures), 0, -1):
        if not arrivals.acquire(timeout=time_left()):
            raise TimeoutError(f"{left} (of {len(futures)}) futures unfinished")
        yield done.popleft()


def wait(fs: Iterable[Future], timeout: float | None = None, return_when: str = ALL_COMPLETED) -> DoneAndNotDoneFutures:
    """Wait for futures, and give the set of those that are done and the set of the others."""
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f"Invalid return condition: {return_when!r}")
    futures = list(fs)
    try:
        for future in as_completed(futures, timeout):
            if return_when == FIRST_COMPLETED or return_when == FIRST_EXCEPTION and future._error is not None:
                break
    except TimeoutError:
        pass
    return DoneAndNotDoneFutures({f for f in futures if f.done()}, {f for f in futures if not f.done()})


class Executor:
    """Something that runs calls."""

    def submit(self, fn: Callable[..., object], /, *args: object, **kwargs: object) -> Future:
        """Have fn called, and give its future."""
        raise NotImplementedError

    def map(
        self, fn: Callable[..., object], *iterables: Iterable[object], timeout: float | None = None, chunksize: int = 1
    ) -> Iterator[object]:
        """Submit a call for each item at once, and yield the results in order."""
        time_left = _countdown(timeout)
        futures = deque(self.submit(fn, *args) for args in zip(*iterables, strict=False))

        def results() -> Iterator[object]:
            try:
                while futures:
                    yield futures.popleft().result(time_left())
            except Exception:
                for future in futures:
                    future.cancel()
                raise

        return results()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Take no more calls."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.shutdown()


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
            raise BrokenExecutor("A thread initializer failed, the thread pool is not usable anymore")
        if self._shutdown:
            raise RuntimeError("cannot schedule new futures after shutdown")
        self._waiting.append((future := Future(), lambda: fn(*args, **kwargs)))
        if not all(worker.is_alive() for worker in self._workers[:1]):
            self._workers, self._idlers, self._idle = [], 0, threading.Semaphore(0)
        if self._idlers:
            self._idlers -= 1
            self._idle.release()
            time.sleep(0)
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

            logging.getLogger(__name__).critical("Exception in initializer:", exc_info=True)
            return False
        return True

    def _run(self, future: Future, call: Callable[[], object]) -> None:
        try:
            if self._is_broken:
                raise BrokenExecutor("A thread initializer failed, the thread pool is not usable anymore")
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


class ProcessPoolExecutor(Executor):
    """Stands for a pool of processes, which the sandbox can't start."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        import _inert

        raise _inert.denied("ProcessPoolExecutor", "processes", "ThreadPoolExecutor works.")
