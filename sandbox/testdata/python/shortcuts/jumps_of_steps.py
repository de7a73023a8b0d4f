# A raise may jump to its handler, and a class's __init__ may be entered by a jump.
import sys
import traceback


def lines(error):
    return [(frame.name, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)][-3:]


def fail(n):
    if n == 0:
        raise KeyError(n)
    return 1 + fail(n - 1)


def cleaned():
    try:
        yield 1
    finally:
        print("cleaned")


def fail_in_loop():
    for _ in cleaned():
        raise ValueError


def catching():
    try:
        try:
            print("never", [1, 2, fail(2)])
        except KeyError as error:
            print(lines(error))
            raise TypeError
        finally:
            print("finally", repr(sys.exception()))
    except TypeError as error:
        print(repr(error.__context__), sys.exception() is error)
    try:
        fail_in_loop()
    except ValueError:
        print("caught")
    try:
        sorted([1], key=fail)
    except KeyError as error:
        print(lines(error))
    fail(1)


try:
    catching()
except KeyError as error:
    print(lines(error), error.__context__, sys.exception() is error)


def recovering():
    for n in range(3):
        try:
            yield fail(n)
        except KeyError:
            yield n


print(list(recovering()), sys.exception())
for _ in range(3000):
    try:
        fail(3)
    except KeyError:
        pass


def inner():
    yield 1
    raise StopIteration


def relay():
    yield from inner()


try:
    for n in relay():
        print(n)
except RuntimeError as error:
    print(error, lines(error), repr(error.__cause__))


class Made:
    def __init__(self, result=None, *, depth=0):
        self.inner = Made(depth=depth - 1) if depth else None
        return result


class Other(Made):
    def __new__(cls, *args):
        return 7


class Bare:
    pass


print(type(Made(depth=2).inner.inner).__name__, Other(1))
for make in (lambda: Made(3), lambda: Made(1, 2), lambda: Bare(1)):
    try:
        make()
    except TypeError as error:
        print(error, [frame.name for frame in traceback.extract_tb(error.__traceback__)][-1])
Made.__init__ = lambda self: print("replaced")
Made()


def show(*args, **keywords):
    keywords["seen"] = True
    return args, keywords


def changing(options):
    options["late"] = 1
    yield 0


options = {"a": 1}
print(show(*(1,), **options), show(1, **options), show(*[2]), options)
print(show(*changing(options), **options))
for bad in ({1: 2}, [1]):
    try:
        show(*(), **bad)
    except TypeError as error:
        print(error)


def first(value):
    return "first", value


swapped = (lambda value: ("swapped", value)).__code__
print(first(setattr(first, "__code__", swapped)))
for step in (1, 2**63 - 1):
    big, low = 2**63 - step, step - 2**63 - 1
    print(big + 1, big + 9223372036854775807, low - 1, low - 9223372036854775807, [n < 1 for n in (0, 1, 2)], [n >= 1 for n in (0, 1, 2)])
