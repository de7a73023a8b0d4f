"""Command-line options in the manner of C's getopt."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    Parsed = tuple[list[tuple[str, str]], list[str]]

__all__ = ["GetoptError", "error", "getopt", "gnu_getopt"]


class GetoptError(Exception):
    """An option is unknown, or its argument is missing or unwanted."""

    def __init__(self, msg: str, opt: str = "") -> None:
        super().__init__(msg, opt)
        self.msg, self.opt = msg, opt

    def __str__(self) -> str:
        return self.msg


error = GetoptError


def _next_value(words: Iterator[str], dashes: str, name: str) -> str:
    for value in words:
        return value
    raise GetoptError(f"option {dashes}{name} requires argument", name)


def _long_option(text: str, known: list[str], words: Iterator[str]) -> tuple[str, str]:
    typed, has_value, value = text.partition("=")
    fitting = [entry for entry in (typed, typed + "=") if entry in known][:1] or [
        entry for entry in known if entry.startswith(typed)
    ]
    if len(fitting) != 1:
        raise GetoptError(f"option --{typed} " + ("not a unique prefix" if fitting else "not recognized"), typed)
    name = fitting[0].removesuffix("=")
    if name == fitting[0] and has_value:
        raise GetoptError(f"option --{name} must not have an argument", name)
    return "--" + name, value if has_value or name == fitting[0] else _next_value(words, "--", name)


def _short_options(cluster: str, known: str, words: Iterator[str]) -> Iterator[tuple[str, str]]:
    for end, letter in enumerate(cluster, 1):
        if letter == ":" or letter not in known:
            raise GetoptError(f"option -{letter} not recognized", letter)
        if known.startswith(":", known.index(letter) + 1):
            yield "-" + letter, cluster[end:] or _next_value(words, "-", letter)
            return
        yield "-" + letter, ""


def _parse(args: Sequence[str], short: str, long: str | Iterable[str], stops_at_operand: bool) -> Parsed:
    known = [long] if isinstance(long, str) else list(long)
    options, operands, words = [], [], iter(args)
    for word in words:
        if word == "--":
            break
        if word.startswith("--"):
            options.append(_long_option(word[2:], known, words))
        elif word.startswith("-") and word != "-":
            options.extend(_short_options(word[1:], short, words))
        else:
            operands.append(word)
            if stops_at_operand:
                break
    return options, [*operands, *words]


def getopt(args: Sequence[str], shortopts: str, longopts: str | Iterable[str] = ()) -> Parsed:
    """Return the leading options, as pairs with their values, and the other arguments."""
    return _parse(args, shortopts, longopts, True)


def gnu_getopt(args: Sequence[str], shortopts: str, longopts: str | Iterable[str] = ()) -> Parsed:
    """Do as getopt does, but let options follow other arguments."""
    return _parse(
        args, shortopts.removeprefix("+"), longopts, shortopts.startswith("+") or bool(os.environ.get("POSIXLY_CORRECT"))
    )
