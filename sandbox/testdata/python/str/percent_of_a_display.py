# With a literal on the left and a tuple display on the right, %s, %r and %a convert each item before the next is evaluated.
import traceback

items = [1, 2, 3]
print("%s %s" % (items, items.pop()), "%r, %-6a|%s" % (items, items, items.pop()))
template = "%s %s"
print(template % (items, items.append(7)), "%s %d" % (items, items.pop()), "%s %s" % (*[items], items.pop()))

events = []


class Noted:
    def __str__(self):
        events.append("converted")
        return "abcdéf"

    __repr__ = __str__

    def __int__(self):
        events.append("converted")
        return 1


for field in (
    "%s %r %a %9s %-9s %09s %+s %#s %.2s %.s %5.s %-12.4r %d %%%s %%%%%s%% %99s %100s %.99s %.100s %.005s %.02s %ls %*s %(a)s %0s %--8s "
    "%00000009s %.0s %5%%s %s% %s%s %% é%s\\ud800"
).split():
    events.clear()
    try:
        result = eval(f"'{field}|%s' % (Noted(), events.append('evaluated'))")
    except (TypeError, ValueError) as error:
        result = error
    print(field, events, ascii(result)[-60:])


class Styled(str):
    def __format__(self, spec):
        return f"<{spec}>"


class GivesStyled:
    def __str__(self):
        return Styled("x")


print("%s|%3s|%s" % (GivesStyled(), GivesStyled(), Styled("y")), "%s" % ((1, 2),), "%s%s" % (1, 2.5) + "%s" % (None,))
print(repr("" % ()), "a%%" % (), b"%s %r" % (b"a", 1), "%s and %s" % ("a", "b") * 2, ("%s-%s" % (1, 2)).split("-"))


class Failing:
    def __str__(self):
        raise KeyError


try:
    "%s %s" % (
        1,
        Failing(),
    )
except KeyError as error:
    print([frame.lineno for frame in traceback.extract_tb(error.__traceback__)])
