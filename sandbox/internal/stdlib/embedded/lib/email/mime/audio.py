"""Sound as a message."""

from __future__ import annotations

import re

from ..encoders import encode_base64
from .nonmultipart import MIMENonMultipart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._parameters import Value
    from .._policybase import Policy
    from ..message import Message


_SIGNATURES = {"x-aiff": rb"FORM.{4}AIF[CF]", "basic": rb"\.snd", "x-wav": rb"RIFF.{4}WAVEfmt "}


class MIMEAudio(MIMENonMultipart):
    """An audio/* message."""

    def __init__(
        self,
        _audiodata: bytes,
        _subtype: str | None = None,
        _encoder: Callable[[Message], object] = encode_base64,
        *,
        policy: Policy | None = None,
        **_params: Value | None,
    ) -> None:
        _subtype = _subtype or next((name for name, start in _SIGNATURES.items() if re.match(start, _audiodata, re.DOTALL)), None)
        if _subtype is None:
            raise TypeError("Could not find audio MIME subtype")
        MIMENonMultipart.__init__(self, "audio", _subtype, policy=policy, **_params)
        self.set_payload(_audiodata)
        _encoder(self)
