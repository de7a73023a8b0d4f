"""Names as expat gives them when it resolves prefixes."""

from __future__ import annotations

# No document can hold this character.
SEPARATOR = "\x01"


def split_name(expanded: str) -> tuple[tuple[str | None, str], str]:
    """Return a name as a namespace and a local name, and as it was written."""
    uri, *rest = expanded.split(SEPARATOR)
    return ((uri, rest[0]), ":".join(reversed(rest))) if rest else ((None, uri), uri)
