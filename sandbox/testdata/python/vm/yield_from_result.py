# gpython's YIELD_FROM drops the return value.
def inner():
    received = yield 1
    return received * 2


def outer():
    print("result", (yield from inner()))
    print("result", (yield from [5]))


g = outer()
print(next(g), g.send(21), list(g))
