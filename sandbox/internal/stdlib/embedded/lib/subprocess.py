"""An inert subprocess: its results and errors, and no way to start a process."""

from __future__ import annotations

from types import GenericAlias

import _inert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

PIPE, STDOUT, DEVNULL = -1, -2, -3
_inert.define(globals(), "processes", functions="run call check_call check_output getoutput getstatusoutput", classes="Popen")


class SubprocessError(Exception):
    """A process went wrong."""


class _Failure(SubprocessError):
    output: object
    stdout = property(lambda self: self.output, lambda self, output: setattr(self, "output", output))


class CalledProcessError(_Failure):
    """A process ended with a status other than 0."""

    def __init__(self, returncode: int, cmd: object, output: object = None, stderr: object = None) -> None:
        self.returncode, self.cmd, self.output, self.stderr = returncode, cmd, output, stderr

    def __str__(self) -> str:
        if self.returncode and self.returncode < 0:
            return f"Command '{self.cmd}' died with signal {-self.returncode}."
        return f"Command '{self.cmd}' returned non-zero exit status {self.returncode}."


class TimeoutExpired(_Failure):
    """A process took too long."""

    def __init__(self, cmd: object, timeout: float, output: object = None, stderr: object = None) -> None:
        self.cmd, self.timeout, self.output, self.stderr = cmd, timeout, output, stderr

    def __str__(self) -> str:
        return f"Command '{self.cmd}' timed out after {self.timeout} seconds"


class CompletedProcess:
    """What run would give."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, args: object, returncode: int, stdout: object = None, stderr: object = None) -> None:
        self.args, self.returncode, self.stdout, self.stderr = args, returncode, stdout, stderr

    def __repr__(self) -> str:
        shown = (f"{key}={value!r}" for key, value in vars(self).items() if value is not None or not key.startswith("std"))
        return f"{type(self).__name__}({', '.join(shown)})"

    def check_returncode(self) -> None:
        """Raise CalledProcessError unless the status is 0."""
        if self.returncode:
            raise CalledProcessError(self.returncode, self.args, self.stdout, self.stderr)


def list2cmdline(seq: Iterable[str]) -> str:
    """Join arguments as Windows parts them again."""
    import os
    import re

    def quoted(word: str) -> str:
        word = re.sub(r'(\\*)"', r'\1\1\\"', word)
        return '"' + re.sub(r"(\\+)$", r"\1\1", word) + '"' if not word or re.search("[ \t]", word) else word

    return " ".join(quoted(os.fsdecode(word)) for word in seq)
