import re
from pathlib import Path

for path in sorted(Path().rglob("*.go")):
    source, count = re.subn(rb"\bCart\b", b"Basket", path.read_bytes())
    if count:
        path.write_bytes(source)
        print(f"{path}: {count}")
