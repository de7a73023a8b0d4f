def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


from collections import UserList, UserString, deque, namedtuple


def after(x, statement):
    exec(statement, {"x": x})
    return x


Point = namedtuple("Point", "x, y", defaults=[0])


class Vector(Point):
    def norm(self):
        return self.x + self.y


p = Point(1, 2)
each("""
p, Point(1), Point(y=1, x=2), p.x, p[1], tuple(p), p == (1, 2), hash(p) == hash((1, 2)), p._asdict(), p._replace(y=5), Point._make("ab")
Point._fields, Point._field_defaults, Point.__doc__, Point.x.__doc__, Point.__match_args__, Point.__new__.__defaults__, Point, Vector(1, 2)._replace(x=3), Vector(1, 2).norm()
Point()
Point(1, 2, 3)
Point(1, z=2)
Point(1, x=2)
Point._make([1])
p._replace(z=1)
setattr(p, "x", 1)
setattr(p, "z", 1)
namedtuple("R", ["a", "def", "a", "1", "_b", ""], rename=True)._fields, namedtuple("E", "")(), namedtuple("M", "a", module="m")
[(setattr(Q.__new__, "__defaults__", (1, 2)), Q(0), setattr(Q.__new__, "__defaults__", None), Q(0, 0, 0)) for Q in [namedtuple("Q", "a b c")]]
namedtuple("class", "a")
namedtuple("A", "a-b")
namedtuple("A", "_a")
namedtuple("A", "a a")
namedtuple("A", "a", defaults=[1, 2])
deque(), deque("abc", 2), deque(maxlen=0), deque("a").maxlen, deque("abc")[-1], "b" in deque("abc"), list(reversed(deque("abc")))
after(deque("abc", 4), "x.append(1); x.appendleft(2); x.extend('de'); x.extendleft('fg')"), after(deque("ab"), "x.extend(x); x.append(x)")
[after(deque("abcdefgh"[:size]), f"x.rotate({n})") for size in (0, 5, 8) for n in (1, -2, 12)]
after(deque("abcde"), "x.insert(2, 1); x.insert(0, 2); x.insert(-1, 3); x.insert(99, 4); del x[1], x[-2], x[-1]; x.remove('c'); x[1] = 0; x.reverse()")
after(deque(range(3000)), "while len(x) > 3: x.popleft(); x.pop()")
deque("abab").index("a", 1), deque("abab").count("b"), deque("ab") + deque("c"), deque("abc", 4) * 2, 2 * deque("a"), deque("ab", 3) * 10**9, deque("a") * 0
deque("ab") == deque("ab", 5), deque("ab") < deque("b"), deque("a") == ["a"], deque("ab", 2).copy()
deque().pop()
deque("a")[1]
deque("a")[:1]
deque("a").remove("b")
deque("a").index("b")
deque("a", 1).insert(0, 1)
deque("a") + ["b"]
deque("", -1)
deque("", "a")
hash(deque())
after(deque("ab"), "for item in x: x.append(item)")
UserList("ab") + [1], [1] + UserList("a"), type(UserList("abc")[1:]), UserList([1]) * 2, UserList([1]) < [2], UserList([1]) == UserList([1]), UserList([1]) != [1]
after(UserList([3, 1]), "x.append(2); x.sort(reverse=True); x += (0,); x[0] = 9; del x[1]; x.extend(x); x *= 1").copy()
UserString("ab").upper(), type(UserString("ab")[0]), UserString(1) + "b", "b" + UserString("a"), UserString("a b").split(), int(UserString("1")), UserString("%s") % 1
UserString("ab").replace(UserString("a"), "c"), UserString("a") in UserString("ab"), UserString("é").encode(), {UserString("a"): 1}["a"], f"{UserString('a')}"
""")
