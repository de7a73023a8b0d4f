import csv, io


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def written(rows, *dialect, **options):
    out = io.StringIO()
    csv.writer(out, *dialect, **options).writerows(rows)
    return out.getvalue()


styles = [{}, {"dialect": "unix"}, {"dialect": csv.excel_tab}, {"escapechar": "\\", "doublequote": False}, {"strict": True},
          {"delimiter": " ", "skipinitialspace": True}, {"quotechar": None, "escapechar": "\\"}] + [{"quoting": q} for q in range(1, 6)]
for style in styles:
    for rows in [[["a,b", 'c"d', "e\nf", "\\", " é"], [1, 2.5, None, "", True], []], [[""]], [[None]], [1]]:
        show(lambda: written(rows, **style))
    for text in ['a,"b ""c""",,""\r\n\r\n1, 2\n', '"a\nb",3', '"a"b,c"d', '"open', "1,\\,2\\\n3", "a\rb"]:
        show(lambda: list(csv.reader(io.StringIO(text), **style)))
for options in [{"delimiter": ""}, {"delimiter": None}, {"quotechar": 1}, {"quoting": 9}, {"quoting": "a"}, {"lineterminator": 1}, {"delimiter": "\n"},
                {"escapechar": ","}, {"quotechar": None, "quoting": 1}, {"dialect": "nope"}, {"delimeter": ";"}, {"lineterminator": ","}, {"lineterminator": None}]:
    show(lambda: csv.reader([], **options))
show(lambda: csv.writer(1))
show(lambda: list(csv.reader([b"a"])))


class Pipes(csv.excel):
    delimiter = "|"


class Partial(csv.Dialect):
    delimiter = ";"


show(Partial)
csv.register_dialect("pipes", Pipes, lineterminator=";")
print(written([[1, 2]], "pipes"), csv.list_dialects(), csv.get_dialect("pipes").delimiter, csv.unregister_dialect("pipes"))
print(csv.field_size_limit(3), csv.field_size_limit())
show(lambda: list(csv.reader(["abcd"])))
csv.field_size_limit(1000)
records = csv.DictReader(["a,b", "1", "", "1,2,3"], restkey="rest", restval="?")
print(records.fieldnames, list(records), records.line_num, csv.DictReader([]).fieldnames, list(csv.DictReader(["1;2"], iter("xy"), delimiter=";")))
out = io.StringIO()
table = csv.DictWriter(out, ["a", "b"], restval="-")
print(table.writeheader(), table.writerow({"b": 1}), table.writerows([{"a": 2}]), repr(out.getvalue()))
show(lambda: table.writerow({"c": 1}))
show(lambda: csv.DictWriter(out, "a", extrasaction="ignore").writerow({"c": 1}))
show(lambda: csv.DictWriter(out, "a", extrasaction="other"))
for sample in ["name;age\nann;30\nbob;4\n", "1\t2\n3\t4\n", "a, 'b', c\nd, 'e''s', f\n", '"x"|"y"\n"1"|"2 ""3"""\n', "a b:c\nd e:f\n", "k, v\nab, 1e3\ncd, 2j\n", "", "one\n"]:
    show(lambda: [getattr(csv.Sniffer().sniff(sample), name) for name in ["delimiter", "quotechar", "doublequote", "skipinitialspace"]])
    show(lambda: csv.Sniffer().has_header(sample))
show(lambda: csv.Sniffer().sniff("a,b;c\nd,e;f\n", delimiters=";").delimiter)
