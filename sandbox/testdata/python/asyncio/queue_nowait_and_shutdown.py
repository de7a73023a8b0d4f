import asyncio
def call(fn, *args, **kwargs):
    try:
        result = fn(*args, **kwargs)
        print("ok ", type(result).__name__, repr(result))
    except Exception as err:
        print("err", repr(err))

q = asyncio.Queue(maxsize=1)
call(q.get_nowait); call(q.task_done); call(q.put_nowait, 1); call(q.put_nowait, 2); call(len, q)
blocked = asyncio.create_task(q.put(3))
await asyncio.sleep(0)
q.shutdown()
print(await gather(blocked, return_exceptions=True), await q.get(), str(q))
call(q.get_nowait)
