"""Loggers, handlers and formatters, and shortcuts to the root logger."""

from __future__ import annotations

import atexit
import sys

from _publishing import publish

from . import _formatters, _levels, _loggers, _outputs
from ._formatters import BASIC_FORMAT, BufferingFormatter, Formatter
from ._formatters import PercentStyle as PercentStyle
from ._formatters import StrFormatStyle as StrFormatStyle
from ._formatters import StringTemplateStyle as StringTemplateStyle
from ._levels import CRITICAL, DEBUG, ERROR, FATAL, INFO, NOTSET, WARN, WARNING, addLevelName, getLevelName, getLevelNamesMapping
from ._loggers import Logger, LoggerAdapter, Manager, RootLogger, getLoggerClass, setLoggerClass
from ._loggers import PlaceHolder as PlaceHolder
from ._outputs import FileHandler, Handler, NullHandler, StreamHandler, getHandlerByName, getHandlerNames, shutdown
from ._records import Filter, LogRecord, getLogRecordFactory, makeLogRecord, setLogRecordFactory
from ._records import Filterer as Filterer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any, TextIO

__all__ = [
    "BASIC_FORMAT", "CRITICAL", "DEBUG", "ERROR", "FATAL", "INFO", "NOTSET", "WARN", "WARNING", "BufferingFormatter",
    "FileHandler", "Filter", "Formatter", "Handler", "LogRecord", "Logger", "LoggerAdapter", "NullHandler", "StreamHandler",
    "addLevelName", "basicConfig", "captureWarnings", "critical", "debug", "disable", "error", "exception", "fatal",
    "getHandlerByName", "getHandlerNames", "getLevelName", "getLevelNamesMapping", "getLogRecordFactory", "getLogger",
    "getLoggerClass", "info", "lastResort", "log", "makeLogRecord", "raiseExceptions", "setLogRecordFactory", "setLoggerClass",
    "shutdown", "warn", "warning",
]  # fmt: skip

raiseExceptions = logThreads = logProcesses = logMultiprocessing = logAsyncioTasks = True

# Private in name, but packages use them.
_nameToLevel, _levelToName, _checkLevel = _levels.numbers, _levels.names, _levels.as_number
_STYLES, _defaultFormatter = _formatters.styles, _formatters.plain_formatter
_handlers, _StderrHandler = _outputs.named_handlers, _outputs.CurrentStderrHandler
_StderrHandler.__name__ = _StderrHandler.__qualname__ = "_StderrHandler"

lastResort: Handler | None = _StderrHandler(WARNING)
root = Logger.root = RootLogger(WARNING)
Logger.manager = Manager(root)

publish(globals())
atexit._flushes.append(lambda: _outputs.wind_up(closes=False))  # type: ignore[attr-defined]


def getLogger(name: str | None = None) -> Logger:
    """Return the one logger of that name, or the root logger."""
    return Logger.manager.getLogger(name) if name and name != root.name else root


def currentframe() -> FrameType | None:
    """Return the caller's frame."""
    return _loggers.calling_frame(1)


def _first_handlers(options: dict[str, Any]) -> list[Handler]:
    given = options.pop("handlers", None)
    encoding, errors = options.pop("encoding", None), options.pop("errors", "backslashreplace")
    if given is not None:
        if options.keys() & {"stream", "filename"}:
            raise ValueError("'stream' or 'filename' should not be specified together with 'handlers'")
        return list(given)
    if options.keys() >= {"stream", "filename"}:
        raise ValueError("'stream' and 'filename' should not be specified together")
    path, mode = options.pop("filename", None), options.pop("filemode", "a")
    if path:
        return [FileHandler(path, mode, encoding=encoding, errors=None if "b" in mode else errors)]
    return [StreamHandler(options.pop("stream", None))]


def basicConfig(**kwargs: Any) -> None:
    """Give the root logger a handler and a level, unless it has a handler already."""
    if kwargs.pop("force", False):
        while root.handlers:
            root.handlers.pop(0).close()
    if root.handlers:
        return
    handlers = _first_handlers(kwargs)
    style = kwargs.pop("style", "%")
    formatter = Formatter(kwargs.pop("format", _formatters.style_named(style)[1]), kwargs.pop("datefmt", None), style)
    for handler in handlers:
        if handler.formatter is None:
            handler.setFormatter(formatter)
        root.addHandler(handler)
    if (level := kwargs.pop("level", None)) is not None:
        root.setLevel(level)
    if kwargs:
        raise ValueError("Unrecognised argument(s): " + ", ".join(kwargs))


def _configured_root() -> Logger:
    if not root.handlers:
        basicConfig()
    return root


def debug(msg: object, *args: object, **kwargs: Any) -> None:
    """Log on the root logger at DEBUG."""
    _configured_root().debug(msg, *args, **kwargs)


def info(msg: object, *args: object, **kwargs: Any) -> None:
    """Log on the root logger at INFO."""
    _configured_root().info(msg, *args, **kwargs)


def warning(msg: object, *args: object, **kwargs: Any) -> None:
    """Log on the root logger at WARNING."""
    _configured_root().warning(msg, *args, **kwargs)


def warn(msg: object, *args: object, **kwargs: Any) -> None:
    """The deprecated name of warning."""
    _loggers.warn_of_warn("function")
    warning(msg, *args, **kwargs)


def error(msg: object, *args: object, **kwargs: Any) -> None:
    """Log on the root logger at ERROR."""
    _configured_root().error(msg, *args, **kwargs)


def exception(msg: object, *args: object, exc_info: object = True, **kwargs: Any) -> None:
    """Log on the root logger at ERROR, with the exception being handled."""
    error(msg, *args, exc_info=exc_info, **kwargs)


def critical(msg: object, *args: object, **kwargs: Any) -> None:
    """Log on the root logger at CRITICAL."""
    _configured_root().critical(msg, *args, **kwargs)


def fatal(msg: object, *args: object, **kwargs: Any) -> None:
    """Another name for critical."""
    critical(msg, *args, **kwargs)


def log(level: int, msg: object, *args: object, **kwargs: Any) -> None:
    """Log on the root logger at the given level."""
    _configured_root().log(level, msg, *args, **kwargs)


def disable(level: int = CRITICAL) -> None:
    """Silence every logger up to and including a level."""
    root.manager.disable = level


_replaced_showwarning: Callable[..., None] | None = None


def _log_warning(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: TextIO | None = None,
    line: str | None = None,
) -> None:
    if file is None:
        logger = getLogger("py.warnings")
        if not logger.handlers:
            logger.addHandler(NullHandler())
        logger.warning(sys.modules["warnings"].formatwarning(message, category, filename, lineno, line))
    elif _replaced_showwarning:
        _replaced_showwarning(message, category, filename, lineno, file, line)


def captureWarnings(capture: bool) -> None:
    """Send warnings to the logger py.warnings, or stop doing so."""
    import warnings

    global _replaced_showwarning
    if capture and not _replaced_showwarning:
        _replaced_showwarning, warnings.showwarning = warnings.showwarning, _log_warning
    elif _replaced_showwarning and not capture:
        warnings.showwarning = _replaced_showwarning
        _replaced_showwarning = None
