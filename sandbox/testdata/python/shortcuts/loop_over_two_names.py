def attempt(iterable):
    a = b = "unset"
    try:
        for a, b in iterable:
            print(a, b, end="; ")
    except (TypeError, ValueError, RuntimeError) as error:
        print(type(error).__name__, error, end="; ")
    print(a, b)


pairs = {(1, 2): "xy", (3, None): "abc"}
for iterable in (
    pairs, pairs.values(), pairs.items(), reversed(pairs.items()), {1: 2}, enumerate("ab", 2**63 - 1), enumerate([None]),
    zip(), zip("ab"), zip("ab", "c"), zip("a", "b", "c"), zip("ab", "c", strict=True), zip([None], [None]),
):
    attempt(iterable)

first, second = iter("abc"), iter("x")
attempt(zip(first, second))
print(list(first))
for same, same in enumerate("ab"):
    print(same)
try:
    for key, value in pairs.items():
        pairs[value] = key
except RuntimeError as error:
    print(error)
print([late() for late in [lambda: (i, c) for i, c in enumerate("ab")]])
