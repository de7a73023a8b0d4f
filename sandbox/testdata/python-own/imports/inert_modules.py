import importlib
from pathlib import Path


def failure(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


Path("tool.py").write_text("import ctypes, multiprocessing, signal, socket, ssl, subprocess, urllib.request\n")
import tool

for action in (
    lambda: tool.subprocess.run(["true"]),
    lambda: tool.subprocess.Popen("true"),
    lambda: tool.socket.socket(),
    lambda: tool.socket.create_connection(("localhost", 1)),
    lambda: tool.ctypes.CDLL(None),
    lambda: tool.ctypes.cdll.LoadLibrary("c"),
    lambda: tool.multiprocessing.Pool(),
    lambda: tool.signal.alarm(1),
    lambda: tool.urllib.request.urlopen("http://localhost"),
):
    assert failure(action).startswith("PermissionError") and "sandbox boundary" in failure(action), failure(action)

# A snippet's own import fails, whether or not a module has made it.
for statement in "import subprocess", "from socket import socket", "import ctypes.util", "from urllib import request":
    assert failure(lambda: exec(statement)).startswith("ModuleNotFoundError"), statement

Path("fast.cpython-313-x86_64-linux-gnu.so").write_bytes(b"\x7fELF")
assert failure(lambda: importlib.import_module("fast")).startswith("ImportError: fast is a C extension")
