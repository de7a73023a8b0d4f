import asyncio
import dataclasses
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from periscope import AsyncPeriscope, Edit, Periscope, PeriscopeError, Tool, ToolCall

PATIENCE = 30


class Address(TypedDict):
    zip: int


def order(
    item: Annotated[str, "What to buy."], count: int = 1, *, how: Literal["post", "bike"], to: Address | None = None
):
    """Place an order."""
    return [item, count, how, to]


def echo(value):
    return value


def children(pid):
    return [int(n) for path in Path(f"/proc/{pid}/task").glob("*/children") for n in path.read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class Blocking(unittest.TestCase):
    def open(self, **settings):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.host = Periscope(directory=self.folder, deny=["search"], **settings).start()
        self.addCleanup(self.host.close)
        return self.host.session()

    def test_a_signature_is_the_schema(self):
        session = self.open(tools=[order, Tool(lambda **more: more, name="free", parameters={"type": "object"})])
        self.assertEqual(session.run("order('tea', how='bike', to={'zip': 1})").data, ["tea", 1, "bike", {"zip": 1}])
        self.assertEqual(session.run("free(a=1)").data, {"a": 1})
        for call in ["order(1, how='post')", "order('tea', 2, 'post')", "order('tea')"]:
            self.assertEqual(session.run(call).error.type, "TypeError", call)
        for call in ["order('tea', how='air')", "order('tea', how='post', to={'zap': 1})"]:
            self.assertEqual(session.run(call).error.type, "ValueError", call)
        self.assertIn('order(item: str, count: int = 1, *, how: Literal["post", "bike"]', self.host.prompt())
        self.assertIn("item: What to buy.", session.run("help(order)").stdout)
        compile(self.host.stubs(), "stubs.pyi", "exec")

    def test_a_signature_that_is_not_plain_is_refused(self):
        def read(path: Path): ...

        for function in [read, lambda *rest: 0]:
            with self.assertRaisesRegex(TypeError, "can't be a tool"):
                Periscope(tools=[function])

    def test_a_session_is_forked_saved_and_restored(self):
        asked = []

        def ask(question: str) -> str:
            asked.append(question)
            return "é" + question

        session = self.open(tools=[ask], allow=["edits"])
        session.run("letters = iter(await ask(q))\nopen('new', 'w').write('a')", inputs={"q": "yz"})
        twin, saved = session.fork(), session.save()
        self.assertEqual(twin.run("next(letters) + next(letters)").data, "éy")
        self.assertEqual(session.run("next(letters)").data, "é")
        again = self.host.restore(saved + '{"é'.encode()[:-1])
        self.assertEqual((again.run("''.join(letters)").data, again.diff(), asked), ("éyz", session.diff(), ["yz"]))
        for damaged in [saved.replace(b"letters", b"numbers"), saved.replace(b"letters", b"\xff")]:
            with self.assertRaisesRegex(PeriscopeError, "not a valid journal: line 2"):
                self.host.restore(damaged)

    def test_values_cross_exactly(self):
        session = self.open(tools=[echo])
        row = {"z": 2**70 + 1, "a": [1.0, 1, True, None, 'é"\n\u2028']}
        self.assertEqual(repr(session.run("await echo(row)", inputs={"row": row}).data), repr(row))
        self.assertIsNone(session.run("echo(None)").error)
        for bad in [{1: 2}, {1}, float("nan")]:
            with self.assertRaises((TypeError, ValueError)):
                session.run("1", inputs={"bad": bad})

    def test_data_too_deep_for_the_client_costs_one_request(self):
        session = self.open(tools=[echo])
        session.run("deep = []\nfor _ in range(995): deep = [deep]")
        for code in ["deep", "echo(deep)"]:
            try:
                session.run(code)
            except PeriscopeError as problem:
                self.assertIn("can't read", str(problem))
            self.assertEqual(session.run("len(deep)").data, 1)

    def test_gathered_functions_run_side_by_side(self):
        barrier = threading.Barrier(100, timeout=PATIENCE)

        def meet() -> int:
            return barrier.wait()

        async def double(n: int) -> int:
            await asyncio.sleep(0)
            return 2 * n

        session = self.open(tools=[meet, double])
        self.assertEqual(session.run("await double(sum(await gather(*[meet() for _ in range(100)])))").data, 9900)

    def test_errors_and_results_of_tools(self):
        class Missing(FileNotFoundError): ...

        @dataclasses.dataclass
        class Row:
            path: Path

        def act(what: str):
            if what == "missing":
                raise Missing("gone")
            if what == "mute":
                raise type("Mute", (ValueError,), {"__str__": lambda _: 1 / 0})
            return {"row": Row(Path("a")), "set": {1}, "huge": "x" * (65 << 20)}[what]

        session = self.open(tools=[act])
        self.assertEqual(session.run("act('row')").data, {"path": "a"})
        for what, text in {
            "missing": "FileNotFoundError: Missing: gone",
            "mute": "Mute, whose message can't be read",
            "other": "KeyError: 'other'",
            "set": "set is not plain data",
            "huge": "longer than 64 MiB",
        }.items():
            self.assertIn(text, session.run("act(what)", inputs={"what": what}).text)

    def test_output_streams_and_cancel_keeps_the_variables(self):
        session = self.open(timeout=3600)
        result = session.run("kept = 7\nprint('early')\nwhile True: pass", on_output=lambda *_: session.cancel())
        self.assertEqual((result.stdout, result.error.type), ("early\n", "KeyboardInterrupt"))
        with self.assertRaises(ZeroDivisionError):
            session.run("print('early')\nwhile True: pass", on_output=lambda *_: 1 / 0)
        self.assertEqual(session.run("kept").data, 7)
        session.reset()
        self.assertEqual(session.run("kept").error.type, "NameError")

    def test_edits_are_staged_until_they_are_applied(self):
        session = self.open(allow=["edits"])
        session.run("open('a', 'w').close()")
        self.assertEqual(session.discard(), [Edit("a", "added")])
        self.assertEqual(session.run("with open('b', 'w') as f: f.write('text')").edits, [Edit("b", "added")])
        self.assertIn("+text", session.diff())
        self.assertEqual(self.host.session().diff(), "")
        self.assertEqual(session.apply().edits, [Edit("b", "added")])
        self.assertEqual((self.folder / "b").read_text(), "text")
        self.host.reload()
        self.assertIn("\nb\n", self.host.digest())
        self.assertIn("Dropped", session.command("/reset"))

    def test_approve_answers_for_asked_tools(self):
        asked = []
        with tempfile.TemporaryDirectory() as folder:
            tools_file = Path(folder, "tools.json")
            inner = {"command": "periscope", "args": ["mcp", "-C", folder], "ask": ["*"]}
            tools_file.write_text(json.dumps({"mcpServers": {"inner": inner}}))
            session = self.open(tools_file=tools_file, approve=lambda call: asked.append(call) or len(asked) > 1)
            self.assertEqual(session.run("inner.python_execution('1')").error.type, "PermissionError")
            self.assertEqual(session.run("inner.python_execution('6 * 7')").data["value"], "42")
        self.assertEqual(asked[0], ToolCall("inner", "python_execution", {"code": "1"}))

    def test_a_host_that_cannot_start_or_is_gone_says_why(self):
        with self.assertRaisesRegex(PeriscopeError, "go install"):
            Periscope(program="no-such-periscope")
        for settings, why in [({"allow": ["root"]}, "unknown capability"), ({"flags": ["--fast"]}, "unknown flag")]:
            with self.assertRaisesRegex(PeriscopeError, why):
                Periscope(**settings).start()
        session = self.open()
        for _ in range(2):
            with self.assertRaisesRegex(PeriscopeError, "has ended"):
                session.run("print()\nwhile True: pass", on_output=lambda *_: os.kill(self.host.pid, signal.SIGKILL))

    @unittest.skipUnless(sys.platform == "linux", "it reads /proc")
    def test_workers_die_with_the_client(self):
        program = (
            "from periscope import Periscope\n"
            "host = Periscope(timeout=3600).start()\n"
            "host.session().run('print()\\nwhile True: pass', on_output=lambda *_: print(host.pid, flush=True))"
        )
        with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as client:
            host = int(client.stdout.readline())
            processes = [host, *children(host)]
            client.kill()
        self.assertIn(len(processes), (2, 3))  # The third is the spare worker, once it has started.
        deadline = time.monotonic() + PATIENCE
        while any(map(is_running, processes)) and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertFalse(any(map(is_running, processes)))


class Asyncio(unittest.IsolatedAsyncioTestCase):
    async def test_a_session_is_forked_saved_and_restored(self):
        async with AsyncPeriscope() as host:
            session = await host.session()
            drawn = (await session.run("import random\nx = random.random()\nx")).data
            for twin in await asyncio.gather(session.fork(), host.restore(await session.save())):
                self.assertEqual((await twin.run("x")).data, drawn)

    async def test_output_may_go_to_a_coroutine(self):
        shown = asyncio.Queue()
        async with AsyncPeriscope() as host, await host.session() as session:
            await session.run("print('a', end='')", on_output=lambda _, text: shown.put(text))
        self.assertEqual(shown.get_nowait(), "a")

    async def test_sessions_and_tools_share_the_loop(self):
        loop, met = asyncio.get_running_loop(), asyncio.Event()

        async def meet(is_last: bool) -> bool:
            if is_last:
                met.set()
            await met.wait()
            return asyncio.get_running_loop() is loop

        async with AsyncPeriscope(tools=[meet, echo]) as host:
            first, second = await host.session(), await host.session()
            results = await asyncio.gather(first.run("meet(False)"), second.run("echo(await meet(True))"))
            self.assertEqual([result.data for result in results], [True, True])
            await first.close()
            with self.assertRaisesRegex(PeriscopeError, "no open session"):
                await first.run("1")

    async def test_cancelling_a_run_cancels_its_tool(self):
        started, cancelled = asyncio.Event(), asyncio.Event()

        async def hang() -> None:
            started.set()
            try:
                await asyncio.Event().wait()
            finally:
                cancelled.set()

        async with AsyncPeriscope(tools=[hang]) as host, await host.session() as session:
            running = asyncio.create_task(session.run("kept = 7\nhang()"))
            await started.wait()
            running.cancel()
            await asyncio.wait_for(cancelled.wait(), PATIENCE)
            self.assertEqual((await session.run("kept")).data, 7)
