"""The user's name and passwords. The sandbox has neither a user nor a terminal."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

__all__ = ["GetPassWarning", "getpass", "getuser"]


class GetPassWarning(UserWarning):
    """A password may be echoed."""


def getpass(prompt: str = "Password: ", stream: TextIO | None = None) -> str:
    """Prompt, and read a line from sys.stdin, as on a system without a terminal."""
    print(prompt, end="", file=stream or sys.stderr, flush=True)
    if line := sys.stdin.readline():
        return line.removesuffix("\n")
    raise EOFError


def getuser() -> str:
    """Return the user that os.environ names, or "sandbox"."""
    return next(filter(None, map(os.environ.get, ("LOGNAME", "USER", "LNAME", "USERNAME"))), "sandbox")
