"""What an argument does when it is met."""

from __future__ import annotations

import sys

from ._values import _UNRECOGNIZED_ARGS_ATTR, OPTIONAL, PARSER, SUPPRESS, ArgumentError, _AttributeHolder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from ._containers import _ActionsContainer
    from ._parser import ArgumentParser

    Flags = Sequence[str]
    Metavar = str | tuple[str, ...] | None
    Count = int | str | None


class Action(_AttributeHolder):
    """One argument: how it is read and shown. A subclass says in __call__ what it does."""

    _shown_in_repr = (
        "option_strings", "dest", "nargs", "const", "default", "type", "choices", "required", "help", "metavar", "deprecated",
    )  # fmt: skip
    container: _ActionsContainer

    def __init__(
        self,
        option_strings: Flags,
        dest: str,
        nargs: Count = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: Metavar = None,
        deprecated: bool = False,
    ) -> None:
        self.option_strings, self.dest, self.nargs = list(option_strings), dest, nargs
        self.const, self.default, self.type, self.choices = const, default, type, choices
        self.required, self.help, self.metavar, self.deprecated = required, help, metavar, deprecated

    def format_usage(self) -> str:
        return self.option_strings[0]

    def __call__(self, parser: ArgumentParser, namespace: object, values: Any, option_string: str | None = None) -> None:
        raise NotImplementedError(".__call__() not defined")


class _ValueAction(Action):
    _advice_for_no_values = (
        "nargs for store actions must be != 0; if you have nothing to store, "
        "actions such as store true or store const may be more appropriate"
    )

    def __init__(
        self,
        option_strings: Flags,
        dest: str,
        nargs: Count = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: Metavar = None,
        deprecated: bool = False,
    ) -> None:
        if nargs == 0:
            raise ValueError(self._advice_for_no_values)
        if nargs != OPTIONAL and const is not None:
            raise ValueError("nargs must be '?' to supply const")
        super().__init__(option_strings, dest, nargs, const, default, type, choices, required, help, metavar, deprecated)


class _ConstantAction(Action):
    def __init__(
        self,
        option_strings: Flags,
        dest: str,
        const: Any = None,
        default: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: Metavar = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(
            option_strings, dest, 0, const, default, required=required, help=help, metavar=metavar, deprecated=deprecated
        )


def _own_list(namespace: object, dest: str) -> Any:
    """Replace a collection by a copy, so that adding to it leaves the default alone."""
    import copy

    present = getattr(namespace, dest, None)
    setattr(namespace, dest, [] if present is None else copy.copy(present))
    return getattr(namespace, dest)


class _StoreAction(_ValueAction):
    def __call__(self, parser: ArgumentParser, namespace: object, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, values)


class _AppendAction(_ValueAction):
    _advice_for_no_values = (
        "nargs for append actions must be != 0; if arg strings are not supplying the value to append, "
        "the append const action may be more appropriate"
    )

    def __call__(self, parser: ArgumentParser, namespace: object, values: Any, option_string: str | None = None) -> None:
        _own_list(namespace, self.dest).append(values)


class _ExtendAction(_AppendAction):
    def __call__(self, parser: ArgumentParser, namespace: object, values: Any, option_string: str | None = None) -> None:
        _own_list(namespace, self.dest).extend(values)


class _StoreConstAction(_ConstantAction):
    def __call__(self, parser: ArgumentParser, namespace: object, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, self.const)


class _AppendConstAction(_ConstantAction):
    def __call__(self, parser: ArgumentParser, namespace: object, values: Any, option_string: str | None = None) -> None:
        _own_list(namespace, self.dest).append(self.const)


class _StoreTrueAction(_StoreConstAction):
    def __init__(
        self,
        option_strings: Flags,
        dest: str,
        default: Any = False,
        required: bool = False,
        help: str | None = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, True, default, required, help, deprecated=deprecated)


class _StoreFalseAction(_StoreConstAction):
    def __init__(
        self,
        option_strings: Flags,
        dest: str,
        default: Any = True,
        required: bool = False,
        help: str | None = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, False, default, required, help, deprecated=deprecated)


class _CountAction(Action):
    def __init__(
        self,
        option_strings: Flags,
        dest: str,
        default: Any = None,
        required: bool = False,
        help: str | None = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, 0, default=default, required=required, help=help, deprecated=deprecated)

    def __call__(self, parser: ArgumentParser, namespace: object, values: Any, option_string: str | None = None) -> None:
        so_far = getattr(namespace, self.dest, None)
        setattr(namespace, self.dest, 1 if so_far is None else so_far + 1)


class BooleanOptionalAction(Action):
    """Gives --name a twin --no-name."""

    def __init__(
        self,
        option_strings: Flags,
        dest: str,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: Metavar = None,
        deprecated: bool = False,
    ) -> None:
        flags = [form for flag in option_strings for form in ([flag, "--no-" + flag[2:]] if flag.startswith("--") else [flag])]
        super().__init__(flags, dest, 0, None, default, type, choices, required, help, metavar, deprecated)

    def __call__(self, parser: ArgumentParser, namespace: object, values: Any, option_string: str | None = None) -> None:
        if option_string in self.option_strings:
            setattr(namespace, self.dest, not option_string.startswith("--no-"))

    def format_usage(self) -> str:
        return " | ".join(self.option_strings)


class _HelpAction(Action):
    def __init__(
        self,
        option_strings: Flags,
        dest: str = SUPPRESS,
        default: Any = SUPPRESS,
        help: str | None = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, 0, default=default, help=help, deprecated=deprecated)

    def __call__(self, parser: ArgumentParser, namespace: object, values: Any, option_string: str | None = None) -> None:
        parser.print_help()
        parser.exit()


class _VersionAction(Action):
    def __init__(
        self,
        option_strings: Flags,
        version: str | None = None,
        dest: str = SUPPRESS,
        default: Any = SUPPRESS,
        help: str | None = None,
        deprecated: bool = False,
    ) -> None:
        help = "show program's version number and exit" if help is None else help
        super().__init__(option_strings, dest, 0, default=default, help=help, deprecated=deprecated)
        self.version = version

    def __call__(self, parser: ArgumentParser, namespace: object, values: Any, option_string: str | None = None) -> None:
        page = parser._get_formatter()
        page.add_text(parser.version if self.version is None else self.version)
        parser._print_message(page.format_help(), sys.stdout)
        parser.exit()


class _SubParsersAction(Action):
    """Hands the rest of the command line to the parser of a command."""

    class _ChoicesPseudoAction(Action):
        """A command's line in the help."""

        def __init__(self, name: str, aliases: Sequence[str], help: str | None) -> None:
            super().__init__([], name, help=help, metavar=f"{name} ({', '.join(aliases)})" if aliases else name)

    def __init__(
        self,
        option_strings: Flags,
        prog: str,
        parser_class: Callable[..., ArgumentParser],
        dest: str = SUPPRESS,
        required: bool = False,
        help: str | None = None,
        metavar: Metavar = None,
    ) -> None:
        self._prog_prefix, self._parser_class = prog, parser_class
        self._name_parser_map: dict[str, ArgumentParser] = {}
        self._choices_actions: list[Action] = []
        self._deprecated_commands: set[str] = set()
        super().__init__(
            option_strings, dest, PARSER, choices=self._name_parser_map, required=required, help=help, metavar=metavar
        )

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def add_parser(self, name: str, *, deprecated: bool = False, aliases: Iterable[str] = (), **kwargs: Any) -> ArgumentParser:
        names = [name, *aliases]
        for taken in filter(self._name_parser_map.__contains__, names):
            raise ArgumentError(self, f"conflicting subparser{' alias' * (taken != name)}: {taken}")
        if "help" in kwargs:
            self._choices_actions.append(self._ChoicesPseudoAction(name, names[1:], kwargs.pop("help")))
        if kwargs.get("prog") is None:
            kwargs["prog"] = f"{self._prog_prefix} {name}"
        parser = self._parser_class(**kwargs)
        self._name_parser_map.update(dict.fromkeys(names, parser))
        self._deprecated_commands.update(names if deprecated else ())
        return parser

    def _get_subactions(self) -> list[Action]:
        return self._choices_actions

    def __call__(self, parser: ArgumentParser, namespace: object, values: Any, option_string: str | None = None) -> None:
        command, *words = values
        if self.dest != SUPPRESS:
            setattr(namespace, self.dest, command)
        if command not in self._name_parser_map:
            raise ArgumentError(self, f"unknown parser {command!r} (choices: {', '.join(self._name_parser_map)})")
        if command in self._deprecated_commands:
            parser._warning(f"command '{command}' is deprecated")
        parsed, unknown = self._name_parser_map[command].parse_known_args(words, None)
        for name, value in vars(parsed).items():
            setattr(namespace, name, value)
        if unknown:
            setattr(namespace, _UNRECOGNIZED_ARGS_ATTR, getattr(namespace, _UNRECOGNIZED_ARGS_ATTR, []) + unknown)


BY_NAME: dict[str | None, type[Action]] = {
    None: _StoreAction,
    "store": _StoreAction,
    "store_const": _StoreConstAction,
    "store_true": _StoreTrueAction,
    "store_false": _StoreFalseAction,
    "append": _AppendAction,
    "append_const": _AppendConstAction,
    "extend": _ExtendAction,
    "count": _CountAction,
    "help": _HelpAction,
    "version": _VersionAction,
    "parsers": _SubParsersAction,
}
