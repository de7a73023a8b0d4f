"""Serialising plain values, in a format that is only the sandbox's own: a pickle behind a mark."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

version = 4
_MARK = b"periscope marshal\n"
_SCALARS = (type(None), type(...), bool, int, float, complex, str, bytes)


def _check(value: object) -> None:
    if type(value) is dict:
        value = [*value, *value.values()]
    if isinstance(value, tuple | list | set | frozenset) and type(value).__module__ == "builtins":
        for item in value:
            _check(item)
    elif type(value) not in _SCALARS:
        raise ValueError("unmarshallable object")


def dumps(value: object, version: int = version, /) -> bytes:
    """Give the bytes of a value."""
    import pickle

    _check(value)
    return _MARK + pickle.dumps(value)


def dump(value: object, file: IO[bytes], version: int = version, /) -> int:
    """Write a value."""
    return file.write(dumps(value))


def load(file: IO[bytes], /) -> object:
    """Read a value."""
    import pickle

    if not (mark := file.read(len(_MARK))):
        raise EOFError("EOF read where object expected")
    if mark != _MARK:
        raise ValueError("bad marshal data: the sandbox reads only what it wrote")
    return pickle.load(file)


def loads(bytes: bytes, /) -> object:
    """Give the value in some bytes."""
    import io

    return load(io.BytesIO(bytes))
