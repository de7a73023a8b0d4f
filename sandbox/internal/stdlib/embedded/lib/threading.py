"""Threads, which take turns in one interpreter, and the ways in which they wait for each other."""

from __future__ import annotations

import sys
from _thread import TIMEOUT_MAX, Line, RLock, get_ident, get_native_id  # type: ignore[attr-defined]
from _thread import _local as local
from _thread import lock as Lock

import _turns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from _typeshed import TraceFunction

__all__ = [
    "TIMEOUT_MAX", "Barrier", "BoundedSemaphore", "BrokenBarrierError", "Condition", "Event", "Lock", "RLock", "Semaphore",
    "Thread", "ThreadError", "Timer", "active_count", "current_thread", "enumerate", "excepthook", "get_ident", "get_native_id",
    "getprofile", "gettrace", "local", "main_thread", "setprofile", "settrace", "stack_size",
]  # fmt: skip

ThreadError = RuntimeError
_hooks: dict[str, TraceFunction | None] = {}


def _old_name(name: str, advice: str, function: Callable[..., object]) -> Callable[..., object]:
    def deprecated(*args: object) -> object:
        import warnings

        warnings.warn(f"{name}() is deprecated, {advice} instead", DeprecationWarning, stacklevel=2)
        return function(*args)

    return deprecated


class Condition:
    """Lets threads that hold a lock wait until another tells them of a change."""

    def __init__(self, lock: Any = None) -> None:
        self._lock = RLock() if lock is None else lock
        self.acquire, self.release = self._lock.acquire, self._lock.release
        self._line = Line()

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *details: object) -> None:
        self.release()

    def _depth_held(self, action: str) -> int:
        lock: Any = self._lock
        depth = lock._depth * lock._is_owned() if isinstance(lock, RLock) else int(lock.locked())  # type: ignore[attr-defined]
        if not depth:
            raise RuntimeError(f"cannot {action} on un-acquired lock")
        return depth

    def wait(self, timeout: float | None = None) -> bool:
        """Give up the lock until notified, and tell whether that came before the timeout."""
        holds = range(self._depth_held("wait"))
        for _ in holds:
            self.release()
        try:
            return self._line.wait(timeout)
        finally:
            for _ in holds:
                self.acquire()

    def wait_for[T](self, predicate: Callable[[], T], timeout: float | None = None) -> T:
        """Wait until predicate is true or the time is up, and give its last result."""
        from time import monotonic

        started, left = monotonic(), timeout
        while not (outcome := predicate()):
            if not self.wait(left):
                return predicate()
            left = None if timeout is None else timeout - (monotonic() - started)
        return outcome

    def notify(self, n: int = 1) -> None:
        """Wake up to n threads."""
        self._depth_held("notify")
        self._line.let_through(n)

    def notify_all(self) -> None:
        """Wake every thread."""
        self.notify(len(self._line))

    notifyAll = _old_name("notifyAll", "use notify_all()", notify_all)


class Semaphore:
    """A count of permits."""

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._value = value
        self._line = Line()

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        """Take a permit, and tell whether that worked."""
        if timeout is not None and not blocking:
            raise ValueError("can't specify timeout for non-blocking acquire")
        if self._value:
            self._value -= 1
            return True
        return blocking and self._line.wait(timeout)

    def release(self, n: int = 1) -> None:
        """Give permits back."""
        if n < 1:
            raise ValueError("n must be one or more")
        self._value += n - self._line.let_through(n)

    __enter__ = acquire

    def __exit__(self, *details: object) -> None:
        self.release()


class BoundedSemaphore(Semaphore):
    """A semaphore that never has more permits than at first."""

    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._most = value

    def release(self, n: int = 1) -> None:
        """Give permits back."""
        if n > self._most - self._value:
            raise ValueError("Semaphore released too many times")
        super().release(n)


class Event:
    """A flag that threads can wait for."""

    def __init__(self) -> None:
        self._is_set = False
        self._line = Line()

    def is_set(self) -> bool:
        """Tell whether the flag is up."""
        return self._is_set

    isSet = _old_name("isSet", "use is_set()", is_set)

    def set(self) -> None:
        """Raise the flag."""
        self._is_set = True
        self._line.let_through()

    def clear(self) -> None:
        """Lower the flag."""
        self._is_set = False

    def wait(self, timeout: float | None = None) -> bool:
        """Wait for the flag, and tell whether it came before the timeout."""
        return self._is_set or self._line.wait(timeout)


class BrokenBarrierError(RuntimeError):
    """A barrier was broken or reset while a thread waited at it."""


class Barrier:
    """Holds threads until a number of them have come."""

    def __init__(self, parties: int, action: Callable[[], object] | None = None, timeout: float | None = None) -> None:
        if parties < 1:
            raise ValueError("parties must be > 0")
        self.parties, self.broken = parties, False
        self._action, self._timeout = action, timeout
        self._line = Line()
        # Those who wait keep the list of their round, which says afterwards whether it was completed.
        self._round: list[bool] = []

    @property
    def n_waiting(self) -> int:
        """How many threads wait."""
        return len(self._line)

    def wait(self, timeout: float | None = None) -> int:
        """Wait for the others, and give this thread's place among them."""
        place, outcome = len(self._line), self._round
        if self.broken:
            raise BrokenBarrierError
        try:
            if place < self.parties - 1:
                self._line.wait(self._timeout if timeout is None else timeout)
            else:
                if self._action is not None:
                    self._action()
                self._end_round(True)
        finally:
            if not outcome:
                self.abort()
        if not outcome[0]:
            raise BrokenBarrierError
        return place

    def _end_round(self, is_complete: bool) -> None:
        self._round.append(is_complete)
        self._round = []
        self._line.let_through()

    def reset(self) -> None:
        """Fail those who wait, and start afresh."""
        self.broken = False
        self._end_round(False)

    def abort(self) -> None:
        """Fail those who wait, and all who come."""
        self.broken = True
        self._end_round(False)


_running: dict[int, Thread] = {}
_unnamed = 0


def settrace(func: TraceFunction | None) -> None:
    """Give sys.settrace's function to the threads that start from now on."""
    _hooks["trace"] = func


def setprofile(func: TraceFunction | None) -> None:
    """Give sys.setprofile's function to the threads that start from now on."""
    _hooks["profile"] = func


def gettrace() -> TraceFunction | None:
    """Return what settrace was given."""
    return _hooks.get("trace")


def getprofile() -> TraceFunction | None:
    """Return what setprofile was given."""
    return _hooks.get("profile")


class Thread:
    """A function, or run, with calls of its own. It ends with its snippet at the latest."""

    _ident: int | None = None
    # A pool's worker sets this while it has no call to run, and so nothing that the snippet's end would cut short.
    _is_idle = False

    def __init__(
        self,
        group: None = None,
        target: Callable[..., object] | None = None,
        name: str | None = None,
        args: Iterable[object] = (),
        kwargs: dict[str, object] | None = None,
        *,
        daemon: bool | None = None,
    ) -> None:
        global _unnamed
        if not name:
            _unnamed += 1
            name = f"Thread-{_unnamed}" + (f" ({target.__name__})" if hasattr(target, "__name__") else "")  # type: ignore[union-attr]
        self.name = str(name)
        self._daemon: bool = current_thread().daemon if daemon is None else daemon
        self._target, self._args, self._kwargs = target, args, kwargs or {}
        self._joiners = Line()

    @property
    def ident(self) -> int | None:
        """The thread's number, or None before it starts."""
        return self._ident

    native_id = ident

    @property
    def daemon(self) -> bool:
        """Whether the snippet may end without waiting for the thread."""
        return self._daemon

    @daemon.setter
    def daemon(self, value: bool) -> None:
        if self._ident is not None:
            raise RuntimeError("cannot set daemon status of active thread")
        self._daemon = value

    getName = _old_name("getName", "get the name attribute", lambda self: self.name)
    setName = _old_name("setName", "set the name attribute", lambda self, name: setattr(self, "name", name))
    isDaemon = _old_name("isDaemon", "get the daemon attribute", lambda self: self.daemon)
    setDaemon = _old_name("setDaemon", "set the daemon attribute", lambda self, value: setattr(self, "daemon", value))

    def start(self) -> None:
        """Call run in the new thread."""
        if not hasattr(self, "_joiners"):
            raise RuntimeError("thread.__init__() not called")
        if self._ident is not None:
            raise RuntimeError("threads can only be started once")
        _turns.start(self._live)

    def run(self) -> None:
        """Call the target."""
        if self._target is not None:
            self._target(*self._args, **self._kwargs)

    def _live(self) -> None:
        self._ident = get_ident()
        _running[self._ident] = self
        if _hooks:
            sys.settrace(_hooks.get("trace"))
            sys.setprofile(_hooks.get("profile"))
        try:
            self.run()
        except BaseException as error:
            excepthook(ExceptHookArgs((type(error), error, error.__traceback__, self)))
        finally:
            del _running[self._ident]
            self._joiners.let_through()

    def is_alive(self) -> bool:
        """Tell whether the thread has started, and not ended."""
        return self._ident in _running and _turns.is_running(self._ident)

    def join(self, timeout: float | None = None) -> None:
        """Wait until the thread ends."""
        if self._ident is None:
            raise RuntimeError("cannot join thread before it is started")
        if self._ident == get_ident():
            raise RuntimeError("cannot join current thread")
        if self.is_alive():
            self._joiners.wait(timeout)

    def __repr__(self) -> str:
        state = "initial" if self._ident is None else "started" if self.is_alive() else "stopped"
        details = [state, *["daemon"] * self.daemon, *([] if self._ident is None else [str(self._ident)])]
        return f"<{type(self).__name__}({self.name}, {' '.join(details)})>"


class Timer(Thread):
    """Calls a function after a delay, unless it is cancelled."""

    def __init__(
        self,
        interval: float,
        function: Callable[..., object],
        args: Iterable[object] | None = None,
        kwargs: dict[str, object] | None = None,
    ) -> None:
        super().__init__()
        self.interval, self.function, self.args, self.kwargs = interval, function, args or [], kwargs or {}
        self.finished = Event()

    def cancel(self) -> None:
        """Call nothing, if the delay is not over."""
        self.finished.set()

    def run(self) -> None:
        """Wait, and call."""
        if not self.finished.wait(self.interval):
            self.function(*self.args, **self.kwargs)
        self.finished.set()


class _MainThread(Thread):
    pass


_main = _MainThread(name="MainThread", daemon=False)
_main._ident = 1
_running[1] = _main


class ExceptHookArgs(tuple):  # type: ignore[type-arg]
    """What excepthook is told."""

    exc_type = property(lambda self: self[0])
    exc_value = property(lambda self: self[1])
    exc_traceback = property(lambda self: self[2])
    thread = property(lambda self: self[3])


def excepthook(args: Any, /) -> None:
    """Print the exception that ended a thread."""
    if args.exc_type is not SystemExit:
        import traceback

        print(f"Exception in thread {args.thread.name}:", file=sys.stderr)
        traceback.print_exception(args.exc_value)


__excepthook__ = excepthook


def current_thread() -> Thread:
    """Give the thread that is running."""
    return _running[get_ident()]


def main_thread() -> Thread:
    """Give the snippet's own thread."""
    return _main


def enumerate() -> list[Thread]:
    """List the threads that are alive."""
    return [thread for thread in _running.values() if thread.is_alive()]


def active_count() -> int:
    """Count the threads that are alive."""
    return len(enumerate())


currentThread = _old_name("currentThread", "use current_thread()", current_thread)
activeCount = _old_name("activeCount", "use active_count()", active_count)


def stack_size(size: int = 0, /) -> int:
    """Give 0: stacks grow as they must."""
    return 0


def _finish() -> None:
    """Wait, at a snippet's end, for the threads that are no daemons."""
    stuck: list[Thread] = []
    while waited := [thread for thread in enumerate() if thread is not _main and not thread.daemon and thread not in stuck]:
        try:
            waited[0].join()
        except RuntimeError:
            stuck = enumerate()
    for thread in stuck:
        if thread is not _main and not thread.daemon and not thread._is_idle:
            _turns.warn(f"the thread {thread.name!r} waited for something that could never come, and ended with the snippet")
