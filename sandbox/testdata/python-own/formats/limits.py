import configparser, difflib, io, tomllib


def raises(kind, words, action):
    try:
        action()
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__}")


raises(PermissionError, "boundary", lambda: io.open("notes.txt"))
raises(PermissionError, "read_string", lambda: configparser.ConfigParser().read("setup.cfg"))
raises(NotImplementedError, "HtmlDiff", lambda: difflib.HtmlDiff)
raises(NotImplementedError, "TextIOWrapper", lambda: io.TextIOWrapper)
raises(NotImplementedError, "64 bits", lambda: tomllib.loads("a = 99999999999999999999"))

for stream, unit in [(io.StringIO(), "é"), (io.BytesIO(), b"x")]:
    stream.seek(2**63 - 1)
    raises(MemoryError, "", lambda: stream.write(unit))
raises(RecursionError, "recursion", lambda: tomllib.loads("a = " + "[" * 100_000))
raises(RecursionError, "recursion", lambda: tomllib.loads("a." * 100_000 + "a = 1"))
raises(MemoryError, "", lambda: tomllib.loads(f"[{'a' * 10**6}]\n" + "".join(f"k{i} = 1\n" for i in range(10_000))))
