import re, sqlite3


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "!!", type(error).__name__, error, getattr(error, "sqlite_errorname", ""))


class Total:
    def __init__(self):
        self.sum = 0

    def step(self, value):
        self.sum += value

    def inverse(self, value):
        self.sum -= value

    def value(self):
        return self.sum

    finalize = value


db = sqlite3.connect(":memory:")
db.executescript("create table t(n, word); insert into t values(1, 'bb'), (2, 'a'), (3, 'ccc')")
db.create_function("regexp", 2, lambda pattern, text: bool(re.search(pattern, text)), deterministic=True)
db.create_function("kinds", -1, lambda *values: repr(values))
db.create_function("given", 1, eval)
db.create_function("inner_query", 1, lambda n: db.execute("select word from t where n = ?", [n]).fetchone()[0])
db.create_aggregate("total_of", 1, Total)
db.create_aggregate("broken", 1, lambda: 1 / 0)
db.create_window_function("moving", 1, Total)
db.create_collation("length", lambda a, b: len(b) - len(a))
rows = lambda sql: db.execute(sql).fetchall()
show(
    "rows('select n from t where word regexp \"^[ab]\"')", "rows('select kinds(1, 1.5, \"é\", x\\'00\\', null)')", "rows('select given(\"bytes()\")')",
    "rows('select given(\"1 / 0\")')", "rows('select given(\"[]\")')", "rows('select given(1, 2)')", "rows('select inner_query(n) from t')",
    "rows('select total_of(n) from t group by n > 1')", "rows('select total_of(n) from t where 0')", "rows('select total_of(word) from t')",
    "rows('select broken(n) from t')", "rows('select moving(n) over (order by n rows 1 preceding) from t')",
    "rows('select word from t order by word collate length')", "db.create_collation('length', None)", "rows('select word from t order by word collate length')",
)
db.set_trace_callback(print)
db.execute("insert into t values(?, ?)", (4, "it's"))
db.commit()
db.set_trace_callback(None)
db.set_authorizer(lambda action, table, column, *_: sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_DELETE else 2 * (column == "word"))
show("rows('delete from t')", "rows('select * from t limit 1')")
