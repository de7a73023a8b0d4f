# Calls that the compiler takes for native ones are read in place, whatever they turn out to call.
import builtins
import math
import types


def attempt(text, **names):
    try:
        print(text, "->", eval(text, {"math": math, **names}))
    except Exception as error:
        print(text, "->", type(error).__name__, error)


for text in [
    "len()", "len([1], [2])", "len(3)", "isinstance(1)", "isinstance(1, 2)", "min()", "min(3)", "min([3, 1])", "min(2, 1.5, True)",
    "max(1, 1.0, True)", "min(1.0, 1)", "max(1, 'a')", "max(float('nan'), 1, 2)", "abs(-0.0)", "abs(-2**63)", "abs(True)", "~True.real",
    "ord('a')", "ord('é')", "ord('ab')", "ord(b'a')", "str()", "str(b'a', 'ascii')", "str(1)", "int()", "int('12', 8)", "int('-')",
    "int('1.5')", "int('--1')", "float('-')", "float('1.2.3')", "float('-.5')", "float('')", "float(True)", "bool([])", "list()", "list(1)",
    "list('a', 'b')", "tuple([1])", "tuple([])", "range()", "range(1.0)", "range(1, 5)", "range(1, 5, 0)", "type(1)", "type(1, 2)",
    "[].append()", "[].append(1, 2)", "list.append((), 1)", "{}.get()", "{1: 2}.get(1)", "{}.get(1, 3)", "{}.get([])", "dict.get([], 1)",
    "' a\\t'.strip()", "'\\u2003a '.lstrip()", "'a\\x1c'.rstrip()", "'xax'.strip('x')", "b' a\\x1c'.strip()", "str.strip(b'a')",
    "bytes.strip('a')", "'ab'.startswith('b', 1)", "'ab'.endswith(('x', 'b'))", "bytes.startswith('a', 'a')", "str.isalpha(b'a')",
    "math.gcd()", "math.gcd(12)", "math.gcd(12, 18)", "math.gcd(-12, 18)", "math.gcd(12, 18, 4)", "math.gcd(0, 0)", "math.gcd(1.0, 2)",
    "sum([1, 2**62, 2**62])", "sum([1, True, 0.5])", "sum([1], 2.0)", "b'abc'[-1]", "b'abc'[3]", "bytearray(b'a')[0]", "'%s' % 'é'",
    "[math.isqrt(n * n + d) - n for n in (3, 2**26 - 1, 2**26, 94906266) for d in (-1, 0)]",
    "1 << 64", "10**9 + 7", "(1 << 64) - 1", "2**-1", "1 << -1", "0**0", "2 - 3 * 4", "7 // 0", "(-2)**3", "2**3**2",
]:
    attempt(text)

for name in ("isalpha", "isalnum", "isdigit", "islower", "isupper", "istitle", "isspace", "isprintable", "isidentifier"):
    print(name, sum(n + 1 for n in range(300) if eval(f"c.{name}()", {"c": chr(n)})))

# What looks native may be anything.
original = builtins.len
builtins.len = lambda value: "patched"
print(len([]) + "!")
builtins.len = original
held = types.SimpleNamespace(append=lambda item: held.append(item - 1) + 1 if item else 0)
print(held.append(200))


class Loud(list):
    append = lambda self, item: print("appending", item)


Loud().append(1)


# A generator that a call in place made may be held elsewhere, so leaving its loop must not close it.
def counting():
    try:
        yield from range(3)
    finally:
        print("closed")


maker, kept = types.SimpleNamespace(make=counting), {}
for n in kept.setdefault("key", maker.make()):
    break
print(list(kept["key"]))
for n in maker.make():
    break
print("after")

# The order of evaluation holds within a step.
order = []


class Noted:
    def __init__(self, name):
        self.name = name

    def __format__(self, spec):
        order.append("format " + self.name + spec)
        return self.name * 50

    def __repr__(self):
        order.append("repr " + self.name)
        return self.name


a, b = Noted("a"), Noted("b")
print(len(f"{a}{order.append(1)}{b!r:{order.append(2) or '>3'}}{b}{-2**63}{order.append(3)}"), order)
print(f"{'x' * 80}{-2**63}{12}é", f"{True}{1.0}{None}", f"{a!r}", f"")
queue = [1, 2, 3, 4, 5]
first, second = queue.pop(), queue.pop()
print(first, second, {queue.pop(): queue.pop()}, [queue.pop(), len(queue)])

for low in (0, 2):
    order.clear()
    print("within" if order.append("low") or low <= len(order) < len(order.append("high") or order) else "outside", order)
    print("within" if low <= len(order) - 1 < order.pop().count("h") + 1 else "outside", order)
order = [0, 3, 2]
while last := order.pop():
    print(last, end=" ")
print(last)
for subject in ({"a": 1, "b": None}, {"a": 1}, {"a": 2.0, "b": 0}, None):
    match subject:
        case {"a": 1, "b": None} | None:
            print("nothing")
        case {"a": 2, "b": b}:
            print(b)
        case {"a": a, **rest}:
            print(a, rest)
