import sqlite3
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor


def attempt(call):
    try:
        print(call())
    except Exception as error:
        print(type(error).__name__, str(error).partition(" The object")[0])


thread = threading.Thread(target=int)
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    thread.setDaemon(True), thread.setName("old")
    print(thread.isDaemon(), thread.getName(), threading.Event().isSet(), threading.currentThread().name, threading.activeCount())
    with (condition := threading.Condition()):
        condition.notifyAll()
print([(warning.lineno, str(warning.message)) for warning in caught])
thread.start()
attempt(lambda: setattr(thread, "daemon", False))
attempt(lambda: ThreadPoolExecutor(initializer=3))

for is_checked in True, False:
    connection = sqlite3.connect(":memory:", check_same_thread=is_checked)
    cursor = connection.execute("select 1")
    for call in (cursor.fetchall, lambda: connection.execute("select 2").fetchone(), connection.commit, connection.close):
        with ThreadPoolExecutor() as pool:
            pool.submit(attempt, call)
    connection.close()
