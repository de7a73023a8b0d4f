"""One option: its definition, its type and its action."""

from __future__ import annotations

from ._errors import OptionError, OptionValueError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from ._parser import OptionContainer, OptionParser

SUPPRESS_HELP, SUPPRESS_USAGE = "SUPPRESSHELP", "SUPPRESSUSAGE"
NO_DEFAULT = ("NO", "DEFAULT")


def _integer(text: str) -> int:
    return int(text, {"0x": 16, "0b": 2}.get(text[:2].lower(), 8 if text.startswith("0") else 10))


def check_builtin(option: Option, opt: str, value: str) -> object:
    """Convert a value to its option's type of number."""
    readers: dict[str, tuple[Callable[[str], object], str]] = {
        "float": (float, "floating-point"),
        "complex": (complex, "complex"),
    }
    read, noun = readers.get(option.type, (_integer, "integer"))
    try:
        return read(value)
    except ValueError:
        raise OptionValueError(f"option {opt}: invalid {noun} value: {value!r}")


def check_choice(option: Option, opt: str, value: str) -> str:
    """Return a value if it is among its option's choices."""
    if value in option.choices:
        return value
    raise OptionValueError(f"option {opt}: invalid choice: {value!r} (choose from {', '.join(map(repr, option.choices))})")


class Values:
    """The options' values, as attributes."""

    def __init__(self, defaults: Mapping[str, object] | None = None) -> None:
        self._update_loose(defaults or {})

    def __str__(self) -> str:
        return str(vars(self))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}: {self}>"

    def __eq__(self, other: object) -> bool:
        return (
            vars(self) == (vars(other) if isinstance(other, Values) else other)
            if isinstance(other, (Values, dict))
            else NotImplemented
        )

    def _update_loose(self, dict: Mapping[str, object]) -> None:
        vars(self).update(dict)

    def _update_careful(self, dict: Mapping[str, object]) -> None:
        self._update_loose({name: value for name, value in dict.items() if value is not None and hasattr(self, name)})

    def ensure_value(self, attr: str, value: object) -> Any:
        if getattr(self, attr, None) is None:
            setattr(self, attr, value)
        return getattr(self, attr)


class Option:
    """One option. Subclasses add types and actions by extending the tables here."""

    ATTRS = "action type dest default nargs const choices callback callback_args callback_kwargs help metavar".split()
    CONST_ACTIONS: tuple[str, ...] = ("store_const", "append_const")
    STORE_ACTIONS: tuple[str, ...] = ("store", "store_const", "store_true", "store_false", "append", "append_const", "count")
    ACTIONS: tuple[str, ...] = (*STORE_ACTIONS, "callback", "help", "version")
    ALWAYS_TYPED_ACTIONS: tuple[str, ...] = ("store", "append")
    TYPED_ACTIONS: tuple[str, ...] = (*ALWAYS_TYPED_ACTIONS, "callback")
    TYPES: tuple[str, ...] = ("string", "int", "long", "float", "complex", "choice")
    TYPE_CHECKER: dict[str, Callable[[Option, str, str], object]] = {
        **dict.fromkeys(TYPES[1:-1], check_builtin),
        "choice": check_choice,
    }

    container: OptionContainer
    action: str
    help: str | None
    metavar: str | None
    # The checks below narrow these from whatever the caller gave.
    type: Any
    dest: Any
    default: Any
    nargs: Any
    const: Any
    choices: Any
    callback: Any
    callback_args: Any
    callback_kwargs: Any

    def __init__(self, *opts: str | None, **attrs: Any) -> None:
        self._short_opts: list[str] = []
        self._long_opts: list[str] = []
        if not any(opts):
            raise TypeError("at least one option string must be supplied")
        for flag in filter(None, opts):
            self._take_flag(flag)
        for name in self.ATTRS:
            setattr(self, name, attrs.pop(name, NO_DEFAULT if name == "default" else None))
        self._insist(not attrs, "invalid keyword arguments: " + ", ".join(sorted(attrs)))
        for check in self.CHECK_METHODS:
            check(self)

    def _insist(self, holds: object, complaint: str) -> None:
        if not holds:
            raise OptionError(complaint, self)

    def _take_flag(self, flag: str) -> None:
        self._insist(len(flag) >= 2, f"invalid option string {flag!r}: must be at least two characters long")
        if len(flag) == 2:
            self._insist(
                flag[0] == "-" != flag[1], f"invalid short option string {flag!r}: must be of the form -x, (x any non-dash char)"
            )
        else:
            self._insist(
                flag[:2] == "--" and flag[2] != "-",
                f"invalid long option string {flag!r}: must start with --, followed by non-dash",
            )
        (self._short_opts if len(flag) == 2 else self._long_opts).append(flag)

    def _settle_action_and_type(self) -> None:
        self.action = "store" if self.action is None else self.action
        self._insist(self.action in self.ACTIONS, f"invalid action: {self.action!r}")
        if self.type is not None:
            name = getattr(self.type, "__name__", self.type)
            self.type = "string" if name == "str" else name
            self._insist(self.type in self.TYPES, f"invalid option type: {self.type!r}")
            self._insist(self.action in self.TYPED_ACTIONS, f"must not supply a type for action {self.action!r}")
        elif self.action in self.ALWAYS_TYPED_ACTIONS:
            self.type = "string" if self.choices is None else "choice"
        if self.type == "choice":
            self._insist(self.choices is not None, "must supply a list of choices for type 'choice'")
            self._insist(
                isinstance(self.choices, (list, tuple)),
                f"choices must be a list of strings ('{type(self.choices).__name__}' supplied)",
            )
        else:
            self._insist(self.choices is None, f"must not supply choices for type {self.type!r}")

    def _settle_storage(self) -> None:
        if self.dest is None and (self.type is not None or self.action in self.STORE_ACTIONS):
            self.dest = self.get_opt_string().lstrip("-").replace("-", "_")
        for name, allowed in (("const", self.CONST_ACTIONS), ("nargs", self.TYPED_ACTIONS)):
            self._insist(
                self.action in allowed or getattr(self, name) is None, f"{name!r} must not be supplied for action {self.action!r}"
            )
        if self.nargs is None and self.action in self.TYPED_ACTIONS:
            self.nargs = 1

    def _vet_callback(self) -> None:
        if self.action != "callback":
            self._insist(self.callback is None, f"callback supplied ({self.callback!r}) for non-callback option")
        else:
            self._insist(callable(self.callback), f"callback not callable: {self.callback!r}")
        for name, kind in (("callback_args", tuple), ("callback_kwargs", dict)):
            if (value := getattr(self, name)) is not None:
                self._insist(self.action == "callback", f"{name} supplied for non-callback option")
                self._insist(isinstance(value, kind), f"{name}, if supplied, must be a {kind.__name__}: not {value!r}")

    CHECK_METHODS = [_settle_action_and_type, _settle_storage, _vet_callback]

    def __str__(self) -> str:
        return "/".join([*self._short_opts, *self._long_opts])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}: {self}>"

    def takes_value(self) -> bool:
        return self.type is not None

    def get_opt_string(self) -> str:
        return (self._long_opts or self._short_opts)[0]

    def check_value(self, opt: str, value: str) -> object:
        return self.TYPE_CHECKER[self.type](self, opt, value) if self.type in self.TYPE_CHECKER else value

    def convert_value(self, opt: str, value: Any) -> object:
        if value is None:
            return None
        return self.check_value(opt, value) if self.nargs == 1 else tuple(self.check_value(opt, item) for item in value)

    def process(self, opt: str, value: Any, values: Values, parser: OptionParser) -> int:
        return self.take_action(self.action, self.dest, opt, self.convert_value(opt, value), values, parser)

    def take_action(self, action: str, dest: str, opt: str, value: object, values: Values, parser: OptionParser) -> int:
        stored = {"store": value, "store_const": self.const, "store_true": True, "store_false": False}
        if action in stored:
            setattr(values, dest, stored[action])
        elif action in ("append", "append_const"):
            values.ensure_value(dest, []).append(value if action == "append" else self.const)
        elif action == "count":
            setattr(values, dest, 1 + values.ensure_value(dest, 0))
        elif action == "callback":
            self.callback(self, opt, value, parser, *(self.callback_args or ()), **(self.callback_kwargs or {}))
        elif action in ("help", "version"):
            getattr(parser, "print_" + action)()
            parser.exit()
        else:
            raise ValueError(f"unknown action {self.action!r}")
        return 1
