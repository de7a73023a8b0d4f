"""The width that help texts are wrapped to."""

from __future__ import annotations

import os


def columns() -> int:
    """Return COLUMNS, or 80: the sandbox has no terminal."""
    stated = os.environ.get("COLUMNS", "").strip()
    return (int(stated) if stated.isdecimal() else 0) or 80
