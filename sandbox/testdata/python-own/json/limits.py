import json


def raises(kind, words, action):
    try:
        action()
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__}")


deep = []
for _ in range(100_000):
    deep = [deep]
raises(RecursionError, "while encoding", lambda: json.dumps(deep))
raises(RecursionError, "while decoding", lambda: json.loads('[{"a":' * 100_000))
raises(MemoryError, "", lambda: json.dumps([[1]], indent=10**10))

shrinking = [{1}, 2, 3]
assert json.dumps(shrinking, default=lambda _: shrinking.clear()) == "[null]"
