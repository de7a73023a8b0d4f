import calendar
import csv
import difflib
import io
import json
import pprint
import string
import textwrap
from unittest import mock


def show(owner, name, replacement, action):
    with mock.patch.object(owner, name, replacement):
        print(name, repr(action()))


def dumped(value):
    stream = io.StringIO()
    json.dump(value, stream)
    return stream.getvalue()


show(json.JSONEncoder, "default", lambda self, value: sorted(value), lambda: (json.dumps({2, 1}), json.dumps([{3}], indent=1), dumped({4})))
show(json.JSONEncoder, "encode", lambda self, value: "encoded", lambda: json.dumps(1))
show(json.JSONEncoder, "iterencode", lambda self, value, _one_shot=False: ["in", "parts"], lambda: (json.dumps(1), dumped(1)))
show(json.JSONEncoder, "item_separator", ";", lambda: json.dumps([1, 2]))
show(json.JSONDecoder, "decode", lambda self, text: "decoded", lambda: (json.loads("1"), json.load(io.StringIO("1"))))
show(json.JSONDecoder, "raw_decode", lambda self, text, idx=0: ("raw", len(text)), lambda: json.loads("1"))
print(json.dumps([1, {"a": None}]), json.loads("[1]"))

show(pprint.PrettyPrinter, "format", lambda self, *rest: ("shown", True, False), lambda: pprint.pformat([1]))
show(pprint.PrettyPrinter, "pformat", lambda self, value: "whole", lambda: pprint.pformat([1]))
show(textwrap.TextWrapper, "wrap", lambda self, text: ["a", "b"], lambda: textwrap.fill("text"))
show(textwrap.TextWrapper, "_handle_long_word", lambda self, chunks, line, *rest: line.append(chunks.pop()[0]), lambda: textwrap.wrap("lengthy", 3))
show(difflib.SequenceMatcher, "find_longest_match", lambda self, *bounds: (0, 0, 0), lambda: difflib.SequenceMatcher(None, "ab", "ab").ratio())
show(string.Formatter, "format_field", lambda self, value, spec: "field", lambda: string.Formatter().format("{}", 1))
show(csv.DictWriter, "writerow", lambda self, row: row, lambda: csv.DictWriter(io.StringIO(), ["a"]).writeheader())
show(calendar.TextCalendar, "formatday", lambda self, *rest: "d", lambda: calendar.month(2026, 2).split()[-1])
