"""Translating messages with GNU .mo catalogues."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container, Iterable, Iterator
    from typing import IO, Any, Literal

    Folder = str | os.PathLike[str] | None

__all__ = [
    "Catalog", "GNUTranslations", "NullTranslations", "bindtextdomain", "dgettext", "dngettext", "dnpgettext", "dpgettext",
    "find", "gettext", "install", "ngettext", "npgettext", "pgettext", "textdomain", "translation",
]  # fmt: skip

_CONTEXT_END = "\x04"


def c2py(plural: str) -> Callable[[int], int]:
    """Turn the C expression of a Plural-Forms header into a function."""
    from ._plurals import compile_rule

    return compile_rule(plural)


class NullTranslations:
    """Translates nothing itself, but asks its fallback."""

    def __init__(self, fp: IO[bytes] | None = None) -> None:
        self._info: dict[str, str] = {}
        self._charset: str | None = None
        self._fallback: NullTranslations | None = None
        if fp is not None:
            self._parse(fp)

    def _parse(self, fp: IO[bytes]) -> None:
        """Subclasses read their catalogue here."""

    def info(self) -> dict[str, str]:
        return self._info

    def charset(self) -> str | None:
        return self._charset

    def add_fallback(self, fallback: NullTranslations) -> None:
        last = self
        while last._fallback:
            last = last._fallback
        last._fallback = fallback

    def gettext(self, message: str) -> str:
        return self._fallback.gettext(message) if self._fallback else message

    def pgettext(self, context: str, message: str) -> str:
        return self._fallback.pgettext(context, message) if self._fallback else message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._fallback.ngettext(msgid1, msgid2, n) if self._fallback else (msgid2, msgid1)[n == 1]

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        return self._fallback.npgettext(context, msgid1, msgid2, n) if self._fallback else (msgid2, msgid1)[n == 1]

    def install(self, names: Container[str] | None = None) -> None:
        import builtins

        vars(builtins)["_"] = self.gettext
        for name in ("gettext", "ngettext", "pgettext", "npgettext"):
            if name in (names or ()):
                setattr(builtins, name, getattr(self, name))


def _entries(data: bytes, filename: str) -> Iterator[tuple[bytes, bytes]]:
    orders: dict[bytes, Literal["little", "big"]] = {b"\xde\x12\x04\x95": "little", b"\x95\x04\x12\xde": "big"}
    if data[:4] not in orders:
        raise OSError(0, "Bad magic number", filename)

    def piece(offset: int, length: int) -> bytes:
        if offset + length > len(data):
            raise OSError(0, "File is corrupt", filename)
        return data[offset : offset + length]

    def word(offset: int) -> int:
        return int.from_bytes(piece(offset, 4), orders[data[:4]])

    if word(4) >> 16 not in GNUTranslations.VERSIONS:
        raise OSError(0, f"Bad version number {word(4) >> 16}", filename)
    for row in range(0, 8 * word(8), 8):
        original, translated = word(12) + row, word(16) + row
        yield piece(word(original + 4), word(original)), piece(word(translated + 4), word(translated))


class GNUTranslations(NullTranslations):
    """The translations of one .mo file."""

    LE_MAGIC, BE_MAGIC = 0x950412DE, 0xDE120495
    CONTEXT = f"%s{_CONTEXT_END}%s"
    VERSIONS = (0, 1)

    def _parse(self, fp: IO[bytes]) -> None:
        self._catalog: dict[str | tuple[str, int], str] = {}
        self.plural: Callable[[int], int] = lambda n: int(n != 1)
        for original, translated in _entries(fp.read(), getattr(fp, "name", "")):
            if not original:
                self._read_header(translated.decode("utf-8", "replace"))
            singular, has_plural, _ = original.decode(self._charset or "ascii").partition("\0")
            text = translated.decode(self._charset or "ascii")
            if has_plural:
                self._catalog.update({(singular, index): form for index, form in enumerate(text.split("\0"))})
            else:
                self._catalog[singular] = text

    def _read_header(self, header: str) -> None:
        name = ""
        for line in filter(None, map(str.strip, header.split("\n"))):
            if line.startswith("#-#-#-#-#"):
                continue
            if ":" in line:
                name, value = line.split(":", 1)
                name = name.strip().lower()
                self._info[name] = value.strip()
            elif name:
                self._info[name] += "\n" + line
        self._charset = self._info.get("content-type", "").partition("charset=")[2].partition("\n")[0] or None
        if rule := self._info.get("plural-forms", "").partition("plural=")[2]:
            self.plural = c2py(rule.partition(";")[0])

    def _singular(self, key: str) -> str | None:
        return self._catalog[key] if key in self._catalog else self._catalog.get((key, self.plural(1)))

    def gettext(self, message: str) -> str:
        found = self._singular(message)
        return super().gettext(message) if found is None else found

    def pgettext(self, context: str, message: str) -> str:
        found = self._singular(self.CONTEXT % (context, message))
        return super().pgettext(context, message) if found is None else found

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        found = self._catalog.get((msgid1, self.plural(n)))
        return super().ngettext(msgid1, msgid2, n) if found is None else found

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        found = self._catalog.get((self.CONTEXT % (context, msgid1), self.plural(n)))
        return super().npgettext(context, msgid1, msgid2, n) if found is None else found


def _spellings(name: str) -> list[str]:
    """Return a name like de_AT.UTF-8@euro with each choice of its optional parts, the fullest first."""
    name, at, modifier = name.partition("@")
    name, dot, encoding = name.partition(".")
    language, underscore, territory = name.partition("_")
    return [language + a + b + c for c in (at + modifier, "") for a in (underscore + territory, "") for b in (dot + encoding, "")]


def find(domain: str, localedir: Folder = None, languages: Iterable[str] | None = None, all: bool = False) -> Any:
    """Return the path of the best catalogue, or None; with all, the list of those that fit."""
    if languages is None:
        languages = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "C").split(":")
    names = [*dict.fromkeys(spelling for language in languages for spelling in _spellings(language)), "C"]
    paths = [
        os.path.join(bindtextdomain("") if localedir is None else localedir, name, "LC_MESSAGES", domain + ".mo")
        for name in names[: names.index("C")]
    ]
    found = list(filter(os.path.exists, paths))
    return found if all else next(iter(found), None)


_loaded: dict[tuple[object, str], NullTranslations] = {}


def translation(
    domain: str,
    localedir: Folder = None,
    languages: Iterable[str] | None = None,
    class_: Callable[[IO[bytes]], NullTranslations] | None = None,
    fallback: bool = False,
) -> NullTranslations:
    """Load the catalogues that fit, each being the fallback of the one before."""
    chain = []
    for path in find(domain, localedir, languages, all=True):
        import copy

        key = class_, os.path.abspath(path)
        if key not in _loaded:
            with open(path, "rb") as file:
                _loaded[key] = (class_ or GNUTranslations)(file)
        chain.append(copy.copy(_loaded[key]))
    if not chain and not fallback:
        raise FileNotFoundError(2, "No translation file found for domain", domain)
    for later in chain[1:]:
        chain[0].add_fallback(later)
    return chain[0] if chain else NullTranslations()


Catalog = translation


def install(domain: str, localedir: Folder = None, *, names: Container[str] | None = None) -> None:
    """Make _ a builtin that translates."""
    translation(domain, localedir, fallback=True).install(names)


_domain = "messages"
_folders: dict[str, str] = {}


def textdomain(domain: str | None = None) -> str:
    """Return the current domain, after setting it if one is given."""
    global _domain
    _domain = _domain if domain is None else domain
    return _domain


def bindtextdomain(domain: str, localedir: str | None = None) -> str:
    """Return the folder of a domain's catalogues, after setting it if one is given."""
    if localedir is not None:
        _folders[domain] = localedir
    return _folders.get(domain, sys.base_prefix + "/share/locale")


def _of(domain: str) -> NullTranslations:
    return translation(domain, _folders.get(domain), fallback=True)


def dgettext(domain: str, message: str) -> str:
    """Translate in the given domain."""
    return _of(domain).gettext(message)


def dngettext(domain: str, msgid1: str, msgid2: str, n: int) -> str:
    """Translate in the given domain, choosing the form for n."""
    return _of(domain).ngettext(msgid1, msgid2, n)


def dpgettext(domain: str, context: str, message: str) -> str:
    """Translate in the given domain and context."""
    return _of(domain).pgettext(context, message)


def dnpgettext(domain: str, context: str, msgid1: str, msgid2: str, n: int) -> str:
    """Translate in the given domain and context, choosing the form for n."""
    return _of(domain).npgettext(context, msgid1, msgid2, n)


def gettext(message: str) -> str:
    """Translate in the current domain."""
    return dgettext(_domain, message)


def ngettext(msgid1: str, msgid2: str, n: int) -> str:
    """Translate in the current domain, choosing the form for n."""
    return dngettext(_domain, msgid1, msgid2, n)


def pgettext(context: str, message: str) -> str:
    """Translate in the current domain and the given context."""
    return dpgettext(_domain, context, message)


def npgettext(context: str, msgid1: str, msgid2: str, n: int) -> str:
    """Translate in the current domain and the given context, choosing the form for n."""
    return dnpgettext(_domain, context, msgid1, msgid2, n)
