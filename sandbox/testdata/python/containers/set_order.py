"""Random operations on sets of integers, whose order must be CPython's after each."""
seed = 1


def below(bound):
    global seed
    seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
    return (seed >> 24) % bound


def numbers():
    span, scale = (10, 40, 300, 5000)[below(4)], (1, 1, 1, -1, 8, 1024, 2**40 + 1, 2**64)[below(8)]
    return [(below(span) - 2) * scale for _ in range(below((4, 12, 50, 200)[below(4)]))]


def operand():
    if below(3) == 0:
        return sets[below(len(sets))]
    return (list, set, frozenset, dict.fromkeys, lambda items: dict.fromkeys(items).keys())[below(5)](numbers())


def removals(s):
    for x in list(s):
        if below(3):
            s.discard(x)


operations = [
    lambda s: s.union(operand(), operand()),
    lambda s: s.intersection(operand()),
    lambda s: s.intersection(list(s)[::-2], s),
    lambda s: s.difference(operand()),
    lambda s: s.difference(operand(), list(s)[::2]),
    lambda s: s.symmetric_difference(operand()),
    lambda s: s.update(operand()),
    lambda s: s.intersection_update(list(s)[::2] + numbers()),
    lambda s: s.difference_update(operand()),
    lambda s: s.difference_update(set(list(s)[1::2])),
    lambda s: s.symmetric_difference_update(operand()),
    lambda s: s.copy(),
    lambda s: set(frozenset(s)),
    lambda s: set(operand()),
    lambda s: {x + 1 for x in s},
    lambda s: {*s, *operand()},
    lambda s: s | set(operand()),
    lambda s: s & set(list(s)[::3] + numbers()),
    lambda s: s - set(operand()),
    lambda s: s ^ set(operand()),
    lambda s: dict.fromkeys(numbers()).keys() | s,
    lambda s: dict.fromkeys(list(s)[::2] + numbers()).keys() & s,
    lambda s: dict.fromkeys(numbers()).keys() - s,
    lambda s: dict.fromkeys(numbers()).keys() ^ s,
    lambda s: [s.add(x) for x in numbers()] and None or None,
    lambda s: [s.pop() for _ in range(len(s) // 2)] and None or None,
    removals,
]
sets = [set(numbers()) for _ in range(4)]
digests = [0] * len(operations)
for step in range(3000):
    slot, chosen = below(len(sets)), below(len(operations))
    result = operations[chosen](sets[slot])
    if result is not None:
        sets[slot] = result
    digests[chosen] = hash((digests[chosen], *sets[slot]))
print(*digests, sep="\n")
