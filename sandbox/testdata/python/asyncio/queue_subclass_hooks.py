import asyncio
class Unique(asyncio.Queue):
    def __init__(self):
        super().__init__()
        self.seen = set()
    def put_nowait(self, item):
        if item not in self.seen:
            self.seen.add(item); super().put_nowait(item)
q = Unique()
for n in (1, 2, 1, 3, 2): await q.put(n)
print(q.qsize(), q.maxsize, asyncio.Queue[int])
q.shutdown(immediate=True)
await q.join()
print(q.empty())
