def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


import copy
import operator
from itertools import *

each("""
count(), count(1.5, 0.5), count(2, 1.0), count(True), list(islice(count(2**63 - 1), 2)), list(islice(count(step=-2), 3))
count("a")
repeat(1), repeat("a", 2), list(repeat(1, -1)), list(repeat(object=1, times=2)), list(islice(cycle("ab"), 5)), list(cycle(""))
list(chain("a", [], [1])), list(chain.from_iterable(["ab", "c"])), list(chain()), chain[int]
list(chain("a", 1))
list(accumulate([1, 2, 3])), list(accumulate([2, 3], operator.mul, initial=1)), list(accumulate([], initial=0)), list(accumulate("ab", func=max))
list(batched("abcde", 2)), list(batched("", 1)), list(batched("ab", n=2, strict=True))
list(batched("abc", 2, strict=True))
batched("a", 0)
list(compress("abc", [1, 0, 1, 1])), list(dropwhile(bool, [1, 0, 1])), list(takewhile(bool, [1, 0, 1])), list(filterfalse(None, [0, 1])), list(filterfalse(str.isdigit, "a1"))
[(key, list(group)) for key, group in groupby("aabca")], [key for key, _ in groupby([1, 3, 2], key=lambda n: n % 2)], [list(g) for _, g in list(groupby("aab"))]
list(islice("abcdef", 2)), list(islice("abcdef", 2, None)), list(islice("abcdef", 1, 5, 3)), list(islice("abc", None)), list(islice("abc", 5, 1))
[(list(islice(source, 1, 4, 2)), list(islice(source, 1, 1)), next(source)) for source in [iter(range(9))]]
islice("a", -1)
islice("a", -1, 1)
islice("a", 1.5)
islice("a", 0, 1, 0)
islice("a")
list(pairwise("abc")), list(pairwise("a")), list(starmap(pow, [(2, 3)])), list(zip_longest("ab", "c")), list(zip_longest("", "c", fillvalue=0)), list(zip_longest())
list(starmap(pow, [1]))
[list(branch) for branch in tee("ab", 3)], tee("a", 0), [(next(a), next(copy.copy(a)), next(a), next(b)) for a, b in [tee(count())]]
tee("a", -1)
list(product("ab", [1, 2])), list(product("ab", repeat=2)), list(product()), list(product("a", "")), list(product("a", repeat=0))
product("a", repeat=-1)
[["".join(p) for p in permutations("abcd", r)] for r in (None, 0, 1, 2, 3, 5)]
[["".join(c) for c in combinations("abcd", r)] for r in range(6)], list(combinations("", 0))
[["".join(c) for c in combinations_with_replacement("abc", r)] for r in range(5)], list(combinations_with_replacement("", 1))
combinations("a", -1)
combinations("a")
permutations("a", "b")
type(chain()), type(product()), isinstance(islice("", 1), islice)
""")
