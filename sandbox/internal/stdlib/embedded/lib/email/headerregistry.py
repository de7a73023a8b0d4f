"""Headers as strings that also know their structure."""

from __future__ import annotations

import re
from types import MappingProxyType

from . import errors
from ._dates import format_datetime, parsedate_to_datetime
from ._folding import Folder
from ._mailboxes import Address, AddressReader, Group
from ._text import from_raw, has_raw_bytes, quote, readable
from ._tokens import ATOM, MIME_SPECIALS, QUOTED, Token, significant, split_at, tokens
from ._words import decoded_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

    from .policy import EmailPolicy

    Findings = dict[str, Any]

Address.__module__ = Group.__module__ = __name__


class BaseHeader(str):
    """Combined with a kind of header, whose parse fills in the findings that its init then takes."""

    parse: Callable[[Any, Findings], None]

    def __new__(cls, name: str, value: object) -> Self:
        findings: Findings = {"defects": []}
        cls.parse(value, findings)
        self = super().__new__(cls, readable(findings.pop("decoded")))
        self.init(name, **findings)
        return self

    def init(self, name: str, *, parse_tree: Callable[[Folder], object], defects: list[Exception]) -> None:
        # What stands for the parse tree is a function that writes the value.
        self._name, self._write_value, self._defects = name, parse_tree, tuple(defects)

    name = property(lambda self: self._name)
    defects = property(lambda self: self._defects)

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, (type(self).__bases__, self._name, str(self))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def fold(self, *, policy: EmailPolicy) -> str:
        folder = Folder(policy, self._name + (": " if self else ":"))
        self._write_value(folder)
        return folder.text()


def _combined(kind: type, base: type) -> type[Any]:
    return type("_" + kind.__name__, (kind, base), {})


def _rebuilt(bases: tuple[type, type], name: str, text: str) -> BaseHeader:
    header: BaseHeader = _combined(*bases)(name, text)
    return header


class _Kind:
    """Keeps the findings that a subclass lists, as read-only attributes."""

    max_count: int | None = None
    _findings: tuple[str, ...] = ()

    def __init_subclass__(cls) -> None:
        for name in vars(cls).get("_findings", ()):
            setattr(cls, name, property(lambda self, name=name: vars(self)["_" + name]))  # type: ignore[misc]

    def init(self, *args: object, **findings: object) -> None:
        vars(self).update({"_" + name: findings.pop(name) for name in self._findings})
        super().init(*args, **findings)  # type: ignore[misc]  # It is BaseHeader's, once the two are combined.


def _keep_as(text: str, findings: Findings) -> None:
    """Settle on a text that is written as it is, and broken only at its blanks."""
    findings.update(
        decoded=text, parse_tree=lambda folder: folder.add_pieces((word, word) for word in re.findall(r"\s+|\S+", text))
    )


class UnstructuredHeader(_Kind):
    """Free text."""

    @classmethod
    def parse(cls, value: str, kwds: Findings) -> None:
        if not isinstance(value, str):
            raise TypeError(f"a header's value must be a string, not {type(value).__name__!r}")
        if has_raw_bytes(value):
            kwds["defects"].append(errors.UndecodableBytesDefect("Non-ASCII characters found in header token"))
        text = decoded_text(value, kwds["defects"])
        kwds.update(decoded=text, parse_tree=lambda folder: folder.add_words(text))


class DateHeader(_Kind):
    """A date, as its datetime."""

    _findings = ("datetime",)

    @classmethod
    def parse(cls, value: Any, kwds: Findings) -> None:
        try:
            kwds["datetime"] = parsedate_to_datetime(value) if isinstance(value, str) else value
        except ValueError:
            kwds["datetime"] = None
            kwds["defects"].append(
                errors.InvalidDateDefect("Invalid date value or format") if value else errors.HeaderMissingRequiredValue()
            )
        _keep_as(format_datetime(kwds["datetime"]) if kwds["datetime"] else value or "", kwds)


class AddressHeader(_Kind):
    """A list of addresses and groups."""

    _findings = ("groups", "addresses")

    @classmethod
    def parse(cls, value: Any, kwds: Findings) -> None:
        if not isinstance(value, str):
            value = ", ".join(map(str, value if hasattr(value, "__iter__") else [value]))
        reader = AddressReader(value)
        groups = tuple(reader.groups())

        def write(folder: Folder) -> None:
            for place, unit in enumerate(reader.units()):
                folder.lines[-1] += "," * (place > 0)  # It may overhang the width, as in CPython.
                folder.add_unit(unit)

        kwds.update(groups=groups, addresses=tuple(address for group in groups for address in group.addresses))
        kwds.update(decoded=", ".join(map(str, groups)), defects=reader.defects, parse_tree=write)


class SingleAddressHeader(AddressHeader):
    """One address."""

    addresses: tuple[Address, ...]
    name: str

    @property
    def address(self) -> Address:
        if len(self.addresses) == 1:
            return self.addresses[0]
        raise ValueError(f"value of single address header {self.name} is not a single address")


class UniqueUnstructuredHeader(UnstructuredHeader):
    """Free text, once in a message."""

    max_count = 1


class UniqueDateHeader(DateHeader):
    """A date, once in a message."""

    max_count = 1


class UniqueAddressHeader(AddressHeader):
    """A list of addresses, once in a message."""

    max_count = 1


class UniqueSingleAddressHeader(SingleAddressHeader):
    """One address, once in a message."""

    max_count = 1


def _bare(run: list[Token]) -> str:
    return "".join(token.source for token in significant(run))


class MIMEVersionHeader(_Kind):
    """The version of MIME."""

    max_count = 1
    _findings = ("version", "major", "minor")

    @classmethod
    def parse(cls, value: str, kwds: Findings) -> None:
        _keep_as(value, kwds)
        if numbers := re.fullmatch(r"(\d+)\.(\d+)", _bare(tokens(value, MIME_SPECIALS))):
            kwds.update(version=f"{int(numbers[1])}.{int(numbers[2])}", major=int(numbers[1]), minor=int(numbers[2]))
        else:
            kwds.update(
                dict.fromkeys(cls._findings), defects=[errors.InvalidHeaderDefect(f"Expected a MIME version but found {value!r}")]
            )


def _joined_sections(sections: dict[int, tuple[str, bool]]) -> str:
    import urllib.parse

    charset, data = "utf-8", b""
    for number, (text, is_encoded) in sorted(sections.items()):
        if is_encoded and number == 0 and text.count("'") >= 2:
            charset, _, text = text.split("'", 2)
        raw = text.encode("utf-8", "surrogateescape")
        data += urllib.parse.unquote_to_bytes(raw) if is_encoded else raw
    try:
        return data.decode(charset or "ascii", "surrogateescape")
    except (LookupError, UnicodeError):
        return from_raw(data)


def _parameters(fields: list[list[Token]], defects: list[Exception]) -> dict[str, str]:
    sections: dict[str, dict[int, tuple[str, bool]]] = {}
    for name, *rest in filter(None, map(significant, fields)):
        shape = [token.kind for token in (name, *rest)]
        if shape not in ([ATOM, "=", ATOM], [ATOM, "=", QUOTED]):
            defects.append(errors.InvalidHeaderDefect(f"invalid parameter {_bare([name, *rest])!r}"))
        if shape != [ATOM] and shape[:3] not in ([ATOM, "=", ATOM], [ATOM, "=", QUOTED]):
            continue
        stem, _, number = name.value.removesuffix("*").partition("*")
        text = decoded_text(rest[1].value, defects) if rest else ""
        sections.setdefault(stem, {}).setdefault(int(number) if number.isdecimal() else 0, (text, name.value.endswith("*")))
    return {
        name: parts[0][0] if list(parts) == [0] and not parts[0][1] else _joined_sections(parts)
        for name, parts in sections.items()
    }


class ParameterizedMIMEHeader(_Kind):
    """A value, followed by parameters."""

    max_count = 1
    _findings: tuple[str, ...] = ("params",)

    @classmethod
    def _read_main_value(cls, text: str, kwds: Findings) -> None:
        """A subclass takes its findings from what comes before the parameters."""

    @classmethod
    def parse(cls, value: str, kwds: Findings) -> None:
        first, *fields = split_at(tokens(value, MIME_SPECIALS), ";")
        cls._read_main_value(_bare(first).lower(), kwds)
        main, parameters = "".join(token.source for token in first), _parameters(fields, kwds["defects"])
        listed = [f'{name}="{quote(text)}"' if text else name for name, text in parameters.items()]

        def write(folder: Folder) -> None:
            folder.add_pieces([(main, main)])
            for name, text in parameters.items():
                folder.add_parameter(name, text)

        kwds["params"] = MappingProxyType({readable(name).lower(): readable(text) for name, text in parameters.items()})
        kwds.update(decoded="; ".join([main, *listed]) + ";" * bool(fields and not listed), parse_tree=write)


class ContentTypeHeader(ParameterizedMIMEHeader):
    """A media type, with parameters."""

    _findings = ("params", "content_type", "maintype", "subtype")

    @classmethod
    def _read_main_value(cls, text: str, kwds: Findings) -> None:
        if not re.fullmatch(r"[^/=]+/[^/=]+", text):
            kwds["defects"].append(errors.InvalidHeaderDefect(f"Expected a content type but found {text!r}"))
            text = "text/plain"
        kwds["content_type"] = text = readable(text)
        kwds["maintype"], kwds["subtype"] = text.split("/")


class ContentDispositionHeader(ParameterizedMIMEHeader):
    """Whether a part is inline or an attachment, with parameters."""

    _findings = ("params", "content_disposition")

    @classmethod
    def _read_main_value(cls, text: str, kwds: Findings) -> None:
        kwds["content_disposition"] = readable(text) or None


class ContentTransferEncodingHeader(_Kind):
    """How a payload is encoded."""

    max_count = 1
    _findings = ("cte",)

    @classmethod
    def parse(cls, value: str, kwds: Findings) -> None:
        _keep_as(value, kwds)
        words = significant(tokens(value, MIME_SPECIALS))
        kwds["cte"] = readable(words[0].value).lower() if words else "7bit"
        if len(words) != 1:
            kwds["defects"].append(errors.InvalidHeaderDefect(f"Expected a transfer encoding but found {value!r}"))


class MessageIDHeader(_Kind):
    """A message's identifier, which is never folded."""

    max_count = 1

    @classmethod
    def parse(cls, value: str, kwds: Findings) -> None:
        kwds.update(decoded=value, parse_tree=lambda folder: folder.lines.append(folder.lines.pop() + value))
        if not re.fullmatch(r"<[^<>@]+@[^<>@]+>", _bare(tokens(value, MIME_SPECIALS))):
            kwds["defects"].append(errors.InvalidHeaderDefect(f"Invalid msg-id: {value!r}"))


_KINDS: dict[str, type] = {
    **dict.fromkeys(("from", "to", "cc", "bcc", "reply-to"), UniqueAddressHeader),
    **dict.fromkeys(("resent-from", "resent-to", "resent-cc", "resent-bcc"), AddressHeader),
    **dict.fromkeys(("date", "orig-date"), UniqueDateHeader),
    "resent-date": DateHeader,
    "sender": UniqueSingleAddressHeader,
    "resent-sender": SingleAddressHeader,
    "subject": UniqueUnstructuredHeader,
    "message-id": MessageIDHeader,
    "mime-version": MIMEVersionHeader,
    "content-type": ContentTypeHeader,
    "content-disposition": ContentDispositionHeader,
    "content-transfer-encoding": ContentTransferEncodingHeader,
}


class HeaderRegistry:
    """Makes each header an instance of the class for its name."""

    def __init__(
        self, base_class: type = BaseHeader, default_class: type = UnstructuredHeader, use_default_map: bool = True
    ) -> None:
        self.base_class, self.default_class = base_class, default_class
        self.registry = dict(_KINDS) if use_default_map else {}
        self._classes: dict[tuple[type, type], type[Any]] = {}

    def map_to_type(self, name: str, cls: type) -> None:
        self.registry[name.lower()] = cls

    def __getitem__(self, name: str) -> type[Any]:
        bases = self.registry.get(name.lower(), self.default_class), self.base_class
        if bases not in self._classes:
            self._classes[bases] = _combined(*bases)
        return self._classes[bases]

    def __call__(self, name: str, value: object) -> Any:
        return self[name](name, value)
