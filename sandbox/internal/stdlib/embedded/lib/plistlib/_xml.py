"""The XML format."""

from __future__ import annotations

import binascii
import datetime
import re
from xml.sax.saxutils import escape

from ._values import BaseWriter, InvalidFileException

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any
    from xml.etree.ElementTree import Element

_PROLOGUE = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">',
    '<plist version="1.0">',
]
_LEAVES: dict[str, Callable[[str], object]] = {
    "string": str,
    "real": float,
    "data": binascii.a2b_base64,
    "true": lambda text: True,
    "false": lambda text: False,
    "integer": lambda text: int(text, 16 if text[:2] in ("0x", "0X") else 10),
}


def _refuse_entity(*declaration: object) -> None:
    raise InvalidFileException("XML entity declarations are not supported in plist files")


def read(data: bytes, dict_type: Callable[[], Any], is_aware: bool) -> Any:
    from xml.etree.ElementTree import TreeBuilder
    from xml.parsers.expat import ParserCreate

    def value_of(element: Element) -> Any:
        if element.tag in _LEAVES:
            return _LEAVES[element.tag](element.text or "")
        if element.tag == "date":
            fields: Any = map(int, re.findall(r"\d+", element.text or ""))
            return datetime.datetime(*fields).replace(tzinfo=datetime.UTC if is_aware else None)
        if element.tag == "array":
            return [value_of(child) for child in element]
        if element.tag == "plist":
            return [None, *map(value_of, element)][-1]
        if element.tag != "dict" or len(element) % 2 or any(key.tag != "key" or len(key) for key in element[::2]):
            raise ValueError(
                "a dict must hold keys and values in turn" if element.tag == "dict" else f"unexpected element {element.tag}"
            )
        mapping = dict_type()
        for key, value in zip(element[::2], element[1::2], strict=True):
            mapping[key.text or ""] = value_of(value)
        return mapping

    tree, parser = TreeBuilder(), ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = tree.start, tree.end, tree.data
    parser.EntityDeclHandler = _refuse_entity
    parser.Parse(data, True)
    return value_of(tree.close())


def _text(text: str) -> str:
    if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", text):
        raise ValueError("strings can't contain control characters; use bytes instead")
    return escape(re.sub(r"\r\n?", "\n", text))


class Writer(BaseWriter):
    def document(self, value: object) -> bytes:
        return "\n".join([*_PROLOGUE, *self.lines(value, ""), "</plist>", ""]).encode()

    def leaf(self, value: object) -> str:
        if isinstance(value, bool):
            return "<true/>" if value else "<false/>"
        if isinstance(value, str):
            return f"<string>{_text(value)}</string>"
        if isinstance(value, int):
            return f"<integer>{self.integer(value)}</integer>"
        if isinstance(value, float):
            return f"<real>{value!r}</real>"
        if isinstance(value, datetime.datetime):
            return f"<date>{self.moment(value).isoformat()[:19]}Z</date>"
        raise TypeError(f"unsupported type: {type(value)}")

    def lines(self, value: object, margin: str) -> Iterator[str]:
        deeper = margin + "\t"
        if isinstance(value, (bytes, bytearray)):
            step = max(16, 76 - 8 * len(margin)) // 4 * 3
            tag, inner = (
                "data",
                [
                    margin + binascii.b2a_base64(value[at : at + step], newline=False).decode()
                    for at in range(0, len(value), step)
                ],
            )
        elif isinstance(value, dict):
            tag, inner = (
                "dict",
                [
                    line
                    for key in self.keys(value)
                    for line in (f"{deeper}<key>{_text(key)}</key>", *self.lines(value[key], deeper))
                ],
            )
        elif isinstance(value, (list, tuple)):
            tag, inner = "array", [line for item in value for line in self.lines(item, deeper)]
        else:
            yield margin + self.leaf(value)
            return
        yield from [f"{margin}<{tag}>", *inner, f"{margin}</{tag}>"] if value or tag == "data" else [f"{margin}<{tag}/>"]
