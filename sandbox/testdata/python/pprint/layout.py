import collections as c
import pprint
import types
from dataclasses import dataclass, field


@dataclass
class Config:
    name: str
    paths: list
    hidden: int = field(default=0, repr=False)


class Names(set):
    pass


class Hexadecimal(pprint.PrettyPrinter):
    def format(self, value, context, maxlevels, level):
        if isinstance(value, int):
            return hex(value), True, False
        return super().format(value, context, maxlevels, level)


words = "the quick brown fox\njumps  over the lazy dog, é and all"
table = {"z": list(range(12)), "a": {"nested": (words,), "empty": [[], {}, (), set()]}, 3: None, None: 1234567}
values = [
    table,
    words,
    "x" * 50,
    bytes(range(60, 90)),
    [bytearray(range(60, 81)), b"abc"],
    [set(range(14)), frozenset(range(14)), Names(range(14))],
    c.OrderedDict(b=list(range(9)), a=words),
    c.defaultdict(list, b=list(range(9)), a=1),
    c.Counter("abracadabra alakazam"),
    [c.deque(range(12)), c.deque(range(12), 20)],
    c.ChainMap({"b": list(range(9))}, {"a": 1}),
    [c.UserDict(b=list(range(12))), c.UserList(range(12)), c.UserString(words)],
    types.MappingProxyType({"b": list(range(12))}),
    types.SimpleNamespace(b=list(range(12)), a=1),
    [Config("a name", list(range(12))), c.namedtuple("Point", "x y")(words, 2)],
]
for value in values:
    pprint.pprint(value, width=34)
    pprint.pprint(value, width=40, indent=3, compact=True)
    print([sum(i * ord(x) for i, x in enumerate(pprint.pformat(value, width=w, compact=w % 2))) % 997 for w in range(8, 70)])
pprint.pp(table, depth=1, underscore_numbers=True)
pprint.pprint(table, depth=2, width=20)
Hexadecimal(width=20).pprint({1: list(range(250, 256))})

ring = [1]
ring.append(ring)
print(pprint.saferepr(ring).replace(str(id(ring)), "ID"), pprint.isrecursive(ring), pprint.isreadable(table), pprint.isreadable([len]))
for options in ({"indent": -1}, {"depth": 0}, {"width": 0}):
    try:
        pprint.PrettyPrinter(**options)
    except ValueError as error:
        print(error)
