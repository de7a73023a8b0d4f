"""SQL as text: dumping a database, and telling where a statement ends."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    type Query = Callable[..., Iterable[tuple[Any, ...]]]

_TOKEN = r"""(?s)--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|/\*|[\w$]+|\S"""


def is_complete(statement: str) -> bool:
    """Whether the text ends with a semicolon that ends a statement."""
    tokens, is_whole = [], False
    for token in re.findall(_TOKEN, statement.upper()):
        if token in ("/*", "'", '"', "`", "["):
            return False
        if not token.startswith(("--", "/*")):
            tokens.append(token)
            opening = [word for word in tokens[:4] if word not in ("EXPLAIN", "TEMP", "TEMPORARY")]
            is_whole = token == ";" and (opening[:2] != ["CREATE", "TRIGGER"] or tokens[-3:] == [";", "END", ";"])
            if is_whole:
                tokens = []
    return is_whole


def _quoted(text: str, mark: str) -> str:
    return mark + text.replace(mark, mark + mark) + mark


def _insertions(query: Query, table: str) -> Iterator[str]:
    name = _quoted(table, '"')
    columns = [_quoted(column, '"') for (column,) in query("SELECT name FROM pragma_table_info(?)", table)]
    for row in query(f"SELECT {', '.join(f'quote({column})' for column in columns)} FROM {name}"):
        yield f"INSERT INTO {name} VALUES({','.join(row)});"


def dump(query: Query, pattern: str | None) -> Iterator[str]:
    """The statements that make a database again."""
    if [*query("PRAGMA foreign_key_check")]:
        yield "PRAGMA foreign_keys=OFF;"
    yield "BEGIN TRANSACTION;"
    entries = [*query("SELECT type, name, sql FROM sqlite_master WHERE sql NOTNULL AND name LIKE ?", pattern or "%")]
    tables = {name: sql for kind, name, sql in entries if kind == "table"}
    has_virtual = False
    for name, sql in sorted(tables.items()):
        if name == "sqlite_stat1":
            yield 'ANALYZE "sqlite_master";'
        elif name.startswith("sqlite_"):
            continue
        elif sql.startswith("CREATE VIRTUAL TABLE"):
            if not has_virtual:
                has_virtual = True
                yield "PRAGMA writable_schema=ON;"
            values = ",".join(["'table'", _quoted(name, "'"), _quoted(name, "'"), "0", _quoted(sql, "'")])
            yield f"INSERT INTO sqlite_master(type,name,tbl_name,rootpage,sql)VALUES({values});"
        else:
            yield sql + ";"
        yield from _insertions(query, name)
    yield from (sql + ";" for kind, _, sql in entries if kind != "table")
    if has_virtual:
        yield "PRAGMA writable_schema=OFF;"
    if "sqlite_sequence" in tables:
        yield 'DELETE FROM "sqlite_sequence";'
        yield from _insertions(query, "sqlite_sequence")
    yield "COMMIT;"
