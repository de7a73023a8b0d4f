import collections
import traceback


class Defaulting(dict):
    def __missing__(self, key):
        return "missing"


def look(table, key):
    try:
        return [1, table[key], f"{table[key]!r}"]
    except (IndexError, KeyError) as error:
        return repr(error), error.__context__, [frame.lineno for frame in traceback.extract_tb(error.__traceback__)]


for table in {"a": 1}, {}, Defaulting(), collections.defaultdict(int), collections.Counter(), collections.OrderedDict():
    print(look(table, "a"), look(table, (1, 2)))
print(look([5], 0), look([5], 1), look("abc", slice(1, None)))


def steps(table):
    for key in "a", "b", []:
        try:
            try:
                yield table[key][0] + len([table[other] for other in "ab"[: len(key) + 1]])
            except KeyError as error:
                yield error.args, table["nested"]
            finally:
                yield "finally"
        except (KeyError, TypeError) as error:
            yield repr(error), repr(error.__context__)


print(*steps({"a": {0: 1}}), *steps({"a": {}, "nested": 0}), *steps({"a": [1], "b": [2]}), sep="\n")

KeyError = ValueError
try:
    print({}["uncaught"])
except KeyError:
    pass
