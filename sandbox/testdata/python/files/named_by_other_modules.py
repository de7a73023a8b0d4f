import configparser, csv, json, shlex
import xml.etree.ElementTree as ET
from pathlib import Path

parser = configparser.ConfigParser()
parser["a"] = {"b": "é"}
parser.write(open("a.ini", "w"))
again = configparser.ConfigParser()
print(again.read([Path("a.ini"), "none.ini"], encoding="utf-8"), again["a"]["b"], again.read("a.ini"))
for encoding in None, "unicode", "utf-8", "latin-1":
    ET.ElementTree(ET.fromstring("<a><b>é</b></a>")).write(Path("a.xml"), encoding)
    print(Path("a.xml").read_bytes(), ET.parse("a.xml").findtext("b"), [element.tag for _, element in ET.iterparse("a.xml")])
json.dump({"a": [1]}, open("a.json", "w"))
csv.writer(open("a.csv", "w", newline="")).writerows([["a\nb", 1]])
print(json.load(open("a.json")), list(csv.reader(open("a.csv", newline=""))))
Path("words").write_text("inner words")
lexer = shlex.shlex('first include "words" last')
lexer.source = "include"
print(list(lexer))
ET.parse("none.xml")
