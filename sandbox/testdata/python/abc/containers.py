import collections
import collections.abc as abc
from collections.abc import *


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


async def coroutine():
    pass


names = """Awaitable Coroutine AsyncIterable AsyncIterator AsyncGenerator Hashable Iterable Iterator Generator Reversible Sized Container
Callable Collection Set MutableSet Mapping MutableMapping MappingView KeysView ItemsView ValuesView Sequence MutableSequence Buffer""".split()
running = coroutine()
for value in (1, None, "", b"", bytearray(), (), [], {}, set(), frozenset(), range(1), {}.keys(), {}.items(), {}.values(), iter([]), len,
              (x for x in ""), running, int.__dict__, collections.deque(), collections.Counter(), collections.OrderedDict().keys(),
              collections.ChainMap(), collections.UserDict(), collections.UserList(), collections.UserString("")):
    print(type(value).__name__, [name for name in names if isinstance(value, getattr(abc, name))])
running.close()
for name in names:
    print(name, sorted(getattr(abc, name).__abstractmethods__))


class Stored:
    def __len__(self): return len(self.data)
    def __getitem__(self, key): return self.data[key]
    def __setitem__(self, key, value): self.data[key] = value
    def __delitem__(self, key): del self.data[key]


class Row(Stored, MutableSequence):
    def __init__(self, items): self.data = list(items)
    def insert(self, index, value): self.data.insert(index, value)


class Table(Stored, MutableMapping):
    def __init__(self, **items): self.data = items
    def __iter__(self): return iter(self.data)
    def __repr__(self): return f"Table({self.data})"


class Bag(MutableSet):
    def __init__(self, items=()): self.data = list(dict.fromkeys(items))
    def __len__(self): return len(self.data)
    def __iter__(self): return iter(self.data)
    def __contains__(self, item): return item in self.data
    def __repr__(self): return f"Bag({self.data})"
    def add(self, item): self.data += [item] * (item not in self)
    def discard(self, item): self.data = [x for x in self.data if x != item]


r, t, b = Row("abca"), Table(a=1, b=2), Bag([1, 2, 3])
show("list(r), list(reversed(r)), 'c' in r, r.count('a'), r.index('a', 1), r.index('c', -3, -1)", "r.index('z')", "r.append()")
show("r.append('d'), r.extend(r), r.pop(), r.remove('b'), r.reverse(), r.data", "r += 'x'\nr.data", "r.clear(), r.data")
show("t.get('z', 0), 'a' in t, t.keys(), list(t.values()), list(t.items()), ('a', 1) in t.items(), 2 in t.values()", "t == {'a': 1, 'b': 2}, dict(t), {**t}")
show("t.keys() & {'a'}", "hash(t)", "reversed(t)", "t.pop('z')", "t.pop('z', 1), t.setdefault('c', 3), t.update([('d', 4)], e=5), t.popitem(), t")
show("t.clear(), t", "t.popitem()", "Mapping()", "class A(Sequence):\n def __len__(self): pass\nA()", "Mapping[str, int], Iterable[int]")
show("b & [2, 9], b | {9}, b - [1], [1, 9] - b, b ^ [3, 4]", "b == {1, 2, 3}, b <= {1}, b > {1}, b.isdisjoint([7]), {1} < b", "b < 1", "b | 1")
show("b |= [4]\nb -= [1]\nb ^= [2, 5]\nb &= [3, 5]\nb", "b.remove(9)", "b._hash() == hash(frozenset(b))", "b.pop(), b.clear(), b", "b.pop()")
show("class G(Generator):\n def send(self, value): return 1\n def throw(self, *a): super().throw(*a)\nnext(G()), G().close()")
show("class A:\n __iter__ = None\nisinstance(A(), Iterable)", "Sequence.register(A)\nisinstance(A(), Reversible)")
for subject in Row("xy"), Table(k=1):
    match subject:
        case [first, *rest]:
            print(first, rest)
        case {"k": value}:
            print(value)
