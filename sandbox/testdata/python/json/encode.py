import collections, enum, io, json


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Level(enum.IntEnum):
    LOW = 1


class Color(str, enum.Enum):
    RED = "red"


class Sets(json.JSONEncoder):
    def __init__(self, *, tag="set", **options):
        super().__init__(**options)
        self.tag = tag

    def default(self, value):
        return {self.tag: sorted(value)} if isinstance(value, set) else super().default(value)


class Shouting(json.JSONEncoder):
    def iterencode(self, value, _one_shot=False):
        return (chunk.upper() for chunk in super().iterencode(value))


Point = collections.namedtuple("Point", "x y")
data = {"b": [1, -2.5, None, True, (), {}], "a": {"é": "😀\x7f\x00\"\\/\n"}, "c": [[1e16, 1e-5, -0.0, 10**30]]}
for options in [{}, {"indent": 2}, {"indent": 0}, {"indent": "\t", "sort_keys": True}, {"indent": -1}, {"ensure_ascii": False},
                {"separators": (",", ":")}, {"indent": 1, "separators": [" ,", " : "]}, {"check_circular": False}]:
    show(lambda: json.dumps(data, **options))
    print(list(json.JSONEncoder(**options).iterencode(data)))
ring = []
ring.append({"ring": ring})
for value in [{1: 1, 2.5: 2, None: 3, False: 4, Level.LOW: 5, Color.RED: 6}, [Level.LOW, Color.RED, Point(1, 2)], {(1,): 2}, {1}, b"x", ring,
              collections.Counter("abb"), collections.OrderedDict(z=1, a=2), collections.defaultdict(list, a=[]), collections.deque(),
              [float("nan"), float("inf"), -float("inf")], {float("inf"): 1}, {"a": 1, 2: 3}, {10: 1, 9: 2}, {}.keys(), object, 10**5000]:
    for options in [{}, {"sort_keys": True}, {"skipkeys": True, "allow_nan": False}, {"cls": Sets, "tag": "s"}]:
        show(lambda: json.dumps(value, **options))
show(lambda: json.dumps({"a": {3}}, default=list))
show(lambda: json.dumps({3}, default=lambda value: value))
show(lambda: json.dumps({"a": ["b"]}, cls=Shouting))
show(lambda: json.dumps(1, indent=1.5, cls=None, unknown=1))
show(lambda: json.dumps([1], indent=1.5))
show(lambda: json.dumps([1], separators=(",",)))
show(lambda: json.dumps([1], 2))
show(lambda: json.encoder.encode_basestring_ascii("é"))
file = io.StringIO()
show(lambda: json.dump({"a": 1, "b": {2}}, file))
print(file.getvalue())
