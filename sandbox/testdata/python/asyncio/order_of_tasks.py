import asyncio

log = []


async def worker(name, *delays):
    for delay in delays:
        log.append(f"{name}{delay}")
        await asyncio.sleep(delay)
    log.append(f"{name} end")
    return name


async def failing(delay):
    await asyncio.sleep(delay)
    raise KeyError(delay)


def show(*values):
    print(*values, log)
    log.clear()


async def main():
    show(await asyncio.gather(worker("a", 0, 0), worker("b", 0), worker("c", 0.06), worker("d", 0.02)))
    show(await asyncio.gather(failing(0), worker("a"), return_exceptions=True), await asyncio.gather())
    task = asyncio.create_task(worker("late", 0), name="mine")
    task.add_done_callback(lambda done: log.append("callback " + done.result()))
    show(task.done(), task.get_name())
    show(await task, task.done())
    show([await next_one for next_one in asyncio.as_completed([worker("slow", 0.08), worker("quick", 0.01)])])
    tasks = [asyncio.create_task(worker("x", 5)), asyncio.create_task(failing(0.01))]
    done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)
    show([repr(t.exception()) for t in done], len(pending), tasks[0].cancel("why"))
    try:
        await tasks[0]
    except asyncio.CancelledError as error:
        show(repr(error), tasks[0].cancelled())
    guarded = asyncio.create_task(worker("shielded", 0.1))
    for awaitable in (worker("w", 5), asyncio.shield(guarded)):
        try:
            await asyncio.wait_for(awaitable, 0.02)
        except TimeoutError as error:
            show(repr(error))
    show(await guarded, await asyncio.wait_for(worker("in time", 0), 5), await asyncio.to_thread(divmod, 7, 2))
    try:
        async with asyncio.timeout(0.01) as limit:
            await worker("t", 5)
    except asyncio.TimeoutError:
        show(limit.expired(), asyncio.current_task().cancelling())
    try:
        async with asyncio.TaskGroup() as group:
            slow = group.create_task(worker("g", 5))
            group.create_task(failing(0.01))
    except* KeyError as caught:
        show(repr(caught), slow.cancelled())
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(worker(name, 0)) for name in "pq"]
    show([task.result() for task in tasks])
    future = asyncio.get_running_loop().create_future()
    asyncio.get_running_loop().call_later(0.01, future.set_result, 42)
    show(future, await future, future)


asyncio.run(main())
for attempt in (lambda: asyncio.run(1), lambda: asyncio.run(failing(0)), asyncio.get_running_loop):
    try:
        attempt()
    except Exception as error:
        print(repr(error))
