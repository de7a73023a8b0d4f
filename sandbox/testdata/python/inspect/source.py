import inspect
import linecache
import sys
import types

TEXT = '''\
#!/usr/bin/env python
# About this module.
#
# More.
import functools

def logged(function):
    @functools.wraps(function)
    def wrapper(*args):
        return function(*args)
    return wrapper

#
# Adds.
@logged
@(lambda f: f)
def add(a,
        b):
    """Sum."""
    text = """
no indentation"""

    return a + b  # trailing
    # still inside
# outside

def short(): return 1
class Shape:
    sides = 0

    @property
    def area(self):
        "Surface."
        return 0
    class Inner: pass
    async def grow(self):
        if self:
            pass

class Square(Shape):
    @property
    def area(self): return 1
pair = [
    lambda x: (x,
               1),
    2]
def where(depth):
    import inspect
    return inspect.stack(3)[depth]
def caller(a, *rest, k=1, **more):
    return where(1)
def fails():
    return [1][2]
'''
module = sys.modules["shapes"] = types.ModuleType("shapes")
module.__file__ = "/nowhere/shapes.py"
linecache.cache[module.__file__] = (len(TEXT), None, TEXT.splitlines(True), module.__file__)
exec(compile(TEXT, module.__file__, "exec"), vars(module))

Shape = module.Shape
for subject in (module.add, module.add.__code__, module.short, Shape, Shape.area.fget, Shape.Inner, Shape().grow, module.pair[0]):
    print(inspect.getsourcelines(subject), inspect.getsourcefile(subject), inspect.getmodule(subject).__name__)
print(inspect.getsource(module) == TEXT, repr(inspect.getcomments(module)), repr(inspect.getcomments(module.add.__wrapped__)))
print(inspect.getcomments(Shape), inspect.getdoc(module.Square.area), inspect.getdoc(module.Square))
print([inspect.getmodulename(path) for path in ("a/b.py", "c.txt", "d.pyc")])
scope = {}
exec("def made(): pass", scope)
for subject in (len, int, sys, Shape(), scope["made"]):
    try:
        inspect.getsource(subject)
    except (TypeError, OSError) as error:
        print(type(error).__name__, error)

info = module.caller(1, 2, z=3)
print(info[1:], info.positions, inspect.formatargvalues(*inspect.getargvalues(info.frame)), inspect.getargs(info.frame.f_code))
print(inspect.getframeinfo(info.frame, 0)[:3], inspect.currentframe().f_code.co_name)
try:
    module.fails()
except IndexError as error:
    print(inspect.trace()[-1][1:], inspect.getframeinfo(error.__traceback__.tb_next))


def counter(n):
    total = n + 1
    yield total


running = counter(1)
next(running)
print(dict(inspect.getgeneratorlocals(running)))
