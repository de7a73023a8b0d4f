def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


from types import MappingProxyType


def after(statement):
    d = {"a": 1, "b": 2}
    exec(statement, {"d": d})
    return d


class Missing(dict):
    def __missing__(self, key):
        return key * 2


class Keyed:
    def keys(self):
        return [1, 2]

    def __getitem__(self, key):
        return -key


d = {"a": 1, "b": 2}
n = {1: 1, 2: 2, 3: 3}
proxy = MappingProxyType(d)
each("""
dict(), dict(a=1), dict([(1, 2)], b=3), dict(d), dict(Keyed()), dict(["ab"]), dict(self=1)
dict(1)
dict([1])
dict(["abc"])
dict({}, {})
dict.fromkeys("ab"), dict.fromkeys([1], 0), type(Missing.fromkeys("a"))
d["z"]
d[[]]
{}[(1, 2)]
d.get("a"), d.get("z"), d.get("z", 0), "a" in d, len(d), d.copy(), list(reversed(d))
d.get()
d.get("a", default=1)
Missing(a=1)["b"], Missing().get("b"), "b" in Missing(), type(Missing().copy()), Missing(a=1)
after("d.update({'c': 3}, a=0); d.update([('e', 5)]); d.update()"), after("d |= [(1, 2)]"), after("d.clear()")
after("d['x'] = d.pop('a'), d.pop('z', None), d.setdefault('b', 9), d.setdefault('y'), d.popitem()")
after("d.pop('z')")
after("del d['z']")
after("d.update(1, 2)")
{}.popitem()
after("d['d'] = d"), after("d['v'] = d.values()")
after("for k in d: d[k * 2] = 0")
after("for k in d: del d[k]")
after("for k in d: d[k * 2] = d.pop(k)")
after("for k, v in d.items(): d[k] = -v")
d | {"a": 0, "c": 3}, d == {"b": 2, "a": 1}, d != {"a": 1, "b": 3}, {1: 1} == {1.0: True}
d | [("a", 1)]
d < d
hash(d)
d.keys(), d.values(), d.items(), len(d.items()), list(reversed(d.items())), list(reversed(d.values())), d.keys().mapping
type(iter(d)), type(iter(d.values())), type(iter(d.items())), type(reversed(d))
("a", 1) in d.items(), ("a", 2) in d.items(), ["a", 1] in d.items(), 2 in d.values(), "a" in d.keys()
n.keys() & [3, 1, 9], {2, 9} & n.keys(), n.keys() | [0], [0] | n.keys(), n.keys() - {1}, [1, 7] - n.keys(), n.keys() ^ {3, 4}
sorted(d.items() ^ {"a": 1, "b": 3}.items()), d.items() & {("a", 1)}, {1: []}.items() ^ {1: []}.items()
n.keys() == {1, 2, 3}, {1, 2} < n.keys(), n.keys() >= {4}, n.keys() == [1, 2, 3], d.values() == d.values(), d.items() == dict(d).items()
n.keys().isdisjoint([4]), d.items().isdisjoint([("a", 1)])
d.keys()[0]
d.values() & {1}
hash(d.keys())
proxy, str(proxy), proxy["a"], proxy.get("z", 0), len(proxy), list(proxy), proxy.items(), proxy == d, proxy | {"c": 1}, proxy.copy()
proxy.__setitem__
MappingProxyType([])
""")
