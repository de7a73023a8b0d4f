"""The base of the MIME classes."""

from __future__ import annotations

from .._policybase import compat32
from ..message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._parameters import Value
    from .._policybase import Policy


class MIMEBase(Message):
    """A message that starts with its Content-Type and MIME-Version."""

    def __init__(self, _maintype: str, _subtype: str, *, policy: Policy | None = None, **_params: Value | None) -> None:
        Message.__init__(self, policy or compat32)
        self.add_header("Content-Type", f"{_maintype}/{_subtype}", **_params)
        self._add_mime_version()
