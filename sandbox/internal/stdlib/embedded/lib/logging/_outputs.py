"""The basic handlers."""

from __future__ import annotations

import logging
import os
import sys
import threading

from ._formatters import Formatter, plain_formatter
from ._levels import NOTSET, as_number, getLevelName
from ._records import Filterer, LogRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

named_handlers: dict[str, Handler] = {}
# By id, oldest first: a subclass may not be hashable.
open_handlers: dict[int, Handler] = {}


def getHandlerByName(name: str) -> Handler | None:
    """Return the handler of that name, or None."""
    return named_handlers.get(name)


def getHandlerNames() -> frozenset[str]:
    """Return the names that handlers have."""
    return frozenset(named_handlers)


def shutdown() -> None:
    """Flush and close every handler, the newest first."""
    wind_up(closes=True)


def wind_up(*, closes: bool) -> None:
    for handler in reversed(list(open_handlers.values())):
        try:
            if getattr(handler, "flushOnClose", True):
                handler.flush()
            if closes:
                handler.close()
        except (OSError, ValueError):
            continue  # Its stream was closed before it.
        except Exception:
            if logging.raiseExceptions:
                raise


class Handler(Filterer):
    """Sends records somewhere; a subclass says where, in emit."""

    lock: Any

    def __init__(self, level: int | str = NOTSET) -> None:
        Filterer.__init__(self)
        self._name: str | None = None
        self._closed = False
        self.level = as_number(level)
        self.formatter: Formatter | None = None
        open_handlers[id(self)] = self
        self.createLock()

    def get_name(self) -> str | None:
        return self._name

    def set_name(self, name: str | None) -> None:
        named_handlers.pop(self._name or "", None)
        self._name = name
        if name:
            named_handlers[name] = self

    name = property(get_name, set_name)

    def createLock(self) -> None:
        self.lock = threading.RLock()

    def acquire(self) -> None:
        if self.lock:
            self.lock.acquire()

    def release(self) -> None:
        if self.lock:
            self.lock.release()

    def setLevel(self, level: int | str) -> None:
        self.level = as_number(level)

    def setFormatter(self, fmt: Formatter | None) -> None:
        self.formatter = fmt

    def format(self, record: LogRecord) -> str:
        return (self.formatter or plain_formatter).format(record)

    def emit(self, record: LogRecord) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def handle(self, record: LogRecord) -> bool | LogRecord | None:
        admitted = self._admit(record)
        if admitted is None:
            return False
        with self.lock:
            self.emit(admitted)
        return admitted

    def flush(self) -> None:
        """Write out what is buffered; here, nothing is."""

    def close(self) -> None:
        self._closed = True
        open_handlers.pop(id(self), None)
        named_handlers.pop(self._name or "", None)

    def handleError(self, record: LogRecord) -> None:
        """Report the exception being handled on standard error, since logging must not fail its caller."""
        if not (logging.raiseExceptions and sys.stderr):
            return
        import traceback

        from ._loggers import calling_frame

        report = ["--- Logging error ---\n", traceback.format_exc(), "Call stack:\n"]
        frame = calling_frame(1)
        report += traceback.format_stack(frame) if frame else [f"Logged from file {record.filename}, line {record.lineno}\n"]
        try:
            report.append(f"Message: {record.msg!r}\nArguments: {record.args}\n")
        except RecursionError:
            raise
        except Exception:
            report.append(
                "Unable to print the message and arguments - possible formatting error.\n"
                "Use the traceback above to help find the error.\n"
            )
        try:
            sys.stderr.write("".join(report))
        except OSError:
            return

    def _destination_in_repr(self) -> str:
        return ""

    def __repr__(self) -> str:
        parts = (type(self).__name__, self._destination_in_repr(), f"({getLevelName(self.level)})")
        return f"<{' '.join(filter(None, parts))}>"


class NullHandler(Handler):
    """Drops every record."""

    def createLock(self) -> None:
        self.lock = None

    def handle(self, record: LogRecord) -> None:
        pass

    def emit(self, record: LogRecord) -> None:
        pass


class StreamHandler(Handler):
    """Writes records to a stream, standard error unless told otherwise."""

    terminator = "\n"
    stream: Any

    def __init__(self, stream: IO[str] | None = None) -> None:
        Handler.__init__(self)
        self.stream = sys.stderr if stream is None else stream

    def __class_getitem__(cls, item: object) -> object:
        import types

        return types.GenericAlias(cls, item)

    def setStream(self, stream: IO[str]) -> IO[str] | None:
        previous: IO[str] = self.stream
        if previous is stream:
            return None
        self.flush()
        self.stream = stream
        return previous

    def flush(self) -> None:
        if self.stream and hasattr(self.stream, "flush"):
            self.stream.flush()

    def emit(self, record: LogRecord) -> None:
        try:
            line = self.format(record) + self.terminator
            self.stream.write(line)
            self.flush()
        except RecursionError:
            raise
        except Exception:
            self.handleError(record)

    def _destination_in_repr(self) -> str:
        return str(getattr(self.stream, "name", ""))


class CurrentStderrHandler(StreamHandler):
    """Follows sys.stderr when it is replaced."""

    def __init__(self, level: int = NOTSET) -> None:
        Handler.__init__(self, level)

    stream = property(lambda self: sys.stderr)


class FileHandler(StreamHandler):
    """Writes records to a file."""

    def __init__(
        self,
        filename: str | os.PathLike[str],
        mode: str = "a",
        encoding: str | None = None,
        delay: bool = False,
        errors: str | None = None,
    ) -> None:
        self.baseFilename = os.path.abspath(filename)
        self.mode, self.encoding, self.errors, self.delay = mode, encoding, errors, delay
        self.stream = None if delay else self._open()
        Handler.__init__(self)

    def _open(self) -> IO[str]:
        return open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)

    def _close_stream(self) -> None:
        stream = self.stream
        if not stream:
            return
        try:
            self.flush()
        finally:
            self.stream = None
            if hasattr(stream, "close"):
                stream.close()

    def emit(self, record: LogRecord) -> None:
        would_erase_the_log = self._closed and self.mode == "w"
        if self.stream is None and not would_erase_the_log:
            self.stream = self._open()
        if self.stream:
            StreamHandler.emit(self, record)

    def close(self) -> None:
        try:
            self._close_stream()
        finally:
            StreamHandler.close(self)

    def _destination_in_repr(self) -> str:
        return self.baseFilename
