import asyncio
import concurrent.futures.thread
import queue
import threading
import time


def name():
    return threading.current_thread().name


async def double(n):
    await asyncio.sleep(0.001)
    if n < 0:
        raise ValueError(n)
    return 2 * n, name()


def relay(loop, inbox, outbox):
    for n in iter(inbox.get, None):
        future = asyncio.run_coroutine_threadsafe(double(n), loop)
        loop.call_soon_threadsafe(outbox.put_nowait, future.exception() or future.result())
    loop.call_soon_threadsafe(outbox.put_nowait, None)


def attempt(call):
    try:
        return call()
    except RuntimeError as error:
        return str(error)


async def main():
    loop = asyncio.get_running_loop()
    print(await asyncio.to_thread(name))
    meeting = threading.Barrier(4, timeout=30)
    print(sorted(await asyncio.gather(*(asyncio.to_thread(meeting.wait) for _ in range(4)))))

    inbox, outbox = queue.Queue(1), asyncio.Queue()
    (thread := threading.Thread(target=relay, args=(loop, inbox, outbox))).start()
    for n in 4, -1, 7, None:
        await asyncio.to_thread(inbox.put, n)
    while (item := await outbox.get()) is not None:
        print(repr(item))
    await asyncio.to_thread(thread.join)

    gate = threading.Event()
    try:
        await asyncio.wait_for(asyncio.to_thread(gate.wait), 0.01)
    except TimeoutError:
        print("timed out")
    gate.set()

    with concurrent.futures.thread.ThreadPoolExecutor(1, thread_name_prefix="own") as pool:
        print(await loop.run_in_executor(pool, name), await loop.run_in_executor(pool, asyncio.run, double(1)))
        for call in asyncio.get_event_loop, asyncio.get_running_loop:
            print(await loop.run_in_executor(pool, attempt, call))
        print(await asyncio.gather(loop.run_in_executor(pool, int, "x"), return_exceptions=True))

    source = concurrent.futures.Future()
    asyncio.wrap_future(source).cancel()
    await asyncio.sleep(0)
    print(source.cancelled())
    loop.run_in_executor(None, lambda: (time.sleep(0.01), print("waited for")))


asyncio.run(main())
print("over")

results = {}


async def grouped(n):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(double(n)) for _ in range(2)]
    return [task.result() for task in tasks]


threads = [threading.Thread(target=lambda n=n: results.update({n: asyncio.run(grouped(n))}), name=f"t{n}") for n in range(3)]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
print(sorted(results.items()))

loop = asyncio.new_event_loop()
(thread := threading.Thread(target=loop.run_forever, name="background")).start()
print(asyncio.run_coroutine_threadsafe(double(5), loop).result(), attempt(asyncio.get_running_loop))
loop.call_soon_threadsafe(loop.stop)
thread.join()
print(loop.is_running())
