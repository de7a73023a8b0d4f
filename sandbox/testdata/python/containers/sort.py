def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


seed = 7


def below(bound):
    global seed
    seed = (seed * 1103515245 + 12345) % 2**31
    return (seed >> 8) % bound


class Logged:
    def __init__(self, value):
        self.value = value

    def __lt__(self, other):
        asked.append((self.value, other.value))
        return self.value < other.value


for size in (2, 3, 5, 8, 20, 63):
    asked = []
    for spread in (2, 4, 100):
        for is_reversed in (False, True):
            values = [below(spread) for _ in range(size)]
            sorted(map(Logged, values), reverse=is_reversed)
            sorted(map(Logged, sorted(values)), reverse=is_reversed)
    print(size, len(asked), hash(tuple(asked)))

kinds = [
    lambda: below(50) - 25,
    lambda: (below(9) - 4) * 2**61,
    lambda: (below(50) - 25) / 4,
    lambda: (0.0, -0.0, 1, True, 1.5, float("-inf"), 2**53 + 1, 2.0**53)[below(8)],
    lambda: "src/pkg/" + "a\0é😀"[below(4)] * below(12),
    lambda: "ab"[: below(3)],
    lambda: "".join("ab"[below(9) // 8] * 5 for _ in range(below(30))),
    lambda: ("x" * 300 + "ab"[below(2)], below(2), "ab"[below(2)] * 9, below(2), (below(2),)),
    lambda: (below(3), "xyz"[below(3)], below(2) / 2)[: below(4)],
    lambda: ("ab"[below(2)], below(5)),
    lambda: (below(3) / 2, [below(3)]),
]
for kind in kinds:
    for size in (1, 30, 64, 1000):
        keys = [kind() for _ in range(size)]
        keys += sorted(keys) + sorted(keys, reverse=True)
        print(hash(tuple(sorted(range(len(keys)), key=keys.__getitem__))), end=" ")
        print(hash(tuple(sorted(range(len(keys)), key=keys.__getitem__, reverse=True))))

nan = float("nan")
items = [3, 1, 2]
each("""
sorted([3, nan, 1, 2]), sorted([(1, nan), (1, 0), (0, nan)]), sorted([]), sorted([None]), sorted("bAc", key=str.lower, reverse=1)
sorted([1, "a"])
sorted(["a", None, 1])
sorted([(1, {}), (1, {1: 1})])
sorted([(1, "a"), (1, 2)], reverse=True)
sorted([1], key=1)
sorted([1], None)
sorted([1], cmp=1)
sorted()
items.sort(len)
items.sort(key=lambda x: 1 // (x - 2))
items.sort(key=lambda x: items.append(x) or x)
items, items.sort(key=lambda x: -x - len(items))
""")
