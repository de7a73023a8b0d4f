"""The part of uuid that says how a UUID was made."""

from __future__ import annotations

import enum


class SafeUUID(enum.Enum):
    """Whether a UUID is known to be unique among processes."""

    __module__ = "uuid"
    safe = 0
    unsafe = -1
    unknown = None
