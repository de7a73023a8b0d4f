# gpython loses the exception being handled at a yield, and hides it from callees.
import sys


def again():
    raise


def suspended():
    try:
        raise KeyError("first")
    except KeyError:
        yield repr(sys.exception())
        again()


g = suspended()
print(next(g), sys.exception())
try:
    next(g)
except KeyError as error:
    print(repr(error))

try:
    try:
        1 / 0
    except ZeroDivisionError:
        (lambda: [][0])()
except IndexError as error:
    print(repr(error.__context__))
print(sys.exc_info())
