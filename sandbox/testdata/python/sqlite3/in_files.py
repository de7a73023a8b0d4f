import os, sqlite3
from pathlib import Path


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "!!", type(error).__name__, error, getattr(error, "sqlite_errorname", ""))


name = Path("my data?#%.db")
with sqlite3.connect(name) as first:
    first.execute("create table t(n, blob)")
    first.executemany("insert into t values(?, zeroblob(1000))", [[n] for n in range(500)])
second = sqlite3.connect(name, timeout=0)
count = lambda db: db.execute("select count(*) from t").fetchone()
first.execute("delete from t where n > 99")
show("count(first), count(second)", "second.execute('delete from t')", "second.rollback(), first.commit(), count(second)", "os.listdir()")

# A cursor that is let go of holds no lock.
first.execute("select * from t").fetchone()
show("second.execute('delete from t where n > 9').rowcount, second.commit(), count(first)")
for _ in range(100):
    sqlite3.connect(":memory:").execute("create table t(a)")
for _ in range(3000):
    first.execute("select * from t").fetchone()

memory = sqlite3.connect(":memory:")
first.backup(memory)
twin = sqlite3.connect(":memory:")
twin.deserialize(memory.serialize())
Path("junk").write_text("no database" * 100)
show(
    "count(memory), count(twin)", "memory.execute('vacuum into ?', ['copy.db']).fetchall()", "memory.execute('attach ? as other', ['copy.db']).fetchall()",
    "memory.execute('select count(*) from other.t').fetchall()", "memory.execute('attach \":memory:\" as third').fetchall()",
    "Path('copy.db').read_bytes()[:16], os.path.getsize('copy.db')", "twin.backup(sqlite3.connect('backup.db')), count(sqlite3.connect('backup.db'))",
    "sqlite3.connect('file:copy.db?mode=ro', uri=True).execute('delete from t')", "sqlite3.connect('file:none.db?mode=rw', uri=True)",
    "sqlite3.connect('none/a.db')", "sqlite3.connect('.')", "count(sqlite3.connect('junk'))", "sqlite3.connect('').execute('create table t(a)').rowcount",
    "count(sqlite3.connect(os.path.abspath('copy.db')))", "sorted(os.listdir())",
)
shared = [sqlite3.connect("file:one?mode=memory&cache=shared", uri=True) for _ in range(2)]
shared[0].execute("create table t(a)")
print(count(shared[1]))

# The header of a database that uses a write-ahead log.
data = bytearray(Path("copy.db").read_bytes())
data[18:20] = b"\2\2"
Path("wal.db").write_bytes(data)
logged = sqlite3.connect("wal.db")
with logged:
    logged.execute("delete from t where n > 4")
print(count(logged), logged.close(), Path("wal.db").read_bytes()[18:20])
