import inspect
import re
import warnings

for call in (
    lambda: re.sub("a", "b", "aa", 1),
    lambda: re.subn("a", "b", "aA", 0, re.I),
    lambda: re.split("a", "bAbab", 1, flags=re.I),
    lambda: re.sub("a", "b", "Aa", count=1, flags=re.I),
    lambda: re.split(pattern="a", string="babab", maxsplit=1),
    lambda: re.compile("a").sub("b", "aa", 1),
    lambda: re.sub("a", "b", "aa", 1, count=1),
    lambda: re.sub("a", "b", "aa", 1, 0, flags=0),
    lambda: re.split("a", "b", 1, 0, 0),
    lambda: re.sub("(", "b", "aa", 1),
):
    with warnings.catch_warnings(record=True, action="always") as seen:
        try:
            print(call())
        except (TypeError, re.error) as error:
            print(error)
    print([(each.category.__name__, str(each.message), each.lineno) for each in seen])

print(inspect.signature(re.sub), inspect.signature(re.split))
re.sub("a", "b", "aa", 1)  # shown on stderr, so not in this record
with warnings.catch_warnings(action="error"):
    re.sub("a", "b", "aa", 1)
