import re
t="fooBar bazQux a1 b22 "*40000
print(len(re.sub(r"[A-Z]",lambda m:"_"+m.group().lower(),t)),len(re.split(r"\s+",t)),len(re.findall(r"(?i)QUX",t)))
