# gpython's FOR_ITER and its unpack opcodes take any error for the end of the iteration.
def broken():
    yield 1
    raise KeyError("inside")


def loop():
    for _ in broken():
        pass


def unpack():
    a, b = broken()


def unpack_star():
    a, *b = broken()


for attempt in (loop, unpack, unpack_star, lambda: [x for x in broken()], lambda: (*broken(),), lambda: print(*broken())):
    try:
        attempt()
    except KeyError as error:
        print("raised", error)
