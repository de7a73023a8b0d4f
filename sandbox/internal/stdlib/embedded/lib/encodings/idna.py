"""The idna codec, one label at a time."""

from __future__ import annotations


def ToASCII(label: str) -> bytes:
    """Encode a label."""
    return label.encode("idna")


def ToUnicode(label: str | bytes) -> str:
    """Decode a label."""
    return (label if isinstance(label, bytes) else ToASCII(label)).decode("idna")
