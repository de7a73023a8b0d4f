"""The results of calls that run elsewhere, and what all executors share."""

from __future__ import annotations

import threading
import time
from collections import deque, namedtuple
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Self

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"
TimeoutError = TimeoutError
DoneAndNotDoneFutures = namedtuple("DoneAndNotDoneFutures", ["done", "not_done"])


class Error(Exception):
    """The base of the errors about a future's state."""


class CancelledError(Error):
    """The future was cancelled."""


class InvalidStateError(Error):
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

                logging.getLogger("concurrent.futures").exception("exception calling callback for %r", self)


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
