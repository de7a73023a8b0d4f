# Reviews the current branch: each function that it changed, with its callers, the tests that mention it,
# and who last touched it. Run it with --allow history.
import re
from datetime import datetime
from itertools import groupby

TEST_PATH = re.compile(r"(^|/)(tests?|__tests__|specs?)/|(^|/)test_|[._](test|spec)\.|Tests?\.\w+$")


def changed_lines(patch: str) -> set[int]:
    """The lines that a patch added, and those that a removal follows."""
    lines: set[int] = set()
    for start, hunk in re.findall(r"(?ms)^@@ \S+ \+(\d+)[^\n]*\n(.*?)(?=^@@|\Z)", patch):
        number = int(start)
        for is_context, group in groupby(hunk.split("\n"), lambda line: line[:1] == " "):
            run = list(group)
            kept = sum(line[:1] in (" ", "+") for line in run)
            if not is_context and kept:
                lines.update(range(number, number + kept))
            elif run[0].startswith("-") and run[0][1:].strip():
                lines.add(number - 1)
            number += kept
    return lines


def last_touched(path: str, start: int, end: int) -> str:
    lines = git_blame(path, start, end)["lines"]
    if any(line["commit"] is None for line in lines):
        return "not committed yet"
    last = max(lines, key=lambda line: datetime.fromisoformat(line["date"]))
    return f"{last['author']}, {last['date'][:10]}: {last['subject']}"


def review(path: str, patch: str) -> None:
    changed = changed_lines(patch)
    for symbol in outline(path)["symbols"]:
        name, start, end = symbol["name"], symbol["line"], symbol["end_line"]
        if symbol["kind"] not in ("function", "method") or changed.isdisjoint(range(start, end + 1)):
            continue
        callers: set[str] = set()
        tests: set[str] = set()
        for use in find_symbol(name)["references"]:
            if use["within"]:
                (tests if TEST_PATH.search(use["path"]) else callers).add(f"{use['path']}:{use['within']}")
        print(f"{path}:{start} {name}")
        print("  callers:", ", ".join(sorted(callers)) or "none")
        print("  tests:", ", ".join(sorted(tests)) or "none")
        print("  last touched:", last_touched(path, start, end))


diff = git_diff(f"{git_refs()['default_branch']}...")
for file in diff["files"]:
    if file["change"] == "removed":
        print(file["path"], "was removed")
    elif (file["added"] or file["removed"]) and not TEST_PATH.search(file["path"]):
        review(file["path"], file["patch"])
if diff["is_truncated"]:
    print("The diff was cut, so more may have changed.")
