import dataclasses
import functools
from inspect import *
from typing import Optional


def show(*sources):
    for source in sources:
        try:
            *setup, last = source.split("\n")
            if last.startswith(" "):
                setup, last = [*setup, last], "None"
            exec("\n".join(setup), globals())
            print(repr(source), "->", repr(eval(last)))
        except Exception as error:
            print(repr(source), "raises", type(error).__name__, error)


def f(a, /, b, c: int = 1, *d, e: Optional[str], g=2, **k) -> list[int]:
    """First.

        Indented.
    Last.
    """


class A:
    def __init__(self, x, y=2): ...
    def __call__(self, *, z): ...
    async def run(self): ...
    def walk(self):
        "Walks."
        yield


class B(A):
    def walk(self): ...


@dataclasses.dataclass
class D:
    x: int
    y: list = dataclasses.field(default_factory=list)


s = signature(f)
show("s", "s.parameters", "[(p.kind, str(p.kind), p.default) for p in s.parameters.values()]", "s.parameters['k'].kind is Parameter.VAR_KEYWORD")
show("s.bind()", "s.bind(1, 2)", "s.bind(1, 2, b=1)", "s.bind(1, 2, 3, 4, e=1, z=2)", "s.bind_partial(1)", "signature(A).bind(1, 2, 3)")
show("b = s.bind(1, b=2, e=3)\nb.apply_defaults()\nb.arguments, b.args, b.kwargs", "signature(A).bind(1, z=3)", "s == signature(f)")
show("signature(A), signature(A(1)), signature(A(1).run), signature(A.run), signature(D)", "signature(1)", "signature(int)", "signature(len)")
show("signature(functools.wraps(f)(lambda: 1))", "signature(functools.partial(f, 1, c=5))", "s.replace(parameters=[Parameter('q', 3, default=1)])")
show("Parameter('a b', 1)", "Parameter('a', 9)", "Parameter('a', 2, default=1)", "Signature([Parameter('a', 3), Parameter('b', 1)])")
show("getdoc(f)", "getdoc(B(1).walk), getdoc(A.run)", "cleandoc('  a\\n\\t b\\n\\n')", "get_annotations(D)", "getmro(B)")
show("[name for name, _ in getmembers(A, isfunction)]", "g = A(1).walk()\ngetgeneratorstate(g), next(g), getgeneratorstate(g), g.close(), getgeneratorstate(g)")
for test in isfunction, isclass, ismethod, isbuiltin, isroutine, ismodule, isgenerator, isawaitable, isgeneratorfunction, iscoroutinefunction:
    print(test.__name__, [int(test(v)) for v in (f, A, A(1).run, A.walk, A(1).walk(), len, functools, functools.partial(A.run), {})])

import inspect

print({name: int(flag) for name, flag in inspect.BufferFlags.__members__.items()})
for kind in inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.POSITIONAL_ONLY:
    try:
        print(inspect.Parameter("class", kind))
    except ValueError as error:
        print(error)
