def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


big = 2**70
each("""
range(3), range(1, 3), range(5, 0, -2), range(True), range(0, 1, 1)
list(range(3)), list(range(5, 0, -2)), list(range(0)), list(range(3, 1)), list(range(1, 3, -1))
range()
range(1, 2, 3, 4)
range(1.0)
range("3")
range(1, 2, 0)
range(stop=1)
len(range(0, 10, 3)), len(range(10, 0, -3)), len(range(2**63 - 1)), bool(range(0)), bool(range(big))
len(range(big))
len(range(-2**63, 2**63 - 1))
range(10)[-1], range(10)[2:8:3], range(10)[::-1], range(0, 20, 3)[-2:], range(10)[20:], range(big)[-1], range(big)[big // 2::big]
range(3)[3]
range(3)["a"]
3 in range(0, 9, 3), 4 in range(0, 9, 3), 9 in range(0, 9, 3), -3 in range(0, -9, -3), 1.0 in range(2), "a" in range(2), big - 1 in range(big)
range(0, 9, 3).index(6), range(3).count(1), range(3).count(1.0), range(3).count(7), range(big).index(big - 1)
range(3).index(5)
range(3).index("a")
range(0) == range(3, 1), range(1, 2) == range(1, 5, 9), range(3) != range(4), range(2) == [0, 1], hash(range(2, 9, 3)), hash(range(0))
range(1) < range(2)
list(reversed(range(1, 10, 4))), list(reversed(range(0))), list(range(big, big + 2)), list(reversed(range(big, big + 2)))
list(range(2**63 - 2, 2**63 + 1)), list(range(2**63 - 3, 2**63 - 1, 5)), list(reversed(range(-2**63, -2**63 + 2))), list(range(0, -big, -2**69))
type(iter(range(1))), type(iter(range(big))), iter(range(5)).__length_hint__()
range(1, 2, 3).start, range(1, 2, 3).stop, range(1, 2, 3).step
""")
