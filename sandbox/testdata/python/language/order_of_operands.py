from collections import UserList, deque


def show(*args, **keywords):
    print(args, keywords)


# A lone starred argument is read after the keywords; among others, in its turn.
items = [1, 2, 3]
show(*items, last=items.pop())
show(0, *items, last=items.pop())


# The right operand's reflected method comes before a builtin sequence's += and *=.
class Absorbing:
    def __radd__(self, other):
        return "radd"

    def __rmul__(self, other):
        return "rmul"

    def __iter__(self):
        return iter([9])


class Mine(list):
    pass


for sequence in [1], deque([1]), bytearray(b"a"), Mine([1]):
    sequence += Absorbing()
    print(sequence)

items = [1]
items *= Absorbing()
print(items)

items = first = [1]
items += UserList([2])
print(type(items).__name__, items, first)

items = first = [1]
items += Mine([2])
items *= 2
print(items is first, items)


# An annotation without a value still evaluates its target's parts.
def annotate():
    show("owner").name: int
    show("container")[show("index")]: int


annotate()
