"""Writing messages out."""

from __future__ import annotations

import re

from ._text import from_raw, has_raw_bytes, split_lines, to_raw
from .errors import HeaderWriteError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Self

    from ._policybase import Policy
    from .message import Message


def _fresh_boundary(text: str) -> str:
    import random

    boundary = f"{'=' * 15}{random.randrange(2**63 - 1):019}=="
    return _fresh_boundary(text) if boundary in text else boundary


class Generator:
    """Writes a message as text."""

    def __init__(
        self, outfp: IO[Any], mangle_from_: bool | None = None, maxheaderlen: int | None = None, *, policy: Policy | None = None
    ) -> None:
        self._fp, self.maxheaderlen, self.policy = outfp, maxheaderlen, policy
        self._mangle_from_ = (policy is None or policy.mangle_from_) if mangle_from_ is None else mangle_from_

    def write(self, s: str) -> None:
        self._fp.write(s)

    def clone(self, fp: IO[Any]) -> Self:
        return type(self)(fp, self._mangle_from_, None, policy=self.policy)

    def flatten(self, msg: Message, unixfrom: bool = False, linesep: str | None = None) -> None:
        changes = {
            name: value for name, value in (("linesep", linesep), ("max_line_length", self.maxheaderlen)) if value is not None
        }
        self._in_force: Policy = (self.policy or msg.policy).clone(**changes)
        envelope = msg.get_unixfrom()
        if unixfrom and not envelope:
            import time

            envelope = "From nobody " + time.ctime()
        self.write((f"{envelope}{self._in_force.linesep}" if unixfrom else "") + self._whole(msg))

    def _whole(self, msg: Message, keeps_headers: bool = False) -> str:
        own_policy, msg.policy = msg.policy, self._in_force
        try:
            if keeps_headers:
                self._in_force = msg.policy.clone(max_line_length=0)
            written = self._as_writable(msg)
            body = self._body(written)  # It comes first, since it may choose a boundary.
            return "".join(self._header(*header) for header in written.raw_items()) + self._in_force.linesep + body
        finally:
            self._in_force, msg.policy = msg.policy, own_policy

    def _header(self, name: str, value: object) -> str:
        policy = self._in_force
        text = policy.fold(name, value)
        if policy.verify_generated_headers and not text.endswith(policy.linesep):
            raise HeaderWriteError(f"folded header does not end with {policy.linesep!r}: {text!r}")
        if policy.verify_generated_headers and re.search(r"(?:\r\n|\r(?!\n)|\n)[^ \t]", text.removesuffix(policy.linesep)):
            raise HeaderWriteError(f"folded header contains newline: {text!r}")
        return text

    def _as_writable(self, msg: Message) -> Message:
        """Return the message, or a copy whose raw bytes have a transfer encoding, since text can't hold them."""
        charset = isinstance(msg._payload, str) and has_raw_bytes(msg._payload) and msg.get_param("charset")
        if not charset:
            return msg
        import copy

        twin = copy.copy(msg)
        twin._headers = list(msg._headers)
        del twin["content-transfer-encoding"]
        twin.set_payload(msg._payload, charset)
        changed = {name: twin[name] for name in ("Content-Transfer-Encoding", "Content-Type")}
        twin._headers = list(msg._headers)
        for name, value in changed.items():
            (twin.replace_header if name in twin else twin.__setitem__)(name, value)
        return twin

    def _lines(self, text: str, mangles: bool = True) -> str:
        if mangles and self._mangle_from_:
            text = re.sub(r"(?m)^From ", ">From ", text)
        return self._in_force.linesep.join(split_lines(text))

    def _leaf(self, msg: Message) -> Any:
        return msg.get_payload()

    def _body(self, msg: Message) -> str:
        kind = msg.get_content_maintype()
        if kind == "multipart" and not isinstance(msg._payload, str):
            return self._multipart(msg)
        if kind == "message" and msg.is_multipart():
            if msg.get_content_subtype() != "delivery-status":
                return self._whole(msg.get_payload(0))
            linesep = self._in_force.linesep
            return linesep.join(self._whole(block).removesuffix(linesep) for block in msg.get_payload())
        payload = self._leaf(msg)
        if not isinstance(payload, (str, type(None))):
            raise TypeError(f"string payload expected: {type(payload)}")
        return payload or "" if kind in ("multipart", "message") else self._lines(payload or "")

    def _multipart(self, msg: Message) -> str:
        payload, linesep = msg.get_payload(), self._in_force.linesep
        # Folding a signed part's headers anew would break its signature.
        is_signed = msg.get_content_subtype() == "signed"
        parts = [self._whole(part, is_signed) for part in (payload if msg.is_multipart() else [payload] * (payload is not None))]
        if not (boundary := msg.get_boundary()):
            msg.set_boundary(boundary := _fresh_boundary("".join(parts)))
        preamble = "" if msg.preamble is None else self._lines(msg.preamble) + linesep
        sections = "".join(f"--{boundary}{linesep}{part}{linesep}" for part in parts or [""])
        return f"{preamble}{sections}--{boundary}--{linesep}{self._lines(msg.epilogue or '')}"


class BytesGenerator(Generator):
    """Writes a message as bytes."""

    def write(self, s: str) -> None:
        self._fp.write(to_raw(s))

    def _header(self, name: str, value: object) -> str:
        return from_raw(self._in_force.fold_binary(name, value))

    def _as_writable(self, msg: Message) -> Message:
        return super()._as_writable(msg) if self._in_force.cte_type == "7bit" else msg

    def _leaf(self, msg: Message) -> Any:
        return msg._payload


class DecodedGenerator(Generator):
    """Writes a message's text parts, and a line in place of each other part."""

    def __init__(
        self,
        outfp: IO[str],
        mangle_from_: bool | None = None,
        maxheaderlen: int | None = None,
        fmt: str | None = None,
        *,
        policy: Policy | None = None,
    ) -> None:
        super().__init__(outfp, mangle_from_, maxheaderlen, policy=policy)
        self._fmt = "[Non-text (%(type)s) part of message omitted, filename %(filename)s]" if fmt is None else fmt

    def _as_writable(self, msg: Message) -> Message:
        return msg

    def _stand_in(self, part: Message) -> str:
        return self._fmt % {
            "type": part.get_content_type(),
            "maintype": part.get_content_maintype(),
            "subtype": part.get_content_subtype(),
            "filename": part.get_filename("[no filename]"),
            "description": part.get("Content-Description", "[no description]"),
            "encoding": part.get("Content-Transfer-Encoding", "[no encoding]"),
        }

    def _body(self, msg: Message) -> str:
        leaves = [part for part in msg.walk() if part.get_content_maintype() != "multipart"]
        return "".join(
            f"{part.get_payload() if part.get_content_maintype() == 'text' else self._stand_in(part)}\n" for part in leaves
        )
