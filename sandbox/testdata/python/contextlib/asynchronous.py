import asyncio
import inspect
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, nullcontext


@asynccontextmanager
async def tag(name, swallow=()):
    print("enter", name)
    await asyncio.sleep(0)
    try:
        yield name
    except swallow as error:
        print("swallowed", repr(error))
    finally:
        await asyncio.sleep(0)
        print("exit", name)


@asynccontextmanager
async def yields(count):
    for _ in range(count):
        yield


async def numbers():
    try:
        yield 1
        yield 2
    finally:
        print("closed")


async def say(*words):
    await asyncio.sleep(0)
    print(*words)


@tag("decorated")
async def double(n):
    return 2 * n


async def main():
    async with tag("a", KeyError) as name, nullcontext(2) as two:
        raise KeyError(name, two)
    for manager in tag("b"), yields(0), yields(2):
        try:
            async with manager as name:
                if name:
                    raise StopAsyncIteration(name)
        except Exception as error:
            print(repr(error))
    async with aclosing(numbers()) as source:
        async for n in source:
            break
    async with AsyncExitStack() as stack:
        print(await stack.enter_async_context(tag("c", OSError)))
        stack.push_async_callback(say, "async", "callback")
        stack.callback(print, "callback")
        raise OSError("lost")
    print(await asyncio.gather(double(1), double(2)), inspect.iscoroutinefunction(double))
    try:
        async with asyncio.timeout(0.01), tag("slow"):
            await asyncio.sleep(5)
    except TimeoutError:
        print("timed out")


asyncio.run(main())
print(asyncio.run(double(4)))
