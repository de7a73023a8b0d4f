// periscope mcp against the official TypeScript SDK.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

import { folder, referenceServers } from "./helpers.mjs";

const transports = {
  stdio: (_, args) => new StdioClientTransport({ command: "periscope", args }),
  async http(t, args) {
    const server = spawn("periscope", [...args, "--http", "127.0.0.1:0"], { env: { ...process.env, PERISCOPE_TOKEN: "sesame" } });
    t.after(() => server.kill());
    const [line] = await once(createInterface(server.stderr), "line");
    return new StreamableHTTPClientTransport(new URL(line.split(" ").at(-1)), { requestInit: { headers: { Authorization: "Bearer sesame" } } });
  },
};

for (const [name, transport] of Object.entries(transports)) {
  test(`the SDK drives ${name}`, async (t) => {
    const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
    t.after(() => client.close());
    const problems = [];
    const questions = [];
    client.onerror = (problem) => problems.push(problem);
    client.setRequestHandler(ElicitRequestSchema, ({ params }) => ({ action: questions.push(params.message) > 1 ? "accept" : "decline" }));
    await client.connect(await transport(t, ["mcp", "-C", folder(t), "--deny", "search", "--allow", "edits,history", "--tools", referenceServers(t)]));
    const run = (code, options) => client.callTool({ name: "python_execution", arguments: { code } }, undefined, options);

    const { tools } = await client.listTools();
    assert.ok(tools[0].description.length <= 2048);
    assert.deepEqual((await client.listPrompts()).prompts.map((prompt) => prompt.name), ["apply", "diff", "discard", "reload"]);
    assert.equal((await run("kept = 7\nkept")).structuredContent.value, "7");

    const stop = new AbortController();
    await assert.rejects(run("await asyncio.sleep(25)", { signal: stop.signal, onprogress: () => stop.abort() }));
    assert.equal((await run("kept")).content[0].text, "7\n");

    assert.equal((await run("memory.delete_entities(['a'])")).structuredContent.error.type, "PermissionError");
    assert.ok(!(await run("memory.delete_entities(['a'])")).isError);
    assert.match(questions[0], /memory\.delete_entities \{"entityNames":\["a"\]\}/);
    assert.deepEqual(problems, []);
  });
}
