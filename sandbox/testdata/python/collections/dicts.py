def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


from collections import ChainMap, Counter, OrderedDict, UserDict, defaultdict
from collections.abc import MutableMapping


def after(x, statement):
    exec(statement, globals() | {"x": x})
    return x


class Upper(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.upper(), value)

    def __missing__(self, key):
        return "?"


class Recent(OrderedDict):
    def __setitem__(self, key, value):
        super().__setitem__(key, value)
        self.move_to_end(key)


class OrderedCounter(Counter, OrderedDict):
    pass


c, e = Counter("abracadabra"), Counter(a=1, b=3, z=-2)
ordered = OrderedDict(a=1, b=2)
each("""
defaultdict(), defaultdict(list, {1: [2]}, a=[]), defaultdict(int).default_factory, defaultdict(int).get(1), defaultdict(int, a=1) == {"a": 1}
after(defaultdict(int), "x['a'] += 2; x['b']"), after(defaultdict(set), "x[1].add(2)"), after(defaultdict(str), "x[1]; x.default_factory = None")
defaultdict()[1]
defaultdict({})
defaultdict(list, a=1).copy(), defaultdict(int, a=1) | {"b": 2}, {"b": 2} | defaultdict(int, a=1), dict(defaultdict(int, a=1))
c, Counter(), c["q"], "q" in c, c.total(), c.most_common(2), c.most_common(0), c.most_common(-1), c.most_common(99), "".join(e.elements())
c + e, c - e, e - c, c | e, c & e, +e, -e, c.copy() == c, Counter(a=0) == Counter(), Counter("a") < c, c >= e, c == dict(c)
after(c.copy(), "x += e"), after(c.copy(), "x -= e"), after(c.copy(), "x |= e"), after(c.copy(), "x &= e")
after(Counter(), "x.update('aab'); x.update({'a': 2}, c=1); x.subtract('bb'); x.subtract(a=1); del x['c'], x['q']")
Counter({"a": "x", "b": 1}), Counter(self=1, iterable=2), c | {"q": 1}, OrderedCounter("bab"), list(OrderedCounter("bab"))
c + {"a": 1}
Counter([[1]])
Counter(1)
Counter("a", "b")
Counter.fromkeys("a")
c.most_common("2")
list(Counter(a=1.5).elements())
ordered, OrderedDict(), ordered.keys(), ordered.values(), ordered.items(), list(reversed(ordered.items())), OrderedDict.fromkeys("ab", value=0)
ordered == OrderedDict(b=2, a=1), ordered == {"b": 2, "a": 1}, ordered != OrderedDict(ordered), ordered | {"c": 3}, {"c": 3} | ordered, ordered.keys() & {"a"}
after(ordered.copy(), "x.move_to_end('a')"), after(ordered.copy(), "x['c'] = 3; x.move_to_end('c', last=False)"), after(ordered.copy(), "x['x'] = x")
ordered.copy().popitem(), ordered.copy().popitem(last=False), ordered.pop("z", default=0), ordered.setdefault("a", default=0)
Recent([("a", 1), ("b", 2), ("a", 3)]), after(Recent(a=1, b=2), "x.update(a=0)").copy()
OrderedDict().popitem()
ordered.move_to_end("z")
OrderedDict([(1,)])
OrderedDict([(1, 2, 3)])
OrderedDict([1])
OrderedDict(1, 2)
after(ordered.copy(), "for k in x: x.move_to_end(k)")
ChainMap(), ChainMap({1: 2}, {1: 0, 3: 4})[1], list(ChainMap({1: 2}, {3: 4, 1: 0}).items()), len(ChainMap({1: 2}, {1: 0})), bool(ChainMap({}, {}))
ChainMap({1: 2}).new_child(a=1), ChainMap({1: 2}, {3: 4}).parents, ChainMap({1: 2}) | {3: 4}, {3: 4} | ChainMap({1: 2}), ChainMap.fromkeys("a")
after(ChainMap({}, {1: 2}), "x[1] += 1; x[5] = x.get(9, 0); x |= {6: 6}; x.pop(6)").copy(), isinstance(ChainMap(), MutableMapping)
ChainMap()[1]
ChainMap({}, {1: 2}).pop(1)
ChainMap({}, {1: 2}).popitem()
Upper(a=1), Upper(a=1)["z"], Upper(a=1).get("z"), Upper(a=1) | {"b": 2}, {"b": 2} | Upper(a=1), Upper(a=1).copy().data, Upper.fromkeys("a") == {"A": None}
after(UserDict({1: 2}), "x |= {3: 4}; del x[1]; x.setdefault(5)"), list(UserDict(a=1).values())
UserDict()[1]
""")
