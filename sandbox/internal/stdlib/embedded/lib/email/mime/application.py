"""Any bytes as a message."""

from __future__ import annotations

from ..encoders import encode_base64
from .nonmultipart import MIMENonMultipart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._parameters import Value
    from .._policybase import Policy
    from ..message import Message


class MIMEApplication(MIMENonMultipart):
    """An application/* message."""

    def __init__(
        self,
        _data: bytes,
        _subtype: str | None = "octet-stream",
        _encoder: Callable[[Message], object] = encode_base64,
        *,
        policy: Policy | None = None,
        **_params: Value | None,
    ) -> None:
        if _subtype is None:
            raise TypeError("Invalid application MIME subtype")
        MIMENonMultipart.__init__(self, "application", _subtype, policy=policy, **_params)
        self.set_payload(_data)
        _encoder(self)
