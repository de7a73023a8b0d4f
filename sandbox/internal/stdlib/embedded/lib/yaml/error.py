"""Errors, and the places in a text that they point at."""

from __future__ import annotations


class Mark:
    """A place in a text. Lines and columns count from 0."""

    def __init__(self, name: str, index: int, line: int, column: int, buffer: str | None, pointer: int | None) -> None:
        self.name, self.index, self.line, self.column, self.buffer, self.pointer = name, index, line, column, buffer, pointer

    def get_snippet(self, indent: int = 4, max_length: int = 75) -> str | None:
        """Return the line with a caret under the place, or None if the text came from a file."""
        if self.buffer is None or self.pointer is None:
            return None
        reach = max_length // 2
        before = self.buffer[max(0, self.pointer - reach) : self.pointer].rpartition("\n")[2]
        after = self.buffer[self.pointer : self.pointer + reach].partition("\n")[0].rstrip("\0\r")
        if len(before) == reach:
            before = " ... " + before[5:]
        if len(after) == reach:
            after = after[:-5] + " ... "
        return f"{'':{indent}}{before}{after}\n{'^':>{indent + len(before) + 1}}"

    def __str__(self) -> str:
        snippet = self.get_snippet()
        return f'  in "{self.name}", line {self.line + 1}, column {self.column + 1}' + (f":\n{snippet}" if snippet else "")


class YAMLError(Exception):
    """The base of this package's errors."""


class MarkedYAMLError(YAMLError):
    """An error with a problem and its place, and perhaps what was being done and where that began."""

    def __init__(
        self,
        context: str | None = None,
        context_mark: Mark | None = None,
        problem: str | None = None,
        problem_mark: Mark | None = None,
        note: str | None = None,
    ) -> None:
        self.context, self.context_mark = context, context_mark
        self.problem, self.problem_mark, self.note = problem, problem_mark, note

    def __str__(self) -> str:
        is_repeated = self.problem is not None and str(self.context_mark) == str(self.problem_mark)
        parts = self.context, None if is_repeated else self.context_mark, self.problem, self.problem_mark, self.note
        return "\n".join(str(part) for part in parts if part is not None)
