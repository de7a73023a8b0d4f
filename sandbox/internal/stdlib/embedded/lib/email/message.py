"""Messages: headers, and a payload that is text or a list of parts."""

from __future__ import annotations

import binascii
import io

from ._headers import MIMEHeaders
from ._policybase import compat32
from ._text import from_raw, has_raw_bytes, to_raw
from ._words import b_decoded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from ._policybase import Policy
    from .charset import Charset
    from .contentmanager import ContentManager


class Message(MIMEHeaders):
    """A message, with the methods of Python 3.2."""

    def __init__(self, policy: Policy = compat32) -> None:
        self.policy, self._headers, self._default_type = policy, [], "text/plain"
        self._payload: Any = None
        self._unixfrom: str | None = None
        self._charset: Charset | None = None
        self.preamble: str | None = None
        self.epilogue: str | None = None
        self.defects: list[Exception] = []

    def __str__(self) -> str:
        return self.as_string()

    def __bytes__(self) -> bytes:
        return self.as_bytes()

    def as_string(self, unixfrom: bool = False, maxheaderlen: int | None = 0, policy: Policy | None = None) -> str:
        from .generator import Generator

        Generator(text := io.StringIO(), False, maxheaderlen, policy=policy or self.policy).flatten(self, unixfrom)
        return text.getvalue()

    def as_bytes(self, unixfrom: bool = False, policy: Policy | None = None) -> bytes:
        from .generator import BytesGenerator

        BytesGenerator(data := io.BytesIO(), False, policy=policy or self.policy).flatten(self, unixfrom)
        return data.getvalue()

    def get_unixfrom(self) -> str | None:
        return self._unixfrom

    def set_unixfrom(self, unixfrom: str | None) -> None:
        self._unixfrom = unixfrom

    def is_multipart(self) -> bool:
        return isinstance(self._payload, list)

    def attach(self, payload: Message) -> None:
        self._payload = [] if self._payload is None else self._payload
        if not hasattr(self._payload, "append"):
            raise TypeError("Attach is not valid on a message with a non-multipart payload")
        self._payload.append(payload)

    def walk(self) -> Iterator[Message]:
        yield self
        for part in self.get_payload() if self.is_multipart() else ():
            yield from part.walk()

    def get_charsets(self, failobj: object = None) -> list[Any]:
        return [part.get_content_charset(failobj) for part in self.walk()]

    def get_payload(self, i: int | None = None, decode: bool = False) -> Any:
        payload = self._payload
        if self.is_multipart():
            return None if decode else payload if i is None else payload[i]
        if i is not None:
            raise TypeError(f"Expected list, got {type(payload)}")
        if not isinstance(payload, str) or not decode and not has_raw_bytes(payload):
            return payload
        try:
            data = to_raw(payload)
        except UnicodeError:
            data = payload.encode("raw-unicode-escape")
        if decode:
            return self._transfer_decoded(data)
        try:
            return data.decode(self.get_content_charset("ascii"), "replace")
        except LookupError:
            return data.decode("ascii", "replace")

    def _transfer_decoded(self, data: bytes) -> bytes:
        encoding = str(self.get("content-transfer-encoding", "")).lower()
        if encoding == "base64":
            data, defects = b_decoded(b"".join(data.splitlines()))
            for defect in defects:
                self.policy.handle_defect(self, defect)
        elif encoding.removeprefix("x-") in ("uuencode", "uue"):
            raise NotImplementedError("uuencoded payloads are not supported in this sandbox")
        return binascii.a2b_qp(data) if encoding == "quoted-printable" else data

    def set_payload(self, payload: Any, charset: Charset | str | None = None) -> None:
        if charset is not None:
            charset = _as_charset(charset)
            payload = payload.encode(charset.output_charset, "surrogateescape") if isinstance(payload, str) else payload
        self._payload = from_raw(payload) if hasattr(payload, "decode") else payload
        if charset is not None:
            self.set_charset(charset)

    def get_charset(self) -> Charset | None:
        return self._charset

    def set_charset(self, charset: Charset | str | None) -> None:
        if charset is None:
            self._charset = None
            self.del_param("charset")
            return
        charset = self._charset = _as_charset(charset)
        self._add_mime_version()
        self.set_param("charset", charset.get_output_charset())
        if "Content-Transfer-Encoding" in self:
            return
        encoding = charset.get_body_encoding()
        if callable(encoding):
            encoding(self)
            return
        if self._payload:
            is_raw = self._payload.isascii() or has_raw_bytes(self._payload)
            self._payload = charset.body_encode(to_raw(self._payload) if is_raw else self._payload)
        self["Content-Transfer-Encoding"] = encoding

    def _add_mime_version(self) -> None:
        if "MIME-Version" not in self:
            self["MIME-Version"] = "1.0"


def _as_charset(charset: Charset | str) -> Charset:
    from .charset import Charset

    return charset if isinstance(charset, Charset) else Charset(charset)


_NESTING_ORDER = ("related", "alternative", "mixed")


class MIMEPart(Message):
    """A part of a message, with methods to get and set its content, body and attachments."""

    def __init__(self, policy: Policy | None = None) -> None:
        from .policy import default

        super().__init__(policy or default)

    def as_string(self, unixfrom: bool = False, maxheaderlen: int | None = None, policy: Policy | None = None) -> str:
        return super().as_string(unixfrom, maxheaderlen, policy)

    def __str__(self) -> str:
        return self.as_string(policy=self.policy.clone(utf8=True))

    def is_attachment(self) -> bool:
        return self.get_content_disposition() == "attachment"

    def iter_parts(self) -> Iterator[Any]:
        yield from self.get_payload() if self.is_multipart() else ()

    def _related_root(self) -> list[Any]:
        parts, start = list(self.iter_parts()), self.get_param("start")
        return ([part for part in parts if start and part["content-id"] == start] or parts)[:1]

    def _bodies(self) -> Iterator[MIMEPart]:
        if self.is_attachment():
            return
        is_related = self.get_content_type() == "multipart/related" and self.is_multipart()
        if is_related or self.get_content_maintype() == "text":
            yield self
        if self.get_content_maintype() == "multipart":
            for part in self._related_root() if is_related else self.iter_parts():
                yield from MIMEPart._bodies(part)

    def get_body(self, preferencelist: Sequence[str] = ("related", "html", "plain")) -> MIMEPart | None:
        bodies = [body for body in self._bodies() if body.get_content_subtype() in preferencelist]
        return min(bodies, key=lambda body: preferencelist.index(body.get_content_subtype()), default=None)

    def iter_attachments(self) -> Iterator[Any]:
        if self.get_content_maintype() != "multipart" or self.get_content_subtype() == "alternative":
            return
        if self.get_content_subtype() == "related":
            yield from [part for part in self.iter_parts() if part not in self._related_root()]
            return
        body_types = {"text/plain", "text/html", "multipart/related", "multipart/alternative"}
        for part in list(self.iter_parts()):
            if part.get_content_type() in body_types and not part.is_attachment():
                body_types.remove(part.get_content_type())
            else:
                yield part

    def get_content(self, *args: object, content_manager: ContentManager | None = None, **kw: object) -> Any:
        return (content_manager or self.policy.content_manager).get_content(self, *args, **kw)

    def set_content(self, *args: object, content_manager: ContentManager | None = None, **kw: object) -> None:
        (content_manager or self.policy.content_manager).set_content(self, *args, **kw)

    def _take_content_headers(self) -> list[tuple[str, Any]]:
        taken = [header for header in self._headers if header[0].lower().startswith("content-")]
        self._headers = [header for header in self._headers if not header[0].lower().startswith("content-")]
        return taken

    def clear_content(self) -> None:
        self._take_content_headers()
        self._payload = None

    def clear(self) -> None:
        self._headers, self._payload = [], None

    def _become(self, subtype: str, boundary: str | None) -> None:
        present = self.get_content_subtype()
        if self.get_content_maintype() == "multipart" and present in _NESTING_ORDER[_NESTING_ORDER.index(subtype) :]:
            raise ValueError(f"Cannot convert {present} to {subtype}")
        inner = type(self)(policy=self.policy)
        inner._headers, inner._payload = self._take_content_headers(), self._payload
        self._payload = [inner] if inner._headers else []
        self["Content-Type"] = "multipart/" + subtype
        if boundary is not None:
            self.set_param("boundary", boundary)

    def make_related(self, boundary: str | None = None) -> None:
        self._become("related", boundary)

    def make_alternative(self, boundary: str | None = None) -> None:
        self._become("alternative", boundary)

    def make_mixed(self, boundary: str | None = None) -> None:
        self._become("mixed", boundary)

    def _add_part(self, subtype: str, disposition: str | None, args: tuple[object, ...], options: dict[str, Any]) -> None:
        if self.get_content_type() != "multipart/" + subtype:
            self._become(subtype, None)
        part = type(self)(policy=self.policy)
        part.set_content(*args, **options)
        if disposition and "content-disposition" not in part:
            part["Content-Disposition"] = disposition
        self.attach(part)

    def add_related(self, *args: object, **kw: object) -> None:
        self._add_part("related", "inline", args, kw)

    def add_alternative(self, *args: object, **kw: object) -> None:
        self._add_part("alternative", None, args, kw)

    def add_attachment(self, *args: object, **kw: object) -> None:
        self._add_part("mixed", "attachment", args, kw)


class EmailMessage(MIMEPart):
    """A whole message."""

    def set_content(self, *args: object, **kw: Any) -> None:
        super().set_content(*args, **kw)
        self._add_mime_version()
