import symtable

SRC = """\
import os.path as p, sys
from a import *
total: int = 0
@deco(k)
def outer(a, b: T = d, *c, e, **f) -> R:
    global total, fresh
    fresh = seen = 1
    def inner():
        nonlocal seen
        seen += a
        return lambda z=b: z + e + len
    try: del q
    except E as err: pass
    match a:
        case [x, *rest, {**kw}]: pass
    return [i + a for i in c if (w := i)], (j + seen for j in src for m in j if (v := m))
class C(Base):
    size = 1
    __hidden = size
    def method(self):
        import json
        return super().method(size, self.__x, __y), [n for n in self]
def through(n):
    class D:
        def m(self): return n
"""


def show(t, depth=0):
    print(
        " " * depth,
        t.get_type(),
        t.get_name(),
        t.get_lineno(),
        t.is_optimized(),
        t.is_nested(),
        t.has_children(),
        type(t).__name__,
    )
    if isinstance(t, symtable.Function):
        print(
            " " * depth,
            t.get_parameters(),
            sorted(t.get_locals()),
            sorted(t.get_globals()),
            sorted(t.get_frees()),
            t.get_nonlocals(),
        )
    if isinstance(t, symtable.Class):
        print(t.get_methods())

    for s in sorted(t.get_symbols(), key=lambda s: s.get_name()):
        print(
            " " * depth,
            " ",
            s.get_name(),
            *[
                k
                for k in "referenced imported parameter global declared_global nonlocal local annotated free assigned namespace".split()
                if getattr(s, "is_" + k)()
            ],
        )
    for c in t.get_children():
        show(c, depth + 2)


show(symtable.symtable(SRC, "m.py", "exec"))
