"""Helpers for addresses, dates, message ids and parameters."""

from __future__ import annotations

from ._dates import format_datetime, formatdate, localtime, mktime_tz, parsedate, parsedate_to_datetime, parsedate_tz
from ._pairs import formataddr, getaddresses, parseaddr
from ._parameters import collapse_rfc2231_value, decode_params, decode_rfc2231, encode_rfc2231
from ._text import quote, unquote

__all__ = [
    "collapse_rfc2231_value", "decode_params", "decode_rfc2231", "encode_rfc2231", "format_datetime", "formataddr",
    "formatdate", "getaddresses", "localtime", "make_msgid", "mktime_tz", "parseaddr", "parsedate", "parsedate_to_datetime",
    "parsedate_tz", "quote", "unquote",
]  # fmt: skip

COMMASPACE = ", "
supports_strict_parsing = True


def make_msgid(idstring: str | None = None, domain: str | None = None) -> str:
    """Return a unique value for a Message-ID header."""
    import os
    import random
    import time

    parts = [int(time.time() * 100), os.getpid(), random.getrandbits(64)] + [idstring] * (idstring is not None)
    return f"<{'.'.join(map(str, parts))}@{os.uname().nodename if domain is None else domain}>"
