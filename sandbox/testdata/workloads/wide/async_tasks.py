import asyncio
async def f(i):
    await asyncio.sleep(0); return i
async def m(): return sum(await asyncio.gather(*(f(i) for i in range(20000))))
print(asyncio.run(m()))
