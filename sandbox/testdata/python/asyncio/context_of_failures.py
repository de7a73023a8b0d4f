import asyncio


async def fail():
    raise ValueError("task")


async def await_while_handling(task):
    try:
        raise KeyError("handled")
    except KeyError:
        try:
            await task
        except ValueError as error:
            print(repr(error.__context__))


async def main():
    await await_while_handling(asyncio.create_task(fail()))

    finished = asyncio.create_task(fail())
    await asyncio.sleep(0)
    await await_while_handling(finished)

    try:
        raise KeyError("handled")
    except KeyError:
        try:
            await asyncio.wait_for(asyncio.sleep(10), 0.001)
        except TimeoutError as error:
            print(type(error.__context__).__name__)

    # Only the first to await a cancelled task gets the message.
    task = asyncio.create_task(asyncio.sleep(10))
    task.cancel("why")
    print(await asyncio.gather(task, return_exceptions=True))
    for _ in range(2):
        try:
            await task
        except asyncio.CancelledError as error:
            print(error.args)

    # A cancelled gather raises what its last child did.
    children = [asyncio.create_task(asyncio.sleep(10)) for _ in range(2)]
    gathered = asyncio.gather(*children, return_exceptions=True)
    children[1].cancel("child")
    await asyncio.sleep(0)
    gathered.cancel("gather")
    try:
        await gathered
    except asyncio.CancelledError as error:
        print(error.args)


asyncio.run(main())
