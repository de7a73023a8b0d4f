from collections import deque


class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


class Limits:
    HIGH = 99


def classify(value):
    match value:
        case None | True:
            return "singleton"
        case 0 | -1.5 | "zero" | Limits.HIGH as literal:
            return f"literal {literal}"
        case int(n) | float(n) if n < 0:
            return f"negative {n}"
        case []:
            return "empty"
        case [first, [inner, *_], *rest]:
            return f"nested {first} {inner} {rest}"
        case (_, *_, last):
            return f"ends in {last}"
        case {"kind": "a" | "b" as kind, "size": int(size), **others}:
            return f"mapping {kind} {size} {others}"
        case Point(0, y=y):
            return f"on the axis at {y}"
        case Point(x, y) if x == y:
            return "diagonal"
        case str() | bytes():
            return "text"
        case _:
            return "other"


for value in (None, 1, 0, 99, -3, (), [1, (2, 3), 4], range(5), deque([1, 2]), {"kind": "a", "size": 1, "x": 2}, {"kind": "c"},
              Point(0, 5), Point(2, 2), Point(1, 2), "ab", {1, 2}):
    print(classify(value))

untouched = "old"
match [1, 2]:
    case [untouched, 3]:
        pass
print(untouched)
match Point(1, 2):
    case Point(1, 2, 3):
        pass
