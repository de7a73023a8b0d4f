// An agent whose one tool is Python. Usage: MODEL_URL=... MODEL=... node agent.mjs TASK
import { Periscope, type Tool } from "periscope-client";

type Call = { id: string; function: { arguments: string } };
type Message = { role: string; content: string | null; tool_calls?: Call[]; tool_call_id?: string };
const { MODEL_URL = "", MODEL, MODEL_KEY = "" } = process.env;
const maxTurns = 20;

/** Gets the next message from a chat-completions endpoint. */
async function chat(messages: Message[], tools?: object[], signal?: AbortSignal): Promise<Message> {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${MODEL_KEY}` };
  const response = await fetch(MODEL_URL, { method: "POST", headers, signal, body: JSON.stringify({ model: MODEL, messages, tools }) });
  if (!response.ok) throw new Error(await response.text());
  return ((await response.json()) as { choices: [{ message: Message }] }).choices[0].message;
}

const oneString = (name: string) => ({ type: "object", properties: { [name]: { type: "string" } }, required: [name] });
const ask: Tool = {
  name: "ask",
  doc: "Ask a model that knows nothing else of the task.",
  parameters: oneString("question"),
  call: async ({ question }, { signal }) => (await chat([{ role: "user", content: String(question) }], undefined, signal)).content,
};

const host = await Periscope.start({ allow: ["edits"], tools: [ask] });
try {
  const session = await host.session();
  const python = { name: "python", description: await host.prompt(), parameters: oneString("code") };
  const messages: Message[] = [{ role: "user", content: `${await host.digest()}\nTask: ${process.argv[2]}` }];
  let reply: Message | undefined;
  for (let turn = 0; turn < maxTurns && (!reply || reply.tool_calls?.length); turn++) {
    messages.push((reply = await chat(messages, [{ type: "function", function: python }])));
    for (const call of reply.tool_calls ?? []) {
      const result = await session.run((JSON.parse(call.function.arguments) as { code: string }).code);
      messages.push({ role: "tool", tool_call_id: call.id, content: result.text });
    }
  }
  console.error(reply?.content ?? `No answer in ${maxTurns} turns.`);
  process.stdout.write(await session.diffBytes()); // Nothing has been written: this is for git apply.
  await session.discard();
} finally {
  await host.close();
}
