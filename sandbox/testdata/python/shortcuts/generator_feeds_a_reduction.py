import sys
import traceback


def noisy(*items):
    for item in items:
        print("give", item, end="; ")
        sent = yield item
        assert sent is None
    print("end", end="; ")
    return "result"


class Loud:
    def __repr__(self):
        return "Loud"

    def __radd__(self, other):
        print("radd", other, running(), end="; ")
        return other + 0.5

    def __gt__(self, other):
        print("gt", other, running(), end="; ")
        return False

    def __bool__(self):
        print("bool", running(), end="; ")
        return True


def running():
    return current.gi_running


def attempt(reduce, *items):
    global current
    current = noisy(*items)
    try:
        print(reduce(current), list(current))
    except TypeError as error:
        print(error, [frame.name for frame in traceback.extract_tb(error.__traceback__)], list(current))


attempt(sum, 1, True, 2**62, 2**62, 3)
attempt(sum, 1, Loud(), 0.1, 2, 0.2, Loud(), 4)
attempt(sum, 1, "a", 2)
attempt(sum, *[0.1] * 10)
attempt(max, 1, 3.0, 3, Loud(), 2**53 + 1, 2.0**53)
attempt(max, float("nan"), 1)
attempt(min, True, 1, False, 0)
attempt(min, "b", "a", 1, "c")
attempt(any, False, 0, False, Loud(), True)
attempt(all, True, Loud(), True, False, True)
attempt(tuple, *range(20))
print(max((x for x in ()), default="none"))


def nested(depth):
    try:
        if depth:
            print((yield from nested(depth - 1)), end=" ")
        yield from [depth, str(depth)]
        yield from iter(lambda: None, None)
        yield depth
    finally:
        print("left", depth, end=" ")
    return -depth


print(list(nested(3)))
started = nested(2)
print(next(started), next(started), list(started))
inner = noisy(1, "stop", 2, 3)


def outer():
    yield from inner


try:
    sum(outer())
except TypeError:
    pass


def feeds_on_itself():
    yield 1
    try:
        sum(selfish)
    except ValueError as error:
        print(error)
    yield 2


selfish = feeds_on_itself()
print(sum(selfish))

grown = [1]
grown.extend(len(grown) for _ in range(12))
print(grown)
grown.extend(grown.clear() or i for i in range(3))
print(grown)
try:
    grown.extend(1 // i for i in (1, 1, 0))
except ZeroDivisionError:
    print(grown)


def handling():
    try:
        raise KeyError("mine")
    except KeyError:
        yield 1
        yield from (sys.exception() for _ in range(2))
    yield sys.exception()


print(list(handling()))
