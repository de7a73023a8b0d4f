"""Explaining how two containers or texts differ."""

from __future__ import annotations

from .util import _contrasted, safe_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

_NOT_INDEXABLE = (TypeError, IndexError, NotImplementedError)


def pretty_diff(first: object, second: object) -> str:
    import difflib
    import pprint

    return "\n" + "\n".join(difflib.ndiff(pprint.pformat(first).splitlines(), pprint.pformat(second).splitlines()))


def text_diff(first: str, second: str) -> str:
    import difflib

    # Both texts gain a line end if either lacks one, so that a missing one shows as a difference.
    ending = "\n" if any(text and not text.endswith("\n") for text in (first, second)) else ""
    old, new = ((text and text + ending).splitlines(keepends=True) for text in (first, second))
    return "\n" + "".join(difflib.ndiff(old, new))


def _first_mismatch(sides: dict[str, Sequence[object]], noun: str) -> str:
    for index in range(min(map(len, sides.values()))):
        items = []
        for side, sequence in sides.items():
            try:
                items.append(sequence[index])
            except _NOT_INDEXABLE:
                return f"\nUnable to index element {index} of {side} {noun}\n"
        if items[0] != items[1]:
            first, second = _contrasted(*items)
            return f"\nFirst differing element {index}:\n{first}\n{second}\n"
    return ""


def sequence_difference(first: Sequence[object], second: Sequence[object], noun: str, types_may_differ: bool) -> str | None:
    sides = {"first": first, "second": second}
    for side, sequence in sides.items():
        try:
            len(sequence)
        except (TypeError, NotImplementedError):
            return f"{side.capitalize()} {noun} has no length.    Non-sequence?"
    if first == second:
        return None
    details = _first_mismatch(sides, noun)
    if len(first) != len(second):
        side, shared = ("first", len(second)) if len(first) > len(second) else ("second", len(first))
        details += f"\n{side.capitalize()} {noun} contains {len(sides[side]) - shared} additional elements.\n"
        try:
            details += f"First extra element {shared}:\n{safe_repr(sides[side][shared])}\n"
        except _NOT_INDEXABLE:
            details += f"Unable to index element {shared} of {side} {noun}\n"
    elif not details and types_may_differ and type(first) is not type(second):
        return None
    return f"{noun.capitalize()}s differ: {' != '.join(_contrasted(first, second))}\n{details}"


def count_differences(first: Iterable[object], second: Iterable[object]) -> list[str]:
    sides = list(first), list(second)
    try:
        items = list(dict.fromkeys(sides[0] + sides[1]))
        place = {item: index for index, item in enumerate(items)}.__getitem__
    except TypeError:
        items = []

        def place(item: object, /) -> int:
            if item not in items:
                items.append(item)
            return items.index(item)

    counts: dict[int, list[int]] = {}
    for side in (0, 1):
        for item in sides[side]:
            counts.setdefault(place(item), [0, 0])[side] += 1
    return [f"First has {a}, Second has {b}:  {items[index]!r}" for index, (a, b) in counts.items() if a != b]
