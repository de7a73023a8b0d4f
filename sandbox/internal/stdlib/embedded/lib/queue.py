"""Queues between threads."""

from __future__ import annotations

import heapq
import threading
from collections import deque
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Empty", "Full", "LifoQueue", "PriorityQueue", "Queue", "ShutDown", "SimpleQueue"]


class Empty(Exception):
    """There was no item in time."""


class Full(Exception):
    """There was no room in time."""


class ShutDown(Exception):
    """The queue takes or gives no more."""


class Queue:
    """First in, first out, with room for maxsize items if that is positive."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.unfinished_tasks, self.is_shutdown = maxsize, 0, False
        self.mutex = threading.Lock()
        self.not_empty, self.not_full, self.all_tasks_done = (threading.Condition(self.mutex) for _ in range(3))
        self._init(maxsize)

    # Subclasses choose the order by these four.
    def _init(self, maxsize: int) -> None:
        self.queue: Any = deque()

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: object) -> None:
        self.queue.append(item)

    def _get(self) -> object:
        return self.queue.popleft()

    def qsize(self) -> int:
        """Count the items."""
        return self._qsize()

    def empty(self) -> bool:
        """Tell whether there is no item."""
        return self._qsize() == 0

    def full(self) -> bool:
        """Tell whether there is no room."""
        return self.maxsize > 0 and self._qsize() >= self.maxsize

    def _wait(self, change: threading.Condition, is_stuck: Callable[[], bool], block: bool, timeout: float | None) -> bool:
        if block and timeout is not None and timeout < 0:
            raise ValueError("'timeout' must be a non-negative number")
        if is_stuck() and block:
            change.wait_for(lambda: self.is_shutdown or not is_stuck(), timeout)
        return not is_stuck()

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        """Add an item, once there is room."""
        with self.mutex:
            has_room = self._wait(self.not_full, self.full, block, timeout)
            if self.is_shutdown or not has_room:
                raise ShutDown if self.is_shutdown else Full
            self._put(item)
            self.unfinished_tasks += 1
            self.not_empty.notify()

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        """Take an item, once there is one."""
        with self.mutex:
            if not self._wait(self.not_empty, self.empty, block, timeout):
                raise ShutDown if self.is_shutdown else Empty
            self.not_full.notify()
            return self._get()

    def put_nowait(self, item: object) -> None:
        """Add an item, or raise Full."""
        self.put(item, False)

    def get_nowait(self) -> object:
        """Take an item, or raise Empty."""
        return self.get(False)

    def task_done(self) -> None:
        """Say that an item that was taken has been dealt with."""
        if self.unfinished_tasks < 1:
            raise ValueError("task_done() called too many times")
        self._count_done(1)

    def _count_done(self, count: int) -> None:
        with self.mutex:
            self.unfinished_tasks = max(0, self.unfinished_tasks - count)
            if not self.unfinished_tasks:
                self.all_tasks_done.notify_all()

    def join(self) -> None:
        """Wait until every item has been dealt with."""
        with self.mutex:
            self.all_tasks_done.wait_for(lambda: not self.unfinished_tasks)

    def shutdown(self, immediate: bool = False) -> None:
        """Take no more items, and if immediate drop those that are there."""
        with self.mutex:
            self.is_shutdown = True
            dropped = [self._get() for _ in range(self._qsize() * immediate)]
            self.not_empty.notify_all()
            self.not_full.notify_all()
        self._count_done(len(dropped))


class LifoQueue(Queue):
    """Last in, first out."""

    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> object:
        return self.queue.pop()


class PriorityQueue(Queue):
    """Lowest first."""

    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _put(self, item: Any) -> None:
        heapq.heappush(self.queue, item)

    def _get(self) -> object:
        return heapq.heappop(self.queue)


class SimpleQueue(Queue):
    """First in, first out, without a bound."""

    def __init__(self) -> None:
        super().__init__()
