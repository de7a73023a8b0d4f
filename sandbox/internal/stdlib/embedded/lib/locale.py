"""The C locale, with UTF-8. No other is installed."""

from __future__ import annotations

import builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from builtins import str as Text
    from collections.abc import Callable, Iterable
    from typing import Any

LC_CTYPE, LC_NUMERIC, LC_TIME, LC_COLLATE, LC_MONETARY, LC_MESSAGES, LC_ALL = range(7)
CHAR_MAX = 127

_DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split()
_MONTHS = "January February March April May June July August September October November December".split()
# glibc numbers the items of a category in a row, from the category's number times 65,536.
_ITEM_RUNS = {
    14: {"CODESET": "UTF-8"},
    LC_NUMERIC << 16: {"RADIXCHAR": ".", "THOUSEP": ""},
    LC_TIME << 16: {
        **{
            f"{prefix}_{number}": name[:length]
            for prefix, names, length in (
                ("ABDAY", _DAYS, 3),
                ("DAY", _DAYS, None),
                ("ABMON", _MONTHS, 3),
                ("MON", _MONTHS, None),
            )
            for number, name in enumerate(names, 1)
        },
        "AM_STR": "AM",
        "PM_STR": "PM",
        "D_T_FMT": "%a %b %e %H:%M:%S %Y",
        "D_FMT": "%m/%d/%y",
        "T_FMT": "%H:%M:%S",
        "T_FMT_AMPM": "%I:%M:%S %p",
        "ERA": "",
    },
    (LC_TIME << 16) + 46: {"ERA_D_FMT": "", "ALT_DIGITS": "", "ERA_D_T_FMT": "", "ERA_T_FMT": ""},
    (LC_MONETARY << 16) + 15: {"CRNCYSTR": "-"},
    LC_MESSAGES << 16: {"YESEXPR": "^[yY]", "NOEXPR": "^[nN]"},
}
_items = {number: text for first, run in _ITEM_RUNS.items() for number, text in enumerate(run.values(), first)}
globals().update({name: number for first, run in _ITEM_RUNS.items() for number, name in enumerate(run, first)})

_CATEGORIES = "CTYPE NUMERIC TIME COLLATE MONETARY MESSAGES PAPER NAME ADDRESS TELEPHONE MEASUREMENT IDENTIFICATION".split()
_settings = {"LC_" + name: "C.UTF-8" if name == "CTYPE" else "C" for name in _CATEGORIES}
_INSTALLED = {"": "C.UTF-8", "C": "C", "POSIX": "C", "C.UTF-8": "C.UTF-8", "C.utf8": "C.utf8"}


class Error(Exception):
    """A locale that is not installed was asked for."""


def setlocale(category: int, locale: Text | Iterable[Text | None] | None = None) -> Text:
    """Return a category's locale, after setting it if one is given."""
    if category not in range(LC_ALL + 1):
        raise Error("locale query failed" if locale is None else "unsupported locale setting")
    names = list(_settings) if category == LC_ALL else ["LC_" + _CATEGORIES[category]]
    if locale is not None:
        wanted = locale if isinstance(locale, builtins.str) else ".".join(filter(None, locale)) or "C"
        chosen = (
            dict(part.split("=", 1) for part in wanted.split(";"))
            if wanted.startswith("LC_CTYPE=")
            else dict.fromkeys(names, wanted)
        )
        if not all(chosen.get(name) in _INSTALLED for name in names):
            raise Error("unsupported locale setting")
        _settings.update({name: _INSTALLED[chosen[name]] for name in names})
    if len({_settings[name] for name in names}) == 1:
        return _settings[names[0]]
    return ";".join(map("=".join, _settings.items()))


def getlocale(category: int = LC_CTYPE) -> tuple[Text | None, Text | None]:
    """Return a category's language and encoding."""
    name = setlocale(category)
    if ";" in name:
        raise TypeError("category LC_ALL is not supported")
    return (None, None) if name == "C" else ("C", "UTF-8")


def getdefaultlocale(envvars: Iterable[Text] = ()) -> tuple[Text, Text]:
    """Return the language and encoding that the sandbox starts with."""
    return "C", "UTF-8"


def getencoding() -> Text:
    """Return "UTF-8"."""
    return "UTF-8"


def getpreferredencoding(do_setlocale: bool = True) -> Text:
    """Return "utf-8", as CPython does in its UTF-8 mode."""
    return "utf-8"


def normalize(localename: Text) -> Text:
    """Spell the name of a locale in the standard way, where that takes no table of aliases."""
    import re

    if localename.upper() in ("C", "POSIX"):
        return "C"
    if parts := re.fullmatch(r"(?i)(?:(c)|([a-z]{2,3})_([a-z]{2}))\.utf-?8", localename):
        return ("C" if parts[1] else f"{parts[2].lower()}_{parts[3].upper()}") + ".UTF-8"
    if parts := re.fullmatch(r"(?i)([a-z]{2,3})_([a-z]{2})", localename):
        return f"{parts[1].lower()}_{parts[2].upper()}.UTF-8"  # Every locale here has this encoding.
    raise NotImplementedError(f"locale.normalize({localename!r}) is not supported: there is no table of locale aliases")


def localeconv() -> dict[Text, Text | int | list[int]]:
    """Return the C locale's conventions for numbers and money."""
    unspecified = [
        "int_frac_digits",
        "frac_digits",
        "p_cs_precedes",
        "p_sep_by_space",
        "n_cs_precedes",
        "n_sep_by_space",
        "p_sign_posn",
        "n_sign_posn",
    ]
    return {
        "int_curr_symbol": "",
        "currency_symbol": "",
        "mon_decimal_point": "",
        "mon_thousands_sep": "",
        "mon_grouping": [],
        "positive_sign": "",
        "negative_sign": "",
        **dict.fromkeys(unspecified, CHAR_MAX),
        "decimal_point": ".",
        "thousands_sep": "",
        "grouping": [],
    }


def nl_langinfo(key: int, /) -> Text:
    """Return one item of the C locale, such as a month's name."""
    if key in _items:
        return _items[key]
    raise ValueError("unsupported langinfo constant")


def strcoll(os1: Text, os2: Text, /) -> int:
    """Compare by code point."""
    return (os1 > os2) - (os1 < os2)


def strxfrm(string: Text, /) -> Text:
    """Return the text, which is its own sort key."""
    return string


def format_string(f: Text, val: Any, grouping: bool = False, monetary: bool = False) -> Text:
    """Apply a % format. The C locale groups no digits."""
    return f % val


def currency(val: float, symbol: bool = True, grouping: bool = False, international: bool = False) -> Text:
    """Raise, since the C locale has no currency."""
    raise ValueError("Currency formatting is not possible using the 'C' locale.")


def str(val: float) -> Text:
    """Write a float with 12 significant digits."""
    return f"{val:.12g}"


def delocalize(string: Text) -> Text:
    """Return the text: numbers are written as Python writes them."""
    return string


def localize(string: Text, grouping: bool = False, monetary: bool = False) -> Text:
    """Return the text: numbers are written as Python writes them."""
    return string


def atof(string: Text, func: Callable[[Text], float] = float) -> float:
    """Read a float."""
    return func(string)


def atoi(string: Text) -> int:
    """Read an integer."""
    return int(string)
