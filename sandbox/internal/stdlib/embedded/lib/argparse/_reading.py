"""One pass over a command line: telling options from values, and sharing the values out."""

from __future__ import annotations

import re

from ._values import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, ArgumentError, _get_action_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ._actions import Action
    from ._parser import ArgumentParser

_UNBOUNDED = float("inf")
_VALUE_COUNTS: dict[object, tuple[int, float]] = {
    None: (1, 1),
    OPTIONAL: (0, 1),
    ZERO_OR_MORE: (0, _UNBOUNDED),
    ONE_OR_MORE: (1, _UNBOUNDED),
    SUPPRESS: (0, 0),
    REMAINDER: (0, _UNBOUNDED),
    PARSER: (1, _UNBOUNDED),
}
_is_negative_number = re.compile(r"-(?:\d*\.)?\d+$").match


def _value_counts(action: Action) -> tuple[int, float]:
    return (action.nargs, action.nargs) if isinstance(action.nargs, int) else _VALUE_COUNTS[action.nargs]


def _too_few_values(action: Action) -> ArgumentError:
    wanted = {None: "one", OPTIONAL: "at most one", ONE_OR_MORE: "at least one"}.get(action.nargs, action.nargs)  # type: ignore[arg-type]
    return ArgumentError(action, f"expected {wanted} argument{'s' * (wanted == action.nargs != 1)}")


class _Option:
    """A word that is an option. Its action is None if the parser has no such option."""

    def __init__(self, action: Action | None, flag: str, attached: str | None = None, has_equals: bool = False) -> None:
        self.action, self.flag, self.attached, self.has_equals = action, flag, attached, has_equals


class Reading:
    def __init__(self, parser: ArgumentParser, words: list[str], namespace: object) -> None:
        self.parser, self.words, self.namespace = parser, words, namespace
        self.known = parser._option_string_actions
        self.separator = words.index("--") if "--" in words else len(words)
        self.options = {place: option for place, word in enumerate(words[: self.separator]) if (option := self.as_option(word))}
        self.waiting = parser._get_positional_actions()
        self.unknown: list[str] = []
        self.met: list[Action] = []
        self.given: list[Action] = []
        self.warned: set[str] = set()

    def as_option(self, word: str) -> _Option | None:
        if word in self.known:
            return _Option(self.known[word], word)
        if len(word) < 2 or word[0] not in self.parser.prefix_chars:
            return None
        flag, equals, attached = word.partition("=")
        if equals and flag in self.known:
            return _Option(self.known[flag], flag, attached, True)
        readings = self.abbreviated(word)
        if len(readings) > 1:
            raise ArgumentError(None, f"ambiguous option: {word} could match {', '.join(reading.flag for reading in readings)}")
        if readings:
            return readings[0]
        is_value = " " in word or _is_negative_number(word) and not any(map(_is_negative_number, self.known))
        return None if is_value else _Option(None, word)

    def abbreviated(self, word: str) -> list[_Option]:
        if word[1] not in self.parser.prefix_chars:
            return [
                _Option(action, flag, word[2:] if flag == word[:2] else None)
                for flag, action in self.known.items()
                if flag == word[:2] or flag.startswith(word)
            ]
        start, equals, attached = word.partition("=")
        return [
            _Option(action, flag, attached if equals else None, bool(equals))
            for flag, action in self.known.items()
            if self.parser.allow_abbrev and flag.startswith(start)
        ]

    def run(self) -> list[str]:
        """Carry out the arguments, and return the words that none took."""
        place = 0
        for option_place in self.options:
            while place < option_place and (reached := self.read_positionals(place)) > place:
                place = reached
            if place <= option_place:
                self.unknown += self.words[place:option_place]
                place = self.read_option(option_place)
        self.unknown += self.words[self.read_positionals(place) :]
        self.finish()
        return self.unknown

    def possible_ends(self, action: Action, start: int) -> list[int]:
        """Return where the words of an argument could end, the greediest first."""
        least, most = _value_counts(action)
        limit = self.separator if action.option_strings else len(self.words)
        ends, count = [start] * (least == 0), 0
        for place in range(start, limit):
            takes_options = action.nargs == REMAINDER or action.nargs == PARSER and count > 0
            count += place != self.separator
            if place in self.options and not takes_options or count > most:
                break
            if count >= least:
                ends.append(place + 1)
        return ends[::-1]

    def share_out(self, actions: Sequence[Action], start: int) -> list[int] | None:
        """Return where each argument's words end, if they can all be satisfied."""
        if not actions:
            return []
        for end in self.possible_ends(actions[0], start):
            if (later := self.share_out(actions[1:], end)) is not None:
                return [end, *later]
        return None

    def read_positionals(self, start: int) -> int:
        sharings = (self.share_out(self.waiting[:count], start) for count in range(len(self.waiting), 0, -1))
        for end in next(filter(None, sharings), ()):
            action = self.waiting.pop(0)
            if end > start:
                self.warn_if_deprecated(action, "argument", action.dest)
            self.carry_out(action, self.words[start:end], None)
            start = end
        return start

    def read_option(self, place: int) -> int:
        option, end = self.options[place], place + 1
        cluster: list[tuple[Action, list[str], str]] = []
        while (action := option.action) is not None:
            least, most = _value_counts(action)
            if option.attached is None:
                ends = self.possible_ends(action, end)
                if not ends:
                    raise _too_few_values(action)
                cluster.append((action, self.words[end : ends[0]], option.flag))
                end = ends[0]
                break
            if least > 1:
                raise _too_few_values(action)
            if most >= 1:
                cluster.append((action, [option.attached], option.flag))
                break
            cluster.append((action, [], option.flag))
            option = self.next_in_cluster(option, option.attached)
        else:
            self.unknown.append(option.flag)
        for action, values, flag in cluster:
            self.warn_if_deprecated(action, "option", flag)
            self.carry_out(action, values, flag)
        return end

    def next_in_cluster(self, option: _Option, rest: str) -> _Option:
        prefixes = self.parser.prefix_chars
        if option.has_equals or not rest or option.flag[1] in prefixes or rest[0] in prefixes:
            raise ArgumentError(option.action, f"ignored explicit argument {rest!r}")
        flag = option.flag[0] + rest[0]
        if flag not in self.known:
            return _Option(None, option.flag[0] + rest)
        return _Option(self.known[flag], flag, rest[1:].removeprefix("=") if rest[1:] else None, rest[1:2] == "=")

    def warn_if_deprecated(self, action: Action, kind: str, name: str) -> None:
        if getattr(action, "deprecated", False) and name not in self.warned:
            self.warned.add(name)
            self.parser._warning(f"{kind} '{name}' is deprecated")

    def carry_out(self, action: Action, words: list[str], flag: str | None) -> None:
        self.met.append(action)
        value = self.parser._get_values(action, words)
        if value is not action.default:
            for group in self.parser._mutually_exclusive_groups:
                for rival in group._group_actions if action in group._group_actions else ():
                    if rival is not action and rival in self.given:
                        raise ArgumentError(action, f"not allowed with argument {_get_action_name(rival)}")
            self.given.append(action)
        if value is not SUPPRESS:
            action(self.parser, self.namespace, value, flag)

    def finish(self) -> None:
        met = set(map(id, self.met))
        absent = [action for action in self.parser._actions if id(action) not in met]
        for action in absent:
            if (
                not action.required
                and isinstance(action.default, str)
                and getattr(self.namespace, action.dest, None) is action.default
            ):
                setattr(self.namespace, action.dest, self.parser._get_value(action, str(action.default)))
        if missing := [str(_get_action_name(action)) for action in absent if action.required]:
            raise ArgumentError(None, "the following arguments are required: " + ", ".join(missing))
        for group in self.parser._mutually_exclusive_groups:
            if group.required and not any(action in self.given for action in group._group_actions):
                names = [str(_get_action_name(action)) for action in group._group_actions if action.help != SUPPRESS]
                raise ArgumentError(None, f"one of the arguments {' '.join(names)} is required")
