# A module's functions are compiled at their first call. Nothing may show that.
import inspect
import os
import sys
import types

SOURCE = r'''
from __future__ import annotations
import functools
COUNT = 0

def strings():
    a = "def x(): #", 'it\'s', r"\"", """
not indented
""", f"{"#"} {'"'}", rb'\''  # a "comment
    return (a,
[1,
  2])
# a comment at the margin

    # and an indented one
def continued(x: Unknown = 2) -> Missing:
    return x + \
1
def counts():
    global COUNT
    COUNT += 1
def one_line(): return "super"
def generator():
    if True:
        yield 1
async def coroutine():
    ("in" " parentheses")
def outer(n):
    def inner():
        return n + COUNT
    class Local:
        def get(self):
            return n
    return inner, Local
def generic[T](x: T):
    return T
class Base:
    def name(self):
        self.seen, self.other = 1, 2
        return "base"
class Child[T](Base):
    def kind(self):
        return T
class Private(Base):
    __hidden = 5
    def name(self):
        return super().name() + str(self.__hidden)
    def own(self):
        return (lambda: __class__)()
    def mentions(self):
        "Not a call of super."
    if COUNT == 0:
        @functools.cache
        def nested(self):
            return [self.__hidden for _ in range(2)]
def last():
	return 1 / 0'''
with open("deferred.py", "w") as file:
    file.write(SOURCE + "\n" + "".join(f"def many{n}(x):\n    return many{n + 1}(x + {n}) if x < 10**5 else x\n" for n in range(3000)))
sys.dont_write_bytecode = True
sys.path.insert(0, os.getcwd())
import deferred as m

print(m.strings(), m.continued(), m.continued.__annotations__, m.counts(), m.COUNT, m.one_line(), list(m.generator()))
print(inspect.isgeneratorfunction(m.generator), inspect.iscoroutinefunction(m.coroutine), m.coroutine.__doc__, m.strings.__doc__)
inner, Local = m.outer(4)
print(inner(), Local().get(), inner.__qualname__, Local.get.__qualname__, m.generic(1), m.Child().kind())
thing = m.Private()
print(thing.name(), thing.own(), thing.nested(), m.Private.mentions.__closure__, m.Private.name.__code__.co_freevars)
print(sorted(m.Base.__static_attributes__), m.Private.nested.__wrapped__.__code__.co_firstlineno, m.outer.__code__.co_varnames[:1])
print(sum(getattr(m, f"many{n}")(0) for n in range(0, 2900, 7)))
try:
    m.last()
except ZeroDivisionError as error:
    print(error.__traceback__.tb_next.tb_lineno)

elsewhere = {"COUNT": 100}
types.FunctionType(m.counts.__code__, elsewhere)()
print(elsewhere["COUNT"], m.COUNT, types.FunctionType(inner.__code__, elsewhere, closure=(types.CellType(1),))())
m.one_line.__code__ = (lambda: COUNT).__code__
print(m.one_line())
