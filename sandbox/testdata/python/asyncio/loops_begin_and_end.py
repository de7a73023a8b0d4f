import asyncio
import contextvars
import threading
import time
import unittest

seen = []


async def note(value=None):
    seen.append(asyncio.get_running_loop())
    await asyncio.sleep(0)
    return value, asyncio.current_task().get_name()


async def leave_a_timer():
    asyncio.get_running_loop().call_later(0.01, print, "a timer outlived its loop")
    return await asyncio.wait([asyncio.create_task(asyncio.sleep(0, 7))])


async def gather(tasks):
    await asyncio.sleep(0.03)
    return [await task for task in tasks]


print(asyncio.run(note(1)), asyncio.run(note(2)), len(set(seen)), [loop.is_closed() for loop in seen])
finished, _ = asyncio.run(leave_a_timer())
print(asyncio.run(gather(finished)))


async def feed(name, fails=False):
    try:
        yield name
        yield "more"
    finally:
        await asyncio.sleep(0)
        print("closed", name)
        if fails:
            raise KeyError(name)


async def first(generator):
    asyncio.get_running_loop().set_exception_handler(lambda _, report: print("handled", repr(report["exception"])))
    return await anext(generator)


for kept in feed("plain"), feed("failing", True):
    print(asyncio.run(first(kept)), kept.ag_frame)

size = contextvars.ContextVar("size", default=0)


async def grow():
    size.set(size.get() + 1)
    return size.get()


with asyncio.Runner() as runner:
    kept = feed("in a runner")
    print(runner.run(grow()), runner.run(grow()), size.get(), runner.run(first(kept)))
    own = runner.get_loop()
print(own.is_closed())
for use in own.run_forever, lambda: own.call_soon(print), lambda: own.run_in_executor(None, print):
    try:
        use()
    except RuntimeError as error:
        print(error)


async def where():
    return threading.current_thread().name


async def ask(loops):
    try:
        asyncio.get_running_loop().close()
    except RuntimeError as error:
        print(error)
    return [await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(where(), loop)) for loop in loops], await where()


loops = [asyncio.new_event_loop() for _ in "ab"]
threads = [threading.Thread(target=loop.run_forever, name=name) for loop, name in zip(loops, "ab")]
for thread in threads:
    thread.start()
print(asyncio.run(ask(loops)))
for loop, thread in zip(loops, threads):
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
    print([loop.is_closed() for loop in loops])

loop = asyncio.new_event_loop()
asyncio.set_event_loop(loop)
print(asyncio.get_event_loop() is loop, loop.run_until_complete(asyncio.gather(where(), where())))
loop.close()


class Isolated(unittest.IsolatedAsyncioTestCase):
    async def test_one(self):
        await note()

    test_two = test_one


seen.clear()
result = unittest.defaultTestLoader.loadTestsFromTestCase(Isolated).run(unittest.TestResult())
print(result.wasSuccessful(), len(set(seen)), [loop.is_closed() for loop in seen])


async def by_the_monotonic_clock():
    try:
        async with asyncio.timeout_at(time.monotonic() + 0.01):
            await asyncio.sleep(60)
    except TimeoutError:
        return abs(asyncio.get_running_loop().time() - time.monotonic()) < 30


print(asyncio.run(by_the_monotonic_clock()))
