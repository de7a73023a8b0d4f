import collections, datetime, decimal, enum, sqlite3


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "!!", type(error).__name__, error, getattr(error, "sqlite_errorname", ""))


db = sqlite3.connect(":memory:")
db.executescript("""
    create table person(id integer primary key, name text not null unique, age check(age >= 0));
    create table pet(owner references person(id), name); -- a comment
    create index by_age on person(age);
""")
cursor = db.cursor()
one = lambda sql, *values: db.execute(sql, *values).fetchone()
Colour = enum.IntEnum("Colour", "RED")
show(
    "cursor.description, cursor.rowcount, cursor.lastrowid, cursor.fetchone(), db.in_transaction",
    "cursor.execute('insert into person(name, age) values(?, ?)', ['Ann', 30]).lastrowid, cursor.rowcount, db.in_transaction",
    "cursor.executemany('insert into person(name, age) values(:name, :age)', ({'name': f'é{i}', 'age': i} for i in range(4))).rowcount",
    "cursor.execute('select name, age + 1 as next, count(*) from person group by 1 order by id').description, cursor.rowcount",
    "cursor.fetchone(), cursor.fetchmany(), cursor.fetchmany(2), list(cursor), cursor.fetchall(), cursor.fetchone()",
    "db.commit(), db.in_transaction, db.total_changes", "cursor.execute(' /* c */ update person set age = 1').rowcount, db.rollback()",
    "one('select sum(age), avg(age) from person')", "db.execute('delete from person where age = 3 returning name').fetchall()",
    "one('select ?, ?, ?, ?, ?, ?, ?, ?', (None, True, -2**63, 1.5, 'a\\0b', b'', bytearray(b'x'), memoryview(b'y')))",
    "one('select ?, ?, ?', (Colour.RED, float('nan'), ''))", "one('select ?', [2**63])", "one('select ?', [decimal.Decimal(1)])",
    "one('select ?', [[1]])", "one('select ?', 'ab')", "one('select ?', 1)", "one('select ?')", "one('select :a', {})", "one('select ?', {'a': 1})",
    "one('select :a', collections.defaultdict(int))", "one('select ?', ['\\ud800'])", "one('select 1; select 2')", "one('select 1; -- end')",
    "one('')", "one('-- nothing')", "one(None)", "one('select \\0')", "one('selec 1')", "one('select * from none')", "one('select none')",
    "one('select \"text\"')", "one('select 1 / 0, 7 / 2, sqrt(16), json_extract(?, ?)', ['{\"a\": [1]}', '$.a[0]'])",
    "one('insert into person values(1, 1, 1)')", "one('insert into person(name) values(null)')", "one('insert into person(name) values(\"Ann\")')",
    "one('insert into person values(9, 9, -1)')", "one('insert into person values(\"a\", 1, 1)')", "one('insert into pet values(99, 1)')",
    "db.commit(), one('pragma foreign_keys'), one('pragma foreign_keys = on'), one('pragma foreign_keys')", "one('insert into pet values(99, 1)')",
    "one('select cast(x\\'ff\\' as text)')", "db.executemany('select ?', [[1]])", "one('begin')", "db.rollback()", "one('commit')",
    "one('with recursive n(i) as (select 1 union all select i + 1 from n) select i from n')", "one('select * from person')",
    "one('drop table pet')", "one('vacuum')", "setattr(db, 'isolation_level', 'later')", "db.getlimit(sqlite3.SQLITE_LIMIT_COLUMN)",
    "[sqlite3.complete_statement(sql) for sql in ('a;', 'a; -- b', 'a', '\\'a;', 'create trigger t begin a;', 'create trigger t begin a; end;')]",
    "one('create virtual table notes using fts5(body)'), one('insert into notes values(\"red fox\")')", "one('select * from notes(\"fox\")')",
    "one('drop table notes'), db.commit()", "issubclass(sqlite3.IntegrityError, db.DatabaseError), sqlite3.Error, sqlite3.Row, type(cursor)",
)
try:
    with db:
        db.execute("delete from person")
        raise KeyError
except KeyError:
    print(*db.iterdump(), sep="\n")

db.row_factory = sqlite3.Row
row = one("select id, name as Name from person")
show("row['NAME'], row[0], row[-1:], len(row), row.keys(), dict(row), tuple(row)", "row['no']", "row[5]", "row == one('select 1 as id, \"Ann\" as Name')")
db.row_factory, db.text_factory = lambda cursor, values: dict(zip((column[0] for column in cursor.description), values)), bytes
show("one('select name from person')", "cursor.close()", "cursor.fetchall()", "db.close(), db.close()", "one('select 1')", "db.commit()")


class Point:
    def __conform__(self, protocol):
        return "1;2"


sqlite3.register_adapter(decimal.Decimal, str)
sqlite3.register_converter("POINT", lambda data: data.split(b";"))
db = sqlite3.connect(":memory:", detect_types=sqlite3.PARSE_DECLTYPES | sqlite3.PARSE_COLNAMES, autocommit=False)
db.execute("create table t(p point(2), d date, s timestamp, n)")
db.execute("insert into t values(?, ?, ?, ?)", (Point(), datetime.date(2024, 2, 29), datetime.datetime(2024, 1, 2, 3, 4, 5, 6), decimal.Decimal("1.10")))
show("one('select * from t')", "db.execute('select 12 as \"x [point]\"').description", "one('select 12 as \"x [point]\", null as \"[point]\"')")
show("db.rollback(), db.in_transaction", "one('select * from t')")
