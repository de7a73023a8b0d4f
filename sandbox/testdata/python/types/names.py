import __future__
import copy
from types import *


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


n = SimpleNamespace({"a": 1}, b=[2])
show("n", "n.c = n\nn", "del n.c\nvars(n)", "n == SimpleNamespace(b=[2], a=1)", "n.z", "hash(n)", "SimpleNamespace({1: 2})", "SimpleNamespace(1, 2)")
show("copy.deepcopy(n), copy.replace(n, a=5)", "class A(SimpleNamespace):\n pass\nA(x=1)", "SimpleNamespace")
show("p = MappingProxyType({'a': 1})\np, p['a'], len(p)", "p['a'] = 1\n0", "MethodType(lambda self: self, 3)()", "ModuleType('m').__name__")
show("[isinstance(v, c) for v, c in [(show, FunctionType), (len, BuiltinFunctionType), ((x for x in ''), GeneratorType), (None, NoneType), (int | str, UnionType)]]")
show("A = new_class('A', (list[int],), None, lambda ns: ns.update(x=1))\nA.x, A.__bases__, get_original_bases(A)", "get_original_bases(1)")
show("resolve_bases((list[int], int))", "prepare_class('A', (), {'k': 1})", "class A:\n @DynamicClassAttribute\n def x(self): return 1\nA().x, hasattr(A, 'x')")
show("@coroutine\ndef pause():\n return (yield 1)\nasync def f():\n return await pause()\nc = f()\nc.send(None)", "c.send(7)")
show("__future__.annotations", "__future__.division.getMandatoryRelease()", "__future__.all_feature_names")
