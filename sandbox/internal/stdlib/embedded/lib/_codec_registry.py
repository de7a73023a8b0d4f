"""Finding codecs by name: the built-in ones, and those that programs register."""

from __future__ import annotations

import codecs
from _io import Transcoder  # type: ignore[attr-defined]

import _codec_native
from _codec_classes import CodecInfo, IncrementalDecoder, IncrementalEncoder, StreamReader, StreamWriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, NoReturn


def _native_info(name: str) -> CodecInfo:
    def encode(input: Any, errors: str = "strict") -> tuple[object, int]:
        return codecs.encode(input, name, errors), len(input)

    def decode(input: Any, errors: str = "strict") -> tuple[object, int]:
        return codecs.decode(input, name, errors), len(input)

    class Fresh:
        def reset(self) -> None:
            super().reset()  # type: ignore[misc]
            self._state = Transcoder(name)

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self.reset()

    class Encoder(Fresh, IncrementalEncoder):
        def encode(self, input: str, final: bool = False) -> bytes:
            return self._state.encode(input, self.errors)

    class Decoder(Fresh, IncrementalDecoder):
        def decode(self, input: bytes, final: bool = False) -> str:
            return self._state.decode(input, self.errors, final)

        def getstate(self) -> NoReturn:
            raise NotImplementedError("a built-in decoder's getstate() is not supported in this sandbox")

    class Reader(Fresh, StreamReader):
        def _decode_piece(self, data: bytes, final: bool) -> tuple[str, int]:
            return self._state.decode(data, self.errors, final), len(data)

    class Writer(Fresh, StreamWriter):
        def encode(self, input: str, errors: str = "strict") -> tuple[bytes, int]:
            return self._state.encode(input, errors), len(input)

    # The others would need a whole input.
    if name in ("base64", "hex", "zlib", "rot-13", "idna", "punycode") or name.endswith("escape"):
        return CodecInfo(encode, decode, name=name, _is_text_encoding=name not in ("base64", "hex", "zlib", "rot-13"))
    return CodecInfo(encode, decode, Reader, Writer, Encoder, Decoder, name)


_searches: list[Callable[[str], Any]] = []
_found: dict[str, CodecInfo] = {}


def register(search_function: Callable[[str], Any], /) -> None:
    """Add a function that gives the CodecInfo of a name, or None."""
    if not callable(search_function):
        raise TypeError("argument must be callable")
    _searches.append(search_function)
    _codec_native.set_fallback(lookup)


def unregister(search_function: Callable[[str], Any], /) -> None:
    """Undo register."""
    if search_function in _searches:
        _searches.remove(search_function)
        _found.clear()


def lookup(encoding: str, /) -> CodecInfo:
    """Give a codec by any of its names."""
    try:
        key = _codec_native.canonical_name(encoding)
    except LookupError:
        key = encoding.lower().replace(" ", "_").replace("-", "_")
        if key not in _found and (info := next(filter(None, (search(key) for search in _searches)), None)):
            _found[key] = info if isinstance(info, CodecInfo) else CodecInfo(*info)
        if key not in _found:
            raise
    if key not in _found:
        _found[key] = _native_info(key)
    return _found[key]


def _part(encoding: str, name: str) -> Any:
    if (part := getattr(lookup(encoding), name)) is None:
        raise LookupError(f"{encoding} has no {name} in this sandbox")
    return part


def getencoder(encoding: str) -> Any:
    """Give a codec's function to encode."""
    return _part(encoding, "encode")


def getdecoder(encoding: str) -> Any:
    """Give a codec's function to decode."""
    return _part(encoding, "decode")


def getincrementalencoder(encoding: str) -> Any:
    """Give a codec's IncrementalEncoder."""
    return _part(encoding, "incrementalencoder")


def getincrementaldecoder(encoding: str) -> Any:
    """Give a codec's IncrementalDecoder."""
    return _part(encoding, "incrementaldecoder")


def getreader(encoding: str) -> Any:
    """Give a codec's StreamReader."""
    return _part(encoding, "streamreader")


def getwriter(encoding: str) -> Any:
    """Give a codec's StreamWriter."""
    return _part(encoding, "streamwriter")


def _pieces(convert: Callable[[Any, bool], Any], pieces: Iterable[object], nothing: object) -> Iterator[Any]:
    yield from filter(None, (convert(piece, False) for piece in pieces))
    yield from filter(None, [convert(nothing, True)])


def iterencode(iterator: Iterable[str], encoding: str, errors: str = "strict") -> Iterator[bytes]:
    """Encode each piece."""
    return _pieces(getincrementalencoder(encoding)(errors).encode, iterator, "")


def iterdecode(iterator: Iterable[bytes], encoding: str, errors: str = "strict") -> Iterator[str]:
    """Decode each piece."""
    return _pieces(getincrementaldecoder(encoding)(errors).decode, iterator, b"")
