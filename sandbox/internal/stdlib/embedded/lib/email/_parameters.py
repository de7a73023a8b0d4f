"""The parameters of MIME headers, with the continuations and character sets of RFC 2231."""

from __future__ import annotations

import re

from ._text import quote, unquote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Extended = tuple[str | None, str | None, str]
    Value = str | Extended


def encode_rfc2231(s: str, charset: str | None = None, language: str | None = None) -> str:
    """Percent-encode a value, after its character set and language if either is given."""
    import urllib.parse

    text = urllib.parse.quote(s, safe="", encoding=charset or "ascii")
    return text if charset is language is None else f"{charset}'{language or ''}'{text}"


def decode_rfc2231(s: str) -> Sequence[str | None]:
    """Split a value into its character set, language and text."""
    return s.split("'", 2) if s.count("'") >= 2 else (None, None, s)


def collapse_rfc2231_value(value: Value, errors: str = "replace", fallback_charset: str = "us-ascii") -> str:
    """Return a parameter as text, whether or not it came with a character set."""
    if not isinstance(value, tuple):
        return unquote(value)
    try:
        return value[2].encode("raw-unicode-escape").decode(fallback_charset if value[0] is None else value[0], errors)
    except LookupError:
        return unquote(value[2])


def decode_params(params: Sequence[tuple[str, str]]) -> list[tuple[str, Value]]:
    """Join the continued parameters that follow a header's main value. An extended one becomes a triple."""
    decoded: list[tuple[str, Value]] = [params[0]]
    continued: dict[str, list[tuple[int, str, bool]]] = {}
    for name, value in params[1:]:
        if marked := re.fullmatch(r"(?a)(\w+)\*(?:(\d+)\*?)?", name):
            continued.setdefault(marked[1], []).append((int(marked[2] or -1), unquote(value), name.endswith("*")))
        else:
            decoded.append((name, f'"{quote(unquote(value))}"'))
    for name, sections in continued.items():
        import urllib.parse

        text = quote(
            "".join(urllib.parse.unquote(part, "latin-1") if is_encoded else part for _, part, is_encoded in sorted(sections))
        )
        if any(section[2] for section in sections):
            charset, language, rest = decode_rfc2231(text)
            decoded.append((name, (charset, language, f'"{rest}"')))
        else:
            decoded.append((name, f'"{text}"'))
    return decoded


def parameters_of(header: str) -> list[tuple[str, Value]]:
    pairs, field, is_quoted = [], "", False
    for piece in re.split(r'(\\"|[";])', header) + [";"]:
        is_quoted ^= piece == '"'
        if piece != ";" or is_quoted:
            field += piece
            continue
        pairs.append(field)
        field = ""
    fields = [entry.partition("=") for entry in pairs + [field[:-1]] * is_quoted]
    return decode_params([(name.strip().lower() if equals else name.strip(), value.strip()) for name, equals, value in fields])


def unquoted(value: Value) -> Value:
    return (value[0], value[1], unquote(value[2])) if isinstance(value, tuple) else unquote(value)


def written(name: str, value: Value | None, always_quotes: bool = True) -> str:
    if not value:
        return name
    if isinstance(value, str) and not value.isascii():
        value = "utf-8", "", value
    if isinstance(value, tuple):
        return f"{name}*={encode_rfc2231(value[2], value[0], value[1])}"
    return f'{name}="{quote(value)}"' if always_quotes or re.search(r'[][ ()<>@,;:\\"/?=]', value) else f"{name}={value}"
