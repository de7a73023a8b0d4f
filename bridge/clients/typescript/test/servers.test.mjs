// --tools against the protocol's reference servers.
import assert from "node:assert/strict";
import { test } from "node:test";

import { open, referenceServers } from "./helpers.mjs";

test("the reference servers' tools work", async (t) => {
  const asked = [];
  const approve = (call) => asked.push(call) > 1;
  const { session } = await open(t, { toolsFile: referenceServers(t), approve });
  const data = async (code) => {
    const result = await session.run(code);
    assert.equal(result.error, null);
    return result.data;
  };
  assert.deepEqual(await data("gather(everything.echo('hi'), everything.get_sum(2, b=3))"), ["Echo: hi", "The sum of 2 and 3 is 5."]);
  assert.deepEqual(Object.keys(await data("everything.get_structured_content('Chicago')")), ["temperature", "conditions", "humidity"]);
  assert.match(await data("everything.get_tiny_image()"), /\[image image\/png\]/);
  assert.equal(await data("json.loads(await everything.get_env())['API_KEY']"), "REDACTED");
  assert.deepEqual(await data("[name for name in dir(everything) if 'toggle' in name]"), []);
  assert.equal(await data("find_tools('sum of numbers')['tools'][0]['name']"), "everything.get_sum");
  assert.equal((await session.run("everything.echo(1)")).error.type, "TypeError");
  assert.equal((await session.run("await asyncio.wait_for(everything.trigger_long_running_operation(20), 0.2)")).error.type, "TimeoutError");

  await data("memory.create_entities([{'name': 'tea', 'entityType': 'drink', 'observations': ['hot']}])");
  assert.equal((await session.run("memory.delete_entities(['tea'])")).error.type, "PermissionError");
  assert.deepEqual(asked, [{ server: "memory", tool: "delete_entities", arguments: { entityNames: ["tea"] } }]);
  assert.deepEqual(await data("(await memory.read_graph())['entities'][0]['observations']"), ["hot"]);
  await data("memory.delete_entities(['tea'])");
  assert.deepEqual(await data("(await memory.read_graph())['entities']"), []);
});
