import copy
import io
import xml.etree.ElementTree as ET
from xml.sax.saxutils import escape, quoteattr, unescape

X = ET.fromstring
SHOP = X('<s><b id="1"><t>A</t><p c="x">1<i>0</i>!</p></b>,<b id="2"><t>B</t><t/></b><m.n><b><t>A</t></b></m.n></s>')
FEED = X('<f xmlns="u:a" xmlns:x="u:x" xml:lang="en"><e x:k="1" k="2"><x:t>T</x:t><t xmlns="">U</t><t>V</t></e></f>')


def text(element, **options):
    return ET.tostring(element, encoding="unicode", **options)


def edited():
    root = ET.Element("r", {"a": '<"\n\t&'}, b="é")
    ET.SubElement(root, "c", n="1").text = "x<y"
    root.extend([ET.Comment(" c "), ET.PI("p", "q"), ET.Element("gone"), ET.Element("br")])
    root.insert(0, copy.deepcopy(SHOP[0]))
    root.remove(root.find("gone"))
    root[1].set("n", "2")
    root[:2] = reversed(root[:2])
    del root[1][0]
    return root


def indented(root, **options):
    ET.indent(root, **options)
    return text(root)


def failure(document):
    try:
        return text(X(document))
    except ET.ParseError as error:
        return str(error), error.code, error.position


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


for path in """b * . b/t ./b/ .//t .//b/t/.. .. m.n//t b[@id] b[@id='2'] b[@id!="2"] .//b[t='A'] .//b[t!='A'] b[p] .//p[.='10!'] .//t[1]
        b/t[last()] b/t[last()-1] *[2] b[@id][2]/t .//*[@c] no /b b[0] b[last()+1] b[text()='A'] b[contains(t,'A')] q:b ./q:b .//@id""".split():
    show(f"[(e.tag, e.get('id'), e.text) for e in SHOP.findall({path!r})]")
for document in [
    "", " ", "text", "Not found", '{"a": 1}', "a=b", "<", "<a", "<a>", "<a>x", "<a></b>", "<a>\n  <b>\n</a>", "<a/><b/>", "<a/>x", "<a/></a>", "<a b/>", "<a b=1/>",
    '<a b="1"c="2"/>', '<a b="1" b="2"/>', '<a b="<"/>', '<a b="x', "<a>&</a>", "<a>a & b</a>", "<a>&b c</a>", "<a>é&nbsp;</a>", '<a b="&c;"/>', "<a>&#0;</a>", "<a>&#x;</a>",
    "<a>\x01</a>", "<a>]]></a>", "<a><![CDATA[x", "<a><!-- -- --></a>", "<a><!--", "<1/>", "<a>1 < 2</a>", "<p:a/>", '<a xmlns:p=""/>', "<a:b:c/>", '\n<?xml version="1.0"?><a/>',
    "<?xml?><a/>", b"<a>\xff</a>", '<!DOCTYPE a SYSTEM "a.dtd"><a>&x;</a>', '<!DOCTYPE a [<!ENTITY x SYSTEM "x.txt">]><a>&x;</a>', '<!DOCTYPE a [<!ENTITY x "&x;">]><a>&x;</a>',
    '<!DOCTYPE a [<!ELEMENT a ANY><!-- ] --><!ENTITY x "1&amp;"><!ENTITY y "&x;2">]><a b="&y;">&y;</a>', "<!doctype html><a/>",
    '\ufeff<?xml version="1.0"?>\n<!--c--><a b=" x\n&#10;y" >1<!--c-->2<?p?><![CDATA[<&]]>\r\n&#x1F600;&apos;</a >\n',
    '<?xml version="1.0" encoding="ISO-8859-1"?><a>é</a>'.encode("latin-1"), "<a>é</a>".encode("utf-16"),
]:
    print(repr(document), failure(document))
show(r"""
len(SHOP), SHOP[-1].tag, [e.tag for e in SHOP[1:]], SHOP[0].attrib, SHOP[0].items(), SHOP[0].keys(), SHOP[0].tail, list(SHOP.itertext()), [e.tag for e in SHOP.iter()], len(list(SHOP.iter('t')))
SHOP.findtext('b/t'), SHOP.findtext('b/t[2]'), SHOP.findtext('no', 'none'), SHOP.find('no'), next(SHOP.iterfind('.//i')).text, repr(SHOP)[:16], ET.iselement(SHOP), type(SHOP)
FEED.tag, FEED.attrib, FEED[0].attrib, [[e.text for e in FEED.findall(p, {'a': 'u:a', 'x': 'u:x'})] for p in ('a:e/x:t', './/{*}t', './/{}t', '*/{u:a}*', 'a:e[@x:k]/t', './/{u:x}t')], FEED.findtext('e[@k]/t', namespaces={'': 'u:a'})
text(FEED), text(FEED[0][2], default_namespace='u:a'), ET.register_namespace('x', 'u:x'), text(FEED[0])
ET.tostring(edited()), text(edited(), method='html'), text(SHOP, method='text'), text(SHOP[1], short_empty_elements=False), ET.tostring(X('<a>é</a>'), 'utf8'), text(X('<a/>'), xml_declaration=True)
indented(edited()), indented(copy.deepcopy(SHOP), space='\t', level=1), ET.dump(SHOP[1])
(tree := ET.parse(io.StringIO('<a><b>1</b></a>'))).getroot().tag, tree.findtext('b'), len(list(tree.iter())), tree.write(out := io.BytesIO(), 'utf-8', True), out.getvalue(), text(ET.fromstringlist(['<a', '/>']))
text(ET.Element('a', n=1))
text(ET.Element(1))
text(FEED, default_namespace='u:a')
text(SHOP, method='json')
SHOP[5]
SHOP['id']
SHOP.append('a')
SHOP.extend([1])
SHOP.remove(FEED)
ET.SubElement(None, 'a')
X(None)
escape('<a & "b">'), escape('"', {'"': '&quot;'}), unescape('&amp;lt;&gt;&quot;'), unescape('&quot;', {'&quot;': '"'}), quoteattr('a\n<'), quoteattr('"'), quoteattr('"\'')
""")
