import pickle
import sys


def failure(data):
    try:
        pickle.loads(data)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return "nothing raised"


def own_failure(source):
    try:
        exec(source)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


for module in "subprocess", "socket", "ctypes", "posix":
    assert failure(f"c{module}\nanything\n.".encode()) == own_failure(f"import {module}"), module
    assert module not in sys.modules
assert failure(b"cos\nsystem\n(S'ls'\ntR.") == own_failure("import os; os.system('ls')")
assert failure(b"cbuiltins\nopen\n(S'/etc/passwd'\ntR.") == own_failure("open('/etc/passwd')")
assert "truncated" in failure(b"\x80\x04\x8e" + b"\xff" * 8)
assert "out-of-band" in failure(b"\x80\x05\x97.")
deep = []
for _ in range(100_000):
    deep = [deep]
try:
    pickle.dumps(deep)
    raise AssertionError("no RecursionError")
except RecursionError:
    pass
