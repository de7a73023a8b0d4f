"""Examples, and the reading of them from text."""

from __future__ import annotations

from ._checker import OPTIONFLAGS_BY_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TRACEBACK_HEADINGS = ("Traceback (most recent call last):", "Traceback (innermost last):")


def _ended(text: str) -> str:
    return text if text.endswith("\n") else text + "\n"


class Example:
    """One statement, with the output expected of it."""

    __module__ = "doctest"

    def __init__(
        self, source: str, want: str, exc_msg: str | None = None, lineno: int = 0, indent: int = 0,
        options: dict[int, bool] | None = None,
    ) -> None:
        self.source, self.want, self.lineno, self.indent = _ended(source), want and _ended(want), lineno, indent
        self.options = {} if options is None else options
        self.exc_msg = None if exc_msg is None else _ended(exc_msg)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.source, self.want, self.lineno))


class DocTest:
    """The examples of one docstring, which share a namespace."""

    __module__ = "doctest"

    def __init__(
        self, examples: list[Example], globs: dict[str, Any], name: str, filename: str | None, lineno: int | None,
        docstring: str | None,
    ) -> None:
        self.examples, self.globs, self.name = examples, globs.copy(), name
        self.filename, self.lineno, self.docstring = filename, lineno, docstring

    def __repr__(self) -> str:
        count = len(self.examples)
        examples = f"{count or 'no'} example{'s' * (count != 1)}"
        return f"<{type(self).__name__} {self.name} from {self.filename}:{self.lineno} ({examples})>"

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, self.filename, self.lineno))

    def __lt__(self, other: DocTest) -> bool:
        mine, theirs = ((each.name, each.filename or "", -1 if each.lineno is None else each.lineno) for each in (self, other))
        return mine < theirs


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _expected_exception(want: list[str]) -> str | None:
    """The end of an expected traceback: all from the first line that starts with a word."""
    if want and want[0].rstrip() in _TRACEBACK_HEADINGS:
        for index, line in enumerate(want[1:], 1):
            if line[:1].isalnum() or line.startswith("_"):
                return "\n".join(want[index:])
    return None


def _is_no_code(source: str) -> bool:
    return "\n" not in source.removesuffix("\n") and source.strip(" \n")[:1] in ("", "#")


class _Reading:
    """The lines of one text, and the place reached in them."""

    def __init__(self, text: str, name: str) -> None:
        lines = text.expandtabs().split("\n")
        self.shared = min((_margin(line) for line in lines if line.strip()), default=0)
        self.lines, self.name, self.index = [line[self.shared :] for line in lines], name, 0

    def starts_with(self, prefix: str) -> bool:
        return self.index < len(self.lines) and self.lines[self.index].lstrip(" ").startswith(prefix)

    def fail(self, problem: str) -> ValueError:
        return ValueError(f"line {self.index + 1} of the docstring for {self.name} {problem}: {self.lines[self.index]!r}")

    def take(self, prefix: str) -> str:
        """The next line, less a prefix that it must have."""
        if not self.lines[self.index].startswith(prefix):
            raise self.fail("has inconsistent leading whitespace")
        self.index += 1
        return self.lines[self.index - 1][len(prefix) :]

    def take_code(self, margin: int, prompt: str) -> str:
        line = self.lines[self.index]
        if line[margin + 3 : margin + 4].strip(" "):
            raise self.fail(f"lacks blank after {line[margin : margin + 3]}")
        return self.take(" " * margin + prompt)[1:]

    def prose(self) -> str:
        first = self.index
        while self.index < len(self.lines) and not self.starts_with(">>>"):
            self.index += 1
        return "\n".join(self.lines[first : self.index] + [""] * (self.index < len(self.lines)))

    def example(self) -> Example:
        first, margin = self.index, _margin(self.lines[self.index])
        code, want = [self.take_code(margin, ">>>")], []
        while self.starts_with("..."):
            code.append(self.take_code(margin, "..."))
        while self.index < len(self.lines) and self.lines[self.index].strip(" ") and not self.starts_with(">>>"):
            want.append(self.take(" " * margin))
        options = self.options(code, first)
        return Example("\n".join(code), "\n".join(want), _expected_exception(want), first, self.shared + margin, options)

    def options(self, code: list[str], first: int) -> dict[int, bool]:
        options = {}
        for line in code:
            before, found, directive = line.rpartition("doctest:")
            if not found or not before.rstrip().endswith("#") or "'" in directive or '"' in directive:
                continue
            for option in directive.replace(",", " ").split():
                if option[0] not in "+-" or option[1:] not in OPTIONFLAGS_BY_NAME:
                    raise ValueError(f"line {first + 1} of the doctest for {self.name} has an invalid option: {option!r}")
                options[OPTIONFLAGS_BY_NAME[option[1:]]] = option[0] == "+"
        if options and _is_no_code(source := "\n".join(code)):
            problem = "has an option directive on a line with no example"
            raise ValueError(f"line {first} of the doctest for {self.name} {problem}: {source!r}")
        return options


class DocTestParser:
    """Reads examples from text."""

    __module__ = "doctest"

    def parse(self, string: str, name: str = "<string>") -> list[str | Example]:
        """The examples, and the prose around them."""
        reading = _Reading(string, name)
        parts: list[str | Example] = [reading.prose()]
        while reading.starts_with(">>>"):
            example = reading.example()
            parts += [reading.prose()] if _is_no_code(example.source) else [example, reading.prose()]
        return parts

    def get_examples(self, string: str, name: str = "<string>") -> list[Example]:
        """The examples alone."""
        return [part for part in self.parse(string, name) if isinstance(part, Example)]

    def get_doctest(self, string: str, globs: dict[str, Any], name: str, filename: str | None, lineno: int | None) -> DocTest:
        """The examples, as one test."""
        return DocTest(self.get_examples(string, name), globs, name, filename, lineno, string)


def script_from_examples(s: str) -> str:
    """Text with examples as a program, in which the rest is comments."""
    lines: list[str] = []
    for part in DocTestParser().parse(s):
        if isinstance(part, str):
            lines += [f"# {line}".rstrip() for line in part.split("\n")[:-1]]
            continue
        lines.append(part.source[:-1])
        if part.want:
            lines += ["# Expected:", *(f"## {line}" for line in part.want.split("\n")[:-1])]
    worded = [index for index, line in enumerate(lines) if line != "#"] or [0]
    return "\n".join(lines[worded[0] : worded[-1] + 1]) + "\n"
