import linecache
import sys
import traceback

CASES = [
    "x = 1 + d[0] * 2", "(n)  //  (0)", "d['k']", "return fail(1)", "x = fail(1)", "return box.fail(1)", "print(fail(1), 2)",
    "fail(1)", "box.missing", "box.fial", "raise ValueError('x')", "assert n == 2, 'no'", "prnt",
    "y = '漢字' + 'é' + n", "a, b = d", "for i in n:\n        pass", "with n as m:\n        pass", "del d[5]", "d[5] += 1", "n += ''",
    "fail(\n        1,\n        2,\n        3,\n        4,\n    )", "z = (n +  # why\n         '')", "import no_such_module",
    "x = [1 / i for i in (0,)]", "if n < '':\n        pass", "-box", "f'{n:q} a'",
    "raise ValueError(\n        1,\n        2,\n        3,\n    )", "x = {**n}", "with box:\n        pass", "class C(n): pass",
    "@fail\n    def g(): pass", "from sys import nothing", "return n.real()", "a = b = 1 / 0", "[*n]", "d[[]] = 1",
]
SETUP = """\
class Box:
    def fail(self, *a): raise KeyError
    def __enter__(self): pass
    def __exit__(self, *a): raise KeyError
def fail(*a): raise KeyError
def run(n=1, d={}, box=Box()):
    """
for number, case in enumerate(CASES):
    name, text = f"<case {number}>", SETUP + case + "\n"
    linecache.cache[name] = (len(text), None, text.splitlines(True), name)
    scope = {}
    exec(compile(text, name, "exec"), scope)
    try:
        scope["run"]()
    except Exception as error:
        print(traceback.format_tb(error.__traceback__.tb_next)[0], end="")
        if isinstance(error, (NameError, AttributeError)):
            print(*traceback.format_exception_only(error), end="")

try:
    scope["run"](d=None, box=2)
except TypeError as error:
    captured = traceback.TracebackException(TypeError, error, error.__traceback__.tb_next, capture_locals=True)
    print(*captured.format(), captured.stack[0].colno, captured.stack[0].end_colno, captured == captured)
    sys.tracebacklimit = 0
    print(traceback.format_exc())
