def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


def after(statement):
    s = set([1, 2, 3])
    exec(statement, {"s": s})
    return s


class S(set):
    pass


class F(frozenset):
    pass


a, b = set([1, 2, 3]), frozenset([3, 4])
each("""
set(), frozenset(), set([3, 1, 1.0]), frozenset([2]), S(), S([1]), F([1]), set({1: 2})
set(1)
set([[]])
set([set()])
set(1, 2)
frozenset(x=1)
a | b, b | a, a & b, a - b, b - a, a ^ b, type(S([1]) | a), type(F([1]).copy()), b.copy() is b, frozenset(b) is b
a | [1]
a.union([9], (8,)), a.intersection([1, 2], [2]), a.difference([1], [2]), a.symmetric_difference([3, 4, 4]), a.union(), a.intersection()
a.intersection([[]])
a.difference([set()])
a.union(1)
a <= a, a < a, a > {1}, a >= b, a == frozenset(a), a != b, a == [1, 2, 3]
a <= [1]
a.issubset(range(9)), a.issuperset([1, 1]), a.issuperset([0]), a.isdisjoint([4]), a.isdisjoint(b), set().issubset("")
{1} in {frozenset([1])}, 1.0 in a
[] in a
hash(b), hash(frozenset()), hash(frozenset([frozenset([1]), (1, 2)])), hash(F([3, 4]))
hash(a)
after("s.add(0); s.discard(9); s.remove(2); s.add(s.pop() + 7)"), after("s.clear()"), after("s.add(frozenset()); s.remove(set())")
after("s |= {5}; s -= {1}; s ^= {2, 6}; s &= {3, 5, 6, 7}"), after("s -= s"), after("s ^= s"), after("s &= s")
after("s.update([7], [8]); s.difference_update([1], [2]); s.symmetric_difference_update([3, 9, 9]); s.intersection_update(range(9))")
after("s |= [1]")
after("s.remove((9,))")
after("for x in s: s.add(x + 9)")
set().pop()
b.add
a[0]
""")
