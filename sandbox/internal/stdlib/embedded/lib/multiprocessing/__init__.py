"""An inert multiprocessing. With only one process, its locks are those of threads."""

from __future__ import annotations

import os
from threading import BoundedSemaphore, Condition, Event, Lock, RLock, Semaphore
from types import SimpleNamespace

import _inert

__all__ = ["BoundedSemaphore", "Condition", "Event", "Lock", "RLock", "Semaphore", "cpu_count", "current_process"]

_inert.define_errors(globals(), Exception, "ProcessError TimeoutError AuthenticationError")
_inert.define(
    globals(), "processes", classes="Process",
    functions="Pool Manager Pipe Queue JoinableQueue SimpleQueue Value Array get_context get_start_method set_start_method",
)  # fmt: skip


def cpu_count() -> int:
    """Give 1."""
    return 1


def current_process() -> SimpleNamespace:
    """Describe the only process."""
    return SimpleNamespace(name="MainProcess", daemon=False, ident=os.getpid(), pid=os.getpid())


def parent_process() -> None:
    """Give None."""


def freeze_support() -> None:
    """Do nothing."""
