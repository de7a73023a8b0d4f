import asyncio
def call(fn, *args, **kwargs):
    try:
        result = fn(*args, **kwargs)
        print("ok ", type(result).__name__, repr(result))
    except Exception as err:
        print("err", repr(err))

sem = asyncio.Semaphore(2); trace = []
async def w(n):
    async with sem:
        trace.append(f"+{n}")
        for _ in range(3 - n % 3): await asyncio.sleep(0)
    trace.append(f"-{n}{'L' if sem.locked() else ''}")
await gather(*map(w, range(6)))
print(*trace)
call(asyncio.Semaphore, -1); call(asyncio.BoundedSemaphore(1).release)
