/** Run model-written Python in Periscope's sandbox, with your functions as its tools. */

import { Connection } from "./connection.js";
import { Session } from "./session.js";
import type { Options, ToolCall } from "./types.js";

export type { Json } from "./json.js";
export type { Session } from "./session.js";
export type { Edit, Options, Result, RunOptions, Tool, ToolCall } from "./types.js";
export { PeriscopeError, ToolError } from "./types.js";

const protocolVersion = 1;

/** A host. It keeps the program alive until it is closed. */
export class Periscope {
  readonly #connection: Connection;

  private constructor(connection: Connection) {
    this.#connection = connection;
  }

  static async start(options: Options = {}): Promise<Periscope> {
    const { program = "periscope", tools = [], approve } = options;
    const connection = new Connection(program, argumentsOf(options), (method, params, signal) => {
      const call = params as ToolCall & { name: string };
      const tool = tools.find(({ name }) => name === call.name);
      if (method === "tool.call" && tool) return tool.call(call.arguments, { signal });
      if (method !== "tool.approve" || !approve) throw new Error(`the client has no ${method}`);
      return approve({ server: call.server, tool: call.tool, arguments: call.arguments }, { signal });
    });
    try {
      await connection.request("initialize", {
        protocol_version: protocolVersion,
        tools: tools.map(({ name, doc, parameters, returns }) => ({ name, doc, parameters, returns })),
        can_approve: approve !== undefined,
      });
    } catch (problem) {
      await connection.close();
      throw problem;
    }
    return new Periscope(connection);
  }

  /** The process of the host. */
  get pid(): number | undefined {
    return this.#connection.pid;
  }

  /** Opens a session, with variables and staged edits of its own. */
  async session(): Promise<Session> {
    const { session } = await this.#connection.request<{ session: number }>("session.open", {});
    return new Session(this.#connection, session);
  }

  /** Rebuilds a session from what save() gave, or from a --journal file. No tool is called again. */
  async restore(saved: Uint8Array): Promise<Session> {
    // As a stream, a last line that a kill cut within a character is no error.
    const journal = new TextDecoder("utf-8", { fatal: true }).decode(saved, { stream: true });
    const { session } = await this.#connection.request<{ session: number }>("session.restore", { journal });
    return new Session(this.#connection, session);
  }

  /** The tool description for a model. */
  prompt(): Promise<string> {
    return this.#text("host.prompt");
  }

  /** A .pyi file of the builtins and tools. */
  stubs(): Promise<string> {
    return this.#text("host.stubs");
  }

  /** The orientation digest of the workspace. */
  digest(): Promise<string> {
    return this.#text("host.digest");
  }

  /** Reads the workspace's facts again. */
  async reload(): Promise<void> {
    await this.#connection.request("host.reload", {});
  }

  /** Ends every session, and the host. */
  close(): Promise<void> {
    return this.#connection.close();
  }

  async #text(method: string): Promise<string> {
    return (await this.#connection.request<{ text: string }>(method, {})).text;
  }
}

function argumentsOf({ directory = ".", allow = [], deny = [], toolsFile, timeout, maxWait, flags = [] }: Options): string[] {
  const args = ["serve", `--directory=${directory}`, ...flags];
  args.push(...allow.map((name) => `--allow=${name}`), ...deny.map((name) => `--deny=${name}`));
  if (toolsFile !== undefined) args.push(`--tools=${toolsFile}`);
  if (timeout !== undefined) args.push(`--timeout=${timeout}s`);
  if (maxWait !== undefined) args.push(`--max-wait=${maxWait}s`);
  return args;
}
