import asyncio
import contextlib
import inspect
import unittest
from unittest import mock

loop = asyncio.new_event_loop()
loop.set_exception_handler(lambda _, report: print("handled", repr(report["exception"])))
loop.call_soon(divmod, 1, 0)
loop.call_soon(loop.stop)
loop.call_soon(lambda: (print("same turn"), loop.call_soon(print, "next run")))
loop.run_forever()
print("stopped")
loop.stop()
loop.run_forever()
loop.call_soon(loop.stop)
try:
    loop.run_until_complete(loop.create_future())
except RuntimeError as error:
    print(error)
loop.set_exception_handler(None)
loop.run_until_complete(loop.shutdown_asyncgens())


async def meet(barrier):
    try:
        async with barrier as place:
            return place
    except asyncio.BrokenBarrierError as error:
        return str(error)


async def fail():
    raise KeyError


async def main():
    barrier = asyncio.Barrier(3)
    print(sorted(await asyncio.gather(*(meet(barrier) for _ in range(6)))))
    for end in barrier.reset, barrier.abort:
        tasks = [asyncio.create_task(meet(barrier)) for _ in range(2)]
        await asyncio.sleep(0)
        print(barrier.n_waiting, [frame.f_code.co_name for frame in tasks[0].get_stack()])
        await end()
        print(await asyncio.gather(*tasks), barrier.broken, tasks[0].get_stack())
    print(await meet(barrier))
    await asyncio.wait([failed := asyncio.create_task(fail())])
    print([frame.f_code.co_name for frame in failed.get_stack()], repr(failed.exception()))
    with mock.patch("asyncio.sleep") as sleep:
        await asyncio.sleep(100)
    print(sleep.await_args_list)


asyncio.run(main())
print([inspect.iscoroutinefunction(function) for function in (
    asyncio.sleep, asyncio.wait_for, asyncio.to_thread, asyncio.gather, asyncio.Queue().get, asyncio.Queue.get_nowait,
    asyncio.Lock.acquire, contextlib.AsyncExitStack().aclose)])


@contextlib.asynccontextmanager
async def resource():
    yield
    print("closed")


class Case(unittest.IsolatedAsyncioTestCase):
    async def runTest(self):
        await self.enterAsyncContext(resource())


print(Case().run().wasSuccessful())
