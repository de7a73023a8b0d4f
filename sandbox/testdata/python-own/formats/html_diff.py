import difflib
import random
import xml.etree.ElementTree as ET


def rows(table):
    root = ET.fromstring(table.replace("&nbsp;", " ").replace("&darr;", "v").replace("&hellip;", "~"))
    targets = {"#" + row.get("id", "") for row in root.iter("tr")}
    assert all(link.get("href") in targets for link in root.iter("a"))
    return [["".join(cell.itertext()) for cell in row] for row in root.findall("tbody/tr")]


table = difflib.HtmlDiff(tabsize=2).make_table(["same\n", "gone\n", "hello world\n"], ["same\n", "hello wurld\n", "\t<&>\n"], "Old", "New")
assert rows(table) == [
    ["", "1", "same", "1", "same"], ["v", "2", "gone", "", ""], ["", "3", "hello world", "2", "hello wurld"], ["", "", "", "3", "  <&>"],
]
assert 'w<span class="diff_chg">u</span>rld' in table and '<span class="diff_sub">gone</span>' in table and ">Old</th>" in table

table = difflib.HtmlDiff().make_table(list("abcdefgh"), list("aXcdefgY"), context=True, numlines=1)
assert [row[2] for row in rows(table)] == list("abcgh") and table.count("<tbody>") == 2
assert rows(difflib.HtmlDiff().make_table(["a"], ["a"], context=True)) == [["No differences"]]
page = difflib.HtmlDiff().make_file(["é"], ["e"], charset="ascii")
assert page.isascii() and "&#233;" in page and '<meta charset="ascii">' in page

random.seed(1)
LINES = ["alpha beta", "alpha betas", "alpha bexa", "lpha beta", "gamma delta", "x", "<é>"]
for _ in range(60):
    sides = [random.choices(LINES, k=random.randrange(1, 12)) for _ in "ab"]
    found = rows(difflib.HtmlDiff(wrapcolumn=random.choice([None, 3, 5])).make_table(*sides))
    for lines, column in zip(sides, (1, 3)):
        shown = "".join("\n" * row[column].isdigit() + row[column + 1] for row in found)
        assert shown.split("\n")[1:] == lines
