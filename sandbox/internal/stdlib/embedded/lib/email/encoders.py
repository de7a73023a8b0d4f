"""Encoding a message's payload for transfer, and saying so in its header."""

from __future__ import annotations

from . import base64mime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .message import Message


def encode_base64(msg: Message) -> None:
    """Encode the payload as base64."""
    msg.set_payload(base64mime.body_encode(msg.get_payload(decode=True)))
    msg["Content-Transfer-Encoding"] = "base64"


def encode_quopri(msg: Message) -> None:
    """Encode the payload as quoted-printable."""
    import quopri

    msg.set_payload(quopri.encodestring(msg.get_payload(decode=True), quotetabs=True))
    msg["Content-Transfer-Encoding"] = "quoted-printable"


def encode_7or8bit(msg: Message) -> None:
    """Leave the payload, and say whether it is ASCII."""
    msg["Content-Transfer-Encoding"] = "7bit" if (msg.get_payload(decode=True) or b"").isascii() else "8bit"


def encode_noop(msg: Message) -> None:
    """Leave the message as it is."""
