import asyncio
import unittest


class Sample(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        self.queue = asyncio.Queue()
        self.worker = asyncio.create_task(self.serve())
        self.addAsyncCleanup(self.say, "cleanup")

    async def serve(self):
        try:
            while True:
                print("served", await self.queue.get())
                self.queue.task_done()
        finally:
            print("worker cancelled")

    async def say(self, word):
        print(word)

    async def test_first(self):
        self.queue.put_nowait(1)
        await self.queue.join()

    async def test_second(self):
        await asyncio.sleep(0)
        self.assertEqual(1, 2)


result = unittest.TestResult()
unittest.defaultTestLoader.loadTestsFromTestCase(Sample).run(result)
print(result, [(str(test), report.splitlines()[-1]) for test, report in result.failures + result.errors])
