"""Handlers that rotate files, buffer records, or pass them through a queue."""

from __future__ import annotations

import copy
import os
import re
import threading
import time

from ._levels import ERROR
from ._outputs import FileHandler, Handler
from ._records import LogRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from datetime import time as TimeOfDay
    from queue import Queue
    from typing import Any

DEFAULT_TCP_LOGGING_PORT, DEFAULT_UDP_LOGGING_PORT, DEFAULT_HTTP_LOGGING_PORT, DEFAULT_SOAP_LOGGING_PORT = range(9020, 9024)
SYSLOG_UDP_PORT = SYSLOG_TCP_PORT = 514

_DAY = 24 * 3600


def _remove_if_present(path: str) -> None:
    if os.path.exists(path):
        os.remove(path)


class BaseRotatingHandler(FileHandler):
    """Starts a new file whenever shouldRollover says so."""

    namer: Callable[[str], str] | None = None
    rotator: Callable[[str, str], None] | None = None
    shouldRollover: Callable[..., bool]
    doRollover: Callable[..., None]

    def emit(self, record: LogRecord) -> None:
        try:
            if self.shouldRollover(record):
                self.doRollover()
            super().emit(record)
        except Exception:
            self.handleError(record)

    def rotation_filename(self, default_name: str) -> str:
        return self.namer(default_name) if callable(self.namer) else default_name

    def rotate(self, source: str, dest: str) -> None:
        if callable(self.rotator):
            self.rotator(source, dest)
        elif os.path.exists(source):
            os.rename(source, dest)

    def _is_device(self) -> bool:
        return os.path.exists(self.baseFilename) and not os.path.isfile(self.baseFilename)

    def _reopen(self) -> None:
        if not self.delay:
            self.stream = self._open()


class RotatingFileHandler(BaseRotatingHandler):
    """Keeps a file under a size, with numbered backups."""

    def __init__(
        self,
        filename: str | os.PathLike[str],
        mode: str = "a",
        maxBytes: int = 0,
        backupCount: int = 0,
        encoding: str | None = None,
        delay: bool = False,
        errors: str | None = None,
    ) -> None:
        super().__init__(filename, "a" if maxBytes > 0 else mode, encoding, delay, errors)
        self.maxBytes, self.backupCount = maxBytes, backupCount

    def shouldRollover(self, record: LogRecord) -> bool:
        self.stream = self.stream or self._open()
        size = self.stream.tell() if self.maxBytes > 0 else 0
        return size > 0 and size + len(self.format(record)) + 1 >= self.maxBytes and not self._is_device()

    def doRollover(self) -> None:
        self._close_stream()
        backups = [self.rotation_filename(f"{self.baseFilename}.{age + 1}") for age in range(self.backupCount)]
        for newer, older in reversed(list(zip(backups, backups[1:], strict=False))):
            if os.path.exists(newer):
                os.replace(newer, older)
        if backups:
            _remove_if_present(backups[0])
            self.rotate(self.baseFilename, backups[0])
        self._reopen()


class TimedRotatingFileHandler(BaseRotatingHandler):
    """Starts a new file at intervals, with dated backups. Local time is UTC here."""

    def __init__(
        self,
        filename: str | os.PathLike[str],
        when: str = "h",
        interval: int = 1,
        backupCount: int = 0,
        encoding: str | None = None,
        delay: bool = False,
        utc: bool = False,
        atTime: TimeOfDay | None = None,
        errors: str | None = None,
    ) -> None:
        super().__init__(filename, "a", encoding, delay, errors)
        self.when, self.backupCount, self.utc, self.atTime = when.upper(), backupCount, utc, atTime
        seconds, clock = self._unit()
        self.interval, self.suffix = seconds * interval, "%Y-%m-%d" + clock
        self.extMatch = re.compile(
            r"(?<!\d)" + re.sub("%[a-zA-Z]", r"\\d{2}", self.suffix.replace("%Y", "%y%y")) + r"(?!\d)", re.ASCII
        )
        began = os.stat(self.baseFilename).st_mtime if os.path.exists(self.baseFilename) else time.time()
        self.rolloverAt = self.computeRollover(int(began))

    def _unit(self) -> tuple[int, str]:
        units = {"S": (1, "_%H-%M-%S"), "M": (60, "_%H-%M"), "H": (3600, "_%H"), "D": (_DAY, ""), "MIDNIGHT": (_DAY, "")}
        if self.when in units:
            return units[self.when]
        if not self.when.startswith("W"):
            raise ValueError(f"Invalid rollover interval specified: {self.when}")
        if len(self.when) != 2:
            raise ValueError(f"You must specify a day for weekly rollover from 0 to 6 (0 is Monday): {self.when}")
        if self.when[1] not in "0123456":
            raise ValueError(f"Invalid day specified for weekly rollover: {self.when}")
        self.dayOfWeek = int(self.when[1])
        return 7 * _DAY, ""

    def computeRollover(self, currentTime: int) -> int:
        is_weekly = self.when.startswith("W")
        if not is_weekly and self.when != "MIDNIGHT":
            return currentTime + self.interval
        at = self.atTime
        into_day = at.hour * 3600 + at.minute * 60 + at.second if at else _DAY
        day = currentTime - currentTime % _DAY
        if day + into_day <= currentTime:
            day += _DAY
        if is_weekly:
            day += (self.dayOfWeek - time.gmtime(day).tm_wday) % 7 * _DAY
        return day + into_day + self.interval - (7 * _DAY if is_weekly else _DAY)

    def shouldRollover(self, record: LogRecord) -> bool:
        return int(time.time()) >= self.rolloverAt and not self._is_device()

    def getFilesToDelete(self) -> list[str]:
        folder = os.path.dirname(self.baseFilename)
        backups = sorted(
            os.path.join(folder, name)
            for name in os.listdir(folder)
            if any(
                os.path.basename(self.rotation_filename(f"{self.baseFilename}.{date[0]}")) == name
                for date in self.extMatch.finditer(name)
            )
        )
        return backups[: max(0, len(backups) - self.backupCount)]

    def doRollover(self) -> None:
        began = time.gmtime(self.rolloverAt - self.interval)
        backup = self.rotation_filename(f"{self.baseFilename}.{time.strftime(self.suffix, began)}")
        if os.path.exists(backup):
            return
        self._close_stream()
        self.rotate(self.baseFilename, backup)
        for path in self.getFilesToDelete() if self.backupCount > 0 else ():
            os.remove(path)
        self._reopen()
        self.rolloverAt = self.computeRollover(int(time.time()))


class WatchedFileHandler(FileHandler):
    """Opens its file again after the file was moved or removed."""

    _identity: tuple[int, int] | None = None

    def _current_identity(self) -> tuple[int, int] | None:
        try:
            status = os.stat(self.baseFilename)
        except FileNotFoundError:
            return None
        return status.st_dev, status.st_ino

    def _open(self) -> Any:
        stream = super()._open()
        self._identity = self._current_identity()
        return stream

    def reopenIfNeeded(self) -> None:
        if self.stream is not None and self._current_identity() != self._identity:
            self._close_stream()
            self.stream = self._open()

    def emit(self, record: LogRecord) -> None:
        self.reopenIfNeeded()
        super().emit(record)


class BufferingHandler(Handler):
    """Collects records, and flushes when it has enough."""

    def __init__(self, capacity: int) -> None:
        Handler.__init__(self)
        self.capacity = capacity
        self.buffer: list[LogRecord] = []

    def shouldFlush(self, record: LogRecord) -> bool:
        return len(self.buffer) >= self.capacity

    def emit(self, record: LogRecord) -> None:
        self.buffer.append(record)
        if self.shouldFlush(record):
            self.flush()

    def flush(self) -> None:
        self.buffer.clear()

    def close(self) -> None:
        try:
            if getattr(self, "flushOnClose", True):
                self.flush()
        finally:
            Handler.close(self)


class MemoryHandler(BufferingHandler):
    """Holds records back until it is full or a grave one comes, then hands them to its target."""

    def __init__(self, capacity: int, flushLevel: int = ERROR, target: Handler | None = None, flushOnClose: bool = True) -> None:
        BufferingHandler.__init__(self, capacity)
        self.flushLevel, self.target, self.flushOnClose = flushLevel, target, flushOnClose

    def setTarget(self, target: Handler | None) -> None:
        self.target = target

    def shouldFlush(self, record: LogRecord) -> bool:
        return super().shouldFlush(record) or record.levelno >= self.flushLevel

    def flush(self) -> None:
        while self.target and self.buffer:
            self.target.handle(self.buffer.pop(0))

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.target = None
            self.buffer.clear()


class QueueHandler(Handler):
    """Puts records on a queue."""

    def __init__(self, queue: Queue[Any]) -> None:
        Handler.__init__(self)
        self.queue = queue
        self.listener: QueueListener | None = None

    def prepare(self, record: LogRecord) -> LogRecord:
        text = self.format(record)
        flat = copy.copy(record)
        vars(flat).update(message=text, msg=text, args=None, exc_info=None, exc_text=None, stack_info=None)
        return flat

    def enqueue(self, record: LogRecord) -> None:
        self.queue.put_nowait(record)

    def emit(self, record: LogRecord) -> None:
        try:
            self.enqueue(self.prepare(record))
        except Exception:
            self.handleError(record)


class QueueListener:
    """Takes records from a queue on a thread of its own, and gives them to handlers."""

    _sentinel = None

    def __init__(self, queue: Queue[Any], *handlers: Handler, respect_handler_level: bool = False) -> None:
        self.queue, self.handlers, self.respect_handler_level = queue, handlers, respect_handler_level
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        self._thread = threading.Thread(target=self._monitor, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self._thread is not None:
            self.enqueue_sentinel()
            self._thread.join()
        self._thread = None

    def enqueue_sentinel(self) -> None:
        self.queue.put_nowait(self._sentinel)

    def dequeue(self, block: bool) -> Any:
        return self.queue.get(block)

    def prepare(self, record: LogRecord) -> LogRecord:
        return record

    def handle(self, record: LogRecord) -> None:
        prepared = self.prepare(record)
        for handler in self.handlers:
            if not self.respect_handler_level or prepared.levelno >= handler.level:
                handler.handle(prepared)

    def _monitor(self) -> None:
        import queue

        mark_done = getattr(self.queue, "task_done", lambda: None)
        try:
            while (record := self.dequeue(True)) is not self._sentinel:
                self.handle(record)
                mark_done()
        except queue.Empty:
            return
        mark_done()


class _NetworkHandler(Handler):
    def __init__(self, *args: object, **kwargs: object) -> None:
        raise PermissionError(
            f"{type(self).__name__} needs the network, which is outside the sandbox. Use a StreamHandler or a FileHandler."
        )


class SocketHandler(_NetworkHandler):
    """Can be named and subclassed, but not made: there is no network."""


class DatagramHandler(SocketHandler):
    """Can be named and subclassed, but not made: there is no network."""


class SysLogHandler(_NetworkHandler):
    """Can be named and subclassed, but not made: there is no network."""

    LOG_EMERG, LOG_ALERT, LOG_CRIT, LOG_ERR, LOG_WARNING, LOG_NOTICE, LOG_INFO, LOG_DEBUG = range(8)
    (
        LOG_KERN,
        LOG_USER,
        LOG_MAIL,
        LOG_DAEMON,
        LOG_AUTH,
        LOG_SYSLOG,
        LOG_LPR,
        LOG_NEWS,
        LOG_UUCP,
        LOG_CRON,
        LOG_AUTHPRIV,
        LOG_FTP,
    ) = range(12)
    LOG_LOCAL0, LOG_LOCAL1, LOG_LOCAL2, LOG_LOCAL3, LOG_LOCAL4, LOG_LOCAL5, LOG_LOCAL6, LOG_LOCAL7 = range(16, 24)


class SMTPHandler(_NetworkHandler):
    """Can be named and subclassed, but not made: there is no network."""


class HTTPHandler(_NetworkHandler):
    """Can be named and subclassed, but not made: there is no network."""


class NTEventLogHandler(_NetworkHandler):
    """Can be named and subclassed, but not made: there is no event log."""
