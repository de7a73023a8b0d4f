"""Messages made of parts."""

from __future__ import annotations

from .base import MIMEBase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._parameters import Value
    from .._policybase import Policy
    from ..message import Message


class MIMEMultipart(MIMEBase):
    """A multipart/* message."""

    def __init__(
        self,
        _subtype: str = "mixed",
        boundary: str | None = None,
        _subparts: Iterable[Message] | None = None,
        *,
        policy: Policy | None = None,
        **_params: Value | None,
    ) -> None:
        MIMEBase.__init__(self, "multipart", _subtype, policy=policy, **_params)
        self.set_payload(list(_subparts or ()))
        if boundary:
            self.set_boundary(boundary)
