"""A callback that empties or grows the container in use gets a result or a Python error, never a crash."""
import copy
import heapq
import pprint
from collections import Counter, OrderedDict, deque


class Meddler:
    def meddle(self):
        if target:
            change(target)

    def __eq__(self, other):
        self.meddle()
        return verdict

    __lt__ = __eq__

    def __hash__(self):
        return 1

    def __index__(self):
        self.meddle()
        return 2

    def __iter__(self):
        self.meddle()
        return iter([(1, 2), (3, 4)])

    def __repr__(self):
        self.meddle()
        return "m"

    def __deepcopy__(self, memo):
        self.meddle()
        return self


def shrink(x):
    x.popitem() if isinstance(x, dict) else x.pop()


def mapping(kind):
    return lambda items: kind({item: item for item in items})


shared = "m in x; x == other; x < other; repr(x); copy.deepcopy(x); pprint.pformat(x, width=1); max(x); sorted(x)"
sequences = "x.index(m); x.index(m, m, m); x.count(m); x.remove(m); x[m]; x[m] = 1; del x[m]; x.insert(m, 1); x *= m; x += m"
lists = "x[m:]; x[:m] = m; x[::m] = m; del x[::m]; x.pop(m); x.sort(); heapq.heappop(x); heapq.heapify(x); heapq.heappushpop(x, m)"
sets = "x & other; x - other; x ^ other; x |= other; x &= other; x -= other; x ^= other; x.discard(m); x.add(m)"
dicts = "x[m]; x[m] = 1; x.pop(m); x.update(other); x.update(m); x.setdefault(m); x.keys() & other; x.items() ^ other.items(); x.copy()"
runs = 0
for build, statements in (
    (list, f"{sequences}; {lists}"),
    (deque, f"{sequences}; x.rotate(m)"),
    (set, sets),
    (mapping(dict), dicts),
    (mapping(Counter), f"{dicts}; x.most_common(m)"),
    (mapping(OrderedDict), f"{dicts}; x.move_to_end(m); x.move_to_end(m, False)"),
):
    for statement in f"{shared}; {statements}".split("; "):
        for change in (shrink, lambda x: x.clear()):
            for answer in (False, True):
                target, verdict, m = None, False, Meddler()
                x, other = (build([Meddler() for _ in range(12)]) for _ in range(2))
                target, verdict = x, answer
                try:
                    exec(statement)
                except (RuntimeError, LookupError, ValueError, TypeError):
                    pass
                target = None
                assert len(x) == len(list(x)), statement
                runs += 1
assert runs > 400
