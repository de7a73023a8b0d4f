"""Records, and the filters that pass or drop them."""

from __future__ import annotations

import logging
import os
import sys
import threading
import time

from ._levels import getLevelName

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from types import TracebackType
    from typing import Any

    ExceptionInfo = tuple[type[BaseException] | None, BaseException | None, TracebackType | None]

imported_at = time.time_ns()


def _running_task_name() -> str | None:
    asyncio = sys.modules.get("asyncio")
    try:
        task = asyncio and asyncio.current_task()
    except RuntimeError:
        return None
    return str(task.get_name()) if task else None


def _is_mapping(value: object) -> bool:
    if type(value) in (str, int, float):
        return False
    from collections.abc import Mapping

    return isinstance(value, Mapping)


class LogRecord:
    """One event, with where and when it was logged."""

    message: str
    asctime: str

    def __init__(
        self,
        name: str | None,
        level: int,
        pathname: str,
        lineno: int,
        msg: object,
        args: Any,
        exc_info: ExceptionInfo | None,
        func: str | None = None,
        sinfo: str | None = None,
        **kwargs: object,
    ) -> None:
        now = time.time_ns()
        is_named_arguments = args and len(args) == 1 and _is_mapping(args[0]) and args[0]
        # The order of these attributes shows in JSON formatters.
        self.name, self.msg = name, msg
        self.args: Any = args[0] if is_named_arguments else args
        self.levelname, self.levelno = getLevelName(level), level
        self.pathname = pathname
        if isinstance(pathname, (str, os.PathLike)):
            self.filename = os.path.basename(pathname)
            self.module = os.path.splitext(self.filename)[0]
        else:
            self.filename, self.module = pathname, "Unknown module"
        self.exc_info = exc_info
        self.exc_text: str | None = None
        self.stack_info, self.lineno, self.funcName = sinfo, lineno, func
        self.created = now / 1e9
        has_rounded_up = int(self.created) > now // 10**9
        self.msecs = 0.0 if has_rounded_up else float(now // 10**6 % 1000)
        self.relativeCreated = (now - imported_at) / 1e6
        self.thread = threading.get_ident() if logging.logThreads else None
        self.threadName = threading.current_thread().name if logging.logThreads else None
        self.processName = "MainProcess" if logging.logMultiprocessing else None
        self.process = os.getpid() if logging.logProcesses else None
        self.taskName = _running_task_name() if logging.logAsyncioTasks else None  # type: ignore[attr-defined]

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'

    def getMessage(self) -> str:
        return str(self.msg) % self.args if self.args else str(self.msg)


_factory: Callable[..., LogRecord] = LogRecord


def getLogRecordFactory() -> Callable[..., LogRecord]:
    """Return what makes records."""
    return _factory


def setLogRecordFactory(factory: Callable[..., LogRecord]) -> None:
    """Choose what makes records."""
    global _factory
    _factory = factory


def makeLogRecord(dict: Mapping[str, object]) -> LogRecord:
    """Make a record that has the given attributes."""
    record = _factory(None, None, "", 0, "", (), None, None)
    vars(record).update(dict)
    return record


class Filter:
    """Passes the records of one logger and those below it."""

    def __init__(self, name: str = "") -> None:
        self.name, self.nlen = name, len(name)

    def filter(self, record: LogRecord) -> bool | LogRecord:
        return not self.nlen or f"{record.name}.".startswith(self.name + ".")


class Filterer:
    """What loggers and handlers share: a list of filters."""

    def __init__(self) -> None:
        self.filters: list[Filter | Callable[[LogRecord], object]] = []

    def addFilter(self, filter: Filter | Callable[[LogRecord], object]) -> None:
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter: Filter | Callable[[LogRecord], object]) -> None:
        if filter in self.filters:
            self.filters.remove(filter)

    def filter(self, record: LogRecord) -> bool | LogRecord:
        for entry in self.filters:
            verdict = (entry.filter if hasattr(entry, "filter") else entry)(record)
            if isinstance(verdict, LogRecord):
                record = verdict
            elif not verdict:
                return False
        return record

    def _admit(self, record: LogRecord) -> LogRecord | None:
        verdict = self.filter(record)
        if isinstance(verdict, LogRecord):
            return verdict
        return record if verdict else None
