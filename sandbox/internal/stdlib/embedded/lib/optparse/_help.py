"""Help formatters."""

from __future__ import annotations

import textwrap

from _terminal import columns

from ._options import NO_DEFAULT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._options import Option
    from ._parser import OptionParser


class HelpFormatter:
    """Writes the parts of a help page. A subclass says how the usage and headings look."""

    NO_DEFAULT_VALUE = "none"

    def __init__(self, indent_increment: int, max_help_position: int, width: int | None, short_first: int) -> None:
        self.parser: OptionParser | None = None
        self.indent_increment, self.short_first = indent_increment, short_first
        self.width = columns() - 2 if width is None else width
        self.help_position = self.max_help_position = min(max_help_position, max(self.width - 20, 2 * indent_increment))
        self.help_width = self.current_indent = self.level = 0
        self.default_tag = "%default"
        self.option_strings: dict[Option, str] = {}
        self._short_opt_fmt, self._long_opt_fmt = "%s %s", "%s=%s"

    def set_parser(self, parser: OptionParser) -> None:
        self.parser = parser

    def set_short_opt_delimiter(self, delim: str) -> None:
        if delim not in ("", " "):
            raise ValueError(f"invalid metavar delimiter for short options: {delim!r}")
        self._short_opt_fmt = f"%s{delim}%s"

    def set_long_opt_delimiter(self, delim: str) -> None:
        if delim not in ("=", " "):
            raise ValueError(f"invalid metavar delimiter for long options: {delim!r}")
        self._long_opt_fmt = f"%s{delim}%s"

    def indent(self) -> None:
        self.level, self.current_indent = self.level + 1, self.current_indent + self.indent_increment

    def dedent(self) -> None:
        self.level, self.current_indent = self.level - 1, self.current_indent - self.indent_increment

    def format_usage(self, usage: str) -> str:
        raise NotImplementedError("subclasses must implement")

    def format_heading(self, heading: str) -> str:
        raise NotImplementedError("subclasses must implement")

    def _format_text(self, text: str) -> str:
        margin = " " * self.current_indent
        return textwrap.fill(text, max(self.width - len(margin), 11), initial_indent=margin, subsequent_indent=margin)

    def format_description(self, description: str | None) -> str:
        return f"{self._format_text(description)}\n" if description else ""

    def format_epilog(self, epilog: str | None) -> str:
        return f"\n{self._format_text(epilog)}\n" if epilog else ""

    def expand_default(self, option: Option) -> str:
        if self.parser is None or not self.default_tag:
            return option.help or ""
        default = self.parser.defaults.get(option.dest)
        return (option.help or "").replace(
            self.default_tag, self.NO_DEFAULT_VALUE if default is None or default is NO_DEFAULT else str(default)
        )

    def format_option_strings(self, option: Option) -> str:
        short, long = option._short_opts, option._long_opts
        if option.takes_value():
            name = option.metavar or option.dest.upper()
            short, long = (
                [self._short_opt_fmt % (flag, name) for flag in short],
                [self._long_opt_fmt % (flag, name) for flag in long],
            )
        return ", ".join(short + long if self.short_first else long + short)

    def store_option_strings(self, parser: OptionParser) -> None:
        widest = 0
        for container in [parser, *parser.option_groups]:
            margin = self.current_indent + self.indent_increment * (1 if container is parser else 2)
            for option in container.option_list:
                self.option_strings[option] = self.format_option_strings(option)
                widest = max(widest, margin + len(self.option_strings[option]))
        self.help_position = min(widest + 2, self.max_help_position)
        self.help_width = max(self.width - self.help_position, 11)

    def format_option(self, option: Option) -> str:
        column, left = self.help_position, " " * self.current_indent + self.option_strings[option]
        rows = (
            [" " * column + line for line in textwrap.wrap(self.expand_default(option), self.help_width)] if option.help else []
        )
        if len(left) + 2 <= column:
            rows[:1] = [left.ljust(column) + "".join(rows[:1])[column:]]
        else:
            rows.insert(0, left)
        return "\n".join(rows) + "\n"


class IndentedHelpFormatter(HelpFormatter):
    """Indents each section under its heading."""

    def __init__(
        self, indent_increment: int = 2, max_help_position: int = 24, width: int | None = None, short_first: int = 1
    ) -> None:
        HelpFormatter.__init__(self, indent_increment, max_help_position, width, short_first)

    def format_usage(self, usage: str) -> str:
        return f"Usage: {usage}\n"

    def format_heading(self, heading: str) -> str:
        return f"{' ' * self.current_indent}{heading}:\n"


class TitledHelpFormatter(HelpFormatter):
    """Underlines each heading."""

    def __init__(
        self, indent_increment: int = 0, max_help_position: int = 24, width: int | None = None, short_first: int = 0
    ) -> None:
        HelpFormatter.__init__(self, indent_increment, max_help_position, width, short_first)

    def format_usage(self, usage: str) -> str:
        return f"{self.format_heading('Usage')}  {usage}\n"

    def format_heading(self, heading: str) -> str:
        return f"{heading}\n{len(heading) * '=-'[self.level]}\n"
