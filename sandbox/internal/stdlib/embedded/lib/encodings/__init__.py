"""The names of encodings. The codecs themselves are in codecs."""

from __future__ import annotations

import codecs
import re


def normalize_encoding(encoding: str | bytes) -> str:
    """Write a name with one underscore for each run of punctuation."""
    return "_".join(re.findall(r"[A-Za-z0-9.]+", encoding if isinstance(encoding, str) else encoding.decode("ascii")))


def search_function(encoding: str) -> codecs.CodecInfo | None:
    """Give a codec, or None."""
    try:
        return codecs.lookup(encoding)
    except LookupError:
        return None
