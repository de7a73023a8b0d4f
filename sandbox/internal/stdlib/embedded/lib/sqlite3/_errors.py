"""sqlite3's exceptions, and SQLite's numbered constants."""

from __future__ import annotations


class Warning(Exception):
    """Never raised by this module."""


class Error(Exception):
    """The base of this module's errors."""

    sqlite_errorcode: int
    sqlite_errorname: str


class InterfaceError(Error):
    """SQLite was called wrongly."""


class DatabaseError(Error):
    """The base of errors that concern the database."""


class DataError(DatabaseError):
    """A value is too large."""


class OperationalError(DatabaseError):
    """A statement could not be compiled or run."""


class IntegrityError(DatabaseError):
    """A constraint failed."""


class InternalError(DatabaseError):
    """SQLite itself failed."""


class ProgrammingError(DatabaseError):
    """This module was called wrongly."""


class NotSupportedError(DatabaseError):
    """SQLite lacks the feature."""


CLASSES = (
    Warning, Error, InterfaceError, DatabaseError, DataError, OperationalError, IntegrityError, InternalError, ProgrammingError,
    NotSupportedError,
)
for _class in CLASSES:
    _class.__module__ = "sqlite3"


def _numbered(prefix: str, first: int, step: int, names: str) -> dict[str, int]:
    return {f"SQLITE_{prefix}{name}": first + i * step for i, name in enumerate(names.split())}


_RESULTS = {
    **_numbered("", 0, 1, """OK ERROR INTERNAL PERM ABORT BUSY LOCKED NOMEM READONLY INTERRUPT IOERR CORRUPT NOTFOUND FULL
        CANTOPEN PROTOCOL EMPTY SCHEMA TOOBIG CONSTRAINT MISMATCH MISUSE NOLFS AUTH FORMAT RANGE NOTADB NOTICE WARNING"""),
    **_numbered("ERROR_", 257, 256, "MISSING_COLLSEQ RETRY SNAPSHOT"),
    **_numbered("", 100, 1, "ROW DONE"),
    **_numbered("CONSTRAINT_", 275, 256, """CHECK COMMITHOOK FOREIGNKEY FUNCTION NOTNULL PRIMARYKEY TRIGGER UNIQUE VTAB ROWID
        PINNED DATATYPE"""),
}
CONSTANTS = {
    **_RESULTS,
    **_numbered("", 1, 1, "DENY IGNORE"),
    **_numbered("CREATE_", 1, 1, "INDEX TABLE TEMP_INDEX TEMP_TABLE TEMP_TRIGGER TEMP_VIEW TRIGGER VIEW"),
    **_numbered("DROP_", 10, 1, "INDEX TABLE TEMP_INDEX TEMP_TABLE TEMP_TRIGGER TEMP_VIEW TRIGGER VIEW"),
    **_numbered("", 9, 1, "DELETE"),
    **_numbered("", 18, 1, """INSERT PRAGMA READ SELECT TRANSACTION UPDATE ATTACH DETACH ALTER_TABLE REINDEX ANALYZE
        CREATE_VTABLE DROP_VTABLE FUNCTION SAVEPOINT RECURSIVE"""),
    **_numbered("LIMIT_", 0, 1, """LENGTH SQL_LENGTH COLUMN EXPR_DEPTH COMPOUND_SELECT VDBE_OP FUNCTION_ARG ATTACHED
        LIKE_PATTERN_LENGTH VARIABLE_NUMBER TRIGGER_DEPTH WORKER_THREADS"""),
}
_NAMES = {code: name for name, code in _RESULTS.items()}
_KINDS: dict[type[Error], str] = {
    InternalError: "INTERNAL NOTFOUND",
    DataError: "TOOBIG",
    IntegrityError: "CONSTRAINT MISMATCH",
    InterfaceError: "MISUSE RANGE",
    DatabaseError: "CORRUPT NOTADB AUTH NOLFS FORMAT",
}

_shows_callback_errors = False


def from_code(code: int, message: str) -> Error:
    """The exception for one of SQLite's extended result codes."""
    primary = _NAMES.get(code & 255, "SQLITE_UNKNOWN")
    kinds = (kind for kind, names in _KINDS.items() if primary.removeprefix("SQLITE_") in names.split())
    error = next(kinds, OperationalError)(message)
    error.sqlite_errorcode, error.sqlite_errorname = code, _NAMES.get(code, primary)
    return error


def enable_callback_tracebacks(enable: bool, /) -> None:
    """Choose whether the exceptions of callbacks are printed."""
    global _shows_callback_errors
    _shows_callback_errors = enable


def report_callback(error: BaseException) -> None:
    """Deal with an exception that a callback has raised."""
    if _shows_callback_errors:
        import traceback

        traceback.print_exception(error)
