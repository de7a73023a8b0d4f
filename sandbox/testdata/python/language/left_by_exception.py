def source(name):
    try:
        yield 1
        yield 2
    finally:
        print("closed", name)


def fail():
    for _ in source("outer"):
        for _ in source("inner"):
            raise KeyError


def relay():
    for item in source("relayed"):
        yield item


def delegate():
    yield from source("delegated")


# An exception closes the generators of the loops that it leaves, before any handler runs.
try:
    fail()
except KeyError:
    print("handled")

for item in source("kept"):
    try:
        [1 / 0 for _ in source("comprehension")]
    except ZeroDivisionError:
        print("handled", item)

# Closing passes through generators that have no cleanup of their own.
for _ in relay():
    break
for _ in delegate():
    break


# A comprehension that fails leaves no variables behind, and shares no cell with its next run.
def comprehend():
    x, closures = "own", []
    for n in 1, 2:
        try:
            [(closures.append(lambda: x), 1 / 0) for x in [n]]
        except ZeroDivisionError:
            pass
    return [closure() for closure in closures], locals()["x"]


print(comprehend())
