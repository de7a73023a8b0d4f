import xml.etree.ElementTree as E
s="<r>"+"<t a='1'><f>x é</f></t>"*5000+"</r>"
print(sum(len([e.get("a") for e in r.iter("t")])+len(r.findall(".//f"))+len(E.tostring(r)) for r in (E.fromstring(s) for _ in range(6))))
