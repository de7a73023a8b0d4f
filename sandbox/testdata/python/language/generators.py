import asyncio


def accumulate():
    total = 0
    try:
        while True:
            try:
                total += yield total
            except ValueError as error:
                yield f"caught {error}"
    finally:
        print("closed at", total)


def relay():
    try:
        yield from accumulate()
    finally:
        print("relay closed")


g = relay()
print(next(g), g.send(2), g.throw(ValueError("x")), next(g), g.send(3))
g.close()
print(next(g, "done"))


def stubborn():
    try:
        yield
    except GeneratorExit:
        yield


def leaky():
    yield next(iter(()))


def reentrant():
    yield next(me)


def returns():
    return 5
    yield


me, held = reentrant(), stubborn()
next(held)
for attempt in (held.close, lambda: next(leaky()), lambda: next(me), lambda: relay().send(1), lambda: next(returns()),
                lambda: relay().throw(KeyError)):
    try:
        attempt()
    except Exception as error:
        print(repr(error))

for value in accumulate():
    break
print("after the loop")
kept = accumulate()
for value in kept:
    break
print("still open", kept.send(4))
kept.close()

source = [1, 2]
lazy = (n * scale for n in source)
source, scale = [9], 10
print(list(lazy), list(lazy))


async def ticks(count):
    try:
        for n in range(count):
            reply = yield n
            if reply:
                print("reply", reply)
    finally:
        print("ticks closed")


class Session:
    async def __aenter__(self):
        return "open"

    async def __aexit__(self, kind, *_):
        print("aexit", kind)
        return True


async def double(n):
    return 2 * n


print([await double(n) async for n in ticks(3) if n], {n async for n in (m async for m in ticks(2))})
stream = ticks(5)
print(await anext(stream), await stream.asend("hi"), await stream.aclose(), await anext(stream, "end"))
async with Session() as state:
    async for n in ticks(1):
        print(state, n)
    else:
        raise KeyError
async for n in ticks(3):
    break
for turn in range(3):
    print("turn", turn)
    await asyncio.sleep(0)
coroutine = double(1)
await coroutine
for awaited in (coroutine, 1):
    try:
        await awaited
    except (RuntimeError, TypeError) as error:
        print(error)
