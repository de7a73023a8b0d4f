"""Text as a message."""

from __future__ import annotations

from .nonmultipart import MIMENonMultipart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._policybase import Policy
    from ..charset import Charset


class MIMEText(MIMENonMultipart):
    """A text/* message, in ASCII if that will do and else in UTF-8."""

    def __init__(
        self, _text: str, _subtype: str = "plain", _charset: str | Charset | None = None, *, policy: Policy | None = None
    ) -> None:
        if _charset is None:
            _charset = "us-ascii" if _text.encode("utf-8", "surrogateescape").isascii() else "utf-8"
        MIMENonMultipart.__init__(self, "text", _subtype, policy=policy, charset=str(_charset))
        self.set_payload(_text, _charset)
