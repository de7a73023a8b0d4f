import xml.etree.ElementTree as ET

root = ET.fromstring("<r><a k='1'><b>one</b></a><c/><a><b>two</b><b>three</b></a></r>")
for path in "a", "a/b", ".//b", "*/b[2]", "a[@k]/b", ".//b/..", "..", "d", "a/d", ".":
    found = root.iterfind(path)
    print(path, [e.tag for e in found], list(found), root.findtext(path), root.find(path) in (root.findall(path)[:1] or [None]))

found = root.iterfind("./a")
next(found)
ET.SubElement(root, "a", k="late")
print([e.get("k") for e in found])
