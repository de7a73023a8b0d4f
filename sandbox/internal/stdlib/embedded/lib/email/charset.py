"""Character sets, and how mail encodes each."""

from __future__ import annotations

from . import base64mime, errors, quoprimime
from ._text import UNKNOWN_8BIT, to_raw
from .encoders import encode_7or8bit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .message import Message

QP, BASE64, SHORTEST = 1, 2, 3
DEFAULT_CHARSET, UNKNOWN8BIT = "us-ascii", UNKNOWN_8BIT

# Latin-1 to Latin-10, by their parts of ISO 8859.
_LATIN = [f"iso-8859-{part}" for part in (1, 2, 3, 4, 9, 10, 13, 14, 15, 16)]

# The encoding of headers, that of bodies, and the character set to convert to.
CHARSETS: dict[str, tuple[int | None, int | None, str | None]] = {
    **dict.fromkeys([*_LATIN, "windows-1252", "viscii"], (QP, QP, None)),
    **dict.fromkeys(["big5", "gb2312", "koi8-r"], (BASE64, BASE64, None)),
    **dict.fromkeys(["euc-jp", "shift_jis", "iso-2022-jp"], (BASE64, None, "iso-2022-jp")),
    "us-ascii": (None, None, None),
    "utf-8": (SHORTEST, BASE64, "utf-8"),
}
ALIASES = {f"latin{joint}{number}": name for number, name in enumerate(_LATIN, 1) for joint in "_-"}
ALIASES.update(ascii="us-ascii", cp949="ks_c_5601-1987", euc_jp="euc-jp", euc_kr="euc-kr")
CODEC_MAP: dict[str, str | None] = {"us-ascii": None}


def add_charset(
    charset: str, header_enc: int | None = None, body_enc: int | None = None, output_charset: str | None = None
) -> None:
    """Say how a character set is to be encoded."""
    if body_enc == SHORTEST:
        raise ValueError("SHORTEST not allowed for body_enc")
    CHARSETS[charset] = header_enc, body_enc, output_charset


def add_alias(alias: str, canonical: str) -> None:
    """Give a character set another name."""
    ALIASES[alias] = canonical


def add_codec(charset: str, codecname: str) -> None:
    """Name the codec of a character set."""
    CODEC_MAP[charset] = codecname


class Charset:
    """A character set, with the encodings that headers and bodies in it get."""

    def __init__(self, input_charset: str | bytes = DEFAULT_CHARSET) -> None:
        if not input_charset.isascii():
            raise errors.CharsetError(input_charset)
        name = (input_charset if isinstance(input_charset, str) else input_charset.decode()).lower()
        name = self.input_charset = ALIASES.get(name, name)
        self.header_encoding, self.body_encoding, target = CHARSETS.get(name, (SHORTEST, BASE64, None))
        self.output_charset = ALIASES.get(target or name, target or name)
        self.input_codec, self.output_codec = (CODEC_MAP.get(side, side) for side in (name, self.output_charset))

    def __repr__(self) -> str:
        return self.input_charset.lower()

    def __eq__(self, other: object) -> bool:
        return repr(self) == str(other).lower()

    def get_output_charset(self) -> str:
        return self.output_charset or self.input_charset

    def get_body_encoding(self) -> str | Callable[[Message], None]:
        return {QP: "quoted-printable", BASE64: "base64"}.get(self.body_encoding or 0) or encode_7or8bit

    def _bytes(self, text: str) -> bytes:
        return to_raw(text) if self.output_codec == UNKNOWN_8BIT else text.encode(self.output_codec or "us-ascii")

    def _word_encoder(self, sample: str) -> Callable[[str], str]:
        data = self._bytes(sample)
        is_base64 = self.header_encoding == BASE64
        if self.header_encoding == SHORTEST:
            is_base64 = base64mime.header_length(data) < quoprimime.header_length(data)
        encode = base64mime.header_encode if is_base64 else quoprimime.header_encode
        return lambda text: encode(self._bytes(text), self.output_codec or "us-ascii")

    def header_encode(self, string: str) -> str:
        encode = self._word_encoder(string)
        return encode(string) if self.header_encoding else string

    def header_encode_lines(self, string: str, maxlengths: Iterator[int]) -> list[str | None]:
        """Return an encoded word for each line. The first is None if nothing fits there."""
        encode, room, held = self._word_encoder(string), next(maxlengths), ""
        words: list[str | None] = []
        for character in string:
            if len(encode(held + character)) > room:
                words.append(encode(held) if held or words else None)
                room, held = next(maxlengths), ""
            held += character
        return [*words, encode(held)]

    def body_encode(self, string: str | bytes) -> str | bytes:
        if not string or self.body_encoding is None and isinstance(string, bytes):
            return string
        data = string.encode(self.output_charset) if isinstance(string, str) else string
        if self.body_encoding == BASE64:
            return base64mime.body_encode(data)
        return quoprimime.body_encode(data.decode("latin-1")) if self.body_encoding == QP else data.decode("ascii")
