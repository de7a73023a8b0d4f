import re
for path in paths:
    path.write_text(re.sub(r"\bCart\b", "Basket", path.read_text()))
