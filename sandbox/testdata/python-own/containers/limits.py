"""Sizes and depths that would end the process must raise instead."""
import copy
import functools
import heapq
import itertools
import operator
import pprint
from collections import ChainMap, Counter, OrderedDict, UserList, defaultdict, deque, namedtuple


def raises(expected, call, *args):
    try:
        call(*args)
    except expected:
        return True
    return False


def nest(wrap, core):
    for _ in range(20_000):
        core = wrap(core)
    return core


huge = 10**10
for source in """
list(range(huge))
tuple(reversed(range(huge)))
sorted(range(huge))
[].extend(range(huge))
[0] * huge
(0, 1) * 2**62
[0].__imul__(huge)
deque([0]) * huge
deque([0, 1], 5) * 2**62
itertools.tee("", huge)
itertools.product("ab", repeat=huge)
itertools.permutations(range(huge))
itertools.combinations_with_replacement("a", huge)
pprint.pformat([1, 2], indent=huge, width=1)
""".strip().splitlines():
    assert raises(MemoryError, eval, source, globals()), source
assert list(itertools.batched("ab", huge)) == [("a", "b")]
assert heapq.nsmallest(huge, "ba") == ["a", "b"]

Box = namedtuple("Box", "content")
for wrap in (
    lambda x: [x],
    lambda x: (x,),
    lambda x: {1: x},
    lambda x: deque([x]),
    lambda x: OrderedDict(a=x),
    lambda x: defaultdict(None, a=x),
    lambda x: Counter(a=x),
    lambda x: UserList([x]),
    lambda x: frozenset([x]),
    slice,
    Box,
):
    first, second = nest(wrap, 0), nest(wrap, 0)
    for operation in (repr, copy.deepcopy, pprint.pformat, lambda x: x == second):
        assert raises(RecursionError, operation, first), (type(first), operation)
assert raises(RecursionError, hash, nest(slice, 0))
assert raises(RecursionError, len, nest(ChainMap, {}))
assert raises(RecursionError, nest(functools.cache, int))

for wrap in (
    enumerate,
    zip,
    itertools.chain,
    itertools.cycle,
    itertools.accumulate,
    itertools.groupby,
    itertools.pairwise,
    itertools.zip_longest,
    heapq.merge,
    lambda x: map(id, x),
    lambda x: filter(None, x),
    lambda x: itertools.islice(x, None),
    lambda x: itertools.tee(zip(x))[0],
    lambda x: iter(functools.partial(operator.call, next, x), None),
):
    assert raises(RecursionError, next, nest(wrap, iter("a"))), wrap
