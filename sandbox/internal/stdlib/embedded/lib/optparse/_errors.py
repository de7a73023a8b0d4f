"""Faults in options' definitions, and in command lines."""

from __future__ import annotations


class OptParseError(Exception):
    """The base of this module's errors."""

    def __init__(self, msg: str) -> None:
        self.msg = msg

    def __str__(self) -> str:
        return self.msg


class OptionError(OptParseError):
    """An option was defined wrongly."""

    def __init__(self, msg: str, option: object) -> None:
        self.msg, self.option_id = msg, str(option)

    def __str__(self) -> str:
        return f"option {self.option_id}: {self.msg}" if self.option_id else self.msg


class OptionConflictError(OptionError):
    """Two options have the same name."""


class OptionValueError(OptParseError):
    """The command line gave an option a bad value."""


class BadOptionError(OptParseError):
    """The command line named an unknown option."""

    def __init__(self, opt_str: str) -> None:
        self.opt_str = opt_str

    def __str__(self) -> str:
        return f"no such option: {self.opt_str}"


class AmbiguousOptionError(BadOptionError):
    """An abbreviation fits several options."""

    def __init__(self, opt_str: str, possibilities: list[str]) -> None:
        self.opt_str, self.possibilities = opt_str, possibilities

    def __str__(self) -> str:
        return f"ambiguous option: {self.opt_str} ({', '.join(self.possibilities)}?)"
