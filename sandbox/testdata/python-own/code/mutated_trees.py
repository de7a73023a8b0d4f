"""Whatever is done to a tree, compiling and printing it end in a result or in a Python exception."""
import ast
import random
import warnings

SOURCE = '''\
u"""Módulo "quoted"."""
from . import a as b, c
import os.path
@deco(1, *rest, key=2, **more)
async def f[*Ts, **P, T: int = str](a, b=1, /, c: "é" = 2, *d, e, g=3, **h) -> None:
    'it\\'s\\n\\t\\\\ "doc"'
    global x
    async with a as (p, q), b:
        async for i, *j in await c: yield i, j
        else: del a.b, c[1:2, ::3], (d, [e])
    lambda x, *, y=(z := 1): -x ** -y if not x else (yield)
class C(Base, metaclass=M):
    n: int = 0x10; (m): float
    s = f"é{a!r:>{w}} {{}} {b=}" 'tail' f'{"q"}'
    def g(self):
        pass
        yield {**a, 1: b"\\xff"}, {1, *b}, [i for i in j if k for l in m], {k: v for k, v in d}
type Pair[K] = tuple[K, ...]
while a < b <= c is not d or e and f or g not in h:
    x = y = (a + b) * c @ d // 1e400 - 2j >> 1 & ~k | (l ^ m)
    x **= (1).real, {i for i in ()}, sum(i for i in z)
    if a: break
    elif b: continue
    else: assert a, b
try: raise A from B
except (A, B) as e: raise
except: pass
else: pass
finally: pass
try: pass
except* A: pass
match p, q:
    case [1, -2 | 3+4j, *_] | None as r if r: pass
    case {"k": A.b, **x} | C(x, y=_): pass
'''
warnings.simplefilter("ignore")
compile(ast.parse(SOURCE), "f", "exec")
random.seed(1)
compiled = 0
for _ in range(400):
    tree = ast.parse(SOURCE)
    nodes = [node for node in ast.walk(tree) if node._fields]
    victim = random.choice(nodes)
    field = random.choice(victim._fields)
    old = getattr(victim, field)
    kin = [node for node in nodes if isinstance(node, type(old).__base__)] or nodes
    if isinstance(old, list) and old and random.random() < 0.7:
        old[random.randrange(len(old))] = random.choice([None, *nodes])
    else:
        setattr(victim, field, random.choice([None, [], "", "_", -1, victim, *random.choices(kin, k=6)]))
    for use in (ast.dump, ast.unparse, lambda tree: compile(tree, "f", "exec")):
        try:
            result = use(tree)
        except (TypeError, ValueError, AttributeError, SyntaxError, RecursionError):
            result = None
    if result:
        compiled += 1
        try:
            exec(result, {})
        except (ImportError, NameError, KeyError, TypeError, ValueError):
            pass
assert 20 < compiled < 380, compiled

chain = ast.parse("+".join(["1"] * 5000), mode="eval")
assert eval(compile(chain, "f", "eval")) == 5000
try:
    ast.parse("+".join(["1"] * 50000))
except RecursionError:
    pass
else:
    raise AssertionError("a chain that is too long must be refused")
