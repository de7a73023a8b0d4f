"""What the blocking client and the asyncio one share."""

from __future__ import annotations

import asyncio
import base64
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from ._callbacks import Callbacks
from ._connection import Connection
from ._tools import Tool, declare
from ._types import Message, OutputHandler, PeriscopeError, ToolCall, plain

PROTOCOL_VERSION = 1

Path: TypeAlias = "str | os.PathLike[str]"


class Host:
    def __init__(
        self,
        *,
        program: Path = "periscope",
        directory: Path = ".",
        allow: Iterable[str] = (),
        deny: Iterable[str] = (),
        tools: Iterable[Callable[..., object] | Tool] = (),
        tools_file: Path | None = None,
        approve: Callable[[ToolCall], object] | None = None,
        timeout: float | None = None,
        max_wait: float | None = None,
        flags: Iterable[str] = (),
    ) -> None:
        """Describe a host.

        tools are functions that snippets may call, and tools_file lists MCP servers. approve answers, with
        True or False, for the tools that the file lists under "ask". timeout and max_wait are in seconds.
        flags are any others of periscope serve, such as ["--memory", "1GiB"].
        """
        found = shutil.which(program)
        if found is None:
            raise PeriscopeError(
                f"can't find the program {os.fspath(program)!r}. Put periscope on the PATH, from a release archive or"
                " with `go install ./cmd/periscope` in a clone of its repository, or pass its path as program="
            )
        if any(isinstance(words, str) for words in (allow, deny, flags)):
            raise TypeError("allow, deny and flags each take a list of strings")
        self._command = [found, "serve", f"--directory={os.fspath(directory)}", *flags]
        self._command += [f"--allow={name}" for name in allow] + [f"--deny={name}" for name in deny]
        if tools_file is not None:
            self._command.append(f"--tools={os.fspath(tools_file)}")
        limits = {"timeout": timeout, "max-wait": max_wait}
        self._command += [f"--{name}={seconds:f}s" for name, seconds in limits.items() if seconds is not None]

        given = [tool if isinstance(tool, Tool) else Tool(tool) for tool in tools]
        declared = [declare(tool) for tool in given]
        self._functions = {spec["name"]: tool.function for spec, tool in zip(declared, given, strict=True)}
        self._approve = approve
        self._greeting = {"protocol_version": PROTOCOL_VERSION, "tools": declared, "can_approve": approve is not None}
        self._connection: Connection | None = None

    def _connect(self, loop: asyncio.AbstractEventLoop | None) -> Connection:
        if self._connection:
            raise PeriscopeError("the host has been started already")
        self._connection = Connection(self._command, self._functions, self._approve, Callbacks(loop))
        return self._connection

    def _connected(self) -> Connection:
        if self._connection is None:
            raise PeriscopeError("the host has not been started: use it in a with statement, or call start()")
        return self._connection

    @property
    def pid(self) -> int:
        """The process of the host."""
        return self._connected().process.pid


def run_params(code: str, inputs: Mapping[str, object] | None, on_output: OutputHandler | None) -> Message:
    return {"code": code, "inputs": plain(inputs or {}), "stream": on_output is not None}


def outcome(message: Message, on_output: OutputHandler | None) -> Message | None:
    """Return an answer's result or raise its error. For output, pass it on and return None."""
    if "error" in message:
        raise PeriscopeError(message["error"]["message"], message["error"]["code"])
    if "result" in message:
        return dict(message["result"])
    if on_output:
        on_output(message["params"]["stream"], message["params"]["text"])
    return None


def restore_params(saved: bytes) -> Message:
    try:
        return {"journal": saved.decode()}
    except UnicodeDecodeError as problem:
        line = saved.count(b"\n", 0, problem.start) + 1
        if problem.reason == "unexpected end of data":  # A kill cut the last line within a character.
            return {"journal": saved[: problem.start].decode()}
        raise PeriscopeError(f"not a valid journal: line {line}: not UTF-8 text") from None


def patch_of(message: Message) -> str:
    if message["patch"] is None:
        return base64.b64decode(message["patch_base64"]).decode(errors="surrogateescape")
    return str(message["patch"])
