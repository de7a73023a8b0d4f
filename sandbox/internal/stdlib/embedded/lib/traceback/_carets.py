"""Underlines the part of the source that was running."""

from __future__ import annotations

import ast
import textwrap


def _characters(line: str, size: int) -> int:
    """How many characters make a line's first bytes."""
    return len(line.encode(errors="replace")[:size].decode(errors="replace"))


def _offset(lines: list[str], number: int, column: int) -> int:
    """Where a node's line and column lie in the joined lines."""
    return sum(len(line) + 1 for line in lines[: number - 1]) + _characters(lines[number - 1], column)


def _parsed(text: str) -> ast.stmt | None:
    try:
        body = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError):
        return None
    return body[0] if body else None


def _focus(segment: str) -> range | None:
    """Where the operator, or the brackets of a call or a subscript, lie in an expression."""
    statement = _parsed(f"({segment}\n)")
    match statement:
        case ast.Expr(ast.BinOp(left=first) | ast.Call(func=first) | ast.Subscript(value=first) as whole):
            start = _offset(f"({segment}".split("\n"), first.end_lineno or 1, first.end_col_offset or 0) - 1
        case _:
            return None
    while start < len(segment) and segment[start] in " \t\f\n\\)#":
        start = segment.index("\n", start) if segment[start] == "#" else start + 1
    if not isinstance(whole, ast.BinOp):
        return range(start, len(segment))
    return range(start, start + (2 if isinstance(whole.op, (ast.Pow, ast.FloorDiv, ast.LShift, ast.RShift)) else 1))


def _is_plain_call(lines: list[str], span: range) -> bool:
    """Whether the lines only return or store the call that failed, so that marks would add nothing."""
    match _parsed("\n".join(lines)):
        case ast.Return(ast.Call(ast.Name()) as call) | ast.Assign([ast.Name()], ast.Call() as call):
            end = _offset(lines, call.end_lineno or 1, call.end_col_offset or 0)
            return (_offset(lines, call.lineno, call.col_offset), end) == (span.start, span.stop)
    return False


def _width(character: str) -> int:
    if character.isascii():
        return 1
    import unicodedata

    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _underline(line: str, offset: int, span: range, focus: range | None) -> str:
    margin = len(line) - len(line.lstrip())
    marks = []
    for index, character in enumerate(line[: span.stop - offset], offset):
        is_blank = index < max(span.start, offset + margin)
        marks.append((" " if is_blank else "^" if focus is None or index in focus else "~") * _width(character))
    return "".join(marks)


def marked(source: str, start_column: int, end_column: int) -> list[str]:
    """The rows that show a source, whose first and last lines hold the two columns."""
    original = source.split("\n")
    text = textwrap.dedent(source)
    lines = text.split("\n")
    margin = len(original[0]) - len(lines[0])
    start = max(0, _characters(original[0], start_column) - margin)
    span = range(start, len(text) - len(lines[-1]) + max(0, _characters(original[-1], end_column) - margin))
    focus = _focus(text[span.start : span.stop])
    notable = {0, len(lines) - 1}
    if focus is not None:
        focus = range(start + focus.start, start + focus.stop)
        notable |= {text.count("\n", 0, edge) + step for edge in (focus.start, focus.stop) for step in (-1, 0, 1)}
    is_partial = bool(text[: span.start].strip() or text[span.stop :].strip())
    has_marks = (focus is not None or is_partial) and not _is_plain_call(lines, span)

    rows, offset, hidden = [], 0, 0
    for number, line in enumerate(lines):
        if number in notable or {number - 1, number + 1} <= notable:
            rows += [f"...<{hidden} lines>..."] * (hidden > 0)
            rows += [line, _underline(line, offset, span, focus)] if has_marks else [line]
            hidden = 0
        else:
            hidden += 1
        offset += len(line) + 1
    return ["    " + row for row in textwrap.dedent("\n".join(rows)).split("\n")]
