import type { Connection } from "./connection.js";
import { type Edit, PeriscopeError, type Result, type RunOptions } from "./types.js";

/** Runs snippets one at a time, and keeps their variables. */
export class Session {
  readonly #connection: Connection;
  readonly #id: number;

  /** Use Periscope.session. */
  constructor(connection: Connection, id: number) {
    this.#connection = connection;
    this.#id = id;
  }

  /** Runs a snippet. Whatever it does is in the result. */
  async run(code: string, options: RunOptions = {}): Promise<Result> {
    const params = { code, inputs: options.inputs, stream: options.onOutput !== undefined };
    const result = await this.#request<Omit<Result, "text">>("run", params, options);
    return { ...result, text: textOf(result) };
  }

  /** Drops all variables. */
  async reset(): Promise<void> {
    await this.#request("reset");
  }

  /** Runs a host command, such as "/cd src". Pass it what a user wrote, never a model's text. */
  async command(line: string): Promise<string> {
    return (await this.#request<{ text: string }>("command", { line })).text;
  }

  /** The staged edits as a patch. It throws if that isn't UTF-8. */
  async diff(): Promise<string> {
    const { patch } = await this.#request<{ patch: string | null }>("diff");
    if (patch === null) throw new PeriscopeError("the patch is not UTF-8; use diffBytes()");
    return patch;
  }

  /** The staged edits as a patch, whatever the files' encoding. */
  async diffBytes(): Promise<Uint8Array> {
    const { patch, patch_base64 } = await this.#request<{ patch: string | null; patch_base64: string }>("diff");
    return patch === null ? Buffer.from(patch_base64, "base64") : Buffer.from(patch);
  }

  /** Writes the staged edits to the disk, all or none. */
  apply(): Promise<{ edits: Edit[]; warnings: string[] }> {
    return this.#request("apply");
  }

  /** Drops the staged edits. */
  async discard(): Promise<Edit[]> {
    return (await this.#request<{ edits: Edit[] }>("discard")).edits;
  }

  /** The session's journal, which a host can restore. */
  async save(): Promise<Uint8Array> {
    return Buffer.from((await this.#request<{ journal: string }>("save")).journal);
  }

  /** Opens a second session in the same state. The two share nothing afterwards. */
  async fork(): Promise<Session> {
    return new Session(this.#connection, (await this.#request<{ session: number }>("fork")).session);
  }

  /** Ends the session, if it hasn't ended. */
  async close(): Promise<void> {
    await this.#request("close").catch(() => {});
  }

  #request<R>(method: string, params: object = {}, options?: RunOptions): Promise<R> {
    return this.#connection.request(`session.${method}`, { session: this.#id, ...params }, options);
  }
}

function textOf(result: Omit<Result, "text">): string {
  const edits = result.edits.map((edit) => `${edit.path} (${edit.change})`).join(", ");
  const parts = [
    result.stdout,
    result.value,
    result.stderr,
    edits && `edits (${result.is_applied ? "written" : "staged, not written"}): ${edits}`,
    ...result.warnings.map((warning) => `warning: ${warning}`),
    result.error?.traceback,
  ];
  return parts.map((part) => (!part || part.endsWith("\n") ? part : `${part}\n`)).join("") || "(no output)";
}
