"""A message within a message."""

from __future__ import annotations

from ..message import Message
from .nonmultipart import MIMENonMultipart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._policybase import Policy


class MIMEMessage(MIMENonMultipart):
    """A message/* message."""

    def __init__(self, _msg: Message, _subtype: str = "rfc822", *, policy: Policy | None = None) -> None:
        if not isinstance(_msg, Message):
            raise TypeError("Argument is not an instance of Message")
        MIMENonMultipart.__init__(self, "message", _subtype, policy=policy)
        self.set_payload([_msg])
        self.set_default_type("message/rfc822")
