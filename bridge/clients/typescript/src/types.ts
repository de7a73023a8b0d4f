import type { Json } from "./json.js";

/** A function that snippets may call. Its result must be plain data, or a promise of that. */
export interface Tool {
  name: string;
  doc?: string;
  /** The JSON Schema of the arguments' object. The host checks each call against it. */
  parameters?: { [keyword: string]: unknown };
  /** The JSON Schema of the result, for help() and the stubs. */
  returns?: { [keyword: string]: unknown };
  /** The signal aborts when the snippet no longer waits. */
  call(args: { [name: string]: Json }, context: { signal: AbortSignal }): unknown;
}

/** A call of another server's tool that waits for approval. */
export interface ToolCall {
  server: string;
  tool: string;
  arguments: { [name: string]: Json };
}

export interface Options {
  /** The default is periscope, on the PATH. */
  program?: string;
  directory?: string;
  allow?: string[];
  deny?: string[];
  tools?: Tool[];
  /** A JSON file of MCP servers. */
  toolsFile?: string;
  /** Answers for the tools that toolsFile lists under "ask". */
  approve?: (call: ToolCall, context: { signal: AbortSignal }) => boolean | Promise<boolean>;
  /** In seconds. */
  timeout?: number;
  /** In seconds. */
  maxWait?: number;
  /** Any other flags of periscope serve, such as ["--memory", "1GiB"]. */
  flags?: string[];
}

export interface RunOptions {
  /** Variables to set first. */
  inputs?: { [name: string]: unknown };
  /** Gets text as it is printed. */
  onOutput?: (stream: "stdout" | "stderr", text: string) => void;
  /** Stops the snippet, which then ends in a KeyboardInterrupt. The variables stay. */
  signal?: AbortSignal;
}

export interface Edit {
  path: string;
  change: "added" | "modified" | "removed";
}

/** What a snippet did. */
export interface Result {
  status: "ok" | "error" | "limit";
  stdout: string;
  stderr: string;
  /** The repr of the final expression. */
  value: string | null;
  /** That value itself, if it is plain data within the output limit. */
  data: Json;
  error: { type: string; message: string; line: number; traceback: string } | null;
  warnings: string[];
  calls: { call: string; args: Json[]; elapsed_ms: number }[];
  edits: Edit[];
  is_applied?: boolean;
  is_truncated: boolean;
  is_state_lost: boolean;
  elapsed_ms: number;
  /** All of it as a terminal would show it, to hand back to a model. */
  text: string;
}

/** The host refused a request, or is gone. What a snippet did wrong is in its Result instead. */
export class PeriscopeError extends Error {
  override name = "PeriscopeError";

  constructor(
    message: string,
    readonly code?: number,
  ) {
    super(message);
  }
}

/** Throw it in a tool to raise a builtin exception, such as KeyError. Any other error raises RuntimeError. */
export class ToolError extends Error {
  override name = "ToolError";

  constructor(
    readonly type: string,
    message: string,
  ) {
    super(message);
  }
}
