import asyncio
import contextvars
import queue
import threading
import time
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, as_completed, wait

jobs, results = queue.Queue(maxsize=2), queue.PriorityQueue()


def consume():
    while (job := jobs.get()) is not None:
        results.put(job * job)
        jobs.task_done()


consumers = [threading.Thread(target=consume) for _ in range(3)]
for thread in consumers:
    thread.start()
for job in range(8):
    jobs.put(job)
jobs.join()
for thread in consumers:
    jobs.put(None)
for thread in consumers:
    thread.join()
print([results.get() for _ in range(results.qsize())], [t.name for t in consumers], threading.active_count())
for action in lambda: results.get(timeout=0.01), consumers[0].start, threading.Lock().release, threading.Condition().wait:
    try:
        action()
    except Exception as error:
        print(repr(error))

# A loop that only spins lets the others run.
is_running, rounds = True, 0


def spin():
    global rounds
    while is_running:
        rounds += 1


spinner = threading.Thread(target=spin)
spinner.start()
time.sleep(0.01)
is_running = False
spinner.join()
print(rounds > 0, spinner.is_alive())

data, variable, seen = threading.local(), contextvars.ContextVar("variable", default="none"), []
data.value = "main"
variable.set("main")
barrier = threading.Barrier(3, action=lambda: seen.append("all"))


def meet(n):
    seen.append((hasattr(data, "value"), variable.get()))
    data.value = n
    barrier.wait()
    return data.value


def slow(delay):
    time.sleep(delay)
    return 1 / delay


with ThreadPoolExecutor(3) as pool:
    print(list(pool.map(meet, range(3))), seen, data.value)
    print([f.result() for f in as_completed(pool.submit(slow, d) for d in (0.5, 0.01, 0.25))])
    done, waiting = wait([pool.submit(slow, 0.5), pool.submit(slow, 0)], return_when=FIRST_EXCEPTION)
    print([repr(f.exception()) for f in done], len(waiting))

failures = []
threading.excepthook = lambda args: failures.append((args.exc_type, args.thread.name))
failing = threading.Thread(target=slow, args=(0,), name="failing")
failing.start()
failing.join()
print(failures)


async def own(name):
    token = variable.set(name)
    await asyncio.sleep(0)
    value = variable.get()
    variable.reset(token)
    return value, variable.get()


async def both():
    return await asyncio.gather(own("a"), own("b"))


print(asyncio.run(both()), contextvars.copy_context().run(variable.set, 1).old_value, variable.get())
