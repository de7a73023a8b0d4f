import pyexpat
import xml.etree.ElementTree as ET
from xml.parsers import expat

assert pyexpat.ExpatError is expat.ExpatError
seen = []
parser = ET.XMLParser()
parser.parser.EntityDeclHandler = lambda name, is_parameter, value, *rest: seen.append((name, value))
assert ET.fromstring('<!DOCTYPE a [<!ENTITY e "v">]><a>&e;</a>', parser).text == "v"
assert seen == [("e", "v")]
try:
    ET.XMLParser().parser.StartElementHandler = print
except AttributeError:
    pass
else:
    raise AssertionError("a handler that would never be called was accepted")
