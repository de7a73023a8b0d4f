import collections
import reprlib

for value in (list(range(9)), "ab" * 40, 10**60, (1,), {3, 1, 2}, dict.fromkeys("edcba"), collections.deque("abc"), [[[[[[[[1]]]]]]]]):
    print(reprlib.repr(value))
print(reprlib.Repr(indent=2, maxlist=2, fillvalue="+").repr({"a": [1, 2, 3], "b": ()}))


class Ring(list):
    @reprlib.recursive_repr("<again>")
    def __repr__(self):
        return "Ring(" + ", ".join(map(repr, self)) + ")"


ring = Ring([1])
ring.append(ring)
print(ring)
