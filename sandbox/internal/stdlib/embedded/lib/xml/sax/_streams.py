"""The parts of xml.sax.saxutils that deal in events and streams."""

from __future__ import annotations

import io
import os
import sys
from xml.sax.saxutils import escape, quoteattr

from .handler import ContentHandler, ErrorHandler
from .xmlreader import InputSource, XMLReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from .xmlreader import AttributesImpl, AttributesNSImpl

    Name = tuple[str | None, str]


def prepare_input_source(source: Any, base: str = "") -> InputSource:
    """Return an InputSource that has a stream, for a file object, a file's name or an InputSource."""
    prepared = source if isinstance(source, InputSource) else InputSource()
    if isinstance(source, (str, os.PathLike)):
        prepared.setSystemId(os.path.join(os.path.dirname(base), source))
    elif hasattr(source, "read"):
        (prepared.setCharacterStream if isinstance(source.read(0), str) else prepared.setByteStream)(source)
        prepared.setSystemId(source.name if isinstance(getattr(source, "name", None), str) else None)
    if prepared.getCharacterStream() is None and prepared.getByteStream() is None:
        prepared.setByteStream(open(str(prepared.getSystemId()), "rb"))
    return prepared


class XMLGenerator(ContentHandler):
    """Writes the events that it is given as a document."""

    def __init__(self, out: Any = None, encoding: str = "iso-8859-1", short_empty_elements: bool = False) -> None:
        self._out: Any = sys.stdout if out is None else out
        self._encoding, self._short_empty_elements = encoding, short_empty_elements
        self._is_tag_open = False
        self._bindings: list[tuple[str | None, str]] = [("xml", "http://www.w3.org/XML/1998/namespace")]
        self._declared_count = 1

    def _write(self, text: str) -> None:
        text, self._is_tag_open = ">" * self._is_tag_open + text, False
        self._out.write(text if isinstance(self._out, io.TextIOBase) else text.encode(self._encoding, "xmlcharrefreplace"))

    def _open_tag(self, name: str, attributes: Iterable[tuple[str, str]]) -> None:
        self._write(
            "".join(
                ["<", name, *(f" {key}={quoteattr(value)}" for key, value in attributes), ">" * (not self._short_empty_elements)]
            )
        )
        self._is_tag_open = self._short_empty_elements

    def _qualified(self, name: Name) -> str:
        prefix = name[0] and {uri: prefix for prefix, uri in self._bindings}[name[0]]
        return f"{prefix}:{name[1]}" if prefix else name[1]

    def startDocument(self) -> None:
        self._write(f'<?xml version="1.0" encoding="{self._encoding}"?>\n')

    def endDocument(self) -> None:
        getattr(self._out, "flush", lambda: None)()

    def startPrefixMapping(self, prefix: str | None, uri: str) -> None:
        self._bindings.append((prefix, uri))

    def endPrefixMapping(self, prefix: str | None) -> None:
        self._bindings.pop()
        self._declared_count = min(self._declared_count, len(self._bindings))

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._open_tag(name, attrs.items())

    def endElement(self, name: str) -> None:
        is_empty, self._is_tag_open = self._is_tag_open, False
        self._write("/>" if is_empty else f"</{name}>")

    def startElementNS(self, name: Name, qname: str | None, attrs: AttributesNSImpl) -> None:
        declarations = [(f"xmlns:{prefix}" if prefix else "xmlns", uri) for prefix, uri in self._bindings[self._declared_count :]]
        self._declared_count = len(self._bindings)
        self._open_tag(self._qualified(name), declarations + [(self._qualified(key), value) for key, value in attrs.items()])

    def endElementNS(self, name: Name, qname: str | None) -> None:
        XMLGenerator.endElement(self, self._qualified(name))

    def characters(self, content: str | bytes) -> None:
        if content:
            self._write(escape(content if isinstance(content, str) else content.decode(self._encoding)))

    def ignorableWhitespace(self, whitespace: str | bytes) -> None:
        if whitespace:
            self._write(whitespace if isinstance(whitespace, str) else whitespace.decode(self._encoding))

    def processingInstruction(self, target: str, data: str) -> None:
        self._write(f"<?{target} {data}?>")


class XMLFilterBase(XMLReader):
    """Stands between a parser and the handlers, and passes everything on."""

    def __init__(self, parent: XMLReader | None = None) -> None:
        super().__init__()
        self._parent: Any = parent

    def getParent(self) -> XMLReader | None:
        parent: XMLReader | None = self._parent
        return parent

    def setParent(self, parent: XMLReader) -> None:
        self._parent = parent

    def parse(self, source: object) -> None:
        self._parent.setContentHandler(self)
        self._parent.setErrorHandler(self)
        self._parent.parse(source)


def _pass_on(holder: str, names: Iterable[str]) -> None:
    def forwarder(name: str) -> Callable[..., object]:
        return lambda self, *args: getattr(getattr(self, holder), name)(*args)

    for name in names:
        if not name.startswith("_"):
            setattr(XMLFilterBase, name, forwarder(name))


_pass_on("_cont_handler", vars(ContentHandler))
_pass_on("_err_handler", vars(ErrorHandler))
_pass_on("_parent", ("getFeature", "setFeature", "getProperty", "setProperty"))
XMLGenerator.__module__ = XMLFilterBase.__module__ = "xml.sax.saxutils"
