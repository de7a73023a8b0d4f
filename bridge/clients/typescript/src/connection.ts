import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { inspect } from "node:util";

import { parse, stringify } from "./json.js";
import { PeriscopeError, type RunOptions, ToolError } from "./types.js";

const maxMessageBytes = 64 << 20;
// The host ends its sessions and servers within a few seconds of the end of its input.
const closeMilliseconds = 10_000;

interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string; data?: { type: string } };
}

interface Waiter {
  resolve(result: unknown): void;
  reject(problem: unknown): void;
  onOutput: RunOptions["onOutput"];
}

/** Answers a request of the host. */
export type Handler = (method: string, params: unknown, signal: AbortSignal) => unknown;

/** One periscope serve process, and the messages to and from it. */
export class Connection {
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #handle: Handler;
  readonly #waiters = new Map<number, Waiter>();
  readonly #running = new Map<number, AbortController>();
  readonly #closed: Promise<void>;
  #lastId = 0;
  #unread = "";
  #lastWords = "";
  #ended: PeriscopeError | undefined;

  constructor(program: string, args: string[], handle: Handler) {
    this.#handle = handle;
    // Detached, so that Ctrl-C reaches this program alone. The host still ends with its input.
    this.#process = spawn(program, args, { detached: process.platform !== "win32" });
    this.#process.stdin.on("error", () => {}); // "close" tells everyone who waits.
    this.#process.stdout.setEncoding("utf8").on("data", (text: string) => this.#read(text));
    this.#process.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#lastWords = text.trim().split("\n").at(-1) || this.#lastWords;
      process.stderr.write(text);
    });
    this.#process.on("error", (problem) => {
      this.#end(
        `can't start the program ${program}: ${problem.message}. Put periscope on the PATH, from a release archive ` +
          "or with `go install ./cmd/periscope` in a clone of its repository, or pass its path as program",
      );
    });
    this.#closed = new Promise((resolve) => {
      this.#process.on("close", (status, signal) => {
        const reason = [`periscope has ended with ${signal ?? `status ${status}`}`, this.#lastWords];
        this.#end(status === 0 ? "the host is closed" : reason.filter(Boolean).join(": "));
        resolve();
      });
    });
  }

  get pid(): number | undefined {
    return this.#process.pid;
  }

  async request<R>(method: string, params: object, { onOutput, signal }: RunOptions = {}): Promise<R> {
    if (this.#ended) throw this.#ended;
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const cancel = (): void => this.#send({ method: "cancel", params: { id } });
    this.#send({ id, method, params });
    signal?.addEventListener("abort", cancel);
    try {
      return (await new Promise((resolve, reject) => this.#waiters.set(id, { resolve, reject, onOutput }))) as R;
    } catch (problem) {
      cancel(); // If onOutput threw, the snippet is still running.
      throw problem;
    } finally {
      this.#waiters.delete(id);
      signal?.removeEventListener("abort", cancel);
    }
  }

  async close(): Promise<void> {
    this.#process.stdin.end();
    const timer = setTimeout(() => this.#process.kill("SIGKILL"), closeMilliseconds);
    await this.#closed;
    clearTimeout(timer);
  }

  #end(reason: string): void {
    this.#ended ??= new PeriscopeError(reason);
    for (const waiter of this.#waiters.values()) waiter.reject(this.#ended);
    for (const call of this.#running.values()) call.abort();
  }

  #send(message: Message): void {
    const line = Buffer.from(`${stringify({ jsonrpc: "2.0", ...message })}\n`);
    if (line.length > maxMessageBytes) throw new RangeError("the message is longer than 64 MiB");
    if (this.#process.stdin.writable) this.#process.stdin.write(line);
  }

  #read(text: string): void {
    const lines = text.split("\n");
    lines[0] = this.#unread + lines[0];
    this.#unread = lines.pop() ?? "";
    for (const line of lines) {
      try {
        this.#receive(parse(line) as Message);
      } catch (problem) {
        // What can't be read costs its own request, and no other.
        const head = /^\{"jsonrpc":"2.0","id":(\d+),"(method)?/.exec(line);
        if (head?.[2]) this.#send({ id: Number(head[1]), error: errorOf(problem) });
        else this.#waiters.get(Number(head?.[1]))?.reject(problem);
      }
    }
  }

  #receive({ id, method, params, result, error }: Message): void {
    if (id !== undefined && method !== undefined) {
      void this.#answer(id, method, params);
    } else if (id !== undefined) {
      if (error) this.#waiters.get(id)?.reject(new PeriscopeError(error.message, error.code));
      else this.#waiters.get(id)?.resolve(result);
    } else if (method === "cancel") {
      this.#running.get((params as { id: number }).id)?.abort();
    } else if (method === "output") {
      const output = params as { id: number; stream: "stdout" | "stderr"; text: string };
      const waiter = this.#waiters.get(output.id);
      try {
        waiter?.onOutput?.(output.stream, output.text);
      } catch (problem) {
        waiter?.reject(problem);
      }
    }
  }

  async #answer(id: number, method: string, params: unknown): Promise<void> {
    const call = new AbortController();
    this.#running.set(id, call);
    try {
      this.#send({ id, result: (await this.#handle(method, params, call.signal)) ?? null });
    } catch (problem) {
      this.#send({ id, error: errorOf(problem) });
    } finally {
      this.#running.delete(id);
    }
  }
}

function errorOf(problem: unknown): NonNullable<Message["error"]> {
  // Anything can be thrown, and String() says nothing of an object, or throws itself.
  const message = problem instanceof Error ? problem.message : typeof problem === "string" ? problem : inspect(problem);
  const type = problem instanceof ToolError ? problem.type : "RuntimeError";
  return { code: 1, message: message.slice(0, 1 << 20), data: { type } };
}
