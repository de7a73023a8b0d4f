import xml.etree.ElementTree as ET

for space in ("  ", "..", ""):
    root = ET.fromstring("<a><b><c/></b><d/></a>")
    ET.indent(root, space)
    print(ET.tostring(root))
