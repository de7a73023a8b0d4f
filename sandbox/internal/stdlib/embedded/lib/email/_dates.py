"""Dates as RFC 5322 writes them, and as mail really does."""

from __future__ import annotations

import datetime
import re
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_DAYS = "mon tue wed thu fri sat sun".split()
_MONTHS = "january february march april may june july august september october november december".split()
_MONTH_NUMBERS = {form: number for number, name in enumerate(_MONTHS, 1) for form in (name, name[:3])}
_ZONE_HOURS = {
    **dict.fromkeys(("UT", "UTC", "GMT", "Z"), 0),
    **{f"{region}{season}T": -4 - west + (season == "D") for west, region in enumerate("AECMP") for season in "SD"},
}


def _offset(zone: str) -> int | None:
    """Return seconds east of UTC, or None for an unknown zone, which -0000 also means."""
    if zone.upper() in _ZONE_HOURS:
        return _ZONE_HOURS[zone.upper()] * 3600
    if not re.fullmatch(r"[-+]?\d+", zone) or zone.startswith("-") and not int(zone):
        return None
    hours, minutes = divmod(abs(int(zone)), 100)
    return (hours * 3600 + minutes * 60) * (-1 if zone.startswith("-") else 1)


def _five_words(text: str) -> list[str]:
    words = text.split()
    if words and (words[0].endswith(",") or words[0].lower() in _DAYS):
        del words[0]
    elif words:
        words[0] = words[0].rpartition(",")[2]
    if len(words) == 3 and words[0].count("-") == 2:
        words[:1] = words[0].split("-")
    if len(words) == 4:
        clock, *zone = re.split(r"(?<=.)(?=[-+])", words.pop(), maxsplit=1)
        words += [clock, "".join(zone)]
    return words[:5]


def _fields(text: str | None) -> tuple[list[int], int | None] | None:
    try:
        day, month, year, clock, zone = _five_words(text or "")
        if month.lower() not in _MONTH_NUMBERS:
            day, month = month, day
        if ":" in year:
            year, clock = clock, year
        if not year[:1].isdigit():
            year, zone = zone, year
        parts = clock.removesuffix(",").split(":" if ":" in clock else ".")
        hour, minute, second = map(int, parts + ["0"] * (len(parts) == 2))
        number = int(year.removesuffix(","))
        century = 0 if number >= 100 else 1900 if number > 68 else 2000
        return [century + number, _MONTH_NUMBERS[month.lower()], int(day.removesuffix(",")), hour, minute, second], _offset(zone)
    except (ValueError, KeyError):
        return None


def parsedate_tz(data: str | None) -> tuple[int, ...] | None:
    """Return a time tuple followed by the zone's offset in seconds, or None."""
    found = _fields(data)
    return found and (*found[0], 0, 1, -1, found[1] or 0)


def parsedate(data: str | None) -> tuple[int, ...] | None:
    """Return a time tuple, or None."""
    found = parsedate_tz(data)
    return found and found[:9]


def mktime_tz(data: Sequence[Any]) -> int:
    """Return the timestamp of what parsedate_tz gave."""
    import calendar

    return calendar.timegm(tuple(data[:6])) - (data[9] or 0)


def parsedate_to_datetime(data: str) -> datetime.datetime:
    """Return a datetime, which is naive if the zone is unknown."""
    if (found := _fields(data)) is None:
        raise ValueError(f'Invalid date value or format "{data}"')
    (year, month, day, hour, minute, second), offset = found
    zone = None if offset is None else datetime.timezone(datetime.timedelta(seconds=offset))
    return datetime.datetime(year, month, day, hour, minute, second, tzinfo=zone)


def format_datetime(dt: datetime.datetime, usegmt: bool = False) -> str:
    """Write a datetime for a header."""
    if usegmt and dt.tzinfo != datetime.UTC:
        raise ValueError("usegmt option requires a UTC datetime")
    zone = "GMT" if usegmt else "-0000" if dt.tzinfo is None else dt.strftime("%z")
    return f"{dt:%a, %d %b} {dt.year:04} {dt:%H:%M:%S} {zone}"


def formatdate(timeval: float | None = None, localtime: bool = False, usegmt: bool = False) -> str:
    """Write a timestamp, or the present time, for a header."""
    moment = datetime.datetime.fromtimestamp(time.time() if timeval is None else timeval, datetime.UTC)
    if localtime:
        return format_datetime(moment.astimezone())
    return format_datetime(moment if usegmt else moment.replace(tzinfo=None), usegmt)


def localtime(dt: datetime.datetime | None = None) -> datetime.datetime:
    """Return a datetime, or the present time, in the local zone."""
    return (dt or datetime.datetime.now()).astimezone()
