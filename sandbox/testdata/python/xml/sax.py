import io
import xml.sax
from xml.parsers import expat
from xml.sax.saxutils import XMLFilterBase, XMLGenerator

TEXT = '<a xmlns="urn:a" xmlns:p="urn:p" p:k="1">one\n&lt;<!--c--><p:b j="2"/><?go now?><![CDATA[x]]></a>'


class Reporter(xml.sax.ContentHandler):
    def startElement(self, name, attrs):
        print("start", name, attrs.items(), self._locator.getLineNumber(), self._locator.getColumnNumber())

    def startElementNS(self, name, qname, attrs):
        print("start", name, attrs.items(), attrs.getQNames())

    def characters(self, content):
        print(repr(content))


class Shouting(XMLFilterBase):
    def characters(self, content):
        super().characters(content.upper())


xml.sax.parseString(TEXT, Reporter())
written = io.BytesIO()
for handler in (Reporter(), XMLGenerator(written, "utf-8", short_empty_elements=True)):
    reader = Shouting(xml.sax.make_parser())
    reader.setFeature(xml.sax.handler.feature_namespaces, True)
    reader.setContentHandler(handler)
    reader.parse(io.StringIO(TEXT))
print(written.getvalue())
try:
    xml.sax.parseString(b"<a>\n<b></a>", xml.sax.ContentHandler())
except xml.sax.SAXParseException as error:
    print(error, error.getMessage())

parser = expat.ParserCreate(namespace_separator="|")
parser.buffer_text = parser.ordered_attributes = True
for event in "XmlDecl StartDoctypeDecl EntityDecl StartNamespaceDecl EndNamespaceDecl StartElement EndElement CharacterData Comment StartCdataSection".split():
    setattr(parser, event + "Handler", lambda *details, event=event: print(event, details))
parser.Parse('<?xml version="1.0" standalone="no"?><!DOCTYPE a PUBLIC "pub" \'sys\' [<!ENTITY e "v">]>' + TEXT, True)
