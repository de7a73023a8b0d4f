import asyncio
async def stubborn():
    try: yield 1
    except GeneratorExit: yield 2
async def leak():
    yield 1; raise StopAsyncIteration
async def slow():
    await asyncio.sleep(0); yield "v"
s, l, w = stubborn(), leak(), slow()
await anext(s); await anext(l)
print(await gather(s.aclose(), anext(l), anext(w), anext(w), return_exceptions=True))
print(list(slow()))
