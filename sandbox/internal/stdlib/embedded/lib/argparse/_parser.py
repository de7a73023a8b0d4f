"""The parser: its entry points, converting values, and its messages."""

from __future__ import annotations

import os
import sys
from contextlib import ExitStack

from ._containers import _ActionsContainer, _ArgumentGroup
from ._help import HelpFormatter
from ._reading import Reading
from ._values import (
    _UNRECOGNIZED_ARGS_ATTR,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    ArgumentError,
    ArgumentTypeError,
    Namespace,
    _AttributeHolder,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, NoReturn, TextIO

    from ._actions import Action, _SubParsersAction

    Words = Iterable[str] | None


def _set_for_now(stack: ExitStack, holder: object, **values: object) -> None:
    for name, value in values.items():
        stack.callback(setattr, holder, name, getattr(holder, name))
        setattr(holder, name, value)


class ArgumentParser(_AttributeHolder, _ActionsContainer):
    """Turns a command line into a namespace, by the arguments that were added to it."""

    _shown_in_repr = ("prog", "usage", "description", "formatter_class", "conflict_handler", "add_help")
    version: str

    def __init__(
        self,
        prog: str | None = None,
        usage: str | None = None,
        description: str | None = None,
        epilog: str | None = None,
        parents: Sequence[ArgumentParser] = (),
        formatter_class: Callable[..., HelpFormatter] = HelpFormatter,
        prefix_chars: str = "-",
        fromfile_prefix_chars: str | None = None,
        argument_default: Any = None,
        conflict_handler: str = "error",
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
    ) -> None:
        super().__init__(description, prefix_chars, argument_default, conflict_handler)
        self.prog = os.path.basename(sys.argv[0]) if prog is None else prog
        self.usage, self.epilog, self.formatter_class, self.fromfile_prefix_chars = (
            usage,
            epilog,
            formatter_class,
            fromfile_prefix_chars,
        )
        self.add_help, self.allow_abbrev, self.exit_on_error = add_help, allow_abbrev, exit_on_error
        self._positionals, self._optionals = self.add_argument_group("positional arguments"), self.add_argument_group("options")
        self._subparsers: _ArgumentGroup | None = None
        if add_help:
            dash = "-" if "-" in prefix_chars else prefix_chars[0]
            self.add_argument(
                dash + "h", dash + dash + "help", action="help", default=SUPPRESS, help="show this help message and exit"
            )
        for parent in parents:
            if not isinstance(parent, ArgumentParser):
                raise TypeError("parents must be a list of ArgumentParser")
            self._add_container_actions(parent)
            self._defaults.update(parent._defaults)

    def _vet_new_action(self, action: Action) -> None:
        super()._vet_new_action(action)
        try:
            self._get_formatter()._format_args(action, "")
        except TypeError:
            raise ValueError("length of metavar tuple does not match nargs")

    def _add_action(self, action: Action) -> Action:
        return (self._optionals if action.option_strings else self._positionals)._add_action(action)

    def _get_optional_actions(self) -> list[Action]:
        return [action for action in self._actions if action.option_strings]

    def _get_positional_actions(self) -> list[Action]:
        return [action for action in self._actions if not action.option_strings]

    def add_subparsers(self, **kwargs: Any) -> _SubParsersAction:
        if self._subparsers is not None:
            raise ArgumentError(None, "cannot have multiple subparser arguments")
        self._subparsers = self._positionals
        if kwargs.keys() & {"title", "description"}:
            self._subparsers = self.add_argument_group(kwargs.pop("title", "subcommands"), kwargs.pop("description", None))
        if kwargs.get("prog") is None:
            page = self._get_formatter()
            page.add_usage(self.usage, self._get_positional_actions(), self._mutually_exclusive_groups, "")
            kwargs["prog"] = page.format_help().strip()
        kind = self._pop_action_class(kwargs, "parsers")
        action: _SubParsersAction = kind(option_strings=[], **{"parser_class": type(self), **kwargs})
        self._subparsers._add_action(action)
        return action

    def parse_args(self, args: Words = None, namespace: Any = None) -> Any:
        return self._refuse_leftovers(*self.parse_known_args(args, namespace))

    def parse_intermixed_args(self, args: Words = None, namespace: Any = None) -> Any:
        return self._refuse_leftovers(*self.parse_known_intermixed_args(args, namespace))

    def _refuse_leftovers(self, namespace: Any, unknown: list[str]) -> Any:
        if unknown:
            self._report_fault(ArgumentError(None, "unrecognized arguments: " + " ".join(unknown)))
        return namespace

    def _report_fault(self, fault: ArgumentError) -> None:
        if not self.exit_on_error:
            raise fault
        self.error(str(fault))

    def parse_known_args(self, args: Words = None, namespace: Any = None) -> tuple[Any, list[str]]:
        namespace = Namespace() if namespace is None else namespace
        defaults = [
            (action.dest, action.default)
            for action in self._actions
            if action.dest != SUPPRESS and action.default is not SUPPRESS
        ]
        for dest, default in [*defaults, *self._defaults.items()]:
            if not hasattr(namespace, dest):
                setattr(namespace, dest, default)
        unknown: list[str] = []
        refusal = None
        try:
            namespace, unknown = self._parse_known_args(list(sys.argv[1:] if args is None else args), namespace)
        except ArgumentError as fault:
            refusal = fault
        if refusal:  # Outside the handler, so that the traceback of the exit doesn't repeat the message.
            self._report_fault(refusal)
        if hasattr(namespace, _UNRECOGNIZED_ARGS_ATTR):
            unknown += getattr(namespace, _UNRECOGNIZED_ARGS_ATTR)
            delattr(namespace, _UNRECOGNIZED_ARGS_ATTR)
        return namespace, unknown

    def _parse_known_args(self, arg_strings: list[str], namespace: Any) -> tuple[Any, list[str]]:
        return namespace, Reading(self, self._read_args_from_files(arg_strings), namespace).run()

    def parse_known_intermixed_args(self, args: Words = None, namespace: Any = None) -> tuple[Any, list[str]]:
        positionals = self._get_positional_actions()
        for action in positionals:
            if action.nargs in (PARSER, REMAINDER):
                raise TypeError(f"parse_intermixed_args: positional arg with nargs={action.nargs}")
        if any(action in group._group_actions for group in self._mutually_exclusive_groups for action in positionals):
            raise TypeError("parse_intermixed_args: positional in mutuallyExclusiveGroup")
        # The options go first, with the positionals switched off; then what is left goes to the positionals.
        with ExitStack() as both_passes:
            if self.usage is None:
                _set_for_now(both_passes, self, usage=self.format_usage().removeprefix("usage: ").replace("%", "%%"))
            with ExitStack() as first_pass:
                for action in positionals:
                    _set_for_now(first_pass, action, nargs=SUPPRESS, default=SUPPRESS)
                namespace, rest = self.parse_known_args(args, namespace)
            for holder in [*self._get_optional_actions(), *self._mutually_exclusive_groups]:
                _set_for_now(both_passes, holder, required=False)
            return self.parse_known_args(rest, namespace)

    def _read_args_from_files(self, arg_strings: list[str]) -> list[str]:
        words = []
        for word in arg_strings:
            if not (self.fromfile_prefix_chars and word and word[0] in self.fromfile_prefix_chars):
                words.append(word)
                continue
            try:
                with open(word[1:], encoding="utf-8", errors="surrogateescape") as file:
                    lines = file.read().splitlines()
            except OSError as fault:
                raise ArgumentError(None, str(fault))
            words += self._read_args_from_files([inner for line in lines for inner in self.convert_arg_line_to_args(line)])
        return words

    def convert_arg_line_to_args(self, arg_line: str) -> list[str]:
        return [arg_line]

    def _get_values(self, action: Action, arg_strings: list[str]) -> Any:
        nargs, is_positional = action.nargs, not action.option_strings
        if is_positional and nargs not in (PARSER, REMAINDER) and "--" in arg_strings:
            arg_strings.remove("--")
        if nargs == SUPPRESS:
            return SUPPRESS
        if not arg_strings and nargs == OPTIONAL:
            fallback = action.default if is_positional else action.const
            if not isinstance(fallback, str):
                return fallback
            arg_strings = [fallback]
        if not arg_strings and nargs == ZERO_OR_MORE and is_positional and action.default is not None:
            self._check_value(action, action.default)
            return action.default
        values = [self._get_value(action, word) for word in arg_strings]
        for value in values[: {REMAINDER: 0, PARSER: 1}.get(str(nargs))]:
            self._check_value(action, value)
        return values[0] if len(values) == 1 and nargs in (None, OPTIONAL) else values

    def _get_value(self, action: Action, arg_string: str) -> Any:
        convert = self._registry_get("type", action.type, action.type)
        if convert is None:
            return arg_string
        if not callable(convert):
            raise ArgumentError(action, f"{convert!r} is not callable")
        try:
            return convert(arg_string)
        except ArgumentTypeError as refusal:
            raise ArgumentError(action, str(refusal))
        except (TypeError, ValueError):
            raise ArgumentError(action, f"invalid {getattr(action.type, '__name__', repr(action.type))} value: {arg_string!r}")

    def _check_value(self, action: Action, value: object) -> None:
        if action.choices is not None and value not in action.choices:
            raise ArgumentError(action, f"invalid choice: {value!r} (choose from {', '.join(map(repr, action.choices))})")

    def _get_formatter(self) -> HelpFormatter:
        return self.formatter_class(prog=self.prog)

    def _page_with_usage(self) -> HelpFormatter:
        page = self._get_formatter()
        page.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        return page

    def format_usage(self) -> str:
        return self._page_with_usage().format_help()

    def format_help(self) -> str:
        page = self._page_with_usage()
        page.add_text(self.description)
        for group in self._action_groups:
            page.start_section(group.title)
            page.add_text(group.description)
            page.add_arguments(group._group_actions)
            page.end_section()
        page.add_text(self.epilog)
        return page.format_help()

    def print_usage(self, file: TextIO | None = None) -> None:
        self._print_message(self.format_usage(), sys.stdout if file is None else file)

    def print_help(self, file: TextIO | None = None) -> None:
        self._print_message(self.format_help(), sys.stdout if file is None else file)

    def _print_message(self, message: str | None, file: TextIO | None = None) -> None:
        stream = file or sys.stderr
        if message and stream is not None:
            stream.write(message)

    def _warning(self, message: str) -> None:
        self._print_message(f"{self.prog}: warning: {message}\n", sys.stderr)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        if message:
            self._print_message(message, sys.stderr)
        sys.exit(status)

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")
