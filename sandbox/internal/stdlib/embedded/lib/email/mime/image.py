"""An image as a message."""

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


_SIGNATURES = {
    "jpeg": rb".{6}(?:JFIF|Exif)|\xff\xd8\xff\xdb",
    "png": rb"\x89PNG\r\n\x1a\n",
    "gif": rb"GIF8[79]a",
    "tiff": rb"MM|II",
    "rgb": rb"\x01\xda",
    "pbm": rb"P[14]\s",
    "pgm": rb"P[25]\s",
    "ppm": rb"P[36]\s",
    "rast": rb"\x59\xa6\x6a\x95",
    "xbm": rb"#define ",
    "bmp": rb"BM",
    "webp": rb"RIFF.{4}WEBP",
    "exr": rb"\x76\x2f\x31\x01",
}


class MIMEImage(MIMENonMultipart):
    """An image/* message."""

    def __init__(
        self,
        _imagedata: bytes,
        _subtype: str | None = None,
        _encoder: Callable[[Message], object] = encode_base64,
        *,
        policy: Policy | None = None,
        **_params: Value | None,
    ) -> None:
        _subtype = _subtype or next((name for name, start in _SIGNATURES.items() if re.match(start, _imagedata, re.DOTALL)), None)
        if _subtype is None:
            raise TypeError("Could not guess image MIME subtype")
        MIMENonMultipart.__init__(self, "image", _subtype, policy=policy, **_params)
        self.set_payload(_imagedata)
        _encoder(self)
