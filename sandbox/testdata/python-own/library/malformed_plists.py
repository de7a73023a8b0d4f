import plistlib

for body in ("<key>stray</key><true/>", "<dict><key><true/></key><true/></dict>", "<dict><key>alone</key></dict>", "<unknown/>"):
    try:
        value = plistlib.loads(f"<plist>{body}</plist>")
    except ValueError:
        continue
    raise AssertionError(f"{body} gave {value!r}")
