"""Expat's interface, on ElementTree's parser. External entities and DTDs are never read."""

from __future__ import annotations

import re
import types

import _xmlscan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, NoReturn

    Handler = Callable[..., object] | None

XML_PARAM_ENTITY_PARSING_NEVER, XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE, XML_PARAM_ENTITY_PARSING_ALWAYS = range(3)

_FAULTS = {
    2: ("SYNTAX", "syntax error"),
    3: ("NO_ELEMENTS", "no element found"),
    4: ("INVALID_TOKEN", "not well-formed (invalid token)"),
    5: ("UNCLOSED_TOKEN", "unclosed token"),
    7: ("TAG_MISMATCH", "mismatched tag"),
    8: ("DUPLICATE_ATTRIBUTE", "duplicate attribute"),
    9: ("JUNK_AFTER_DOC_ELEMENT", "junk after document element"),
    11: ("UNDEFINED_ENTITY", "undefined entity"),
    12: ("RECURSIVE_ENTITY_REF", "recursive entity reference"),
    14: ("BAD_CHAR_REF", "reference to invalid character number"),
    17: ("MISPLACED_XML_PI", "XML or text declaration not at start of entity"),
    20: ("UNCLOSED_CDATA_SECTION", "unclosed CDATA section"),
    27: ("UNBOUND_PREFIX", "unbound prefix"),
    28: ("UNDECLARING_PREFIX", "must not undeclare prefix"),
    30: ("XML_DECL", "XML declaration not well-formed"),
    36: ("FINISHED", "parsing finished"),
    43: ("AMPLIFICATION_LIMIT_BREACH", "limit on input amplification factor (from DTD and entities) breached"),
}
errors = types.SimpleNamespace(**{"XML_ERROR_" + name: message for name, message in _FAULTS.values()})
errors.messages = {code: message for code, (_, message) in _FAULTS.items()}
errors.codes = {message: code for code, message in errors.messages.items()}

_LITERAL = r"""(?:"([^"]*)"|'([^']*)')"""
_EXTERNAL_ID = rf"(?:(?:PUBLIC\s*{_LITERAL}|SYSTEM)\s*{_LITERAL})"


class ExpatError(Exception):
    """A document is not well-formed."""

    code: int
    lineno: int
    offset: int


error = ExpatError


def ErrorString(code: int) -> str | None:
    """Return the words for an error's code."""
    return _FAULTS[code][1] if code in _FAULTS else None


def _literals(found: re.Match[str], first_group: int, count: int) -> list[str | None]:
    return [
        found[group] if found[group + 1] is None else found[group + 1] for group in range(first_group, first_group + 2 * count, 2)
    ]


class _Events:
    """The scanner's target. It resolves prefixes, and calls the handlers that its parser has at the time."""

    def __init__(self, parser: XMLParserType, separator: str | None) -> None:
        self.parser, self.separator = parser, separator
        self.held_text: list[str] = []
        self.scopes: list[tuple[dict[str, str], list[str]]] = [({"xml": "http://www.w3.org/XML/1998/namespace"}, [])]

    def tell(self, handler: Handler, *details: object) -> None:
        if handler is not None:
            self.flush()
            handler(*details)

    def flush(self) -> None:
        text, self.held_text = "".join(self.held_text), []
        if text and self.parser.CharacterDataHandler is not None:
            self.parser.CharacterDataHandler(text)

    def data(self, text: str) -> None:
        self.held_text.append(text)
        if not self.parser.buffer_text:
            self.flush()

    def expanded(self, name: str, is_attribute: bool = False) -> str:
        prefix, _, local = name.rpartition(":")
        if self.separator is None or is_attribute and not prefix:
            return name
        uri = self.scopes[-1][0].get(prefix)
        if prefix and not uri:
            self.parser._fail(errors.codes["unbound prefix"], _xmlscan.position(self.parser._scanner))
        return (
            self.separator.join([uri, local, prefix] if prefix and self.parser.namespace_prefixes else [uri, local])
            if uri
            else name
        )

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if self.separator is not None:
            declared = {key[6:]: attributes.pop(key) for key in list(attributes) if key.partition(":")[0] == "xmlns"}
            self.scopes.append((self.scopes[-1][0] | declared, list(declared)))
            name, attributes = self.expanded(name), {self.expanded(key, True): value for key, value in attributes.items()}
            for prefix, uri in declared.items():
                self.tell(self.parser.StartNamespaceDeclHandler, prefix or None, uri or None)
        given = [part for pair in attributes.items() for part in pair] if self.parser.ordered_attributes else attributes
        self.tell(self.parser.StartElementHandler, name, given)

    def end(self, name: str) -> None:
        self.tell(self.parser.EndElementHandler, self.expanded(name))
        for prefix in () if self.separator is None else reversed(self.scopes.pop()[1]):
            self.tell(self.parser.EndNamespaceDeclHandler, prefix or None)

    def comment(self, text: str) -> None:
        self.tell(self.parser.CommentHandler, text)

    def pi(self, target: str, text: str) -> None:
        self.tell(self.parser.ProcessingInstructionHandler, target, text)

    def cdata(self, is_start: bool) -> None:
        self.tell(self.parser.StartCdataSectionHandler if is_start else self.parser.EndCdataSectionHandler)

    def declaration(self, text: str) -> None:
        fields = dict(re.findall(r"""(\w+)\s*=\s*["']([^"']*)""", text))
        self.tell(
            self.parser.XmlDeclHandler,
            fields.get("version"),
            fields.get("encoding"),
            {"yes": 1, "no": 0}.get(fields.get("standalone", ""), -1),
        )

    def doctype(self, text: str) -> None:
        found = re.fullmatch(rf"(?s)\s+([^\s\[]+)\s*{_EXTERNAL_ID}?\s*(?:\[(.*)\]\s*)?", text)
        if found is None:
            self.parser._fail(errors.codes["syntax error"], _xmlscan.position(self.parser._scanner))
        public, system = _literals(found, 2, 2)
        self.parser._internal_subset = found[6]
        self.tell(self.parser.StartDoctypeDeclHandler, found[1], system, public, int(found[6] is not None))
        for entity in re.finditer(rf"(?s)<!--.*?-->|<!ENTITY\s+(%\s+)?(\S+)\s+(?:{_LITERAL}|{_EXTERNAL_ID})", found[6] or ""):
            if entity[2]:
                value, public, system = _literals(entity, 3, 3)
                self.tell(self.parser.EntityDeclHandler, entity[2], int(bool(entity[1])), value, None, system, public, None)
                if self.parser.DefaultHandler is not None:
                    raise NotImplementedError("leaving entities unexpanded for a DefaultHandler is not supported in this sandbox")
        self.tell(self.parser.EndDoctypeDeclHandler)


class XMLParserType:
    """Calls the handlers that are assigned to it as it reads."""

    StartElementHandler: Handler = None
    EndElementHandler: Handler = None
    CharacterDataHandler: Handler = None
    ProcessingInstructionHandler: Handler = None
    CommentHandler: Handler = None
    StartCdataSectionHandler: Handler = None
    EndCdataSectionHandler: Handler = None
    StartNamespaceDeclHandler: Handler = None
    EndNamespaceDeclHandler: Handler = None
    XmlDeclHandler: Handler = None
    StartDoctypeDeclHandler: Handler = None
    EndDoctypeDeclHandler: Handler = None
    EntityDeclHandler: Handler = None
    DefaultHandler: Handler = None
    buffer_text = ordered_attributes = specified_attributes = namespace_prefixes = False
    ErrorCode = 0

    def __init__(self, encoding: str | None = None, namespace_separator: str | None = None, intern: object = None) -> None:
        if namespace_separator is not None and len(namespace_separator) > 1:
            raise ValueError("namespace_separator must be at most one character, omitted, or None")
        self._events = _Events(self, namespace_separator)
        self._scanner = _xmlscan.literal_parser(self._events, encoding)
        self._failed_at: tuple[int, int] | None = None
        self._internal_subset: str | None = None

    CurrentLineNumber = ErrorLineNumber = property(lambda self: (self._failed_at or _xmlscan.position(self._scanner))[0])
    CurrentColumnNumber = ErrorColumnNumber = property(lambda self: (self._failed_at or _xmlscan.position(self._scanner))[1])

    def _fail(self, code: int, position: tuple[int, int]) -> NoReturn:
        self.ErrorCode, self._failed_at = code, position
        fault = ExpatError(f"{ErrorString(code)}: line {position[0]}, column {position[1]}")
        fault.code, (fault.lineno, fault.offset) = code, position
        raise fault from None

    def Parse(self, data: str | bytes, isfinal: bool = False, /) -> int:
        try:
            self._scanner.feed(data)
            if isfinal:
                self._scanner.close()
        except _xmlscan.ParseError as fault:
            self._fail(fault.code, fault.position)
        self._events.flush()
        return 1

    def ParseFile(self, file: IO[bytes], /) -> int:
        return self.Parse(file.read(), True)

    def SetParamEntityParsing(self, flag: int, /) -> int:
        return int(flag == XML_PARAM_ENTITY_PARSING_NEVER)


ParserCreate = XMLParserType


class _DoctypeHandlers:
    """The parser attribute of ElementTree's XMLParser, by which programs forbid DTDs or entities. It takes no other handlers."""

    __slots__ = ("EntityDeclHandler", "ExternalEntityRefHandler", "StartDoctypeDeclHandler", "UnparsedEntityDeclHandler")

    def _report(self, doctype: str) -> None:
        parser = XMLParserType()
        for name in self.__slots__:
            setattr(parser, name, getattr(self, name, None))
        parser._events.doctype(doctype)
