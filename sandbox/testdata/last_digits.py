"""Print math's results for seeded inputs, one a line, to compare with another Python's by diff."""
import math
import random

COUNT = 5000
RANGES = {
    (-20, 20): "exp exp2 expm1 sin cos tan atan sinh cosh tanh asinh cbrt",
    (-1, 1): "asin acos atanh",
    (-4, 4): "erf erfc",
    (1, 1000): "log log2 log10 log1p acosh",
    (0, 30): "gamma lgamma",
}
rng = random.Random(1)
for bounds, names in RANGES.items():
    for name in names.split():
        for _ in range(COUNT):
            print(name, getattr(math, name)(rng.uniform(*bounds)))
for name in ("pow", "atan2", "hypot"):
    for _ in range(COUNT):
        print(name, getattr(math, name)(rng.uniform(0, 100), rng.uniform(-20, 20)))
