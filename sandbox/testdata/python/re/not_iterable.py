import re

found = re.match("(a)(b)", "ab")
for attempt in ("iter(found)", "a, b = found", "'a' in found", "[*found]"):
    try:
        exec(attempt)
    except TypeError as error:
        print(error)
