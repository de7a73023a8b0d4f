def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


import copy
import operator
from operator import *

items = [1, 2, 3]
each("""
[f(7, 2) for f in (add, sub, mul, truediv, floordiv, mod, pow, lshift, rshift, and_, or_, xor, lt, le, eq, ne, gt, ge, is_, is_not)]
[f(7, 2) for f in (iadd, isub, imul, itruediv, ifloordiv, imod, ipow, ilshift, irshift, iand, ior, ixor, operator.__and__, operator.__iadd__)]
[f(-2) for f in (neg, pos, abs, inv, invert, index, not_, truth, operator.__not__)]
matmul(1, 2)
add(1)
index(1.5)
concat([1], [2]), iconcat(items, "a") is items, contains(items, 2), countOf(items, 1), indexOf(items, 3), getitem(items, slice(1))
setitem(items, 0, 9), delitem(items, -1), items, call(max, 1, -2, key=abs)
concat(1, 2)
indexOf(items, 0)
countOf(1, 1)
length_hint(items), length_hint(iter(items)), length_hint(x for x in ""), length_hint(1, 5)
itemgetter(1)("ab"), itemgetter(1, 0)("ab"), attrgetter("real")(1), attrgetter("real.imag", "denominator")(1), methodcaller("split", ",", maxsplit=1)("a,b,c")
itemgetter(1, "a"), attrgetter("a.b"), methodcaller("f", 1, k=2), copy.deepcopy(methodcaller("f", [1], k=2))
itemgetter()
itemgetter(1)()
itemgetter(1)("")
attrgetter(1)
attrgetter("real.z")(1)
methodcaller(1)
""")
