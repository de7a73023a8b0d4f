import asyncio
sem = asyncio.Semaphore(2)
log = []

async def one(q):
    async with sem:
        log.append(f"start {q}")
        r = await search_web(q, num_results=3)
        await asyncio.sleep(0)
        log.append(f"end {q}")
        return q, r["citation_count"]

results = await asyncio.gather(*(one(q) for q in ["retry", "backoff", "jitter", "dedupe"]))
print(dict(results))
print(log)
