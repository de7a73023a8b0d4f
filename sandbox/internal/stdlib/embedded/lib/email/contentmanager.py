"""Turning Python values into the content of messages, and back."""

from __future__ import annotations

from . import base64mime, errors, quoprimime
from ._text import from_raw
from .charset import ALIASES
from .message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any

    Headers = Iterable[Any] | None
    Parameters = Mapping[str, str] | None


class ContentManager:
    """Chooses a handler by a message's type to get its content, and by a value's class to set it."""

    def __init__(self) -> None:
        self.get_handlers: dict[str, Callable[..., object]] = {}
        self.set_handlers: dict[type | str | None, Callable[..., object]] = {}

    def add_get_handler(self, key: str, handler: Callable[..., object]) -> None:
        self.get_handlers[key] = handler

    def add_set_handler(self, typekey: type | str | None, handler: Callable[..., object]) -> None:
        self.set_handlers[typekey] = handler

    def get_content(self, msg: Message, *args: object, **kw: object) -> Any:
        for key in (msg.get_content_type(), msg.get_content_maintype(), ""):
            if key in self.get_handlers:
                return self.get_handlers[key](msg, *args, **kw)
        raise KeyError(msg.get_content_type())

    def set_content(self, msg: Any, obj: object, *args: object, **kw: object) -> None:
        if msg.get_content_maintype() == "multipart":
            raise TypeError("set_content not valid on multipart")
        keys = [
            key
            for kind in type(obj).__mro__
            for key in (kind, f"{kind.__module__}.{kind.__qualname__}", kind.__qualname__, kind.__name__)
        ]
        for key in [*keys, None]:
            if key in self.set_handlers:
                msg.clear_content()
                self.set_handlers[key](msg, obj, *args, **kw)
                return
        raise KeyError(keys[1])


def _get_text(msg: Message, errors: str = "replace") -> str:
    return str(msg.get_payload(decode=True), msg.get_param("charset", "ASCII"), errors)


def _get_bytes(msg: Message) -> bytes:
    data: bytes = msg.get_payload(decode=True)
    return data


def _get_message(msg: Message) -> Message | bytes:
    inner: Message = msg.get_payload(0)
    return inner if msg.get_content_subtype() in ("rfc822", "external-body") else bytes(inner)


def _start(msg: Message, content_type: str, headers: Headers) -> None:
    msg["Content-Type"] = content_type
    for header in headers or ():
        parsed = header if hasattr(header, "name") else msg.policy.header_factory(*msg.policy.header_source_parse([header]))
        if parsed.defects and isinstance(parsed.defects[0], errors.HeaderDefect):
            raise ValueError(f"Invalid header: {parsed.fold(policy=msg.policy)}") from parsed.defects[0]
        msg[parsed.name] = parsed


def _finish(msg: Message, cte: str, disposition: str | None, filename: str | None, cid: str | None, params: Parameters) -> None:
    msg["Content-Transfer-Encoding"] = cte
    if disposition is not None or filename is not None:
        msg["Content-Disposition"] = "attachment" if disposition is None else disposition
    if filename is not None:
        msg.set_param("filename", filename, "Content-Disposition", replace=True)
    if cid is not None:
        msg["Content-ID"] = cid
    for name, value in (params or {}).items():
        msg.set_param(name, value)


def _base64(data: bytes, width: int) -> str:
    return base64mime.body_encode(data, width // 4 * 4)


def _fitting_encoding(lines: list[bytes], width: int, allows_8bit: bool) -> str:
    if all(len(line) <= width for line in lines):
        if all(map(bytes.isascii, lines)):
            return "7bit"
        if allows_8bit:
            return "8bit"
    sample = b"\n".join(lines[:10]) + b"\n"
    is_base64_shorter = base64mime.header_length(sample) + 1 < len(quoprimime.body_encode(sample.decode("latin-1"), width))
    return "base64" if is_base64_shorter else "quoted-printable"


def _set_text(
    msg: Message,
    string: str,
    subtype: str = "plain",
    charset: str = "utf-8",
    cte: str | None = None,
    disposition: str | None = None,
    filename: str | None = None,
    cid: str | None = None,
    params: Parameters = None,
    headers: Headers = None,
) -> None:
    _start(msg, "text/" + subtype, headers)
    lines, width, linesep = string.encode(charset).splitlines(), msg.policy.max_line_length or 10**9, msg.policy.linesep.encode()
    cte = _fitting_encoding(lines, width, msg.policy.cte_type == "8bit") if cte is None else cte
    data = b"\n".join(lines) + b"\n"
    if cte == "base64":
        msg.set_payload(_base64(linesep.join(lines) + linesep, width))
    elif cte == "quoted-printable":
        msg.set_payload(quoprimime.body_encode(data.decode("latin-1"), width))
    elif cte in ("7bit", "8bit"):
        msg.set_payload(data.decode("ascii") if cte == "7bit" else from_raw(data))
    else:
        raise ValueError(f"Unknown content transfer encoding {cte}")
    msg.set_param("charset", ALIASES.get(charset, charset), replace=True)
    _finish(msg, cte, disposition, filename, cid, params)


def _quoted_printable_bytes(data: bytes) -> str:
    text = "".join(chr(byte) if 32 < byte < 127 and byte != ord("=") else f"={byte:02X}" for byte in data)
    rows = []
    while len(text) > 76:
        escape = text.rfind("=", 73, 75)
        cut = 75 if escape < 0 else escape
        rows.append(text[:cut])
        text = text[cut:]
    return "=\n".join([*rows, text])


def _set_bytes(
    msg: Message,
    data: bytes,
    maintype: str,
    subtype: str,
    cte: str = "base64",
    disposition: str | None = None,
    filename: str | None = None,
    cid: str | None = None,
    params: Parameters = None,
    headers: Headers = None,
) -> None:
    _start(msg, f"{maintype}/{subtype}", headers)
    data = bytes(data)
    if cte == "base64":
        msg.set_payload(_base64(data, msg.policy.max_line_length or 10**9))
    elif cte == "quoted-printable":
        msg.set_payload(_quoted_printable_bytes(data))
    else:
        msg.set_payload(data.decode("ascii") if cte == "7bit" else data)
    _finish(msg, cte, disposition, filename, cid, params)


def _set_message(
    msg: Message,
    message: Message,
    subtype: str = "rfc822",
    cte: str | None = None,
    disposition: str | None = None,
    filename: str | None = None,
    cid: str | None = None,
    params: Parameters = None,
    headers: Headers = None,
) -> None:
    if subtype == "partial":
        raise ValueError("message/partial is not supported for Message objects")
    allowed = {"rfc822": ["8bit", "7bit", "binary"], "external-body": ["7bit"]}.get(subtype, [cte or "7bit"])
    if cte is not None and cte not in allowed:
        raise ValueError(f"message/{subtype} parts do not support cte={cte}")
    _start(msg, "message/" + subtype, headers)
    msg.set_payload([message])
    _finish(msg, cte or allowed[0], disposition, filename, cid, params)


raw_data_manager = ContentManager()
raw_data_manager.get_handlers.update(
    dict.fromkeys(("application", "audio", "image", "video"), _get_bytes), text=_get_text, message=_get_message
)
raw_data_manager.set_handlers.update(
    {str: _set_text, Message: _set_message, bytes: _set_bytes, bytearray: _set_bytes, memoryview: _set_bytes}
)
