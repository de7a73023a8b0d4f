import asyncio
import typing
from concurrent.futures import ThreadPoolExecutor


async def lingering():
    try:
        await asyncio.sleep(100)
    finally:
        print("cancelled at close")


async def start():
    global task
    task = asyncio.create_task(lingering())
    await asyncio.sleep(0)


async def from_thread():
    with ThreadPoolExecutor() as pool:
        return await asyncio.wrap_future(pool.submit(pow, 2, 5)), task.done()


with asyncio.Runner() as runner:
    runner.run(start())
    print(runner.run(from_thread()))
try:
    runner.get_loop()
except RuntimeError as error:
    print(error)
asyncio.set_event_loop_policy(None)
print(isinstance(asyncio.get_event_loop_policy(), asyncio.AbstractEventLoopPolicy), "Any" in typing.__all__, "run" in asyncio.__all__)
