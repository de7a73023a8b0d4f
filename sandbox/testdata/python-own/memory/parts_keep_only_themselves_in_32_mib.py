# Each list would pass the memory limit if its items kept their texts alive.
import csv
import io
import json
import re
import shlex

PADDING = 400_000
for keep in (
    lambda text: re.search(r"\d+", text)[0],
    lambda text: re.findall(r"\d+ x{2000}", text),
    lambda text: re.split(" ", text)[0],
    lambda text: re.match(rb"\d+", text.encode())[0],
    lambda text: json.loads(json.dumps({text[:3]: text[:5], "rest": text}))[text[:3]],
    lambda text: text.strip("x"),
    lambda text: text.encode().rstrip(b"x"),
    lambda text: text.removesuffix("x" * PADDING),
    lambda text: text.partition(" ")[0],
    lambda text: text.split()[0],
    lambda text: text[: PADDING // 2 + 9][: PADDING // 4 + 9][:9],
    lambda text: io.StringIO(text).read(9),
    lambda text: io.BytesIO(text.encode()).read(9),
    lambda text: next(csv.reader([text[:4] + "," + text[:100_000]]))[0],
    lambda text: next(shlex.shlex(text)),
):
    kept = [keep(f"{n}0 " + "x" * PADDING) for n in range(150)]
    assert all(kept)
