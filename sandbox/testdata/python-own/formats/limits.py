import configparser, io, tomllib


def raises(kind, words, action):
    try:
        action()
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__}")


raises(PermissionError, "boundary", lambda: io.open("/notes.txt"))
raises(NotImplementedError, "BufferedRWPair", lambda: io.BufferedRWPair)

for stream, unit in [(io.StringIO(), "é"), (io.BytesIO(), b"x")]:
    stream.seek(2**63 - 1)
    raises(MemoryError, "", lambda: stream.write(unit))
raises(RecursionError, "recursion", lambda: tomllib.loads("a = " + "[" * 100_000))
raises(RecursionError, "recursion", lambda: tomllib.loads("a." * 100_000 + "a = 1"))

ring = io.TextIOWrapper(io.BytesIO())
ring.__init__(ring)
for action in [ring.read, ring.close, ring.detach, ring.readable, lambda: repr(ring)]:
    raises(RecursionError, "recursion", action)
