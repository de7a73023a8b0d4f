import builtins
import sys
import types
from pathlib import PurePath
from unittest import mock


def inner():
    frame = sys._getframe()
    first = frame.f_lineno
    caller = frame.f_back
    caller.f_locals["x"] = "changed"
    return frame.f_lineno - first, caller.f_code.co_name, sys._getframe(1).f_globals is globals()


def outer():
    x = "own"
    return inner(), x


print(outer())


def fails(n):
    kept = n * 2
    raise ValueError


try:
    fails(4)
except ValueError as error:
    place = error.__traceback__.tb_next
    print(place.tb_frame.f_locals, types.TracebackType(None, place.tb_frame, place.tb_lasti, 99).tb_lineno)

code = compile("y = x + 1", "<made>", "exec").replace(co_name="renamed")
for x in 1, 2:
    exec(code, space := {"x": x})
    print(code.co_name, code.co_filename, space["y"])
exec(compile("3 + 4", "<prompt>", "single"))
print(fails.__code__.co_flags, (lambda *a, **k: (yield)).__code__.co_flags)


def depth(n):
    return n and 1 + depth(n - 1)


sys.setrecursionlimit(60_000)
print(depth(20_000))
sys.setrecursionlimit(1000)


# A builtin that has been used, and so cached, can still be patched.
def size():
    return len("abc")


print(size())
with mock.patch("builtins.len", lambda value: -1 if value == "abc" else value.__len__()):
    patched = size()
print(patched, size())
original = vars(builtins)["len"]
vars(builtins).update({f"filler{n}": n for n in range(500)})
vars(builtins)["len"] = lambda _: -2
patched = size()
builtins.len = original
print(patched, size())


class Child(PurePath):
    pass


with mock.patch.object(PurePath, "as_posix", return_value="patched"):
    print(PurePath("a").as_posix(), Child("a").as_posix())
print(PurePath("a").as_posix(), Child("a").as_posix())


class A:
    def who(self):
        return "A"


class B:
    def who(self):
        return "B"


class C(A):
    pass


class D(C):
    pass


for bases in (A,), (B,):
    C.__bases__ = bases
    print(D().who(), [c.__name__ for c in D.__mro__], B.__subclasses__())
B.who = lambda self: "later"
print(D().who())


def lazy[T: Undefined, U = Undefined]():
    pass


Undefined = int
print(lazy.__type_params__[0].__bound__, lazy.__type_params__[1].__default__)
