"""Writing values into failure messages."""

from __future__ import annotations

import os.path

# Programs raise this to see whole values in messages.
_MAX_LENGTH = 80
_GAP = len("[1000 chars]")
_EDGE = 5


def strclass(cls: type) -> str:
    """Return a class's full name."""
    return f"{cls.__module__}.{cls.__qualname__}"


def safe_repr(obj: object, short: bool = False) -> str:
    """Return an object's repr, even if its __repr__ fails."""
    try:
        text = repr(obj)
    except Exception:
        text = object.__repr__(obj)
    return text[:_MAX_LENGTH] + " [truncated]..." if short and len(text) >= _MAX_LENGTH else text


def _elided(text: str, head: int, tail: int) -> str:
    dropped = len(text) - head - tail
    return f"{text[:head]}[{dropped} chars]{text[head + dropped :]}" if dropped > _GAP else text


def _contrasted(first: object, second: object) -> list[str]:
    """Return both reprs, long ones cut so that the place where they part still shows."""
    texts = [safe_repr(first), safe_repr(second)]
    longest = max(map(len, texts))
    if longest > _MAX_LENGTH:
        shared = os.path.commonprefix(texts)
        ends = [text[len(shared) :] for text in texts]
        spare = _MAX_LENGTH - _EDGE - _GAP - (longest - len(shared))
        if spare <= _EDGE:
            ends = [_elided(end, 80 - 3 * _EDGE - 2 * _GAP, _EDGE) for end in ends]
        texts = [_elided(shared, _EDGE, max(spare, _EDGE)) + end for end in ends]
    return texts
