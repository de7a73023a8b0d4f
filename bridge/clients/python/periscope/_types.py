"""What crosses between the client and the host."""

from __future__ import annotations

import dataclasses
import enum
import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Json: TypeAlias = "None | bool | int | float | str | list[Json] | dict[str, Json]"
# A JSON object whose keys the protocol fixes.
Message: TypeAlias = dict[str, Any]
OutputHandler: TypeAlias = Callable[[Literal["stdout", "stderr"], str], object]


class PeriscopeError(Exception):
    """The host refused a request, or is gone. What a snippet did wrong is in its Result instead."""

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Failure:
    """An uncaught exception, or the limit that ended a snippet."""

    type: str
    message: str
    line: int
    traceback: str


@dataclass(frozen=True)
class Call:
    """One call of a builtin or tool."""

    call: str
    args: list[Json]
    elapsed_ms: int


@dataclass(frozen=True)
class Edit:
    """One changed file."""

    path: str
    change: Literal["added", "modified", "removed"]


@dataclass(frozen=True)
class Applied:
    """What an apply wrote."""

    edits: list[Edit]
    warnings: list[str]


@dataclass(frozen=True)
class ToolCall:
    """A call of another server's tool that waits for approval."""

    server: str
    tool: str
    arguments: dict[str, Json]


@dataclass(frozen=True)
class Result:
    """What a snippet did."""

    status: Literal["ok", "error", "limit"]
    stdout: str
    stderr: str
    value: str | None
    data: Json
    error: Failure | None
    warnings: list[str]
    calls: list[Call]
    edits: list[Edit]
    is_truncated: bool
    is_state_lost: bool
    elapsed_ms: int
    is_applied: bool = False

    @property
    def text(self) -> str:
        """The result as a terminal would show it, to hand back to a model."""
        parts = [self.stdout, self.value or "", self.stderr]
        if self.edits:
            state = "written" if self.is_applied else "staged, not written"
            parts.append(f"edits ({state}): " + ", ".join(f"{edit.path} ({edit.change})" for edit in self.edits))
        parts += [f"warning: {warning}" for warning in self.warnings]
        parts.append(self.error.traceback if self.error else "")
        return "".join(part.removesuffix("\n") + "\n" for part in parts if part) or "(no output)"


def known(kind: type, message: Message) -> Message:
    """Leave out the keys that a later host may add."""
    return {field.name: message[field.name] for field in dataclasses.fields(kind) if field.name in message}


def edits_of(message: Message) -> list[Edit]:
    return [Edit(**known(Edit, edit)) for edit in message["edits"] or []]


def applied_of(message: Message) -> Applied:
    return Applied(edits_of(message), message["warnings"])


def result_of(message: Message) -> Result:
    nested = {
        "error": message["error"] and Failure(**known(Failure, message["error"])),
        "calls": [Call(**known(Call, call)) for call in message["calls"]],
        "edits": edits_of(message),
    }
    return Result(**known(Result, message | nested))


def plain(value: object) -> Json:
    """Return value as plain data. Unlike json, it refuses to turn a key into a string."""
    match value:
        case enum.Enum():
            return plain(value.value)
        case float() if not math.isfinite(value):
            raise ValueError(f"{value} is not plain data")
        case None | bool() | int() | float() | str():
            return value
        case list() | tuple():
            return [plain(item) for item in value]
        case Mapping():
            for key in value:
                if not isinstance(key, str):
                    raise TypeError(f"keys must be str, not {type(key).__name__}")
            return {key: plain(item) for key, item in value.items()}
        case os.PathLike():
            return os.fsdecode(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    raise TypeError(f"{type(value).__name__} is not plain data")
