"""The policies that parsing and writing follow."""

from __future__ import annotations

from ._policybase import Compat32, Policy, compat32, header_from_lines
from ._text import has_raw_bytes, split_lines
from .contentmanager import raw_data_manager
from .headerregistry import HeaderRegistry
from .message import EmailMessage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["HTTP", "SMTP", "SMTPUTF8", "Compat32", "EmailPolicy", "Policy", "compat32", "default", "strict"]


class EmailPolicy(Policy):
    """Gives headers as objects that know their structure, and encodes and folds them when they are written."""

    message_factory = EmailMessage
    utf8 = False
    refold_source = "long"
    header_factory = HeaderRegistry()
    content_manager = raw_data_manager

    def __init__(self, **kw: object) -> None:
        super().__init__(**{"header_factory": HeaderRegistry(), **kw})

    def header_max_count(self, name: str) -> int | None:
        count: int | None = self.header_factory[name].max_count
        return count

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        return header_from_lines(sourcelines)

    def header_store_parse(self, name: str, value: Any) -> tuple[str, Any]:
        if getattr(value, "name", "").lower() == name.lower():
            return name, value
        if isinstance(value, str) and len(value.splitlines()) > 1:
            raise ValueError("Header values may not contain linefeed or carriage return characters")
        return name, self.header_factory(name, value)

    def header_fetch_parse(self, name: str, value: Any) -> Any:
        return value if hasattr(value, "name") else self.header_factory(name, "".join(split_lines(value)))

    def _fold(self, name: str, value: Any, refold_binary: bool) -> str:
        if not hasattr(value, "name"):
            first, *others = split_lines(value)
            is_long = self.max_line_length and max(map(len, [f"{name}: {first}", *others])) > self.max_line_length
            needs_encoding = refold_binary and has_raw_bytes(value) or not (self.utf8 or value.isascii() or has_raw_bytes(value))
            if not (self.refold_source == "all" or self.refold_source == "long" and is_long or needs_encoding):
                return f"{name}: {self.linesep.join([first, *others])}{self.linesep}"
            value = self.header_factory(name, "".join([first, *others]))
        return str(value.fold(policy=self))

    def fold(self, name: str, value: Any) -> str:
        return self._fold(name, value, True)

    def fold_binary(self, name: str, value: Any) -> bytes:
        return self._fold(name, value, self.cte_type == "7bit").encode("utf-8" if self.utf8 else "ascii", "surrogateescape")


default = EmailPolicy()
del vars(default)["header_factory"]  # The ready-made policies share the class's.
strict = default.clone(raise_on_defect=True)
SMTP = default.clone(linesep="\r\n")
HTTP = SMTP.clone(max_line_length=None)
SMTPUTF8 = SMTP.clone(utf8=True)
