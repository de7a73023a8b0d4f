def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


class Squares:
    def __len__(self):
        return 3

    def __getitem__(self, index):
        if index > 2:
            raise IndexError
        return index * index


class Numbered(enumerate):
    pass


def returning():
    return "result"
    yield


async def letters():
    yield "a"


each("""
list(enumerate("ab")), list(enumerate("ab", start=2**63 - 1)), list(enumerate(iterable="a", start=True)), list(Numbered("a"))
enumerate()
enumerate(1)
enumerate("a", "b")
list(zip()), list(zip("ab")), list(zip("ab", range(9))), list(zip("ab", "cd", strict=True)), list(zip(*[iter(range(5))] * 2))
list(zip("ab", "c", strict=True))
list(zip("a", "b", "cd", strict=True))
zip("a", 1)
list(map(abs, [-1])), list(map(pow, [2, 3], [2])), list(map(next, [iter("a"), iter(""), iter("b")]))
map(abs)
map(abs, 1)
list(map(None, [1]))
list(filter(None, [0, 1, ""])), list(filter(str.isdigit, "a1"))
filter(None)
list(reversed(Squares())), list(iter(Squares())), list(reversed(b"ab"))
reversed({1})
reversed(iter([]))
list(iter([3, 2, 1].pop, 3)), list(iter(iter([1]).__next__, None))
iter(1)
iter([], 1)
iter()
next(iter([1])), next(iter([]), None), next(returning(), 0)
next(iter([]))
next(returning())
next([1])
next([1], 0)
aiter([])
anext(iter([]))
[type(x).__name__ for x in (zip(), map(abs, ""), filter(None, ""), enumerate(""), iter(int, 1))]
len(zip())
""")
stream = aiter(letters())
print(await anext(stream), await anext(stream, "end"))
