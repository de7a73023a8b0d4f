def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


def after(statement, size=6):
    x = list(range(size))
    exec(statement, {"x": x})
    return x


class L(list):
    pass


class T(tuple):
    def __new__(cls, *items):
        return super().__new__(cls, items)


class Two:
    def __index__(self):
        return 2


each("""
list(), list("ab"), list({1: 2}), tuple(), tuple("ab"), tuple([1])
list(1)
list(1, 2)
list(x=1)
tuple(1, 2)
tuple(x=1)
[1, 2, 3][Two()], (1, 2, 3)[Two():], [1, 2][True], (1, 2, 3)[::-1]
[1][1]
(1,)[-2]
[1]["a"]
(1,)[1.0]
[1][10**30]
[1, 2][-10**30:10**30]
[1][::0]
[1]["a":]
[1] + (2,)
(1,) + [2]
[1] * 2, 2 * (1,), [1] * -1, [] * 10**12, [0] * Two(), True * [1]
[1] * 1.5
"a" * (1,)
[1] * 10**30
[1, 2] < [1, 3], (1, 2) <= (1,), [1] == (1,), [] != [], (1, "a") < (2, 1)
[1] < (1,)
[1, "a"] < [1, 2]
[1, 2, 1].index(1, 1), (1, 2, 1).index(1, -1), [1, 1.0, True].count(1), (1,).count(2)
[1, 2].index(2, 0, 1)
["a"].index("b")
(1,).index(2)
[1].index(1, None)
hash((1, 2)), hash(()), hash((1.5, (2, None)))
hash([])
hash((1, []))
after("x[1:3] = 'abc'"), after("x[4:1] = [9]"), after("x[::2] = 'abc'"), after("x[:] = x[::-1]"), after("x[1:2] = x")
after("x[::2] = [1]")
after("x[:2] = 1")
after("x[::2] = 1")
after("x[6] = 1")
after("x['a'] = 1")
after("del x[1], x[-1], x[0]"), after("del x[::2]"), after("del x[::-2]"), after("del x[2:]"), after("del x[5:1:-3]")
after("del x[6]")
after("x.insert(-9, 'a'); x.insert(99, 'z'); x.insert(-1, 'y')")
after("x.pop(); x.pop(0); x.pop(-2); x.append(x.pop(1))")
after("x.pop(6)")
after("x.pop()", 0)
after("x.pop('a')")
after("x.remove(9)")
after("x.remove(2); x.reverse(); x.extend(x); x += 'ab'; x *= 2", 3)
after("x += 1")
after("x.append(x)", 1), after("x.append((x,))", 1), after("x.clear()"), after("x.__init__('ab')")
after("x.append()")
after("x.insert(1)")
after("x.clear(1)")
after("x.extend(i for i in x if len(x) < 5)", 2)
L("ab"), type(L("ab")[:]), type(L() + L()), type(L().copy()), T(1, 2), type(T(1, 2)[:]), T(1) == (1,), hash(T(1)) == hash((1,))
list(reversed([1, 2])), list(reversed((1, 2))), list(reversed("ab")), type(reversed([])), type(reversed(()))
slice(1), slice(1, 2), slice(1, 2, 3).step, slice(1, 2) == slice(1, 2, None), slice(1) < slice(2), hash(slice(1, 2, 3))
slice(None, None, -1).indices(3), slice(-9, 9).indices(3), slice(2**70, None, -2).indices(2**80)
slice()
slice(1).indices(-1)
slice("a").indices(1)
setattr(slice(1), "start", 2)
""")
