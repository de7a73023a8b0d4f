def check(items):
    expected = sorted(items)
    items.sort()
    return len(items) == len(expected) and all(a is b for a, b in zip(items, expected))


def fresh(*parts):
    return tuple(list(parts))


for newcomers in [], [-1], [500], [50, 50, 3, 99, 100], list(range(40, 0, -1)):
    print(
        check(list(range(100)) + newcomers),
        check([i / 2 for i in range(100)] + [i / 2 for i in newcomers]),
        check([f"é{i:03}" for i in range(100)] + [f"é{i:03}" for i in newcomers]),
        check([fresh(i // 3, "k") for i in range(100)] + [fresh(i // 3, "k") for i in newcomers] + [fresh(7)]),
        check(list(range(100)) + [float(i) for i in newcomers] + [True]),
    )

zeros = [0.0] * 70 + [-0.0, -1.0, 0.0, -0.0]
zeros.sort()
print(zeros[:2], zeros[-4:])
for items in list(range(100)) + ["a"], [(i, 1) for i in range(100)] + [(50, "a")], [(i, {}) for i in range(100)] + [(5, {1: 2})]:
    try:
        items.sort()
    except TypeError:
        print("TypeError", len(items))
