"""The words of a structured header, as RFC 5322 and RFC 2045 cut them."""

from __future__ import annotations

import re

from ._words import ENCODED_WORD

# A special character is a token whose kind is itself.
SPACE, COMMENT, QUOTED, LITERAL, ATOM, END = "space", "comment", "quoted", "literal", "atom", "end"
ADDRESS_SPECIALS, MIME_SPECIALS = '()<>@,;:\\".[]', '()<>@,;:\\"/[]?='


class Token:
    def __init__(self, kind: str, source: str, value: str | None = None) -> None:
        self.kind, self.source, self.value = kind, source, source if value is None else value


def _unescaped(text: str) -> str:
    return re.sub(r"(?s)\\(.)", r"\1", text)


def _comment(text: str, start: int) -> Token:
    depth = 0
    for mark in re.compile(r"(?s)\\.|[()]").finditer(text, start):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if not depth:
            return Token(COMMENT, text[start : mark.end()], _unescaped(text[start + 1 : mark.start()]))
    return Token(COMMENT, text[start:], _unescaped(text[start + 1 :]))


def tokens(text: str, specials: str, keeps_encoded_words: bool = False) -> list[Token]:
    atom = (ENCODED_WORD + "|") * keeps_encoded_words + rf"[^ \t\r\n{re.escape(specials)}]+"
    pattern = re.compile(rf'(?s)(?P<space>[ \t\r\n]+)|"(?P<quoted>(?:[^"\\]|\\.?)*)"?|(?P<literal>\[[^][]*\])|(?P<atom>{atom})|.')
    found, place = [], 0
    while match := pattern.match(text, place):
        kind = match.lastgroup or match[0]
        found.append(
            _comment(text, place) if kind == "(" else Token(kind, match[0], _unescaped(match[kind]) if kind == QUOTED else None)
        )
        place += len(found[-1].source)
    return found


def significant(run: list[Token]) -> list[Token]:
    return [token for token in run if token.kind not in (SPACE, COMMENT)]


def split_at(run: list[Token], kind: str) -> list[list[Token]]:
    pieces: list[list[Token]] = [[]]
    for token in run:
        if token.kind == kind:
            pieces.append([])
        else:
            pieces[-1].append(token)
    return pieces


class Cursor:
    def __init__(self, run: list[Token]) -> None:
        self.run, self.place = [*run, Token(END, "")], 0

    @property
    def kind(self) -> str:
        return self.run[self.place].kind

    def take(self, kind: str) -> bool:
        is_there = self.kind == kind
        self.place += is_there
        return is_there

    def take_while(self, *kinds: str) -> list[Token]:
        start = self.place
        while self.kind in kinds:
            self.place += 1
        return self.run[start : self.place]

    def take_until(self, *kinds: str) -> list[Token]:
        start = self.place
        while self.kind not in (*kinds, END):
            self.place += 1
        return self.run[start : self.place]
