import queue
import threading


def failure(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


lock = threading.Lock()
lock.acquire()
waiter = threading.Thread(target=threading.Event().wait, daemon=True)
waiter.start()
for endless in lock.acquire, queue.Queue().get, threading.Event().wait, waiter.join:
    assert failure(endless).startswith("RuntimeError: deadlock: this wait can never end"), endless
lock.release()
assert lock.acquire(blocking=False)


def start_many():
    for _ in range(10_000):
        threading.Thread(target=threading.Event().wait, daemon=True).start()


assert failure(start_many) == "RuntimeError: can't start new thread"
