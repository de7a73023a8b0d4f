"""The blocking client."""

from __future__ import annotations

import contextlib
import queue
from collections.abc import Mapping

from ._host import Host, outcome, patch_of, restore_params, run_params
from ._types import Applied, Edit, Message, OutputHandler, PeriscopeError, Result, applied_of, edits_of, result_of


class Periscope(Host):
    """A host, which runs for the length of a with statement. Threads may share it and its sessions."""

    def start(self) -> Periscope:
        """Start the host, as with does."""
        self._connect(None)
        try:
            self._request("initialize", self._greeting)
        except BaseException:
            self.close()
            raise
        return self

    def close(self) -> None:
        """End every session, and the host."""
        if self._connection:
            self._connection.close()

    def __enter__(self) -> Periscope:
        return self.start()

    def __exit__(self, *raised: object) -> None:
        self.close()

    def session(self) -> Session:
        """Open a session, with variables and staged edits of its own."""
        return Session(self, self._request("session.open", {})["session"])

    def restore(self, saved: bytes) -> Session:
        """Rebuild a session from what save() gave, or from a --journal file. No tool is called again."""
        return Session(self, self._request("session.restore", restore_params(saved))["session"])

    def prompt(self) -> str:
        """The tool description for a model."""
        return str(self._request("host.prompt", {})["text"])

    def stubs(self) -> str:
        """A .pyi file of the builtins and tools."""
        return str(self._request("host.stubs", {})["text"])

    def digest(self) -> str:
        """The orientation digest of the workspace."""
        return str(self._request("host.digest", {})["text"])

    def reload(self) -> None:
        """Read the workspace's facts again."""
        self._request("host.reload", {})

    def _request(
        self, method: str, params: Message, on_output: OutputHandler | None = None, running: set[int] | None = None
    ) -> Message:
        messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
        running = set() if running is None else running
        running.add(number := self._connected().request(method, params, messages.put))
        try:
            while (result := outcome(messages.get(), on_output)) is None:
                pass
            return result
        except BaseException:  # Such as Ctrl-C, after which the snippet must not run on.
            self._connected().cancel(number)
            raise
        finally:
            running.discard(number)


class Session:
    """Runs snippets one at a time, and keeps their variables."""

    def __init__(self, host: Periscope, number: int) -> None:
        self._host, self._params = host, {"session": number}
        self._running: set[int] = set()

    def run(
        self, code: str, *, inputs: Mapping[str, object] | None = None, on_output: OutputHandler | None = None
    ) -> Result:
        """Run a snippet, with inputs as variables. on_output gets "stdout" or "stderr", and text as it is printed."""
        params = self._params | run_params(code, inputs, on_output)
        return result_of(self._host._request("session.run", params, on_output, self._running))

    def cancel(self) -> None:
        """Stop the snippets that are running or waiting, from any thread. The variables stay."""
        for number in sorted(self._running.copy(), reverse=True):
            self._host._connected().cancel(number)

    def reset(self) -> None:
        """Drop all variables."""
        self._host._request("session.reset", self._params)

    def command(self, line: str) -> str:
        """Run a host command, such as "/cd src". Pass it what a user wrote, never a model's text."""
        return str(self._host._request("session.command", self._params | {"line": line})["text"])

    def diff(self) -> str:
        """The staged edits as a patch. Bytes that aren't UTF-8 come as surrogateescape gives them."""
        return patch_of(self._host._request("session.diff", self._params))

    def apply(self) -> Applied:
        """Write the staged edits to the disk, all or none."""
        return applied_of(self._host._request("session.apply", self._params))

    def discard(self) -> list[Edit]:
        """Drop the staged edits."""
        return edits_of(self._host._request("session.discard", self._params))

    def save(self) -> bytes:
        """The session's journal, which a host can restore."""
        return str(self._host._request("session.save", self._params)["journal"]).encode()

    def fork(self) -> Session:
        """Open a second session in the same state. The two share nothing afterwards."""
        return Session(self._host, self._host._request("session.fork", self._params)["session"])

    def close(self) -> None:
        """End the session, if it hasn't ended."""
        with contextlib.suppress(PeriscopeError):
            self._host._request("session.close", self._params)

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()
