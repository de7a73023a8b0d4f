"""Locks and thread-local data. Nothing here can be interrupted by another thread, except where it waits."""

from __future__ import annotations

import _turns
from _turns import current as get_ident

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

TIMEOUT_MAX = 9223372036.0
error = RuntimeError
get_native_id = get_ident


class Line:
    """Threads that wait, in order."""

    __slots__ = ("_waiting",)

    def __init__(self) -> None:
        self._waiting: list[int] = []

    def __len__(self) -> int:
        return len(self._waiting)

    def __reduce__(self) -> str:
        # In CPython, whatever lets threads wait holds a lock.
        raise TypeError("cannot pickle '_thread.lock' object")

    def wait(self, timeout: float | None) -> bool:
        """Wait to be let through, and tell whether that came before the timeout."""
        self._waiting.append(me := get_ident())
        try:
            return _turns.park(timeout) or me not in self._waiting
        finally:
            if me in self._waiting:
                self._waiting.remove(me)

    def let_through(self, count: int | None = None) -> int:
        """Wake the first threads, or all, and tell how many there were."""
        woken = 0
        while self._waiting and (count is None or woken < count):
            # A thread that ended with an earlier snippet is still in the line.
            if _turns.is_running(ident := self._waiting.pop(0)):
                _turns.wake(ident)
                woken += 1
        return woken


class lock:
    """A lock. Releasing it hands it to the thread that has waited longest."""

    def __init__(self) -> None:
        self._is_held = False
        self._line = Line()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        """Take the lock, and tell whether that worked."""
        if timeout != -1 and not blocking:
            raise ValueError("can't specify a timeout for a non-blocking call")
        if timeout < 0 and timeout != -1:
            raise ValueError("timeout value must be a non-negative number")
        if not self._is_held:
            self._is_held = True
            return True
        return bool(blocking) and self._line.wait(None if timeout == -1 else timeout)

    def release(self) -> None:
        """Give the lock up."""
        if not self._is_held:
            raise RuntimeError("release unlocked lock")
        self._is_held = bool(self._line._waiting and self._line.let_through(1))

    def locked(self) -> bool:
        """Tell whether the lock is held."""
        return self._is_held

    __enter__ = acquire

    def __exit__(self, *details: object) -> None:
        self.release()

    def __reduce__(self) -> str:
        raise TypeError("cannot pickle '_thread.lock' object")

    def __repr__(self) -> str:
        return f"<{'locked' if self._is_held else 'unlocked'} _thread.lock object at {id(self):#x}>"


LockType = allocate_lock = lock


class RLock:
    """A lock that its holder may take again."""

    def __init__(self) -> None:
        self._lock = lock()
        self._holder = self._depth = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        """Take the lock, and tell whether that worked."""
        if self._holder != (me := get_ident()):
            if not self._lock.acquire(blocking, timeout):
                return False
            self._holder = me
        self._depth += 1
        return True

    def release(self) -> None:
        """Undo one acquire."""
        if self._holder != get_ident():
            raise RuntimeError("cannot release un-acquired lock")
        self._depth -= 1
        if not self._depth:
            self._holder = 0
            self._lock.release()

    __enter__ = acquire

    def __exit__(self, *details: object) -> None:
        self.release()

    def _is_owned(self) -> bool:
        return self._holder == get_ident()

    def __reduce__(self) -> str:
        raise TypeError("cannot pickle '_thread.RLock' object")

    def __repr__(self) -> str:
        state = "locked" if self._depth else "unlocked"
        return f"<{state} _thread.RLock object owner={self._holder} count={self._depth} at {id(self):#x}>"


def _enter(data: _local) -> None:
    """Give a local the running thread's dict."""
    dicts, args, kwargs = object.__getattribute__(data, "_per_thread")
    is_new = (me := get_ident()) not in dicts
    object.__setattr__(data, "__dict__", dicts.setdefault(me, {}))
    if is_new:
        type(data).__init__(data, *args, **kwargs)


class _local:
    """Attributes that each thread has to itself."""

    __slots__ = ("__dict__", "__weakref__", "_per_thread")

    def __new__(cls, /, *args: object, **kwargs: object) -> Self:
        if cls.__init__ is object.__init__ and (args or kwargs):
            raise TypeError("Initialization arguments are not supported")
        self = super().__new__(cls)
        object.__setattr__(self, "_per_thread", ({get_ident(): {}}, args, kwargs))
        return self

    def __getattribute__(self, name: str) -> Any:
        _enter(self)
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        _enter(self)
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        _enter(self)
        object.__delattr__(self, name)

    def __reduce__(self) -> str:
        raise TypeError("cannot pickle '_thread._local' object")


def start_new_thread(function: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object] | None = None) -> int:
    """Run a function in a thread that nothing waits for, and give its ident."""
    import threading

    thread = threading.Thread(target=function, args=args, kwargs=kwargs, daemon=True)
    thread.start()
    return thread.ident or 0
