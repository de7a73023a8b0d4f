import ast

SOURCE = '''\
u"""Módulo "quoted"."""
from . import a as b, c
import os.path
@deco(1, *rest, key=2, **more)
async def f[T: int = str, *Ts, **P](a, b=1, /, c: "é" = 2, *d, e, g=3, **h) -> None:
    'it\\'s\\n\\t\\\\ "doc"'
    global x
    async with a as (p, q), b:
        async for i, *j in await c: yield i, j
        else: del a.b, c[1:2, ::3], (d, [e])
    return lambda x, *, y=(z := 1): -x ** -y if not x else (yield)
class C(Base, metaclass=M):
    n: int = 0x10; (m): float
    s = f"é{a!r:>{w}} {{}} {b=}" 'tail' f'{"q"}'
    def g(self):
        nonlocal s; yield from s
        yield {**a, 1: b"\\xff"}, {1, *b}, [i for i in j if k async for l in m], {k: v for k, v in d}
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
    case [1, -2 | 3+4j, *rest] | None as r if r: pass
    case {"k": A.b, **kw} | C(x, y=_): pass
'''
tree = ast.parse(SOURCE)
for statement in tree.body:
    print(ast.dump(statement, include_attributes=True))
print(ast.unparse(tree))
print(ast.dump(tree.body[4], indent=2, annotate_fields=False))
print(ast.dump(tree.body[1], show_empty=True))
print([type(n).__name__ for n in ast.walk(tree.body[4])])
print([ast.get_docstring(n) for n in (tree, tree.body[3], tree.body[4])])
print(ast.get_source_segment(SOURCE, tree.body[4].body[3], padded=True))
print(ast.get_source_segment(SOURCE, tree.body[3].args.args[0].annotation), ast.get_source_segment(SOURCE, tree))
for mode, text in [("eval", "a, b"), ("single", "a; b"), ("func_type", "(int, *str) -> bool")]:
    print(ast.dump(ast.parse(text, mode=mode)))
print(ast.dump(compile(b"# coding: latin-1\r\n'\xe9'\r\n", "f", "exec", ast.PyCF_ONLY_AST), include_attributes=True))
commented = ast.parse("""\
x = []  # type: list[int]
def f(a,  # type: int
      b=2  # type: str
      ):
    # type: (...) -> None
    for i in a:  # type: int
        with b:  # type: T
            pass  # type: ignore[misc]
""", type_comments=True)
print(ast.dump(commented), ast.unparse(commented), sep="\n")
for text, options in [("f()  # type: int", {"type_comments": True}), ("(a := 1)", {"feature_version": (3, 7)}),
                      ("x = (1,\n", {"filename": "m.py"}), (" x", {"mode": "eval"}), ("a\nb", {"mode": "single"})]:
    try:
        ast.parse(text, **options)
    except SyntaxError as error:
        print(type(error).__name__, error)
for text in ["f'{x}\\'\\'\\'\"\"\"'", "f\"'{x}\"", "f'{x:\\n}{ {1} }\\t'", "'a\"'", "'''\"\"\"\\''''", "f'\\'{x}\"{y}\"\"\"{z}\\'\\'\\''"]:
    print(ast.unparse(ast.parse(text)))
