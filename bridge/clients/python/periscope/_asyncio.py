"""The asyncio client."""

from __future__ import annotations

import asyncio
import contextlib
import inspect
from collections.abc import Mapping

from ._host import Host, outcome, patch_of, restore_params, run_params
from ._types import Applied, Edit, Message, OutputHandler, PeriscopeError, Result, applied_of, edits_of, result_of


class AsyncPeriscope(Host):
    """A host, which runs for the length of an async with statement. Async tools run on the loop that starts it."""

    async def start(self) -> AsyncPeriscope:
        """Start the host, as async with does."""
        self._connect(asyncio.get_running_loop())
        try:
            await self._request("initialize", self._greeting)
        except BaseException:
            await self.close()
            raise
        return self

    async def close(self) -> None:
        """End every session, and the host."""
        if self._connection:
            await asyncio.to_thread(self._connection.close)

    async def __aenter__(self) -> AsyncPeriscope:
        return await self.start()

    async def __aexit__(self, *raised: object) -> None:
        await self.close()

    async def session(self) -> AsyncSession:
        """Open a session, with variables and staged edits of its own."""
        return AsyncSession(self, (await self._request("session.open", {}))["session"])

    async def restore(self, saved: bytes) -> AsyncSession:
        """Rebuild a session from what save() gave, or from a --journal file. No tool is called again."""
        return AsyncSession(self, (await self._request("session.restore", restore_params(saved)))["session"])

    async def prompt(self) -> str:
        """The tool description for a model."""
        return str((await self._request("host.prompt", {}))["text"])

    async def stubs(self) -> str:
        """A .pyi file of the builtins and tools."""
        return str((await self._request("host.stubs", {}))["text"])

    async def digest(self) -> str:
        """The orientation digest of the workspace."""
        return str((await self._request("host.digest", {}))["text"])

    async def reload(self) -> None:
        """Read the workspace's facts again."""
        await self._request("host.reload", {})

    async def _request(self, method: str, params: Message, on_output: OutputHandler | None = None) -> Message:
        loop = asyncio.get_running_loop()
        messages: asyncio.Queue[Message] = asyncio.Queue()

        def listen(message: Message) -> None:
            with contextlib.suppress(RuntimeError):  # The loop has closed, so nobody waits.
                loop.call_soon_threadsafe(messages.put_nowait, message)

        number = self._connected().request(method, params, listen)
        try:
            while (result := outcome(message := await messages.get(), None)) is None:
                shown = on_output(message["params"]["stream"], message["params"]["text"]) if on_output else None
                if inspect.isawaitable(shown):
                    await shown
            return result
        except BaseException:
            self._connected().cancel(number)
            raise


class AsyncSession:
    """Runs snippets one at a time, and keeps their variables."""

    def __init__(self, host: AsyncPeriscope, number: int) -> None:
        self._host, self._params = host, {"session": number}

    async def run(
        self, code: str, *, inputs: Mapping[str, object] | None = None, on_output: OutputHandler | None = None
    ) -> Result:
        """Run a snippet, as Session.run does. Cancelling the task stops the snippet, and keeps the variables."""
        params = self._params | run_params(code, inputs, on_output)
        return result_of(await self._host._request("session.run", params, on_output))

    async def reset(self) -> None:
        """Drop all variables."""
        await self._host._request("session.reset", self._params)

    async def command(self, line: str) -> str:
        """Run a host command, such as "/cd src". Pass it what a user wrote, never a model's text."""
        return str((await self._host._request("session.command", self._params | {"line": line}))["text"])

    async def diff(self) -> str:
        """The staged edits as a patch. Bytes that aren't UTF-8 come as surrogateescape gives them."""
        return patch_of(await self._host._request("session.diff", self._params))

    async def apply(self) -> Applied:
        """Write the staged edits to the disk, all or none."""
        return applied_of(await self._host._request("session.apply", self._params))

    async def discard(self) -> list[Edit]:
        """Drop the staged edits."""
        return edits_of(await self._host._request("session.discard", self._params))

    async def save(self) -> bytes:
        """The session's journal, which a host can restore."""
        return str((await self._host._request("session.save", self._params))["journal"]).encode()

    async def fork(self) -> AsyncSession:
        """Open a second session in the same state. The two share nothing afterwards."""
        return AsyncSession(self._host, (await self._host._request("session.fork", self._params))["session"])

    async def close(self) -> None:
        """End the session, if it hasn't ended."""
        with contextlib.suppress(PeriscopeError):
            await self._host._request("session.close", self._params)

    async def __aenter__(self) -> AsyncSession:
        return self

    async def __aexit__(self, *raised: object) -> None:
        await self.close()
