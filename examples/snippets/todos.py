# Counts the TODO notes in each file. Run it with --allow files.
from collections import Counter

found = await rg(r"\b(TODO|FIXME)\b", limit=1000)
counts = Counter(match["path"] for match in found["matches"])
for path, count in counts.most_common(10):
    print(f"{count:>4}  {path}")
if found["is_truncated"]:
    print("There are more.")
