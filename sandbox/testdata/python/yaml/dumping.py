import collections
import dataclasses
import datetime
import decimal
import enum
import io
import random
import zlib

import yaml

shared = [1]
data = {
    "name": "demo", "on": {"push": None}, "steps": [{"run": "make\nmake test\n", "env": {}}, [1, 2.0, 1e20]], "é": "😀", "version": "1.10",
    "long": "lorem ipsum " * 12, "when": datetime.date(2020, 1, 2), "raw": b"\0", "twice": [shared, shared], "set": {1},
}
for options in [{}, {"sort_keys": False, "allow_unicode": True, "indent": 4}, {"default_flow_style": None, "width": float("inf")}, {"default_flow_style": True}]:
    print(yaml.safe_dump(data, **options))
print([yaml.dump(v) for v in (1, "a", "", None, [], (1,), 1j, 2 - 1j, len, int)], yaml.dump_all([1, {"a": 1}]), yaml.dump("é", encoding="utf-8", allow_unicode=True))
out = io.StringIO()
print(yaml.dump([1], out, explicit_start=True), out.getvalue())


@dataclasses.dataclass
class Point:
    x: int
    y: tuple


class Colour(enum.Enum):
    RED = 1


class Tagged(list):
    pass


for value in [Point(1, (2,)), collections.OrderedDict(b=1, a=2), collections.defaultdict(list, a=[1]), decimal.Decimal("1.5"), Tagged([1]), frozenset([1]), range(2)]:
    print(yaml.dump(value), end="")
    if not isinstance(value, (Point, Tagged)):
        print(yaml.unsafe_load(yaml.dump(value)))
    try:
        yaml.safe_dump(value)
    except yaml.representer.RepresenterError as error:
        print(error)

# Awkward texts in every style. Each line is the checksum of ten dumps.
rng = random.Random(1)
PARTS = [*"a \n\t:#-'\"\\[},?1~*&!%|é😀\x85\u2028\0", ": ", " #", "yes", "---", "1.5", "<<", "lorem ipsum dolor sit amet ", "x" * 50]
OPTIONS = [("default_flow_style", True), ("allow_unicode", True), ("indent", 3), ("width", 20), ("canonical", True), *(("default_style", s) for s in "'\"|>")]


def text():
    return "".join(rng.choices(PARTS, k=rng.choice([0, 1, 2, 3, 9])))


for _ in range(30):
    dumps = [yaml.dump({text(): [text(), {text(): text()}]}, **dict(rng.sample(OPTIONS, rng.randrange(3)))) for _ in range(10)]
    print(zlib.crc32("".join(dumps).encode()))
