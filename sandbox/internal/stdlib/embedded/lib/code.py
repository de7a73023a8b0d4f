"""Run lines of Python as the interactive prompt does."""

from __future__ import annotations

import codeop
import sys
import traceback
from codeop import compile_command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

__all__ = ["InteractiveConsole", "InteractiveInterpreter", "compile_command", "interact"]


def interact(*args: object, **kwargs: object) -> NoReturn:
    """Not supported: there is no terminal to read from."""
    raise NotImplementedError("an interactive prompt is not supported in this sandbox; give lines to InteractiveConsole.push()")


class InteractiveInterpreter:
    """Runs whole commands in one namespace, and reports their errors."""

    def __init__(self, locals: dict[str, Any] | None = None) -> None:
        self.compile = codeop.CommandCompiler()
        self.locals = dict(__name__="__console__", __doc__=None) if locals is None else locals

    def runsource(self, source: str, filename: str = "<input>", symbol: str = "single") -> bool:
        """Run a command, unless it is not finished: then return True."""
        try:
            command = self.compile(source, filename, symbol)
        except (SyntaxError, ValueError):
            self.showsyntaxerror(filename)
            return False
        if command is not None:
            self.runcode(command)
        return command is None

    def runcode(self, code: CodeType) -> None:
        """Run code, and report any exception but SystemExit."""
        try:
            exec(code, self.locals)
        except BaseException as error:
            if isinstance(error, SystemExit):
                raise
            self.showtraceback()

    def showsyntaxerror(self, filename: str | None = None, **options: object) -> None:
        """Report the syntax error that is being handled."""
        self.showtraceback()

    def showtraceback(self) -> None:
        """Report the exception that is being handled."""
        if (error := sys.exception()) is not None:
            sys.last_exc = error
        self.write(traceback.format_exc())

    def write(self, data: str) -> None:
        """Where reports go: standard error, unless overridden."""
        print(data, end="", file=sys.stderr)


class InteractiveConsole(InteractiveInterpreter):
    """Gathers lines until they make a command."""

    def __init__(self, locals: dict[str, Any] | None = None, filename: str = "<console>", local_exit: bool = False) -> None:
        super().__init__(locals)
        self.buffer: list[str] = []
        self.filename = filename

    def resetbuffer(self) -> None:
        """Drop the lines of an unfinished command."""
        self.buffer = []

    def push(self, line: str) -> bool:
        """Add a line, and tell whether the command needs more."""
        self.buffer += [line]
        if self.runsource("\n".join(self.buffer), self.filename):
            return True
        self.resetbuffer()
        return False

    interact = interact
