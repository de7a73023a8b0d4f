import asyncio
loop = asyncio.get_running_loop()
async with asyncio.timeout(0.01) as cm:
    cm.reschedule(None)
    await asyncio.sleep(0.03)
print(cm.when(), cm.expired())
try: cm.reschedule(1)
except RuntimeError as e: print(e)
async with asyncio.timeout(None) as cm:
    cm.reschedule(loop.time() + 0.01)
    await asyncio.Event().wait()
