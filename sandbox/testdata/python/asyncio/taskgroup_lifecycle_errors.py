import asyncio
async def noop(): return 1
tg = asyncio.TaskGroup()
def spawn():
    try: tg.create_task(noop()); print("spawned", tg)
    except RuntimeError as e: print(e)
spawn()
async with tg:
    spawn()
spawn()
try:
    async with tg: pass
except RuntimeError as e: print(e)
