"""The base of the MIME classes that have no parts."""

from __future__ import annotations

from ..errors import MultipartConversionError
from .base import MIMEBase


class MIMENonMultipart(MIMEBase):
    """A message that refuses parts."""

    def attach(self, payload: object) -> None:
        raise MultipartConversionError("Cannot attach additional subparts to non-multipart/*")
