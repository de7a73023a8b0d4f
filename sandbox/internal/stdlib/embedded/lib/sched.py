"""Running functions at set times."""

from __future__ import annotations

import heapq
import itertools
import time
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

__all__ = ["scheduler"]

Event = namedtuple("Event", "time priority sequence action argument kwargs")


class scheduler:
    """A queue of events, ordered by time, then priority, then arrival."""

    def __init__(self, timefunc: Callable[[], float] = time.monotonic, delayfunc: Callable[[float], object] = time.sleep) -> None:
        self.timefunc, self.delayfunc = timefunc, delayfunc
        self._heap: list[Event] = []
        self._arrivals = itertools.count()

    @property
    def queue(self) -> list[Event]:
        return sorted(self._heap)

    def empty(self) -> bool:
        return not self._heap

    def enterabs(
        self,
        time: float,
        priority: int,
        action: Callable[..., object],
        argument: Sequence[object] = (),
        kwargs: dict[str, object] | None = None,
    ) -> Event:
        heapq.heappush(self._heap, event := Event(time, priority, next(self._arrivals), action, argument, kwargs or {}))
        return event

    def enter(
        self,
        delay: float,
        priority: int,
        action: Callable[..., object],
        argument: Sequence[object] = (),
        kwargs: dict[str, object] | None = None,
    ) -> Event:
        return self.enterabs(self.timefunc() + delay, priority, action, argument, kwargs)

    def cancel(self, event: Event) -> None:
        self._heap.remove(event)
        self._heap.sort()

    def run(self, blocking: bool = True) -> float | None:
        while self._heap:
            due: float = self._heap[0].time
            if due <= (now := self.timefunc()):
                event = heapq.heappop(self._heap)
                event.action(*event.argument, **event.kwargs)
                self.delayfunc(0)
            elif blocking:
                self.delayfunc(due - now)
            else:
                return due - now
        return None
