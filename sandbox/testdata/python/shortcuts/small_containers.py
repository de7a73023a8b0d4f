# Small dicts, sets and slots start in the memory of their owner, and whole dicts are copied and compared by their hashes.
import io
from collections import OrderedDict


class Point:
    __slots__ = ("a", "b", "c", "d", "e")


def read(point):
    try:
        return point.e, point.a
    except AttributeError as error:
        return str(error)


forward, backward = Point(), Point()
forward.a, forward.b, forward.c, forward.d, forward.e = 1, 2, 3, 4, 5
backward.e, backward.a = 6, 7
print(read(forward), read(backward), read(Point()))
del backward.e
print(read(backward))
backward.e = 8
backward.e += 1
print(read(backward))

small = {"a": 1, "b": 2}
twin = small.copy()
del small["a"]
third = small.copy()
small.update(dict.fromkeys("cdefg"))
print(small, twin, third, twin | {"b": 3, 1.0: 4} | {1: 5})
print({1: [1], 2: 0} == {2: False, 1.0: [1]}, {1: 1} != {1: 2}, {1: 1} in [{2: 1}, {1: 1}], [1] < [1, 0], [[1]] == [[1]], [1, 2] > [1, 1])
nan = float("nan")
print({1: nan} == {1: nan}, {1: nan} == {1: float("nan")}, True in [1], "a" in [b"a", 1, "a"], [0, False, 0.0].count(False))
keys = iter(small)
print(next(keys), list(keys), list(keys), list(small.values()), list(reversed(small)))
keys = iter(small)
small["h"] = 1
try:
    list(keys)
except RuntimeError as error:
    print(error)
ordered = OrderedDict.fromkeys("abc")
ordered.move_to_end("c", last=False)
print(list(ordered), list(ordered.keys()))

numbers = {8}
for n in (0, 16, 3, 24, 32, 5):
    numbers |= {n}
    print(numbers, hash(frozenset(numbers)) == hash(frozenset(list(numbers))))
for size in (0, 1, 3, 1500):
    repeated = list(range(size)) * 700
    print(len(repeated), sum(repeated), repeated[-2:])

# A stream shares its memory with what it was made from, and with what getvalue gave.
start = b"x" * 100
stream = io.BytesIO(start)
stream.write(b"ab")
value = stream.getvalue()
stream.seek(0, 2)
stream.write(b"end")
longer = stream.getvalue()
stream.truncate(1)
stream.seek(1)
stream.write(b"??")
print(start[:4], value[:4], longer[:4], longer[-4:], stream.getvalue())
stream = io.BytesIO(start)
with stream.getbuffer() as view:
    before = stream.getvalue()
    view[0] = 33
print(start[:2], before[:2], stream.getvalue()[:2])
text = io.StringIO()
text.write("é" * 70_000)
whole = text.getvalue()
text.seek(0)
text.write("è")
print(whole[:2], text.getvalue()[:2])
