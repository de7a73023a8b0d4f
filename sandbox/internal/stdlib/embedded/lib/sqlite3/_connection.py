"""Connections and cursors."""

from __future__ import annotations

from sqlite3 import _errors, _types
from sqlite3._errors import OperationalError, ProgrammingError

import _sqlite
from _turns import current as current_thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

LEGACY_TRANSACTION_CONTROL = -1
_NO_DETAILS = (None,) * 6


class Cursor:
    """Runs statements, and gives their rows."""

    __module__ = "sqlite3"
    __reduce__ = _types.refuse_copy

    def __init__(self, connection: Connection, /) -> None:
        if not isinstance(connection, Connection):
            raise TypeError(f"Cursor() argument 1 must be sqlite3.Connection, not {type(connection).__name__}")
        self.connection = connection
        self.description: tuple[tuple[Any, ...], ...] | None = None
        self.lastrowid: int | None = None
        self.rowcount, self.arraysize = -1, 1
        self.row_factory: Callable[[Cursor, tuple[Any, ...]], Any] | None = None
        self._rows: Any = None
        self._is_closed = False

    def _check(self) -> None:
        if self._is_closed:
            raise ProgrammingError("Cannot operate on a closed cursor.")
        self.connection._check()

    def _clear(self) -> None:
        self._check()
        if self._rows is not None:
            self._rows.close()
            self._rows = None

    def _run(self, sql: str, parameters: object, is_many: bool) -> None:
        self._clear()
        connection, self.description, self.rowcount = self.connection, None, -1
        rows = self._rows = connection._database.execute(sql, parameters, connection._begin, is_many)
        self.rowcount = rows.changes
        if names := rows.names:
            if connection._detection & _types.PARSE_COLNAMES:
                names = [name.partition("[")[0].removesuffix(" ") for name in names]
            self.description = tuple([(name, *_NO_DETAILS) for name in names])

    def execute(self, sql: str, parameters: object = (), /) -> Self:
        """Run one statement."""
        self._run(sql, parameters, False)
        self.lastrowid = self.connection._database.last_row
        return self

    def executemany(self, sql: str, seq_of_parameters: Iterable[object], /) -> Self:
        """Run one statement with each set of parameters."""
        self._run(sql, seq_of_parameters, True)
        return self

    def executescript(self, sql_script: str, /) -> Self:
        """Commit, and then run any number of statements."""
        self._check()
        if self.connection.autocommit == LEGACY_TRANSACTION_CONTROL:
            self.connection._end("COMMIT")
        self.connection._database.run_script(sql_script)
        return self

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if self._rows is None or (row := self._rows.next()) is None:
            self._check()
            raise StopIteration
        return row if self.row_factory is None else self.row_factory(self, row)

    def fetchone(self) -> Any:
        """The next row, or None."""
        rows = Cursor.fetchmany(self, 1)
        return rows[0] if rows else None

    def fetchmany(self, size: int | None = None) -> list[Any]:
        """Up to size more rows, or arraysize."""
        self._check()
        rows = [] if self._rows is None else self._rows.take((self.arraysize if size is None else size) or -1)
        factory = self.row_factory
        return rows if factory is None else [factory(self, row) for row in rows]

    def fetchall(self) -> list[Any]:
        """The rest of the rows."""
        return Cursor.fetchmany(self, -1)

    def close(self) -> None:
        """Drop the rows that are left, and run no more."""
        if not self._is_closed:
            self._clear()
            self._is_closed = True

    def setinputsizes(self, sizes: object, /) -> None:
        """Do nothing, as the DB-API allows."""

    def setoutputsize(self, size: object, column: object = None, /) -> None:
        """Do nothing, as the DB-API allows."""


class Connection:
    """An open database. A lock is never waited for, since nothing else runs meanwhile."""

    __module__ = "sqlite3"
    __reduce__ = _types.refuse_copy

    def __init__(
        self, database: str | bytes | os.PathLike[str], timeout: float = 5.0, detect_types: int = 0,
        isolation_level: str | None = "", check_same_thread: bool = True, factory: object = None, cached_statements: int = 128,
        uri: bool = False, *, autocommit: int = LEGACY_TRANSACTION_CONTROL,
    ) -> None:
        find = (lambda name, declared: _types.find_converter(detect_types, name, declared)) if detect_types else None
        self._database = _sqlite.connect(database, uri, _types.adapt_parameter, _types.adapted, find)
        self._detection, self._is_closed, self._autocommit = detect_types, False, LEGACY_TRANSACTION_CONTROL
        self._thread = current_thread() if check_same_thread else None
        self.row_factory: Callable[[Cursor, tuple[Any, ...]], Any] | None = None
        self.isolation_level = isolation_level
        self.autocommit = autocommit

    def _check_thread(self) -> None:
        if self._thread is not None and self._thread != current_thread():
            raise ProgrammingError(
                "SQLite objects created in a thread can only be used in that same thread. "
                f"The object was created in thread id {self._thread} and this is thread id {current_thread()}."
            )

    def _check(self) -> None:
        self._check_thread()
        if self._is_closed:
            raise ProgrammingError("Cannot operate on a closed database.")

    def _choose_begin(self) -> None:
        is_implicit = self._autocommit == LEGACY_TRANSACTION_CONTROL and self._isolation is not None
        self._begin = f"BEGIN {self._isolation}" if is_implicit else ""

    def _end(self, verb: str) -> None:
        if self._database.in_transaction:
            self._database.run_script(verb)

    def _settle(self, verb: str) -> None:
        self._check()
        if self._autocommit is not True:
            self._end(verb)
        if self._autocommit is False:
            self._database.run_script("BEGIN")

    @property
    def isolation_level(self) -> str | None:
        """The kind of transaction that a change begins, or None for none."""
        return self._isolation

    @isolation_level.setter
    def isolation_level(self, level: str | None) -> None:
        if level is None:
            self._end("COMMIT")
        elif not isinstance(level, str):
            raise TypeError("isolation_level must be str or None")
        elif level.upper() not in ("", "DEFERRED", "IMMEDIATE", "EXCLUSIVE"):
            raise ValueError("isolation_level string must be '', 'DEFERRED', 'IMMEDIATE', or 'EXCLUSIVE'")
        self._isolation = level and level.upper()
        self._choose_begin()

    @property
    def autocommit(self) -> int:
        """True for no implicit transactions, False for one that is always open, or LEGACY_TRANSACTION_CONTROL."""
        return self._autocommit

    @autocommit.setter
    def autocommit(self, mode: int) -> None:
        if mode is True:
            self._end("COMMIT")
        elif mode is False and not self.in_transaction:
            self._database.run_script("BEGIN")
        elif mode is not False and mode != LEGACY_TRANSACTION_CONTROL:
            raise ValueError("autocommit must be True, False, or sqlite3.LEGACY_TRANSACTION_CONTROL")
        self._autocommit = mode
        self._choose_begin()

    in_transaction = property(lambda self: self._database.in_transaction)
    total_changes = property(lambda self: self._database.total_changes)
    text_factory = property(
        lambda self: self._database.text_factory, lambda self, factory: setattr(self._database, "text_factory", factory)
    )

    def __enter__(self) -> Self:
        self._check()
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        try:
            self._settle("ROLLBACK" if kind else "COMMIT")
        except _errors.DatabaseError:
            self._settle("ROLLBACK")
            raise

    def commit(self) -> None:
        """Keep the changes of the open transaction."""
        self._settle("COMMIT")

    def rollback(self) -> None:
        """Drop the changes of the open transaction."""
        self._settle("ROLLBACK")

    def close(self) -> None:
        """Close, without a commit."""
        self._check_thread()
        self._database.close()
        self._is_closed = True

    def cursor(self, factory: Callable[[Connection], Cursor] = Cursor) -> Cursor:
        """Make a cursor."""
        self._check()
        made = factory(self)
        if not isinstance(made, Cursor):
            raise TypeError(f"factory must return a cursor, not {type(made).__name__}")
        if self.row_factory is not None:
            made.row_factory = self.row_factory
        return made

    def execute(self, sql: str, parameters: object = (), /) -> Cursor:
        """Run one statement on a new cursor."""
        return Connection.cursor(self).execute(sql, parameters)

    def executemany(self, sql: str, parameters: Iterable[object], /) -> Cursor:
        """Run one statement with each set of parameters, on a new cursor."""
        return Connection.cursor(self).executemany(sql, parameters)

    def executescript(self, sql_script: str, /) -> Cursor:
        """Run any number of statements on a new cursor."""
        return Connection.cursor(self).executescript(sql_script)

    def create_function(self, name: str, narg: int, func: Callable[..., Any], *, deterministic: bool = False) -> None:
        """Add a function to SQL."""
        self._database.create_function(name, narg, func, deterministic)

    def create_aggregate(self, name: str, n_arg: int, aggregate_class: Callable[[], Any]) -> None:
        """Add an aggregate, from a class with step and finalize."""
        self._database.create_aggregate(name, n_arg, aggregate_class, False)

    def create_window_function(self, name: str, num_params: int, aggregate_class: Callable[[], Any], /) -> None:
        """Add a window function, from a class with step, inverse and value."""
        self._database.create_aggregate(name, num_params, aggregate_class, True)

    def create_collation(self, name: str, callback: Callable[[str, str], int] | None, /) -> None:
        """Add an order of text, or with None remove it."""
        if callback is not None and not callable(callback):
            raise TypeError("parameter must be callable")
        self._database.create_collation(name, callback)

    def set_authorizer(self, authorizer_callback: Callable[..., int] | None) -> None:
        """Have a function allow or deny each action of a statement."""
        self._database.set_authorizer(authorizer_callback)

    def set_trace_callback(self, trace_callback: Callable[[str], object] | None) -> None:
        """Have a function told of each statement that runs."""
        self._database.set_trace_callback(trace_callback)

    def interrupt(self) -> None:
        """Stop the statement that is running."""
        self._database.interrupt()

    def getlimit(self, category: int, /) -> int:
        """One of SQLite's limits."""
        return self.setlimit(category, -1)

    def setlimit(self, category: int, limit: int, /) -> int:
        """Set one of SQLite's limits, and return what it was."""
        if (previous := int(self._database.limit(category, limit))) < 0:
            raise ProgrammingError("'category' is out of bounds")
        return previous

    def serialize(self, *, name: str = "main") -> bytes:
        """The bytes of a database's file."""
        return bytes(self._database.serialize(name))

    def deserialize(self, data: bytes, /, *, name: str = "main") -> None:
        """Replace a database in memory with the one whose file has these bytes."""
        if any(schema == name and file for _, schema, file in self._query("PRAGMA database_list")):
            raise NotImplementedError("deserialize() on a database in a file is not supported in this sandbox")
        self._database.restore(name, data)

    def backup(
        self, target: Connection, *, pages: int = -1, progress: Callable[[int, int, int], object] | None = None,
        name: str = "main", sleep: float = 0.25,
    ) -> None:
        """Copy a database over the main one of target, in one step."""
        if not isinstance(target, Connection):
            raise TypeError(f"backup() argument 'target' must be sqlite3.Connection, not {type(target).__name__}")
        if target is self:
            raise ValueError("target cannot be the same connection instance")
        if target.in_transaction:
            raise OperationalError("destination database is in use")
        target._database.restore("main", self._database.serialize(name))
        if progress:
            progress(_errors.CONSTANTS["SQLITE_DONE"], 0, target._query("PRAGMA page_count")[0][0])

    def iterdump(self, *, filter: str | None = None) -> Iterator[str]:
        """The SQL that makes the database again, or only the objects whose names are LIKE filter."""
        from sqlite3._text import dump

        self._check()
        statements: Iterator[str] = dump(self._query, filter)
        return statements

    def _query(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        return Cursor(self).execute(sql, parameters).fetchall()

    def __getattr__(self, name: str) -> Any:
        if name in ("blobopen", "set_progress_handler", "getconfig", "setconfig"):
            raise NotImplementedError(f"Connection.{name}() is not supported in this sandbox")
        raise AttributeError(f"'sqlite3.Connection' object has no attribute '{name}'", name=name, obj=self)


for _class in _errors.CLASSES:
    setattr(Connection, _class.__name__, _class)
