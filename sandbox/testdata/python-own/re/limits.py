import re


def raises(kind, words, action):
    try:
        action()
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__}")


raises(RecursionError, "recursion", lambda: re.compile("(" * 100_000))
raises(MemoryError, "", lambda: re.compile("a" * 10**7))
raises(MemoryError, "", lambda: re.match("(?:(a)|a?){4000000000}", "a"))
raises(NotImplementedError, "re.DEBUG", lambda: re.compile("a", re.DEBUG))
raises(NotImplementedError, "capturing group", lambda: re.Scanner([("(a)", None)]))

# Each of these would take minutes if a call cost as much as the text is long.
text = "é word " * 100_000
word, absent, position, count = re.compile(r"\w+ "), re.compile(r"\w+@|absent"), 0, 0
while found := word.match(text, position):
    assert not absent.match(text, position)
    position, count = found.end(), count + 1
assert count == sum(1 for _ in re.finditer(r"\w+(?:@| )", text)) == 200_000

# What a search keeps of a text goes when the text does.
text = "ab " * 12_000_000 + "1"
assert re.search(r"\d", text).start() == 36_000_000
del text
large = "y" * 180_000_000
assert sum(len([i]) for i in range(1_000_000)) == 1_000_000
