def note(value):
    print("<", value, end=" ")
    return value


print(note(1) < note(2) < note(0) < note(9), note(0) or note("") or note([]), note(1) and note(0) and note(2))
a, (b, *c), [d] = 1, (2, 3, 4), "x"
a, b, c = b, c, a
items = [0, 1, 2]
i, items[i] = 2, "moved"
x = y = []
x += "ab"
print(a, b, c, d, items, y, [*x, *"cd", 1], {**{"k": 1}, "j": 2, **{"k": 3}}, (*range(2),))
note(items)[note(0)] += note(5)
del items[1:], x
print(items, "x" in globals())
print([last := n * n for n in range(4) if (odd := n % 2)], last, odd, {k: v for k, v in zip("ab", range(2))})
n = "outer"
print([[n * m for m in range(n)] for n in range(3)], n)
width, name, ratio = 7, "né", 2 / 3
print(f"{name!r:>{width}}|{name!a}|{ratio=:.2%}|{ {'k': name}["k"] }|{{}}|{f"{width:03}"}|{name = }")
print(-7 // 2, -7 % 3, 7 % -3, 2**63, -(2**63) - 1, 2**62 * 2, 1 << 70 >> 68, ~5, 7 / 2, True + True, 0.1 + 0.2)
for attempt in ("a, b = 1", "a, b = [1]", "a, b = 'abc'", "a, *b, c = [1]", "[*1]", "{**1}", "1 + ''", "'' + 1", "[] * 1.5", "-''",
                "1 < ''", "1[0]", "1 in 1", "(1,)[0] = 1", "del (1,)[0]", "del missing", "{[]: 1}", "int[0]", "x = None; x += 1"):
    try:
        exec(attempt)
    except Exception as error:
        print(type(error).__name__, error)
print(eval("n + suffix", {"n": "a"}, {"suffix": "b"}), eval(" (1,\n2)"))
space = {}
exec("def f():\n    return g\ng = 3", space)
print(space["f"](), sorted(space))
try:
    eval("len('a')", {"__builtins__": {}})
except NameError as error:
    print(error)
for n in range(2):
    pass
else:
    while n:
        n -= 1
    else:
        print("both else", n)
print({3, 1, 2, 100, 64, 8}, {16, 8, 0}, {8, 0}, {n * 17 for n in range(12)}, {40, 32, 24, 16, 8, 0, 48, 56})
print([n for n in {144, -3, 114, 9, 13, 14}], {144, -3, 114, 9, 13, 14}, [n for n in {8, 0}], 3 in {1, 2}, {1} in {1, 2})
