import datetime
import plistlib

value = {"name": "é <&>", "sizes": [1, -2, 300, 2**63, 1.5, True], "when": datetime.datetime(2024, 2, 29, 1, 2, 3), "data": bytes(range(60)), "empty": [{}, []]}
text, binary = plistlib.dumps(value), plistlib.dumps(value, fmt=plistlib.FMT_BINARY)
print(text.decode(), binary, plistlib.loads(text) == plistlib.loads(binary) == value, sep="\n")
print(plistlib.loads(plistlib.dumps([plistlib.UID(7), None], fmt=plistlib.FMT_BINARY)))
for attempt in (lambda: plistlib.loads(b"junk"), lambda: plistlib.loads(binary[:-5]), lambda: plistlib.dumps({1: 2}), lambda: plistlib.dumps(None)):
    try:
        attempt()
    except (ValueError, TypeError) as error:
        print(type(error), error)
