"""The parser and its groups."""

from __future__ import annotations

import os
import sys

from ._errors import AmbiguousOptionError, BadOptionError, OptionConflictError, OptionValueError
from ._help import HelpFormatter, IndentedHelpFormatter
from ._options import NO_DEFAULT, SUPPRESS_HELP, SUPPRESS_USAGE, Option, Values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn, TextIO


class OptionContainer:
    """What a parser and a group share: a list of options."""

    def __init__(self, option_class: type[Option], conflict_handler: str, description: str | None) -> None:
        self.option_class = option_class
        self.option_list: list[Option] = []
        # A group shares these with its parser.
        self._short_opt: dict[str, Option] = {}
        self._long_opt: dict[str, Option] = {}
        self.defaults: dict[str, Any] = {}
        self.set_conflict_handler(conflict_handler)
        self.set_description(description)

    def set_conflict_handler(self, handler: str) -> None:
        if handler != "error" and handler != "resolve":
            raise ValueError(f"invalid conflict_resolution value {handler!r}")
        self.conflict_handler = handler

    def set_description(self, description: str | None) -> None:
        self.description = description

    def get_description(self) -> str | None:
        return self.description

    def destroy(self) -> None:
        """Do nothing: the collector frees cycles."""

    def get_option(self, opt_str: str) -> Option | None:
        return self._short_opt.get(opt_str) or self._long_opt.get(opt_str)

    def has_option(self, opt_str: str) -> bool:
        return self.get_option(opt_str) is not None

    def add_option(self, *args: Any, **kwargs: Any) -> Option:
        if isinstance(args[0], str):
            option = self.option_class(*args, **kwargs)
        elif len(args) > 1 or kwargs:
            raise TypeError("invalid arguments")
        elif not isinstance(option := args[0], Option):
            raise TypeError(f"not an Option instance: {option!r}")
        clashes = list(filter(self.has_option, option._short_opts + option._long_opts))
        if clashes and self.conflict_handler == "error":
            raise OptionConflictError("conflicting option string(s): " + ", ".join(clashes), option)
        for flag in clashes:
            self._withdraw_flag(flag)
        option.container = self
        self.option_list.append(option)
        self._short_opt.update(dict.fromkeys(option._short_opts, option))
        self._long_opt.update(dict.fromkeys(option._long_opts, option))
        if option.dest is not None:
            self.defaults[option.dest] = self.defaults.get(option.dest) if option.default is NO_DEFAULT else option.default
        return option

    def _withdraw_flag(self, flag: str) -> None:
        is_long = flag.startswith("--")
        option = (self._long_opt if is_long else self._short_opt).pop(flag)
        (option._long_opts if is_long else option._short_opts).remove(flag)
        if not str(option):
            option.container.option_list.remove(option)

    def add_options(self, option_list: Iterable[Option]) -> None:
        for option in option_list:
            self.add_option(option)

    def remove_option(self, opt_str: str) -> None:
        if (option := self.get_option(opt_str)) is None:
            raise ValueError(f"no such option {opt_str!r}")
        for flag in option._short_opts + option._long_opts:
            del (self._long_opt if flag.startswith("--") else self._short_opt)[flag]
        option.container.option_list.remove(option)

    def format_description(self, formatter: HelpFormatter) -> str:
        return formatter.format_description(self.get_description())

    def format_option_help(self, formatter: HelpFormatter) -> str:
        return "".join(formatter.format_option(option) for option in self.option_list if option.help != SUPPRESS_HELP)

    def format_help(self, formatter: HelpFormatter) -> str:
        description = [self.format_description(formatter)] if self.description else []
        return "\n".join(description + ([self.format_option_help(formatter)] if self.option_list else []))


class OptionGroup(OptionContainer):
    """A section of the help."""

    def __init__(self, parser: OptionParser, title: str, description: str | None = None) -> None:
        OptionContainer.__init__(self, parser.option_class, parser.conflict_handler, description)
        self.parser, self.title = parser, title
        self._short_opt, self._long_opt, self.defaults = parser._short_opt, parser._long_opt, parser.defaults

    def set_title(self, title: str) -> None:
        self.title = title

    def format_help(self, formatter: HelpFormatter) -> str:
        heading = formatter.format_heading(self.title)
        formatter.indent()
        body = OptionContainer.format_help(self, formatter)
        formatter.dedent()
        return heading + body


class OptionParser(OptionContainer):
    """Turns a command line into the options' values and the other arguments."""

    standard_option_list: list[Option] = []
    # While parsing, for callbacks: the words to come, the arguments so far, and the values so far.
    rargs: Any = None
    largs: Any = None
    values: Any = None

    def __init__(
        self,
        usage: str | None = None,
        option_list: Iterable[Option] | None = None,
        option_class: type[Option] = Option,
        version: str | None = None,
        conflict_handler: str = "error",
        description: str | None = None,
        formatter: HelpFormatter | None = None,
        add_help_option: bool = True,
        prog: str | None = None,
        epilog: str | None = None,
    ) -> None:
        OptionContainer.__init__(self, option_class, conflict_handler, description)
        self.option_groups: list[OptionGroup] = []
        self.prog, self.version, self.epilog = prog, version, epilog
        self.allow_interspersed_args = self.process_default_values = True
        self.set_usage(usage)
        self.formatter = formatter or IndentedHelpFormatter()
        self.formatter.set_parser(self)
        self.add_options([*self.standard_option_list, *(option_list or ())])
        if version:
            self.add_option("--version", action="version", help="show program's version number and exit")
        if add_help_option:
            self.add_option("-h", "--help", action="help", help="show this help message and exit")

    def set_usage(self, usage: str | None) -> None:
        usage = "%prog [options]" if usage is None else usage
        self.usage = None if usage == SUPPRESS_USAGE else usage[7:] if usage[:7].lower() == "usage: " else usage

    def enable_interspersed_args(self) -> None:
        self.allow_interspersed_args = True

    def disable_interspersed_args(self) -> None:
        self.allow_interspersed_args = False

    def set_process_default_values(self, process: bool) -> None:
        self.process_default_values = process

    def set_default(self, dest: str, value: object) -> None:
        self.defaults[dest] = value

    def set_defaults(self, **kwargs: object) -> None:
        self.defaults.update(kwargs)

    def _get_all_options(self) -> list[Option]:
        return [option for container in [self, *self.option_groups] for option in container.option_list]

    def get_default_values(self) -> Values:
        defaults = dict(self.defaults)
        for option in self._get_all_options() if self.process_default_values else ():
            if isinstance(defaults.get(option.dest), str):
                defaults[option.dest] = option.check_value(option.get_opt_string(), defaults[option.dest])
        return Values(defaults)

    def add_option_group(self, *args: Any, **kwargs: Any) -> OptionGroup:
        if isinstance(args[0], str):
            group = OptionGroup(self, *args, **kwargs)
        elif len(args) > 1 or kwargs:
            raise TypeError("invalid arguments")
        elif not isinstance(group := args[0], OptionGroup):
            raise TypeError(f"not an OptionGroup instance: {group!r}")
        if group.parser is not self:
            raise ValueError("invalid OptionGroup (wrong parser)")
        self.option_groups.append(group)
        return group

    def get_option_group(self, opt_str: str) -> OptionContainer | None:
        option = self.get_option(opt_str)
        return None if option is None or option.container is self else option.container

    def parse_args(self, args: Iterable[str] | None = None, values: Any = None) -> tuple[Values, list[str]]:
        self.rargs, self.largs = list(sys.argv[1:] if args is None else args), []
        self.values = self.get_default_values() if values is None else values
        try:
            self._process_args(self.largs, self.rargs, self.values)
        except (BadOptionError, OptionValueError) as fault:
            self.error(str(fault))
        return self.check_values(self.values, self.largs + self.rargs)

    def check_values(self, values: Values, args: list[str]) -> tuple[Values, list[str]]:
        return values, args

    # Programs override the next three to let unknown options through.
    def _process_args(self, largs: list[str], rargs: list[str], values: Values) -> None:
        while rargs and rargs[0] != "--":
            if rargs[0].startswith("-") and rargs[0] != "-":
                (self._process_long_opt if rargs[0].startswith("--") else self._process_short_opts)(rargs, values)
            elif not self.allow_interspersed_args:
                return
            else:
                largs.append(rargs.pop(0))
        del rargs[:1]

    def _process_long_opt(self, rargs: list[str], values: Values) -> None:
        typed, equals, attached = rargs.pop(0).partition("=")
        rargs[:0] = [attached] * bool(equals)
        flag = self._match_long_opt(typed)
        if equals and not self._long_opt[flag].takes_value():
            self.error(f"{flag} option does not take a value")
        self._carry_out(self._long_opt[flag], flag, rargs, values)

    def _process_short_opts(self, rargs: list[str], values: Values) -> None:
        letters = rargs.pop(0)[1:]
        while letters:
            flag, letters = "-" + letters[0], letters[1:]
            if flag not in self._short_opt:
                raise BadOptionError(flag)
            if letters and self._short_opt[flag].takes_value():
                rargs.insert(0, letters)
                letters = ""
            self._carry_out(self._short_opt[flag], flag, rargs, values)

    def _match_long_opt(self, opt: str) -> str:
        fitting = [opt] if opt in self._long_opt else sorted(flag for flag in self._long_opt if flag.startswith(opt))
        if len(fitting) != 1:
            raise AmbiguousOptionError(opt, fitting) if fitting else BadOptionError(opt)
        return fitting[0]

    def _carry_out(self, option: Option, flag: str, rargs: list[str], values: Values) -> None:
        value: str | tuple[str, ...] | None = None
        if option.takes_value():
            count = option.nargs
            if len(rargs) < count:
                self.error(f"{flag} option requires {count} argument{'s' * (count != 1)}")
            value = rargs[0] if count == 1 else tuple(rargs[:count])
            del rargs[:count]
        option.process(flag, value, values, self)

    def get_prog_name(self) -> str:
        return os.path.basename(sys.argv[0]) if self.prog is None else self.prog

    def expand_prog_name(self, s: str) -> str:
        return s.replace("%prog", self.get_prog_name())

    def get_description(self) -> str:
        return self.expand_prog_name(self.description or "")

    def get_usage(self) -> str:
        return self.formatter.format_usage(self.expand_prog_name(self.usage)) if self.usage else ""

    def get_version(self) -> str:
        return self.expand_prog_name(self.version or "")

    def format_option_help(self, formatter: HelpFormatter | None = None) -> str:
        formatter = formatter or self.formatter
        formatter.store_option_strings(self)
        heading = formatter.format_heading("Options")
        formatter.indent()
        sections = [OptionContainer.format_option_help(self, formatter)] if self.option_list else []
        sections += [group.format_help(formatter) for group in self.option_groups]
        formatter.dedent()
        return heading + "\n".join(sections) if sections else ""

    def format_epilog(self, formatter: HelpFormatter) -> str:
        return formatter.format_epilog(self.epilog)

    def format_help(self, formatter: HelpFormatter | None = None) -> str:
        formatter = formatter or self.formatter
        usage = self.get_usage() + "\n" if self.usage else ""
        description = self.format_description(formatter) + "\n" if self.description else ""
        return usage + description + self.format_option_help(formatter) + self.format_epilog(formatter)

    def print_usage(self, file: TextIO | None = None) -> None:
        if self.usage:
            print(self.get_usage(), file=file)

    def print_version(self, file: TextIO | None = None) -> None:
        if self.version:
            print(self.get_version(), file=file)

    def print_help(self, file: TextIO | None = None) -> None:
        print(self.format_help(), end="", file=file)

    def exit(self, status: int = 0, msg: str | None = None) -> NoReturn:
        sys.stderr.write(msg or "")
        sys.exit(status)

    def error(self, msg: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.get_prog_name()}: error: {msg}\n")
