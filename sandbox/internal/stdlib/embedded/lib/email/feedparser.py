"""Building a message from its lines."""

from __future__ import annotations

import itertools
import re

from . import errors
from ._policybase import compat32
from ._text import from_raw, lines_with_ends, without_line_end
from .message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._policybase import Policy

_is_header_line = re.compile(r"[ \t]|From |[!-9;-~]*:").match
_LINE_ENDS = ("\n", "\r\n", "\r")


class FeedParser:
    """Takes a message's text in pieces, and parses it when closed."""

    def __init__(self, _factory: Callable[..., Message] | None = None, *, policy: Policy = compat32) -> None:
        self.policy = policy
        self._factory = _factory or policy.message_factory or Message
        self._pieces: list[str] = []
        self._is_headers_only = False

    def feed(self, data: Any) -> None:
        self._pieces.append(data)

    def close(self) -> Message:
        message = self._message(lines_with_ends("".join(self._pieces)))
        if message.get_content_maintype() == "multipart" and not (message.is_multipart() or self._is_headers_only):
            self.policy.handle_defect(message, errors.MultipartInvariantViolationDefect())
        return message

    def _message(self, lines: list[str], default_type: str | None = None, is_part: bool = False) -> Message:
        try:
            message = self._factory(policy=self.policy)
        except TypeError:
            message = self._factory()
        if default_type:
            message.set_default_type(default_type)
        head = list(itertools.takewhile(_is_header_line, lines))
        body = lines[len(head) :]
        if body and body[0] in _LINE_ENDS:
            del body[0]
        elif body:
            self.policy.handle_defect(message, errors.MissingHeaderBodySeparatorDefect())
        if len(head) > 1 and head[-1].startswith("From "):
            body.insert(0, head.pop())
        self._read_headers(message, head)
        kind = "" if self._is_headers_only else message.get_content_type()
        if kind == "message/delivery-status":
            self._read_blocks(message, body)
        elif kind.startswith("message/"):
            message.attach(self._message(body, None, is_part))
        elif kind.startswith("multipart/"):
            self._read_multipart(message, body, is_part)
        else:
            message.set_payload("".join(body))
        return message

    def _read_headers(self, message: Message, lines: list[str]) -> None:
        fields: list[list[str]] = []
        is_open = False
        for place, line in enumerate(lines):
            if line[0] in " \t":
                if is_open:
                    fields[-1].append(line)
                else:
                    self.policy.handle_defect(message, errors.FirstHeaderLineIsContinuationDefect(line))
                continue
            is_open = not line.startswith(("From ", ":"))
            if is_open:
                fields.append([line])
            elif line[0] == ":":
                message.defects.append(errors.InvalidHeaderDefect("Missing header name."))
            elif place:
                message.defects.append(errors.MisplacedEnvelopeHeaderDefect(line))
            else:
                message.set_unixfrom(without_line_end(line))
        for field in fields:
            message.set_raw(*self.policy.header_source_parse(field))

    def _read_blocks(self, message: Message, lines: list[str]) -> None:
        ends = [place for place, line in enumerate(lines) if line in _LINE_ENDS]
        if not ends or ends[-1] < len(lines) - 1:
            ends.append(len(lines))
        for before, end in zip([-1, *ends], ends, strict=False):
            message.attach(self._message(lines[before + 1 : end]))

    def _read_multipart(self, message: Message, lines: list[str], is_part: bool) -> None:
        boundary = message.get_boundary()
        if boundary is None:
            self.policy.handle_defect(message, errors.NoBoundaryInMultipartDefect())
            message.set_payload("".join(lines))
            return
        if str(message.get("content-transfer-encoding", "8bit")).lower() not in ("7bit", "8bit", "binary"):
            self.policy.handle_defect(message, errors.InvalidMultipartContentTransferEncodingDefect())
        starts, close = _boundary_lines(lines, "--" + boundary)
        if not starts:
            self.policy.handle_defect(message, errors.StartBoundaryNotFoundDefect())
            message.set_payload("".join(lines[:close]))
            message.epilogue = None if is_part else ""
            return
        if starts[0]:
            message.preamble = without_line_end("".join(lines[: starts[0]]))
        default_type = "message/rfc822" if message.get_content_subtype() == "digest" else None
        for start, end in itertools.pairwise([*starts, close]):
            if end > start + 1 or end == close:
                # The line end before a boundary belongs to the boundary.
                message.attach(
                    self._message(lines_with_ends(without_line_end("".join(lines[start + 1 : end]))), default_type, True)
                )
        if close == len(lines):
            self.policy.handle_defect(message, errors.CloseBoundaryNotFoundDefect())
        elif not is_part or lines[close].endswith(_LINE_ENDS):
            message.epilogue = "".join(lines[close + 1 :])


def _boundary_lines(lines: list[str], mark: str) -> tuple[list[int], int]:
    """Return the places of the lines that start a part, and of the one that closes the last, or else the end."""
    starts: list[int] = []
    for place, line in enumerate(lines):
        if line.startswith(mark):
            rest = line[len(mark) :].rstrip(" \t\r\n")
            if rest == "--":
                return starts, place
            if not rest:
                starts.append(place)
    return starts, len(lines)


class BytesFeedParser(FeedParser):
    """Takes a message's bytes in pieces, and parses it when closed."""

    def feed(self, data: Any) -> None:
        super().feed(from_raw(data))
