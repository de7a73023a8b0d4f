"""Compile what has been typed at a prompt, or tell that more must follow."""

from __future__ import annotations
import __future__

import ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

__all__ = ["CommandCompiler", "Compile", "compile_command"]


def _mistake(source: str, symbol: str) -> tuple[str, int | None] | None:
    try:
        ast.parse(source, mode=symbol)
    except SyntaxError as error:
        return error.msg, error.lineno
    return None


def _is_incomplete(source: str, symbol: str) -> bool:
    mistake = _mistake(source, symbol)
    if mistake is not None:
        # A mistake that moves or goes when blank lines are added lies at the end of the text.
        return mistake[0].endswith("was never closed") or _mistake(source + "\n\n\n", symbol) != mistake
    if symbol != "single" or source.endswith("\n"):
        return False
    statement = ast.parse(source).body[0]
    return hasattr(statement, "body") or isinstance(statement, ast.Match)


def _compile_if_complete(compiler: Compile, source: str, filename: str, symbol: str) -> CodeType | None:
    if symbol != "eval" and all(line.strip()[:1] in ("", "#") for line in source.split("\n")):
        source = "pass"
    return None if _is_incomplete(source, symbol) else compiler(source, filename, symbol)


class Compile:
    """Like compile(), but remembers the future statements that it has seen."""

    def __init__(self) -> None:
        self.flags = 0

    def __call__(self, source: str, filename: str, symbol: str) -> CodeType:
        code: CodeType = compile(source, filename, symbol, self.flags, dont_inherit=True)
        self.flags |= code.co_flags & __future__.annotations.compiler_flag
        return code


class CommandCompiler:
    """Like compile_command(), but remembers the future statements that it has seen."""

    def __init__(self) -> None:
        self.compiler = Compile()

    def __call__(self, source: str, filename: str = "<input>", symbol: str = "single") -> CodeType | None:
        return _compile_if_complete(self.compiler, source, filename, symbol)


def compile_command(source: str, filename: str = "<input>", symbol: str = "single") -> CodeType | None:
    """The code of a whole command, or None if it is right so far but not finished."""
    return _compile_if_complete(Compile(), source, filename, symbol)
