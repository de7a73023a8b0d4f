"""Addresses as pairs of a name and an address, read leniently."""

from __future__ import annotations

import re

from ._text import quote
from ._tokens import ADDRESS_SPECIALS, ATOM, COMMENT, END, LITERAL, QUOTED, SPACE, Cursor, Token, significant, tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .charset import Charset

    Pair = tuple[str, str]

_NOTHING = ("", "")
_PHRASE = (SPACE, COMMENT, ATOM, QUOTED, ".")


def _words(run: list[Token]) -> list[str]:
    words: list[str] = []
    for before, token in zip([Token(SPACE, ""), *run], run, strict=False):
        if {before.kind, token.kind} <= {ATOM, "."}:
            words[-1] += token.value
        elif token.kind not in (SPACE, COMMENT):
            words.append(token.value)
    return words


def _address(cursor: Cursor) -> str:
    local = [token for token in cursor.take_while(*_PHRASE) if token.kind != COMMENT]
    text = "".join(f'"{quote(token.value)}"' if token.kind == QUOTED else token.value for token in local).strip()
    if any(token.kind == SPACE for token in local):
        text = re.sub(r'("(?:\\.|[^"])*")|\s*(\.)\s*', lambda found: found[1] or found[2], text)
    if not cursor.take("@"):
        return text
    domain = "".join(token.value for token in significant(cursor.take_while(SPACE, COMMENT, ATOM, LITERAL, ".")))
    return f"{text}@{domain}" if domain and cursor.kind != "@" else ""


def _bracketed(cursor: Cursor) -> str:
    cursor.take_while(SPACE, COMMENT)
    if cursor.kind == "@":
        cursor.take_until(":", ">")
        cursor.take(":")
    address = _address(cursor)
    cursor.place += cursor.kind != END
    return address


def _entry(cursor: Cursor) -> list[Pair]:
    start = cursor.place
    words = _words(cursor.take_while(*_PHRASE))

    def comments() -> str:
        return " ".join(token.value for token in cursor.run[start : cursor.place] if token.kind == COMMENT)

    pairs = []
    if cursor.kind == "@":
        cursor.place = start
        address = _address(cursor)
        pairs = [(comments(), address)]
    elif cursor.take("<"):
        address = _bracketed(cursor)
        pairs = [(" ".join(words) + (comments() and f" ({comments()})"), address)]
    elif cursor.take(":"):
        while cursor.take_while(SPACE) or not (cursor.take(";") or cursor.kind == END):
            if cursor.kind not in (";", END):
                pairs += _entry(cursor)
    elif words:
        pairs = [(comments(), words[0])]
    else:
        cursor.place += cursor.kind != END
    cursor.take_while(SPACE, COMMENT)
    cursor.take(",")
    return pairs


def _pairs(text: str) -> list[Pair]:
    cursor, pairs = Cursor(tokens(text, ADDRESS_SPECIALS)), []
    while cursor.kind != END:
        pairs += _entry(cursor) or [_NOTHING]
    return pairs


def _outside_quotes(text: str) -> str:
    return re.sub(r'(?s)\\.|"(?:\\.|[^"\\])*"', "", text)


def _is_balanced(text: str) -> bool:
    marks = re.sub(r"[^()]+", "", _outside_quotes(text))
    while "()" in marks:
        marks = marks.replace("()", "")
    return not marks


def getaddresses(fieldvalues: Iterable[object], *, strict: bool = True) -> list[Pair]:
    """Return the addresses of some headers. If strict, what is malformed gives a pair of empty strings."""
    texts = list(map(str, fieldvalues))
    if not strict:
        return _pairs(", ".join(texts))
    pairs = [_NOTHING if "[" in pair[1] else pair for pair in _pairs(", ".join(texts))]
    is_sound = all(map(_is_balanced, texts)) and len(pairs) == sum(_outside_quotes(text).count(",") + 1 for text in texts)
    return pairs if is_sound else [_NOTHING]


def parseaddr(addr: object, *, strict: bool = True) -> Pair:
    """Return the name and the address of one mailbox, or two empty strings."""
    text = addr[0] if strict and isinstance(addr, list) else addr
    if not isinstance(text, str):
        return _NOTHING
    pairs = _pairs(text) or [_NOTHING]
    return _NOTHING if strict and (len(pairs) > 1 or "[" in pairs[0][1] or not _is_balanced(text)) else pairs[0]


def formataddr(pair: tuple[str | None, str], charset: str | Charset = "utf-8") -> str:
    """Write a name and an address as a mailbox, quoting or encoding the name if need be."""
    name, address = pair
    address.encode("ascii")
    if not name:
        return address
    if not name.isascii():
        from .charset import Charset

        name = (Charset(charset) if isinstance(charset, str) else charset).header_encode(name)
    elif set(name) & set(ADDRESS_SPECIALS):
        name = f'"{quote(name)}"'
    return f"{name} <{address}>"
