"""Turning records into text."""

from __future__ import annotations

import re
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from ._records import ExceptionInfo, LogRecord

BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"


class PercentStyle:
    """A format with %(name)s fields."""

    default_format = "%(message)s"
    asctime_format = "%(asctime)s"
    _time_marks: tuple[str, ...] = ("%(asctime)",)

    def __init__(self, fmt: str | None, *, defaults: Mapping[str, object] | None = None) -> None:
        self._fmt = fmt or self.default_format
        self._defaults = defaults

    def usesTime(self) -> bool:
        return any(mark in self._fmt for mark in self._time_marks)

    def validate(self) -> None:
        if not re.search(r"(?i)%\(\w+\)[-+#0 ]*(?:\d+|\*)?(?:\.(?:\d+|\*))?[acdefgiorsux%]", self._fmt):
            raise ValueError(f"Invalid format '{self._fmt}' for '{self.default_format[0]}' style")

    def _fill(self, fields: Mapping[str, object]) -> str:
        return self._fmt % fields

    def format(self, record: LogRecord) -> str:
        try:
            return self._fill({**self._defaults, **vars(record)} if self._defaults else vars(record))
        except KeyError as missing:
            raise ValueError(f"Formatting field not found in record: {missing}")


class StrFormatStyle(PercentStyle):
    """A format with {name} fields."""

    default_format = "{message}"
    asctime_format = "{asctime}"
    _time_marks = ("{asctime",)

    def _fill(self, fields: Mapping[str, object]) -> str:
        return self._fmt.format(**fields)

    def validate(self) -> None:
        import string

        size = r"(?:\d+|\{\w+\})"
        try:
            parts = list(string.Formatter().parse(self._fmt))
            for _, name, spec, conversion in parts:
                if name and not re.fullmatch(r"\w+(?:\.\w+|\[[^]]+\])*", name):
                    raise ValueError(f"invalid field name/expression: {name!r}")
                if conversion not in (None, "r", "s", "a"):
                    raise ValueError(f"invalid conversion: {conversion!r}")
                if spec and not re.fullmatch(rf"(?i)(?:.?[<>=^])?[-+ ]?#?0?{size}?[,_]?(?:\.{size})?[b-gnosx%]?", spec):
                    raise ValueError(f"bad specifier: {spec!r}")
            if not any(part[1] for part in parts):
                raise ValueError("no fields")
        except ValueError as fault:
            raise ValueError(f"invalid format: {fault}") from None


class StringTemplateStyle(PercentStyle):
    """A format with $name fields."""

    default_format = "${message}"
    asctime_format = "${asctime}"
    _time_marks = ("$asctime", "${asctime}")

    def _fill(self, fields: Mapping[str, object]) -> str:
        import string

        return string.Template(self._fmt).substitute(fields)

    def validate(self) -> None:
        import string

        template = string.Template(self._fmt)
        if not template.is_valid():
            raise ValueError("invalid format: bare '$' not allowed")
        if not template.get_identifiers():
            raise ValueError("invalid format: no fields")


styles: dict[str, tuple[type[PercentStyle], str]] = {
    "%": (PercentStyle, BASIC_FORMAT),
    "{": (StrFormatStyle, "{levelname}:{name}:{message}"),
    "$": (StringTemplateStyle, "${levelname}:${name}:${message}"),
}


def style_named(style: str) -> tuple[type[PercentStyle], str]:
    if style in styles:
        return styles[style]
    raise ValueError("Style must be one of: " + ",".join(styles))


class Formatter:
    """Writes a record as text, followed by its exception and stack."""

    converter: Callable[[float], time.struct_time] = time.localtime
    default_time_format = "%Y-%m-%d %H:%M:%S"
    default_msec_format: str | None = "%s,%03d"

    def __init__(
        self,
        fmt: str | None = None,
        datefmt: str | None = None,
        style: str = "%",
        validate: bool = True,
        *,
        defaults: Mapping[str, object] | None = None,
    ) -> None:
        self._style = style_named(style)[0](fmt, defaults=defaults)
        self._fmt, self.datefmt = self._style._fmt, datefmt
        if validate and fmt:
            self._style.validate()

    def usesTime(self) -> bool:
        return self._style.usesTime()

    def formatTime(self, record: LogRecord, datefmt: str | None = None) -> str:
        text = time.strftime(datefmt or self.default_time_format, self.converter(record.created))
        return text if datefmt or not self.default_msec_format else self.default_msec_format % (text, record.msecs)

    def formatException(self, ei: ExceptionInfo) -> str:
        import traceback

        return "".join(traceback.format_exception(ei[0], ei[1], ei[2])).removesuffix("\n")

    def formatStack(self, stack_info: str) -> str:
        return stack_info

    def formatMessage(self, record: LogRecord) -> str:
        return self._style.format(record)

    def format(self, record: LogRecord) -> str:
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        if record.exc_info and not record.exc_text:
            record.exc_text = self.formatException(record.exc_info)
        for appendix in (record.exc_text, record.stack_info and self.formatStack(record.stack_info)):
            if appendix:
                text = text.removesuffix("\n") + "\n" + appendix
        return text


plain_formatter = Formatter()


class BufferingFormatter:
    """Writes several records between a header and a footer."""

    def __init__(self, linefmt: Formatter | None = None) -> None:
        self.linefmt = linefmt or plain_formatter

    def formatHeader(self, records: Sequence[LogRecord]) -> str:
        return ""

    def formatFooter(self, records: Sequence[LogRecord]) -> str:
        return ""

    def format(self, records: Sequence[LogRecord]) -> str:
        if not records:
            return ""
        return "".join([self.formatHeader(records), *map(self.linefmt.format, records), self.formatFooter(records)])
