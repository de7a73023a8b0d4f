import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Periscope, PeriscopeError, ToolError } from "periscope-client";

import { folder, open } from "./helpers.mjs";

const echo = {
  name: "echo",
  doc: "Gives it back.",
  parameters: { properties: { value: {} }, required: ["value"] },
  call: ({ value }) => value,
};

test("a session is forked, saved and restored", async (t) => {
  let calls = 0;
  const { host, session } = await open(t, { tools: [{ ...echo, call: ({ value }) => `${value}${++calls}` }] });
  await session.run("letters = iter(await echo('é'))");
  const [twin, saved] = await Promise.all([session.fork(), session.save()]);
  assert.equal((await twin.run("next(letters)")).data, "é");
  assert.equal((await (await host.restore(saved)).run("''.join(letters)")).data, "é1");
  assert.equal(calls, 1);
  await assert.rejects(host.restore(Buffer.from("[]")), /not a valid journal: line 1/);
});

test("values cross exactly", async (t) => {
  const { host, session } = await open(t, { tools: [echo] });
  const row = { z: 2n ** 60n + 1n, a: [-(2n ** 70n), 1.5, 3, null, 'é"\n\u2028 12345678901234567890'] };
  const result = await session.run("assert row['z'] == 2**60 + 1\nawait echo(row)", { inputs: { row } });
  assert.deepEqual(result.data, row);
  assert.deepEqual(Object.keys(result.data), ["z", "a"]);
  assert.equal((await session.run("type(n).__name__", { inputs: { n: 2 ** 60 } })).data, "float");
  assert.equal((await session.run("len(await echo('é' * 1_000_000))")).data, 1_000_000);
  for (const bad of [NaN, new Map(), () => 1]) await assert.rejects(session.run("1", { inputs: { bad } }), TypeError);
  assert.match(await host.prompt(), /async echo\(value: Any\)\. Gives it back/);
  assert.match(await host.stubs(), /async def echo/);
});

test("gathered tools overlap", async (t) => {
  const waiting = [];
  const call = () =>
    new Promise((resolve) => {
      if (waiting.push(resolve) === 100) waiting.forEach((release) => release(1));
    });
  const { session } = await open(t, { tools: [{ name: "meet", call }] });
  assert.equal((await session.run("sum(await gather(*[meet() for _ in range(100)]))")).data, 100);
});

test("a tool's errors are raised", async (t) => {
  const tools = [
    { name: "lookup", call: () => Promise.reject(new ToolError("KeyError", "k")) },
    { name: "crash", call: () => JSON.parse("{") },
    { name: "odd", call: () => new Set() },
    { name: "limited", call: () => Promise.reject(Object.assign(Object.create(null), { code: 429 })) },
    { name: "decode", call: () => Promise.reject(new ToolError("UnicodeDecodeError", "bad byte")) },
  ];
  const { session } = await open(t, { tools });
  assert.match((await session.run("limited()")).error.message, /code: 429/);
  assert.match((await session.run("decode()")).text, /UnicodeError: bad byte/);
  const result = await session.run("[type(e).__name__ for e in await gather(lookup(), crash(), odd(), return_exceptions=True)]");
  assert.deepEqual(result.data, ["KeyError", "RuntimeError", "RuntimeError"]);
  assert.match((await session.run("print('a')\nodd()")).text, /^a\n[^]*a Set is not plain data\n$/);
});

test("cancelling reaches the tool and keeps the variables", async (t) => {
  const stop = new AbortController();
  let aborted;
  const call = (_, { signal }) => {
    stop.abort();
    return (aborted = once(signal, "abort"));
  };
  const { session } = await open(t, { tools: [{ name: "hang", call }] });
  assert.equal((await session.run("kept = 7\nhang()", { signal: stop.signal })).error.type, "KeyboardInterrupt");
  await aborted;
  assert.equal((await session.run("kept")).data, 7);
});

test("output streams, and a handler that throws stops the snippet", async (t) => {
  const { session } = await open(t, { timeout: 3600 });
  const onOutput = (stream, text) => assert.fail(`${stream} ${text}`);
  await assert.rejects(session.run("print('early')\nwhile True: pass", { onOutput }), /stdout early/);
  assert.equal((await session.run("1")).data, 1);
});

test("edits are staged until they are applied", async (t) => {
  const directory = folder(t);
  const { session } = await open(t, { directory, allow: ["edits"] });
  await session.run("with open('a', 'wb') as f: f.write(b'caf\\xe9\\n')");
  assert.ok((await session.diffBytes()).length > 0);
  assert.deepEqual(await session.discard(), [{ path: "a", change: "added" }]);
  assert.match((await session.run("with open('b', 'w') as f: f.write('text')")).text, /staged, not written/);
  assert.match(await session.diff(), /^\+text$/m);
  assert.ok(!existsSync(join(directory, "b")));
  assert.equal((await session.apply()).edits.length, 1);
  assert.equal(readFileSync(join(directory, "b"), "utf8"), "text");
});

test("a host that can't start or is gone says why", async (t) => {
  await assert.rejects(Periscope.start({ program: "no-such-periscope" }), /go install/);
  await assert.rejects(Periscope.start({ allow: ["root"] }), /unknown capability/);
  await assert.rejects(Periscope.start({ flags: ["--fast"] }), /unknown flag: --fast/);
  const { host, session } = await open(t);
  const running = session.run("await asyncio.sleep(20)");
  process.kill(host.pid, "SIGKILL");
  await assert.rejects(running, PeriscopeError);
  await assert.rejects(host.session(), /SIGKILL/);
});
