"""Which styles can hold a text, and its pieces in each."""

from __future__ import annotations

import re

BREAKS = "\n\x85\u2028\u2029"

_SIMPLE = re.compile(r"\w[\w./-]*(?: [\w./-]+)*", re.ASCII)
_WIDE = "\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd"
_NEEDS_ESCAPE = {False: "[^\n -~]", True: f"[^\n -~\x85{_WIDE}\U00010000-\U0010fffe]"}
_ESCAPED = {False: r'[^ -~]|["\\]', True: f'[^ -~{_WIDE}]|["\\\\\u2028\u2029]'}
_STRUCTURE = r"""\A(?:---|\.\.\.|[][{},#&*!|>'"%@`]|[-?](?: |\Z))|:(?: |\Z)| \#"""
_STRUCTURE_IN_BRACKETS = r"[][{},?:]"
_LETTERS = dict(zip('\0\a\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029', '0abtnvfre"\\N_LP', strict=True))


def has_break(text: str) -> bool:
    """Tell whether a text has several lines."""
    return "\n" in text or not text.isascii() and any(mark in text for mark in BREAKS)


def styles_for(text: str, in_brackets: bool, allow_unicode: bool) -> str:
    """Return the styles, besides double quotes, that keep a text as it is. A space stands for plain."""
    if not text:
        return "'" if in_brackets else " '"
    blocks = "" if in_brackets or text[-1] == " " else "|>"
    if _SIMPLE.fullmatch(text):
        return " '" + blocks
    if re.search(f"{_NEEDS_ESCAPE[allow_unicode]}| [{BREAKS}]", text):
        return ""
    if has_break(text):
        return blocks if re.search(f"[{BREAKS}] ", text) else "'" + blocks
    if text.strip(" ") != text or re.search(_STRUCTURE, text) or in_brackets and re.search(_STRUCTURE_IN_BRACKETS, text):
        return "'" + blocks
    return " '" + blocks


def runs(text: str) -> list[str]:
    """Cut a text into runs of spaces, of line breaks, and of anything else."""
    return re.findall(f" +|[{BREAKS}]+|[^ {BREAKS}]+", text)


def _escape(character: str) -> str:
    if character in _LETTERS:
        return "\\" + _LETTERS[character]
    code = ord(character)
    return f"\\x{code:02X}" if code < 1 << 8 else f"\\u{code:04X}" if code < 1 << 16 else f"\\U{code:08X}"


def escaped_characters(text: str, allow_unicode: bool) -> list[str]:
    """Return each character as it stands between double quotes."""
    written = list(text)
    for found in re.finditer(_ESCAPED[allow_unicode], text):
        written[found.start()] = _escape(found[0])
    return written
