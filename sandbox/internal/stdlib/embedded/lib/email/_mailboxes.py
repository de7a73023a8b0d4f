"""Addresses and groups, and reading a list of them."""

from __future__ import annotations

from . import errors
from ._text import quote, readable
from ._tokens import ADDRESS_SPECIALS, ATOM, COMMENT, END, LITERAL, QUOTED, SPACE, Cursor, Token, significant, tokens
from ._words import decoded_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_PHRASE = (SPACE, COMMENT, ATOM, QUOTED, ".")


def _quoted_if_holding(text: str, characters: str) -> str:
    return f'"{quote(text)}"' if set(text) & set(characters) else text


class Address:
    """A mailbox: a display name, and a username at a domain."""

    def __init__(self, display_name: str = "", username: str = "", domain: str = "", addr_spec: str | None = None) -> None:
        if set("".join(filter(None, (display_name, username, domain, addr_spec)))) & set("\r\n"):
            raise ValueError("invalid arguments; address parts cannot contain CR or LF")
        if addr_spec is not None:
            if username or domain:
                raise TypeError("addrspec specified when username and/or domain also specified")
            reader = AddressReader(addr_spec)
            username, domain = reader.address()
            if reader.cursor.kind != END:
                read = "".join(token.source for token in reader.cursor.run[: reader.cursor.place])
                raise ValueError(f"Invalid addr_spec; only '{read}' could be parsed from '{addr_spec}'")
            for defect in reader.defects:
                raise defect
        self._parts = display_name, username, domain

    display_name = property(lambda self: self._parts[0])
    username = property(lambda self: self._parts[1])
    domain = property(lambda self: self._parts[2])

    @property
    def addr_spec(self) -> str:
        local = _quoted_if_holding(self.username, ADDRESS_SPECIALS.replace(".", " \t"))
        return f"{local}@{self.domain}" if self.domain else local or "<>"

    def __str__(self) -> str:
        name = _quoted_if_holding(self.display_name or "", ADDRESS_SPECIALS)
        return f"{name} <{self.addr_spec.removeprefix('<>')}>" if name else self.addr_spec

    def __repr__(self) -> str:
        return f"{type(self).__name__}(display_name={self.display_name!r}, username={self.username!r}, domain={self.domain!r})"

    def __eq__(self, other: object) -> bool:
        return self._parts == other._parts if isinstance(other, Address) else NotImplemented


class Group:
    """A named list of addresses. A lone address is a group with no name."""

    def __init__(self, display_name: str | None = None, addresses: Iterable[Address] | None = None) -> None:
        self._parts = display_name, tuple(addresses or ())

    display_name = property(lambda self: self._parts[0])
    addresses = property(lambda self: self._parts[1])

    def __str__(self) -> str:
        members = ", ".join(map(str, self.addresses))
        if self.display_name is None and len(self.addresses) == 1:
            return members
        return f"{self.display_name and _quoted_if_holding(self.display_name, ADDRESS_SPECIALS)}:{members and ' '}{members};"

    def __repr__(self) -> str:
        return f"{type(self).__name__}(display_name={self.display_name!r}, addresses={self.addresses!r}"

    def __eq__(self, other: object) -> bool:
        return self._parts == other._parts if isinstance(other, Group) else NotImplemented


class AddressReader:
    def __init__(self, text: str) -> None:
        self.cursor = Cursor(tokens(text, ADDRESS_SPECIALS, keeps_encoded_words=True))
        self.defects: list[Exception] = []
        # Where each entry of the list ends among the tokens, for folding.
        self.ends: list[int] = []

    def complain(self, message: str) -> None:
        self.defects.append(errors.InvalidHeaderDefect(message))

    def phrase(self, run: list[Token]) -> str:
        words = "".join(
            " " if token.kind in (SPACE, COMMENT) else token.value.replace(" ", "\0") if token.kind == QUOTED else token.value
            for token in run
        )
        if any(token.kind == "." for token in run):
            self.defects.append(errors.ObsoleteHeaderDefect("period in 'phrase'"))
        return readable(decoded_text(" ".join(filter(None, words.split(" "))).replace("\0", " "), self.defects))

    def address(self) -> tuple[str, str]:
        run = self.cursor.take_while(*_PHRASE)
        words = significant(run)
        if not words:
            raise errors.HeaderParseError(
                f"expected local-part but found '{''.join(token.source for token in self.cursor.run[self.cursor.place :])}'"
            )
        username = words[0].value
        for before, word in zip(words, words[1:], strict=False):
            if "." not in (before.kind, word.kind):
                self.complain("missing '.' between words")
                username += " "
            username += word.value
        if "." in (words[0].kind, words[-1].kind) or any(a.kind == b.kind == "." for a, b in zip(words, words[1:], strict=False)):
            self.complain("misplaced '.' in the local part")
        if not username.isascii():
            self.defects.append(errors.NonASCIILocalPartDefect("local-part contains non-ASCII characters)"))
        if not self.cursor.take("@"):
            self.complain("addr-spec local part with no domain")
            return readable(username), ""
        return readable(decoded_text(username, self.defects)), readable(self.domain())

    def domain(self) -> str:
        labels: list[str] = []
        while not labels or self.cursor.take("."):
            self.cursor.take_while(SPACE, COMMENT)
            label = self.cursor.run[self.cursor.place]
            if not (self.cursor.take(ATOM) or self.cursor.take(LITERAL)):
                raise errors.HeaderParseError("Invalid Domain")
            labels.append(decoded_text(label.value, self.defects).replace(" ", ""))
            self.cursor.take_while(SPACE, COMMENT)
        if self.cursor.kind == "@":
            raise errors.HeaderParseError("Invalid Domain")
        return ".".join(labels)

    def mailbox(self) -> Address:
        cursor, start = self.cursor, self.cursor.place
        name = cursor.take_while(*_PHRASE)
        if not cursor.take("<"):
            cursor.place = start
            return Address("", *self.address())
        cursor.take_while(SPACE, COMMENT)
        if cursor.kind == "@":
            cursor.take_until(":")
            cursor.take(":")
            self.defects.append(errors.ObsoleteHeaderDefect("obsolete route specification in angle-addr"))
        if cursor.kind == ">":
            self.complain("null addr-spec in angle-addr")
        username, domain = ("", "") if cursor.kind == ">" else self.address()
        if not cursor.take(">"):
            self.complain("missing trailing '>' on angle-addr")
        cursor.take_while(SPACE, COMMENT)
        return Address(self.phrase(name), username, domain)

    def member(self, *stops: str) -> list[Address]:
        """Read up to a stop. That gives one mailbox, or none if the entry is empty."""
        start = self.cursor.place
        if not significant(self.cursor.take_until(*stops)):
            return []
        self.cursor.place = start
        try:
            found = self.mailbox()
        except errors.HeaderParseError:
            self.cursor.place, found = start, Address()
        if self.cursor.take_until(*stops):
            self.complain("invalid address in address-list")
        return [found]

    def entry(self) -> list[Group]:
        cursor, start = self.cursor, self.cursor.place
        name = cursor.take_while(*_PHRASE)
        if not (significant(name) and cursor.take(":")):
            cursor.place = start
            if not (alone := self.member(",")):
                self.defects.append(errors.ObsoleteHeaderDefect("address-list entry with no content"))
            return [Group(None, alone)] if alone else []
        members = self.member(",", ";")
        while cursor.take(","):
            members += self.member(",", ";")
        if not cursor.take(";"):
            self.complain("end of header in group")
        if significant(cursor.take_until(",")):
            self.complain("invalid address in address-list")
        return [Group(self.phrase(name), members)]

    def groups(self) -> list[Group]:
        found = []
        while self.cursor.kind != END:
            found += self.entry()
            self.ends.append(self.cursor.place)
            self.cursor.take(",")
        return found

    def units(self) -> list[list[tuple[str, str]]]:
        """Return the tokens of each entry that groups read, as Folder.add_unit takes them."""
        return [
            [self.piece(token) for token in self.cursor.run[before + 1 : end]]
            for before, end in zip([-1, *self.ends], self.ends, strict=False)
        ]

    def piece(self, token: Token) -> tuple[str, str]:
        if token.kind == COMMENT:
            return token.source, token.source
        meaning = decoded_text(token.value, []) if token.kind in (ATOM, QUOTED) else token.value
        if meaning == token.value or token.kind == ATOM and meaning.isascii():
            return token.source, meaning
        return _quoted_if_holding(meaning, ADDRESS_SPECIALS), meaning
