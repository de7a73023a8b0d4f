"""Constants, errors, the namespace, and FileType."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

    from ._actions import Action

SUPPRESS = "==SUPPRESS=="
OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE, PARSER, REMAINDER = "?", "*", "+", "A...", "..."
_UNRECOGNIZED_ARGS_ATTR = "_unrecognized_args"


def _get_action_name(argument: Action | None) -> str | None:
    if argument is None:
        return None
    for name in ("/".join(argument.option_strings) or None, argument.metavar, argument.dest):
        if name is not None and name != SUPPRESS:
            return ", ".join(name) if isinstance(name, tuple) else name
    return "{%s}" % ",".join(map(str, argument.choices)) if argument.choices else None


class ArgumentError(Exception):
    """An argument was defined or used wrongly."""

    def __init__(self, argument: Action | None, message: str) -> None:
        self.argument_name, self.message = _get_action_name(argument), message

    def __str__(self) -> str:
        return f"{self.message}" if self.argument_name is None else f"argument {self.argument_name}: {self.message}"


class ArgumentTypeError(Exception):
    """A type function raises it to refuse a value in its own words."""


class _AttributeHolder:
    _shown_in_repr: tuple[str, ...] = ()

    def _get_kwargs(self) -> list[tuple[str, object]]:
        return [(name, getattr(self, name)) for name in self._shown_in_repr] or list(vars(self).items())

    def __repr__(self) -> str:
        pairs = self._get_kwargs()
        odd = {name: value for name, value in pairs if not name.isidentifier()}
        parts = [f"{name}={value!r}" for name, value in pairs if name not in odd] + [f"**{odd!r}"] * bool(odd)
        return f"{type(self).__name__}({', '.join(parts)})"


class Namespace(_AttributeHolder):
    """The parsed values, as attributes."""

    def __init__(self, **kwargs: object) -> None:
        for name, value in kwargs.items():
            setattr(self, name, value)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Namespace) else NotImplemented

    def __contains__(self, key: str) -> bool:
        return key in vars(self)


class FileType:
    """A type that opens the named file, or takes "-" for a standard stream."""

    def __init__(self, mode: str = "r", bufsize: int = -1, encoding: str | None = None, errors: str | None = None) -> None:
        self._mode, self._bufsize, self._encoding, self._errors = mode, bufsize, encoding, errors

    def __call__(self, string: str) -> IO[Any]:
        if string != "-":
            try:
                return open(string, self._mode, self._bufsize, self._encoding, self._errors)
            except OSError as fault:
                raise ArgumentTypeError(f"can't open '{string}': {fault}")
        if not set(self._mode) & set("rwax"):
            raise ValueError(f'argument "-" with mode {self._mode!r}')
        stream = sys.stdin if "r" in self._mode else sys.stdout
        return stream.buffer if "b" in self._mode else stream

    def __repr__(self) -> str:
        parts = [repr(self._mode)] + [repr(self._bufsize)] * (self._bufsize != -1)
        parts += [
            f"{name}={value!r}" for name, value in (("encoding", self._encoding), ("errors", self._errors)) if value is not None
        ]
        return f"{type(self).__name__}({', '.join(parts)})"
