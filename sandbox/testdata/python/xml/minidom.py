import xml.dom
from xml.dom import minidom
from xml.parsers.expat import ExpatError

TEXT = """<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE shop [<!ENTITY who "us">]><?style x?>
<shop name="a &amp; b" xmlns="urn:shop" xmlns:p="urn:price"><!-- note --><item id="1" p:unit="&quot;kg&quot;&#10;">by &who; "é"</item>
<item><![CDATA[<raw>]]>tail</item><p:empty/></shop>"""
document = minidom.parseString(TEXT.encode())
print(document.toxml(), document.toprettyxml("  "), document.documentElement.toxml("ascii"), sep="\n")
first, second = document.getElementsByTagName("item")
print(first.attributes.items(), first.getAttributeNS("urn:price", "unit"), first.firstChild, second.childNodes, first.namespaceURI)
print(document.encoding, document.doctype.name, [node.localName for node in document.getElementsByTagNameNS("urn:price", "*")])
shop = first.parentNode
shop.replaceChild(first.cloneNode(True), second)
shop.removeChild(first.nextSibling)
shop.insertBefore(document.createTextNode("<"), first).previousSibling.data = "changed"
first.firstChild.splitText(2)
first.removeAttribute("id")
print(shop.toxml(), first.childNodes.length, first.normalize(), first.childNodes.length)

made = minidom.getDOMImplementation().createDocument(None, "root", minidom.getDOMImplementation().createDocumentType("root", "pub", "sys"))
made.documentElement.appendChild(made.importNode(first, True)).setAttribute("n", "1")
print(made.toprettyxml(encoding="utf-8", standalone=True))
for attempt in (lambda: made.appendChild(first), lambda: made.removeChild(first), lambda: minidom.parseString("<a><b></a>"), lambda: minidom.parseString("<a>\n <q:b/></a>")):
    try:
        attempt()
    except (xml.dom.DOMException, ExpatError) as error:
        print(type(error), error, error.code)
