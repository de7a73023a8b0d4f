import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { Periscope } from "periscope-client";

export function folder(t) {
  const path = mkdtempSync(join(tmpdir(), "periscope-test-"));
  t.after(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

export async function open(t, options = {}) {
  const host = await Periscope.start({ directory: folder(t), deny: ["search"], ...options });
  t.after(() => host.close());
  return { host, session: await host.session() };
}

/** Writes a tools file of the two reference servers. */
export function referenceServers(t) {
  const script = (name) => fileURLToPath(import.meta.resolve(`@modelcontextprotocol/server-${name}/dist/index.js`));
  const path = join(folder(t), "tools.json");
  const mcpServers = {
    everything: { command: process.execPath, args: [script("everything")], env: { API_KEY: "not-for-snippets" }, deny: ["toggle-*"] },
    memory: { command: process.execPath, args: [script("memory")], env: { MEMORY_FILE_PATH: `${path}.memory` }, ask: ["delete_*"] },
  };
  writeFileSync(path, JSON.stringify({ mcpServers }));
  return path;
}
