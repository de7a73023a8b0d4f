"""Loggers, their tree, and adapters."""

from __future__ import annotations

import logging
import sys

from ._levels import CRITICAL, DEBUG, ERROR, INFO, NOTSET, WARNING, as_number, getLevelName
from ._records import Filterer, LogRecord, getLogRecordFactory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, MutableMapping
    from types import FrameType
    from typing import Any

    from ._outputs import Handler
    from ._records import ExceptionInfo


def _is_ours(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__"))
    return module == "logging" or module.startswith(("logging._", "importlib._bootstrap"))


def calling_frame(stacklevel: int) -> FrameType | None:
    """Return the frame that many calls outside logging, or the outermost one."""
    frame: FrameType | None = sys._getframe()
    found = None
    while frame and (stacklevel > 0 or found is None):
        if not _is_ours(frame):
            found, stacklevel = frame, stacklevel - 1
        frame = frame.f_back
    return found


def warn_of_warn(kind: str) -> None:
    import warnings

    warnings.warn(f"The 'warn' {kind} is deprecated, use 'warning' instead", DeprecationWarning, 3)


class PlaceHolder:
    """Stands for a logger that has descendants but was never asked for."""

    def __init__(self, alogger: Logger) -> None:
        self.loggerMap = {alogger: None}

    def append(self, alogger: Logger) -> None:
        self.loggerMap[alogger] = None


class Manager:
    """The tree of loggers, by dotted name."""

    def __init__(self, rootnode: Logger) -> None:
        self.root = rootnode
        self._disabled_up_to = NOTSET
        self.emittedNoHandlerWarning = False
        self.loggerDict: dict[str, Logger | PlaceHolder] = {}
        self.loggerClass: type[Logger] | None = None
        self.logRecordFactory: Callable[..., LogRecord] | None = None

    @property
    def disable(self) -> int:
        return self._disabled_up_to

    @disable.setter
    def disable(self, level: int) -> None:
        self._disabled_up_to = as_number(level)

    def getLogger(self, name: str) -> Logger:
        if not isinstance(name, str):
            raise TypeError("A logger name must be a string")
        known = self.loggerDict.get(name)
        if known is not None and not isinstance(known, PlaceHolder):
            return known
        logger = self.loggerDict[name] = (self.loggerClass or _logger_class)(name)
        logger.manager = self
        logger.parent = self._nearest_ancestor(logger)
        for descendant in known.loggerMap if known else ():
            if descendant.parent is None or not descendant.parent.name.startswith(name + "."):
                descendant.parent = logger
        return logger

    def _nearest_ancestor(self, logger: Logger) -> Logger:
        name = logger.name
        while name := name.rpartition(".")[0]:
            entry = self.loggerDict.setdefault(name, PlaceHolder(logger))
            if not isinstance(entry, PlaceHolder):
                return entry
            entry.append(logger)
        return self.root

    def setLoggerClass(self, klass: type[Logger]) -> None:
        self.loggerClass = _checked_class(klass)

    def setLogRecordFactory(self, factory: Callable[..., LogRecord]) -> None:
        self.logRecordFactory = factory

    def _clear_cache(self) -> None:
        """Programs call this after setting levels by hand. Levels are not cached here."""


class Logger(Filterer):
    """A named channel for records. Get one from getLogger."""

    root: RootLogger
    manager: Manager

    def __init__(self, name: str, level: int | str = NOTSET) -> None:
        Filterer.__init__(self)
        self.name, self.level = name, as_number(level)
        self.parent: Logger | None = None
        self.propagate, self.disabled = True, False
        self.handlers: list[Handler] = []

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[str, ...]]:
        if logging.getLogger(self.name) is self:
            return logging.getLogger, (self.name,)
        import pickle

        raise pickle.PicklingError("logger cannot be pickled")

    def setLevel(self, level: int | str) -> None:
        self.level = as_number(level)

    def getEffectiveLevel(self) -> int:
        holder = self
        while not holder.level and holder.parent:
            holder = holder.parent
        return holder.level

    def isEnabledFor(self, level: int) -> bool:
        return not self.disabled and level >= self.getEffectiveLevel() and level > self.manager._disabled_up_to

    def getChild(self, suffix: str) -> Logger:
        return self.manager.getLogger(suffix if self is self.root else f"{self.name}.{suffix}")

    def getChildren(self) -> set[Logger]:
        own_name = "" if self is self.manager.root else self.name
        return {
            entry
            for name, entry in self.manager.loggerDict.items()
            if isinstance(entry, Logger) and entry.parent is self and name.rpartition(".")[0] == own_name
        }

    def addHandler(self, hdlr: Handler) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Handler) -> None:
        if hdlr in self.handlers:
            self.handlers.remove(hdlr)

    def _reachable_handlers(self) -> list[Handler]:
        inherited = self.parent._reachable_handlers() if self.propagate and self.parent else []
        return [*self.handlers, *inherited]

    def hasHandlers(self) -> bool:
        return bool(self._reachable_handlers())

    def debug(self, msg: object, *args: object, **kwargs: Any) -> None:
        if self.isEnabledFor(DEBUG):
            self._log(DEBUG, msg, args, **kwargs)

    def info(self, msg: object, *args: object, **kwargs: Any) -> None:
        if self.isEnabledFor(INFO):
            self._log(INFO, msg, args, **kwargs)

    def warning(self, msg: object, *args: object, **kwargs: Any) -> None:
        if self.isEnabledFor(WARNING):
            self._log(WARNING, msg, args, **kwargs)

    def warn(self, msg: object, *args: object, **kwargs: Any) -> None:
        warn_of_warn("method")
        self.warning(msg, *args, **kwargs)

    def error(self, msg: object, *args: object, **kwargs: Any) -> None:
        if self.isEnabledFor(ERROR):
            self._log(ERROR, msg, args, **kwargs)

    def exception(self, msg: object, *args: object, exc_info: object = True, **kwargs: Any) -> None:
        self.error(msg, *args, exc_info=exc_info, **kwargs)

    def critical(self, msg: object, *args: object, **kwargs: Any) -> None:
        if self.isEnabledFor(CRITICAL):
            self._log(CRITICAL, msg, args, **kwargs)

    def fatal(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.critical(msg, *args, **kwargs)

    def log(self, level: int, msg: object, *args: object, **kwargs: Any) -> None:
        if isinstance(level, int):
            if self.isEnabledFor(level):
                self._log(level, msg, args, **kwargs)
        elif logging.raiseExceptions:
            raise TypeError("level must be an integer")

    def findCaller(self, stack_info: bool = False, stacklevel: int = 1) -> tuple[str, int, str, str | None]:
        frame = calling_frame(stacklevel)
        if frame is None:
            return "(unknown file)", 0, "(unknown function)", None
        stack = None
        if stack_info:
            import traceback

            stack = "Stack (most recent call last):\n" + "".join(traceback.format_stack(frame)).removesuffix("\n")
        return frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name, stack

    def makeRecord(
        self,
        name: str,
        level: int,
        fn: str,
        lno: int,
        msg: object,
        args: object,
        exc_info: ExceptionInfo | None,
        func: str | None = None,
        extra: Mapping[str, object] | None = None,
        sinfo: str | None = None,
    ) -> LogRecord:
        record = getLogRecordFactory()(name, level, fn, lno, msg, args, exc_info, func, sinfo)
        fields = vars(record)
        if extra is not None:
            for key in extra:
                if key in fields or key in ("message", "asctime"):
                    raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
                fields[key] = extra[key]
        return record

    def _log(
        self,
        level: int,
        msg: object,
        args: object,
        exc_info: Any = None,
        extra: Mapping[str, object] | None = None,
        stack_info: bool = False,
        stacklevel: int = 1,
    ) -> None:
        path, line, function, stack = self.findCaller(stack_info, stacklevel)
        if exc_info and not isinstance(exc_info, tuple):
            exc_info = (
                (type(exc_info), exc_info, exc_info.__traceback__) if isinstance(exc_info, BaseException) else sys.exc_info()
            )
        self.handle(self.makeRecord(self.name, level, path, line, msg, args, exc_info, function, extra, stack))

    def handle(self, record: LogRecord) -> None:
        admitted = None if self.disabled else self._admit(record)
        if admitted is not None:
            self.callHandlers(admitted)

    def callHandlers(self, record: LogRecord) -> None:
        last_resort: Any = logging.lastResort
        handlers = self._reachable_handlers() or ([last_resort] if last_resort else [])
        for handler in handlers:
            if record.levelno >= handler.level:
                handler.handle(record)
        if not handlers and logging.raiseExceptions and not self.manager.emittedNoHandlerWarning:
            self.manager.emittedNoHandlerWarning = True
            sys.stderr.write(f'No handlers could be found for logger "{self.name}"\n')


class RootLogger(Logger):
    """The logger above all others."""

    def __init__(self, level: int) -> None:
        Logger.__init__(self, "root", level)

    def __reduce__(self) -> tuple[Callable[..., object], tuple[str, ...]]:
        return logging.getLogger, ()


_logger_class = Logger


def _checked_class(klass: type[Logger]) -> type[Logger]:
    if issubclass(klass, Logger):
        return klass
    raise TypeError("logger not derived from logging.Logger: " + klass.__name__)


def setLoggerClass(klass: type[Logger]) -> None:
    """Choose the class of the loggers made from now on."""
    global _logger_class
    _logger_class = _checked_class(klass)


def getLoggerClass() -> type[Logger]:
    """Return the class of new loggers."""
    return _logger_class


class LoggerAdapter:
    """Stands in for a logger, and adds context to what is logged."""

    def __init__(
        self, logger: Logger | LoggerAdapter, extra: Mapping[str, object] | None = None, merge_extra: bool = False
    ) -> None:
        self.logger, self.extra, self.merge_extra = logger, extra, merge_extra

    def __class_getitem__(cls, item: object) -> object:
        import types

        return types.GenericAlias(cls, item)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    @property
    def name(self) -> str:
        return self.logger.name

    @property
    def manager(self) -> Manager:
        return self.logger.manager

    @manager.setter
    def manager(self, manager: Manager) -> None:
        self.logger.manager = manager

    def process(self, msg: object, kwargs: MutableMapping[str, Any]) -> tuple[object, MutableMapping[str, Any]]:
        is_merged = self.merge_extra and "extra" in kwargs
        kwargs["extra"] = {**(self.extra or {}), **kwargs["extra"]} if is_merged else self.extra
        return msg, kwargs

    def log(self, level: int, msg: object, *args: object, **kwargs: Any) -> None:
        if self.isEnabledFor(level):
            msg, options = self.process(msg, kwargs)
            self.logger.log(level, msg, *args, **options)

    def _log(self, level: int, msg: object, args: object, **kwargs: Any) -> None:
        self.logger._log(level, msg, args, **kwargs)

    def debug(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.log(DEBUG, msg, *args, **kwargs)

    def info(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.log(INFO, msg, *args, **kwargs)

    def warning(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.log(WARNING, msg, *args, **kwargs)

    def warn(self, msg: object, *args: object, **kwargs: Any) -> None:
        warn_of_warn("method")
        self.warning(msg, *args, **kwargs)

    def error(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.log(ERROR, msg, *args, **kwargs)

    def exception(self, msg: object, *args: object, exc_info: object = True, **kwargs: Any) -> None:
        self.log(ERROR, msg, *args, exc_info=exc_info, **kwargs)

    def critical(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.log(CRITICAL, msg, *args, **kwargs)

    def isEnabledFor(self, level: int) -> bool:
        return self.logger.isEnabledFor(level)

    def setLevel(self, level: int | str) -> None:
        self.logger.setLevel(level)

    def getEffectiveLevel(self) -> int:
        return self.logger.getEffectiveLevel()

    def hasHandlers(self) -> bool:
        return self.logger.hasHandlers()
