import asyncio

log = []


async def hold(guard, name):
    async with guard:
        log.append("+" + name)
        await asyncio.sleep(0)
        log.append("-" + name)


for guard in (asyncio.Lock(), asyncio.Semaphore(2), asyncio.BoundedSemaphore(3)):
    await asyncio.gather(*(hold(guard, name) for name in "abcde"))
    print(*log, guard.locked())
    log.clear()

event, condition, stock = asyncio.Event(), asyncio.Condition(), []


async def waiter(name):
    await event.wait()
    async with condition:
        await condition.wait_for(lambda: stock)
        print(name, "takes", stock.pop())


async def supplier():
    event.set()
    for item in range(2):
        await asyncio.sleep(0)
        async with condition:
            stock.append(item)
            condition.notify_all()


await asyncio.gather(waiter("a"), waiter("b"), supplier())


async def consumer(queue, name):
    while True:
        log.append(f"{name}{await queue.get()}")
        await asyncio.sleep(0)
        queue.task_done()


for kind in (asyncio.Queue, asyncio.LifoQueue, asyncio.PriorityQueue):
    queue = kind(maxsize=3)
    consumers = [asyncio.create_task(consumer(queue, name)) for name in "xy"]
    for item in (5, 1, 4, 2, 3, 0):
        await queue.put(item)
    await queue.join()
    for task in consumers:
        task.cancel()
    print(*log, await asyncio.gather(*consumers, return_exceptions=True), queue.empty())
    log.clear()

for attempt in (asyncio.Lock().release, asyncio.BoundedSemaphore().release, queue.get_nowait, queue.task_done, lambda: asyncio.Semaphore(-1)):
    try:
        attempt()
    except Exception as error:
        print(repr(error))
