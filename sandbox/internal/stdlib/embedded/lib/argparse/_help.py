"""Help formatters. Programs override their private methods, so those keep CPython's names and arguments."""

from __future__ import annotations

import re
from itertools import chain

from _terminal import columns

from ._usage import usage_parts, wrapped_usage
from ._values import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from ._actions import Action
    from ._containers import _MutuallyExclusiveGroup

    Groups = Iterable[_MutuallyExclusiveGroup]

_SHAPES: dict[object, str] = {
    None: "%s",
    OPTIONAL: "[%s]",
    ZERO_OR_MORE: "[%s [%s ...]]",
    ONE_OR_MORE: "%s [%s ...]",
    PARSER: "%s ...",
}


class HelpFormatter:
    """Collects the pieces of a help page, and writes them once the width of the left column is known."""

    _whitespace_matcher = re.compile(r"\s+", re.ASCII)

    def __init__(self, prog: str, indent_increment: int = 2, max_help_position: int = 24, width: int | None = None) -> None:
        self._prog, self._indent_increment = prog, indent_increment
        self._width = columns() - 2 if width is None else width
        self._max_help_position = min(max_help_position, max(self._width - 20, 2 * indent_increment))
        self._current_indent = self._action_max_length = 0
        # The page, then each section that is still open: its heading and what writes its pieces.
        self._open_sections: list[tuple[str | None, list[Callable[[], str]]]] = [(None, [])]

    def _indent(self) -> None:
        self._current_indent += self._indent_increment

    def _dedent(self) -> None:
        self._current_indent -= self._indent_increment

    def _add_item(self, func: Callable[..., str], args: Iterable[object]) -> None:
        self._open_sections[-1][1].append(lambda: func(*args))

    def start_section(self, heading: str | None) -> None:
        self._indent()
        pieces: list[Callable[[], str]] = []
        self._add_item(self._format_section, [heading, pieces])
        self._open_sections.append((heading, pieces))

    def end_section(self) -> None:
        self._open_sections.pop()
        self._dedent()

    def add_text(self, text: str | None) -> None:
        if text not in (None, SUPPRESS):
            self._add_item(self._format_text, [text])

    def add_usage(self, usage: str | None, actions: Sequence[Action], groups: Groups, prefix: str | None = None) -> None:
        if usage != SUPPRESS:
            self._add_item(self._format_usage, [usage, actions, groups, prefix])

    def add_argument(self, action: Action) -> None:
        if action.help != SUPPRESS:
            for entry in chain([action], self._iter_indented_subactions(action)):
                self._action_max_length = max(
                    self._action_max_length, self._current_indent + len(self._format_action_invocation(entry))
                )
            self._add_item(self._format_action, [action])

    def add_arguments(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.add_argument(action)

    def format_help(self) -> str:
        page = self._join_parts(write() for write in self._open_sections[0][1])
        return page and re.sub(r"\n{3,}", "\n\n", page).strip("\n") + "\n"

    def _join_parts(self, part_strings: Iterable[str]) -> str:
        return "".join(part for part in part_strings if part and part != SUPPRESS)

    def _format_section(self, heading: str | None, pieces: list[Callable[[], str]]) -> str:
        title = "" if heading in (None, SUPPRESS) else f"{' ' * self._current_indent}{heading}:\n"
        self._indent()
        body = self._join_parts(write() for write in pieces)
        self._dedent()
        return body and f"\n{title}{body}\n"

    def _format_text(self, text: str) -> str:
        text = text % {"prog": self._prog} if "%(prog)" in text else text
        return self._fill_text(text, max(self._width - self._current_indent, 11), " " * self._current_indent) + "\n\n"

    def _format_usage(self, usage: str | None, actions: Sequence[Action], groups: Groups, prefix: str | None) -> str:
        prefix = "usage: " if prefix is None else prefix
        if usage is not None:
            return f"{prefix}{usage % {'prog': self._prog}}\n\n"
        options = [action for action in actions if action.option_strings]
        positionals = [action for action in actions if not action.option_strings]
        line = " ".join(filter(None, (self._prog, self._format_actions_usage(options + positionals, groups))))
        width = self._width - self._current_indent
        if actions and len(prefix + line) > width:
            option_parts, positional_parts = (
                usage_parts(kind, groups, self._format_bare_usage) for kind in (options, positionals)
            )
            line = wrapped_usage(len(prefix), self._prog, option_parts, positional_parts, width)
        return f"{prefix}{line}\n\n"

    def _format_actions_usage(self, actions: Sequence[Action], groups: Groups) -> str:
        return " ".join(usage_parts(actions, groups, self._format_bare_usage))

    def _format_bare_usage(self, action: Action) -> str:
        if not action.option_strings:
            return self._format_args(action, self._get_default_metavar_for_positional(action))
        if action.nargs == 0:
            return action.format_usage()
        return f"{action.option_strings[0]} {self._format_args(action, self._get_default_metavar_for_optional(action))}"

    def _format_action(self, action: Action) -> str:
        column = min(self._action_max_length + 2, self._max_help_position)
        left = " " * self._current_indent + self._format_action_invocation(action)
        text = self._expand_help(action) if action.help and action.help.strip() else ""
        rows = [" " * column + line for line in self._split_lines(text, max(self._width - column, 11))] if text else []
        if action.help and len(left) + 2 <= column:
            rows[:1] = [left.ljust(column) + "".join(rows[:1])[column:]]
        else:
            rows.insert(0, left)
        return "\n".join(rows) + "\n" + self._join_parts(map(self._format_action, self._iter_indented_subactions(action)))

    def _iter_indented_subactions(self, action: Action) -> Iterator[Action]:
        self._indent()
        yield from getattr(action, "_get_subactions", tuple)()
        self._dedent()

    def _format_action_invocation(self, action: Action) -> str:
        if not action.option_strings:
            return " ".join(self._metavar_formatter(action, self._get_default_metavar_for_positional(action))(1))
        values = [] if action.nargs == 0 else [self._format_args(action, self._get_default_metavar_for_optional(action))]
        return " ".join([", ".join(action.option_strings), *values])

    def _metavar_formatter(self, action: Action, default_metavar: str) -> Callable[[int], tuple[str, ...]]:
        name = action.metavar
        if name is None:
            name = default_metavar if action.choices is None else "{%s}" % ",".join(map(str, action.choices))
        return lambda count: name if isinstance(name, tuple) else (name,) * count

    def _format_args(self, action: Action, default_metavar: str) -> str:
        names, nargs = self._metavar_formatter(action, default_metavar), action.nargs
        if nargs in (REMAINDER, SUPPRESS):
            return "..." if nargs == REMAINDER else ""
        if nargs == ZERO_OR_MORE and len(names(1)) != 2:
            return "[%s ...]" % names(1)
        if not isinstance(nargs, int) and nargs not in _SHAPES:
            raise ValueError("invalid nargs value")
        shape = " ".join(["%s"] * nargs) if isinstance(nargs, int) else _SHAPES[nargs]
        return shape % names(shape.count("%s"))

    def _expand_help(self, action: Action) -> str:
        fields = {name: getattr(value, "__name__", value) for name, value in vars(action).items() if value is not SUPPRESS}
        if action.choices is not None:
            fields["choices"] = ", ".join(map(str, action.choices))
        return (self._get_help_string(action) or "") % {**fields, "prog": self._prog}

    def _split_lines(self, text: str, width: int) -> list[str]:
        import textwrap

        return textwrap.wrap(self._whitespace_matcher.sub(" ", text).strip(), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in HelpFormatter._split_lines(self, text, max(width - len(indent), 1)))

    def _get_help_string(self, action: Action) -> str | None:
        return action.help

    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return action.dest.upper()

    def _get_default_metavar_for_positional(self, action: Action) -> str:
        return action.dest


class RawDescriptionHelpFormatter(HelpFormatter):
    """Leaves the lines of descriptions as they are."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "".join([indent + line for line in text.splitlines(True)])


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    """Leaves the lines of all help texts as they are."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    """Adds each argument's default to its help."""

    def _get_help_string(self, action: Action) -> str | None:
        text = action.help or ""
        can_default = action.default is not SUPPRESS and (action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE))
        return text + " (default: %(default)s)" if can_default and "%(default)" not in text else text


class MetavarTypeHelpFormatter(HelpFormatter):
    """Names each value after its type."""

    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return str(action.type.__name__)

    _get_default_metavar_for_positional = _get_default_metavar_for_optional
