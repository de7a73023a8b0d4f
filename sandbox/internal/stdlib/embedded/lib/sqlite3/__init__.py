"""SQLite databases, in memory and in files, by the DB-API."""

from __future__ import annotations

import time as _time
from datetime import date as Date
from datetime import datetime as Timestamp
from datetime import time as Time
from sqlite3 import _errors
from sqlite3._connection import LEGACY_TRANSACTION_CONTROL, Connection, Cursor
from sqlite3._errors import enable_callback_tracebacks
from sqlite3._types import (
    PARSE_COLNAMES,
    PARSE_DECLTYPES,
    PrepareProtocol,
    Row,
    adapt,
    adapters,
    converters,
    register_adapter,
    register_converter,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from typing import Any

_GENERATED = _errors.CONSTANTS | {kind.__name__: kind for kind in _errors.CLASSES}
globals().update(_GENERATED)

__all__ = [
    "Binary", "Connection", "Cursor", "Date", "DateFromTicks", "LEGACY_TRANSACTION_CONTROL", "PARSE_COLNAMES", "PARSE_DECLTYPES",
    "PrepareProtocol", "Row", "Time", "TimeFromTicks", "Timestamp", "TimestampFromTicks", "adapt", "adapters", "apilevel",
    "complete_statement", "connect", "converters", "enable_callback_tracebacks", "paramstyle", "register_adapter",
    "register_converter", "threadsafety",
]
__all__ += [*_GENERATED, "sqlite_version", "sqlite_version_info"]

apilevel, paramstyle, threadsafety = "2.0", "qmark", 3
Binary = memoryview


def connect(database: str | bytes | os.PathLike[str], *args: Any, **options: Any) -> Connection:
    """Open a database, by its path or as ":memory:"."""
    factory: type[Connection] = args[4] if len(args) > 4 else options.get("factory", Connection)
    return factory(database, *args, **options)


def complete_statement(statement: str) -> bool:
    """Whether the text ends with a semicolon that ends a statement."""
    from sqlite3._text import is_complete

    return bool(is_complete(statement))


def TimestampFromTicks(ticks: float) -> Timestamp:
    """The moment of a Unix time, in whole seconds."""
    return Timestamp(*_time.gmtime(ticks)[:6])


def DateFromTicks(ticks: float) -> Date:
    """The date of a Unix time."""
    return TimestampFromTicks(ticks).date()


def TimeFromTicks(ticks: float) -> Time:
    """The time of day of a Unix time."""
    return TimestampFromTicks(ticks).time()


def __getattr__(name: str) -> Any:
    if name not in ("sqlite_version", "sqlite_version_info"):
        raise AttributeError(f"module 'sqlite3' has no attribute '{name}'")
    connection = connect(":memory:")
    (version,) = connection.execute("SELECT sqlite_version()").fetchone()
    connection.close()
    globals().update(sqlite_version=version, sqlite_version_info=tuple(map(int, version.split("."))))
    return globals()[name]
