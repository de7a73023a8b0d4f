import io
import xml.etree.ElementTree as ET

DOCUMENT = """<?xml version="1.0"?><!--top--><r xmlns="urn:d" xmlns:p="urn:p">é&amp;\r\nx<p:a k="1>2"/>t<!--c>-->u<?go now?>
<b><![CDATA[<>\n]]></b></r>"""
EVENTS = ("start", "end", "comment", "pi", "start-ns", "end-ns")


def shown(subject):
    if ET.iselement(subject):
        return subject.tag if isinstance(subject.tag, str) else subject.text
    return subject


for source in [io.StringIO(DOCUMENT), io.BytesIO(DOCUMENT.encode()), io.BytesIO(DOCUMENT.encode("utf-16"))]:
    events = ET.iterparse(source, EVENTS)
    print(events.root, [(event, shown(subject)) for event, subject in events], ET.tostring(events.root))
print(ET.tostring(ET.fromstringlist([bytes([byte]) for byte in DOCUMENT.encode()])))

total = 0
for _, node in ET.iterparse(io.StringIO("<r>" + "<n>7</n>" * 9000 + "</r>")):
    total += int(node.text or 0)
    node.clear()
print(total)

for broken in ["<r><a/><b></r>", "<r><a/>", ""]:
    try:
        for event, node in ET.iterparse(io.StringIO(broken)):
            print(event, node.tag)
    except ET.ParseError as error:
        print(error, error.code)

puller = ET.XMLPullParser(["start", "end"])
for piece in ["<r><a", ">text", "</a>", "</r>"]:
    puller.feed(piece)
    print([(event, node.tag, node.text) for event, node in puller.read_events()])
print(puller.close())


class Recorder:
    def __getattr__(self, name):
        if name == "doctype":
            raise AttributeError(name)
        return lambda *args: print(name, args) or name


print(ET.fromstring(DOCUMENT, ET.XMLParser(target=Recorder())))
keeping = ET.XMLParser(target=ET.TreeBuilder(insert_comments=True, insert_pis=True))
print(ET.tostringlist(ET.parse(io.StringIO(DOCUMENT), keeping).getroot(), "unicode"))


class Shouting(ET.TreeBuilder):
    def data(self, text):
        super().data(text.upper())


print(ET.tostringlist(ET.XML("<a>x<b/>y</a>", parser=ET.XMLParser(target=Shouting()))))
parser = ET.XMLParser(encoding="latin-1")
parser.entity["nbsp"] = "_"
parser.feed(b'<!DOCTYPE a SYSTEM "a.dtd"><a>\xe9&nbsp;</a>')
print(parser.close().text)

builder = ET.TreeBuilder()
builder.start("a", {"k": "v"}), builder.data("1"), builder.data("2"), builder.end("a")
print(ET.tostring(builder.close()), ET.TreeBuilder().close())
for action in [lambda: builder.end("a"), lambda: builder.start("b", {}), lambda: ET.XMLPullParser(["x"]),
               lambda: puller.feed("x"), lambda: parser.feed("x")]:
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)

name = ET.QName("urn:x", "a")
root = ET.Element("r", {name: ET.QName("{urn:y}v")})
child = ET.SubElement(root, name)
print(repr(name), name == "{urn:x}a", name < ET.QName("~"), {name: 1}["{urn:x}a"], ET.tostring(root))
print(root.find("{urn:x}a") is child, root.findall(".//{urn:x}a") == [child], list(root.iter(name)) == [child])

for stray in ["<!", "<!!-->", "<!x y>", "<!x>", "<![CDATA[", '"a', '"a" <r/>', '"a"b', "<r/>'a'", "<r/><!x ",
              "<r><?a/ b?></r>", "<r><?a?b?></r>", "<r><![CDATA[a]]"]:
    try:
        ET.XML(stray)
    except ET.ParseError as error:
        print(stray, error)
