import io
from difflib import SequenceMatcher, ndiff, unified_diff
from enum import Enum

for attempt in (
    lambda: SequenceMatcher(None, {"a", "b"}, {"a"}).ratio(),
    lambda: SequenceMatcher(None, {"a": 1}, {"a": 2}).get_opcodes(),
    lambda: SequenceMatcher(None, {"a": 1}.keys(), ["a"]).find_longest_match(),
    lambda: SequenceMatcher(None, {"a", "b"}, {"a"}).quick_ratio(),
    lambda: list(ndiff({"a"}, {"b"})),
    lambda: list(ndiff(["a"], {"b": 1}.keys())),
    lambda: list(ndiff(io.StringIO("a\n"), io.StringIO("b\n"))),
):
    try:
        print(attempt())
    except (TypeError, KeyError) as error:
        print(type(error).__name__, error)


class Side(str, Enum):
    OLD = "old"


print(next(unified_diff(["a"], ["b"], Side.OLD)))
