"""Runs both agents against a scripted model. Run it where agent.mjs has been compiled, as .ci/check-clients does."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SNIPPETS = [
    "words = open('word.txt').read().split()",
    "words = open('words.txt').read().split()\nloud = await gather(*map(ask, words))",
    "with open('words.txt', 'w') as f: print(*loud, file=f)",
]
# What the model must have been told of each.
RESULTS = ["FileNotFoundError", "(no output)", "staged, not written"]


class ScriptedModel(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        results = [message["content"] for message in request["messages"] if message["role"] == "tool"]
        reply = {"role": "assistant", "content": None}
        if "tools" not in request:
            reply["content"] = request["messages"][0]["content"].upper()
        elif "async ask(question: str)" not in request["tools"][0]["function"]["description"]:
            reply["content"] = "I was not told of ask."
        elif len(results) < len(SNIPPETS):
            arguments = json.dumps({"code": SNIPPETS[len(results)]})
            reply["tool_calls"] = [
                {"id": "1", "type": "function", "function": {"name": "python", "arguments": arguments}}
            ]
        else:
            reply["content"] = "Done." if all(map(str.__contains__, results, RESULTS)) else repr(results)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": reply}]}).encode())

    def log_message(self, *_):
        pass


class Agents(unittest.TestCase):
    def check(self, program, script):
        with ThreadingHTTPServer(("127.0.0.1", 0), ScriptedModel) as model, tempfile.TemporaryDirectory() as folder:
            threading.Thread(target=model.serve_forever, daemon=True).start()
            words = Path(folder, "words.txt")
            words.write_text("tea cake\n")
            env = os.environ | {"MODEL": "scripted", "MODEL_URL": f"http://127.0.0.1:{model.server_port}/"}
            command = [program, Path(__file__).resolve().with_name(script), "Shout."]
            done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=60)
            model.shutdown()
            self.assertEqual(done.stderr, "Done.\n")
            self.assertEqual(words.read_text(), "tea cake\n")
            subprocess.run(["git", "apply"], cwd=folder, input=done.stdout, text=True, check=True)
            self.assertEqual(words.read_text(), "TEA CAKE\n")

    def test_python(self):
        self.check(sys.executable, "agent.py")

    def test_typescript(self):
        self.check("node", "agent.mjs")
