"""The functions of codecs for one encoding each, and its handlers of errors."""

from __future__ import annotations

import codecs

import _codec_native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MARKED = {("utf-16", codecs.BOM_UTF16_BE): "utf-16-be"}


def _whole_length(data: bytes, encoding: str) -> int:
    """Count the bytes before a character that is cut short."""
    if encoding.startswith("utf-"):
        for held in range(min(len(data), 3), 0, -1):
            lead, *rest = data[-held:]
            if encoding == "utf-8" and (0xC2, 0xE0, 0xF0)[held - 1] <= lead <= 0xF4 and all(code >> 6 == 2 for code in rest):
                return len(data) - held
        if encoding != "utf-8":
            length = len(data) - len(data) % (int(encoding[4:6]) // 8)
            high = data[length - 2 : length][not encoding.endswith("be") :][:1]
            return length - 2 * ("16" in encoding and b"\xd8" <= high <= b"\xdb")
    return len(data)


def _functions_of(encoding: str) -> tuple[Callable[..., object], Callable[..., object]]:
    def encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
        return text.encode(encoding, errors or "strict"), len(text)

    def decode(data: Any, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
        data = data.encode() if isinstance(data, str) else bytes(data)
        end = len(data) if final else _whole_length(data, _MARKED.get((encoding, data[:2]), encoding))
        return data[:end].decode(encoding, errors or "strict"), end

    return encode, decode


for _name in """ascii latin-1 utf-8 utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
    unicode-escape raw-unicode-escape""".split():
    _stem = _name.replace("-", "_")
    globals()[f"{_stem}_encode"], globals()[f"{_stem}_decode"] = _functions_of(_name)


def escape_encode(data: bytes, errors: str | None = None, /) -> tuple[bytes, int]:
    """Write bytes as they stand in a literal."""
    return repr(b'"' + data)[3:-1].encode(), len(data)


def escape_decode(data: str | bytes, errors: str | None = None, /) -> tuple[bytes, int]:
    """Read the escapes of a bytes literal."""
    import re

    raw = data.encode() if isinstance(data, str) else bytes(data)
    only_of_bytes = re.sub(rb"(?s)\\([uUN])|\\.", lambda found: b"\\" * bool(found[1]) + found[0], raw)
    return only_of_bytes.decode("unicode-escape", errors or "strict").encode("latin-1"), len(raw)


def charmap_build(map: str, /) -> dict[int, int]:
    """Invert a table of 256 characters."""
    return {ord(character): code for code, character in enumerate(map) if character != "\ufffe"}


def _replacement(error: UnicodeEncodeError | UnicodeDecodeError, errors: str | None) -> Any:
    return lookup_error(errors or "strict")(error)[0]


def charmap_encode(text: str, errors: str | None = None, mapping: Any = None, /) -> tuple[bytes, int]:
    """Encode by a table."""
    encoded = bytearray()
    for at, character in enumerate(text):
        if (code := mapping.get(ord(character))) is None:
            other = _replacement(UnicodeEncodeError("charmap", text, at, at + 1, "character maps to <undefined>"), errors)
            code = other if isinstance(other, bytes) else charmap_encode(other, "strict", mapping)[0]
        encoded.extend([code] if isinstance(code, int) else code)
    return bytes(encoded), len(text)


def charmap_decode(data: bytes, errors: str | None = None, mapping: Any = None, /) -> tuple[str, int]:
    """Decode by a table."""
    table: Any = dict(enumerate(mapping)) if isinstance(mapping, str) else mapping
    decoded = []
    for at, code in enumerate(data := bytes(data)):
        if (found := table.get(code)) in (None, "\ufffe", 0xFFFE):
            found = _replacement(UnicodeDecodeError("charmap", data, at, at + 1, "character maps to <undefined>"), errors)
        decoded.append(chr(found) if isinstance(found, int) else found)
    return "".join(decoded), len(data)


def lookup_error(name: str, /) -> Callable[[Any], tuple[Any, int]]:
    """Give the handler of errors that has a name."""
    return _codec_native.registered_handler(name) or _standard_handler(name)


def _standard_handler(name: str) -> Callable[[Any], tuple[Any, int]]:
    def handle(error: Any) -> tuple[Any, int]:
        if name == "strict":
            raise error
        part = error.object[error.start : error.end]
        if isinstance(error, UnicodeDecodeError):
            if name in ("replace", "backslashreplace"):
                return "\ufffd" if name == "replace" else "".join(f"\\x{code:02x}" for code in part), error.end
            return "" if name == "ignore" else part.decode("utf-8", name), error.end
        if name.startswith("surrogate"):
            return part.encode("utf-8", name), error.end
        return "".join(c.encode("ascii", name).decode() if c > "\x7f" else "?" * (name == "replace") for c in part), error.end

    return handle


for _name in "strict ignore replace backslashreplace namereplace xmlcharrefreplace".split():
    globals()[f"{_name}_errors"] = _standard_handler(_name)
