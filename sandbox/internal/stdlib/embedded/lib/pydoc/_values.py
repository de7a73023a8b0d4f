"""Short forms of values, for the data that a page lists."""

from __future__ import annotations

import re
import reprlib

_LONGEST = 100


def _without_middle(text: str) -> str:
    kept = _LONGEST - len("...")
    return text if len(text) <= _LONGEST else text[: kept // 2] + "..." + text[kept // 2 - kept :]


class _Brief(reprlib.Repr):
    def repr_str(self, x: str, level: int) -> str:
        text = _without_middle(x)
        quoted = repr(text)
        is_raw = "\\" in text and quoted[1:-1] == text.replace("\\", "\\\\")
        return f"r{quoted[0]}{text}{quoted[0]}" if is_raw else quoted

    def repr_instance(self, x: object, level: int) -> str:
        try:
            return _without_middle(re.sub(r" at 0x[0-9a-fA-F]+(?=>+$)", "", repr(x)))
        except Exception:
            return f"<{type(x).__name__} instance>"


brief = _Brief(maxlist=20, maxtuple=20, maxdict=10).repr
