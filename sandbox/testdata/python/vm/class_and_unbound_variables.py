# gpython's LOAD_CLASSDEREF can push twice, and its unbound local is a plain NameError.
def make(size):
    class Box:
        locals()["size"] = "from the class"
        seen = [size, size]

    class Other:
        seen = [size, size]

    return Box.seen, Other.seen


print(make("from the function"))


def local():
    print(value)
    value = 1


def fused():
    total += 1


def free():
    def read():
        return late

    read()
    late = 1


for attempt in (local, fused, free):
    try:
        attempt()
    except NameError as error:
        print(type(error).__name__, error)
