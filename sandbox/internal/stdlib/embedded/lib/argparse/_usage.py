"""Laying out the usage line."""

from __future__ import annotations

from ._values import SUPPRESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from ._actions import Action
    from ._containers import _MutuallyExclusiveGroup


def usage_parts(actions: Sequence[Action], groups: Iterable[_MutuallyExclusiveGroup], bare: Callable[[Action], str]) -> list[str]:
    """Return the pieces that a line may break between. A group shows only if its members stand together."""
    actions, spans = list(actions), []
    for group in groups:
        members = group._group_actions
        if not members:
            raise ValueError(f"empty group {group}")
        if members[0] in actions and actions[(start := actions.index(members[0])) :][: len(members)] == members:
            spans.append((start, start + len(members), group.required))
    parts = []
    for place, action in enumerate(actions):
        is_grouped = any(start <= place < end for start, end, _ in spans)
        text = "" if action.help == SUPPRESS else bare(action)
        if text and action.option_strings and not (action.required or is_grouped):
            text = f"[{text}]"
        elif is_grouped and not action.option_strings and text[:1] + text[-1:] == "[]":
            text = text[1:-1]
        parts.append(text)
    for start, end, is_required in sorted(spans, key=lambda span: span[1] - span[0]):
        shown = [place for place in range(start, end) if parts[place]]
        for place in shown[:-1]:
            parts[place] = parts[place].removesuffix(" |") + " |"  # A nested group has put one there.
        if len(shown) > is_required:
            opening, closing = "()" if is_required else "[]"
            parts[shown[0]] = opening + parts[shown[0]]
            parts[shown[-1]] += closing
    return list(filter(None, parts))


def _filled(parts: list[str], first_margin: int, margin: int, width: int) -> list[str]:
    lines: list[str] = []
    for part in parts:
        if lines and (first_margin if len(lines) == 1 else margin) + len(lines[-1]) + 1 + len(part) <= width:
            lines[-1] += " " + part
        else:
            lines.append(part)
    return lines


def wrapped_usage(lead: int, prog: str, options: list[str], positionals: list[str], width: int) -> str:
    """Break a usage that is too long. Later lines align after the program's name, unless that takes most of the width."""
    if lead + len(prog) <= 0.75 * width:
        margin = lead + len(prog) + 1
        lines = _filled([prog, *(options or positionals)], lead, margin, width)
        lines += _filled(positionals if options else [], margin, margin, width)
    else:
        margin = lead
        lines = _filled(options + positionals, margin, margin, width)
        if len(lines) > 1:
            lines = _filled(options, margin, margin, width) + _filled(positionals, margin, margin, width)
        lines.insert(0, prog)
    return ("\n" + " " * margin).join(lines)
