"""One periscope serve process, and the messages to and from it."""

from __future__ import annotations

import contextlib
import decimal
import inspect
import itertools
import json
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from typing import IO

from ._callbacks import Callbacks
from ._types import Message, PeriscopeError, ToolCall, known

MAX_MESSAGE_BYTES = 64 << 20
# The host ends its sessions and servers within a few seconds of the end of its input.
CLOSE_SECONDS = 10

# Takes a request's output notifications, and then its answer.
Listener = Callable[[Message], object]

_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False)


class Connection:
    def __init__(
        self,
        command: list[str],
        tools: Mapping[str, Callable[..., object]],
        approve: Callable[[ToolCall], object] | None,
        callbacks: Callbacks,
    ) -> None:
        self._tools, self._approve, self._callbacks = tools, approve, callbacks
        self._ids = itertools.count(1)
        self._listeners: dict[int, Listener] = {}
        self._writing = threading.Lock()
        self._ending = threading.Lock()
        self._ended: Message | None = None
        self._last_words = ""
        try:
            # In a session of its own, so that Ctrl-C reaches this program alone.
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        except OSError as problem:
            raise PeriscopeError(f"can't start {command[0]}: {problem}") from None
        assert self.process.stdin
        self._input = self.process.stdin
        self._relay = threading.Thread(target=self._relay_errors, args=[self.process.stderr], daemon=True)
        self._reader = threading.Thread(target=self._read, args=[self.process.stdout], daemon=True)
        self._relay.start()
        self._reader.start()

    def request(self, method: str, params: Message, listener: Listener) -> int:
        """Send a request. Its listener is called from another thread."""
        number = next(self._ids)
        line = _encode({"id": number, "method": method, "params": params})
        with self._ending:
            if self._ended:
                listener(self._ended)
                return number
            self._listeners[number] = listener
        self._write(line)
        return number

    def cancel(self, number: int) -> None:
        self._write(_encode({"method": "cancel", "params": {"id": number}}))

    def close(self) -> None:
        with self._writing, contextlib.suppress(OSError):
            self._input.close()
        try:
            self.process.wait(CLOSE_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
        self._reader.join()

    def _write(self, line: bytes) -> None:
        # If the host is gone, the reader tells everyone who waits.
        with self._writing, contextlib.suppress(OSError, ValueError):
            self._input.write(line)
            self._input.flush()

    def _relay_errors(self, errors: IO[bytes]) -> None:
        with errors:
            for line in errors:
                self._last_words = line.decode(errors="replace").strip() or self._last_words
                with contextlib.suppress(OSError, ValueError, AttributeError):
                    sys.stderr.write(line.decode(errors="replace"))

    def _read(self, lines: IO[bytes]) -> None:
        try:
            for line in lines:
                self._receive(line)
        finally:
            lines.close()
            with self._writing, contextlib.suppress(OSError):
                self._input.close()
            status = self.process.wait()
            self._relay.join(1)
            reason = f"periscope has ended with status {status}: {self._last_words}".removesuffix(": ")
            with self._ending:
                self._ended = {"error": {"message": reason if status else "the host is closed", "code": None}}
            self._callbacks.close()
            for listener in self._listeners.values():
                listener(self._ended)
            self._listeners.clear()

    def _receive(self, line: bytes) -> None:
        try:
            message = _decode(line)
        except (ValueError, RecursionError) as problem:
            # Data that is too deep for this Python costs its own request, and no other.
            error = {"error": {"code": 1, "message": f"the client can't read a message: {problem}"}}
            head = re.match(rb'{"jsonrpc":"2.0","id":(\d+),"(method)?', line)
            if head and head[2]:
                self._answer(int(head[1]), error)
            if not head or head[2]:
                return
            message = {"id": int(head[1])} | error
        params = message.get("params", {})
        match message.get("method"):
            case None if listener := self._listeners.pop(message["id"], None):
                listener(message)
            case "output" if listener := self._listeners.get(params["id"]):
                listener(message)
            case "cancel":
                self._callbacks.cancel(params["id"])
            case "tool.call":
                self._call(message["id"], self._tools[params["name"]], (), params["arguments"])
            case "tool.approve" if self._approve:
                self._call(message["id"], self._approve, (ToolCall(**known(ToolCall, params)),), {})
            case str(method) if "id" in message:
                self._answer(message["id"], {"error": {"code": -32601, "message": f"the client has no {method}"}})

    def _call(self, number: int, function: Callable[..., object], args: tuple[object, ...], keywords: Message) -> None:
        self._callbacks.start(
            number,
            lambda: function(*args, **keywords),
            lambda reply: self._answer(number, reply),
            inspect.iscoroutinefunction(function),
        )

    def _answer(self, number: int, reply: Message) -> None:
        try:
            line = _encode({"id": number} | reply)
        except (ValueError, RecursionError) as problem:
            error = {"code": 1, "message": f"the tool's result can't be sent: {problem}"}
            line = _encode({"id": number, "error": error})
        self._write(line)


def _encode(message: Message) -> bytes:
    line = (_ENCODER.encode({"jsonrpc": "2.0"} | message) + "\n").encode()
    if len(line) > MAX_MESSAGE_BYTES:
        raise ValueError(f"the message is longer than {MAX_MESSAGE_BYTES >> 20} MiB")
    return line


def _decode(line: bytes) -> Message:
    try:
        message: Message = json.loads(line.decode())
    except ValueError:  # int() has a limit on digits, and Decimal none.
        message = json.loads(line, parse_int=lambda digits: int(decimal.Decimal(digits)))
    return message
