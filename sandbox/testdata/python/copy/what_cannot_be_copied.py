import copy
import pickle
import sqlite3
import threading


class Slim:
    __slots__ = ("size",)


connection = sqlite3.connect(":memory:")
connection.row_factory = sqlite3.Row
for value in (threading.Event(), threading.Semaphore(), threading.local(), connection, connection.cursor(),
              connection.execute("select 1").fetchone(), Slim()):
    for make in copy.copy, copy.deepcopy, lambda value: pickle.dumps(value, 1 if isinstance(value, Slim) else 4):
        try:
            make(value)
            print("made")
        except TypeError as error:
            print(error)
connection.close()
