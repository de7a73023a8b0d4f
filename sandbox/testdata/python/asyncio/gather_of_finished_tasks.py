import asyncio


async def main():
    task = asyncio.create_task(asyncio.sleep(0, "result"))
    await task
    asyncio.get_running_loop().call_soon(print, "next turn")
    gathered = asyncio.gather(task, task)
    print(gathered.done(), await gathered)


asyncio.run(main())
