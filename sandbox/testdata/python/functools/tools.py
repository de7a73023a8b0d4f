def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


import copy
from functools import *


def echo(*args, **kwargs):
    "Gives its arguments back."
    return args, kwargs


echo.mark = 1


@wraps(echo)
def wrapper():
    pass


@lru_cache(maxsize=2)
def double(x, times=2):
    "Doubles."
    return x * times


@cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


class Cell:
    reads = 0

    def put(self, *args, **kwargs):
        return args, kwargs

    put_one = partialmethod(put, 1, k=2)
    static = partialmethod(staticmethod(echo), 1)
    named = partialmethod(getattr, "reads")

    @cached_property
    def value(self):
        self.reads += 1
        return self.reads

    @lru_cache
    def twice(self, x):
        return 2 * x


def ordered_by(name):
    def compare(self, other):
        return getattr(self.n, name)(other.n) if hasattr(other, "n") else NotImplemented

    members = {"__init__": lambda self, n: setattr(self, "n", n), "__eq__": lambda self, other: self.n == other.n, name: compare}
    return total_ordering(type("Ordered", (), members))


for name in ("__lt__", "__le__", "__gt__", "__ge__"):
    N = ordered_by(name)
    print([(N(n) < N(1), N(n) <= N(1), N(n) > N(1), N(n) >= N(1)) for n in range(3)])

cell, typed = Cell(), lru_cache(typed=True)(echo)
each("""
reduce(max, [1, 3, 2]), reduce(pow, [], 5), reduce(echo, "ab", 0)
reduce(max, [])
reduce(max, 1)
partial(echo, 1, a=2)(3, a=4, b=5), partial(echo, 1)(2, b=3), partial(partial(max, 1, key=abs), 2), partial(int, base=2).keywords, copy.deepcopy(partial(max, [1]))
partial()
partial(1)
setattr(partial(max), "func", min)
wrapper.__name__, wrapper.__doc__, wrapper.mark, wrapper.__wrapped__ is echo, update_wrapper(partial(echo), len).__name__, WRAPPER_ASSIGNMENTS
[double(x) for x in (1, 2, 1, 3, 2, 1)], double(1, times=3), double.cache_info(), double.cache_parameters(), double.cache_clear(), double.cache_info()
double.__name__, double.__doc__, double.__wrapped__(2), fibonacci(200), fibonacci.cache_info(), lru_cache(0)(echo)(1), typed(1, 1), typed(1, 1.0)
double([])
lru_cache("a")
cell.put_one(2, j=3), Cell.put_one(cell), cell.static(2), cell.value, cell.value, cell.named(), delattr(cell, "value"), cell.value, cell.twice(2), Cell.twice.cache_info()
sorted("bca", key=cmp_to_key(lambda a, b: (a < b) - (a > b))), cmp_to_key(max)(1).obj
cmp_to_key(max)(1) < 1
N(1) < 1
total_ordering(Cell)
""")
