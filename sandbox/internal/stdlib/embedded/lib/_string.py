"""The parsing of format strings, as template engines import it."""

from __future__ import annotations

import re
import string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

formatter_parser = string.Formatter().parse


def _key(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _steps(path: str) -> Iterator[tuple[bool, int | str]]:
    while path:
        if not (step := re.match(r"\.([^.\[]+)|\[([^\]]+)\]", path)):
            raise ValueError("Empty attribute in format string" if path[0] == "." else "Missing ']' in format string")
        yield (True, step[1]) if step[1] else (False, _key(step[2]))
        path = path[step.end() :]


def formatter_field_name_split(field_name: str, /) -> tuple[int | str, Iterator[tuple[bool, int | str]]]:
    """Give a field's argument, and its steps: whether each is an attribute, and its name or key."""
    first = re.split(r"[.\[]", field_name)[0]
    return _key(first), _steps(field_name[len(first) :])
