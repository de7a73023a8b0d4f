"""An agent whose one tool is Python. Usage: MODEL_URL=... MODEL=... python agent.py TASK"""

import json
import os
import sys
from typing import Any
from urllib.request import Request, urlopen

from periscope import Periscope

MAX_TURNS = 20


def chat(messages: list[dict[str, Any]], **more: object) -> dict[str, Any]:
    """Get the next message from a chat-completions endpoint."""
    body = json.dumps({"model": os.environ["MODEL"], "messages": messages, **more}).encode()
    headers = {"Content-Type": "application/json", "Authorization": "Bearer " + os.environ.get("MODEL_KEY", "")}
    with urlopen(Request(os.environ["MODEL_URL"], body, headers)) as response:
        return dict(json.load(response)["choices"][0]["message"])


def ask(question: str) -> str:
    """Ask a model that knows nothing else of the task."""
    return str(chat([{"role": "user", "content": question}])["content"])


with Periscope(allow=["edits"], tools=[ask]) as host, host.session() as session:
    parameters = {"type": "object", "properties": {"code": {"type": "string"}}, "required": ["code"]}
    python = {"name": "python", "description": host.prompt(), "parameters": parameters}
    messages: list[dict[str, Any]] = [{"role": "user", "content": f"{host.digest()}\nTask: {sys.argv[1]}"}]
    for _ in range(MAX_TURNS):
        messages.append(reply := chat(messages, tools=[{"type": "function", "function": python}]))
        if not reply.get("tool_calls"):
            break
        for call in reply["tool_calls"]:
            result = session.run(json.loads(call["function"]["arguments"])["code"])
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result.text})
    print(reply["content"] or f"No answer in {MAX_TURNS} turns.", file=sys.stderr)
    print(session.diff(), end="")  # Nothing has been written: this is for git apply.
    session.discard()
