"""Each value is pickled by each protocol and loaded again. The first list also gives CPython's very bytes."""
import array, collections, copy, dataclasses, datetime as dt, decimal, enum, fractions, functools, ipaddress, itertools, json, math
import operator, pathlib, pickle, random, re, statistics, struct, time, types, typing, uuid, zlib, zoneinfo
import xml.etree.ElementTree as ET


@dataclasses.dataclass
class Point:
    x: int
    y: list

    class Inner(int):
        pass

    def method(self):
        pass

    @classmethod
    def make(cls):
        pass


@dataclasses.dataclass(frozen=True, slots=True)
class Frozen:
    a: int


class Colour(enum.Flag):
    RED = 1
    BLUE = 2


class Items(list):
    pass


class Entries(dict):
    pass


class Moment(dt.datetime):
    pass


class Failure(Exception):
    pass


Pair = collections.namedtuple("Pair", "left right")
T = typing.TypeVar("T")
shared = ["shared"]
SAME_BYTES = [
    None, True, False, 0, 255, 256, 65536, -1, 2**31, -(2**63), 2**64 - 1, 10**700, 1.5, -math.inf, "", "é\n\\😀\udc80", "x" * 300,
    (), (1,), (1, 2, 3, 4), [], [1], [shared, shared], {}, {"a": 1}, {"a": [1], "b": (2.0,)}, set(), {1, 2}, frozenset([1]), list(range(2500)),
    ["x" * 70000, list(map(str, range(20000)))], dt.date(2020, 1, 2), dt.timedelta(1, 2, 3), Point(1, [2]), Point, len, range(3), 1 + 2j,
]
OTHERS = [
    b"", b"\0\xff" * 200, bytearray(b"ab"), slice(1, None), ..., NotImplemented, type(None), int, str.upper, math.sqrt, json.dumps, dict.fromkeys,
    Point.Inner(3), Frozen(1), Colour.RED, Colour.RED | Colour.BLUE, Items([1]), Entries(a=1), Pair(1, 2), Failure("a", 1), KeyError("k"), OSError(2, "gone", "f"),
    collections.OrderedDict(a=1), collections.defaultdict(list, a=[]), collections.Counter("aab"), collections.deque([1], 3), collections.ChainMap({1: 2}),
    collections.UserDict(a=1), collections.UserList([1]), collections.UserString("a"), types.SimpleNamespace(a=1), array.array("d", [1]), array.array("w", "é"),
    dt.time(1, 2, 3, 4), dt.time(1, tzinfo=dt.UTC), dt.datetime(2020, 1, 2, 3, 4, 5, 6), dt.datetime(2020, 1, 2, tzinfo=dt.timezone(dt.timedelta(hours=1), "X")),
    dt.datetime(2020, 1, 2, tzinfo=zoneinfo.ZoneInfo("Asia/Tokyo")), Moment(2020, 1, 2), time.gmtime(0),
    decimal.Decimal("1.50"), decimal.Context(prec=5), fractions.Fraction(1, 3), uuid.UUID(int=5), pathlib.PurePosixPath("/a/b"), pathlib.Path("a"), re.compile("a+", re.I), re.I,
    ipaddress.ip_address("::1"), ipaddress.ip_network("10.0.0.0/8"), statistics.NormalDist(1, 2), functools.partial(max, 1, key=abs), operator.add,
    operator.itemgetter(1), operator.attrgetter("a.b"), operator.methodcaller("f", 1, a=2), list[int], int | None, typing.List[int], typing.Optional[int], typing.Any, typing.List, T,
    json.JSONDecodeError("bad", "doc", 1), ExceptionGroup("g", [ValueError(1)]), typing.Literal[1], typing.Callable[[int], str], typing.Annotated[int, 1], typing.NoReturn,
]


def again(value, protocol):
    try:
        return repr(pickle.loads(pickle.dumps(value, protocol)))
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def brief(text):
    return re.sub(" at 0x[0-9a-f]+", "", text) if len(text) < 300 else zlib.crc32(text.encode())


for value in SAME_BYTES:
    print(brief(again(value, 0)), len({again(value, p) for p in range(6)}), [zlib.crc32(pickle.dumps(value, p)) for p in (3, 4, 5)])
for value in OTHERS:
    print(brief(again(value, 4)), len({again(value, p) for p in range(6)}), repr(copy.deepcopy(value)) == repr(copy.copy(value)) == repr(value))
print([pickle.dumps({"a": (1, 2.5, "é", [None, True, 2**40], {1})}, p) for p in range(6)])

rng = random.Random(1)
twins = pickle.loads(pickle.dumps([rng, ET.fromstring("<a b='c'>d<e/>f</a>"), Point(1, []).method, Point.make, dt.time(fold=1)]))
print(twins[0].random() == rng.random(), ET.tostring(twins[1]), twins[2].__self__, twins[3] == Point.make, twins[4].fold)
