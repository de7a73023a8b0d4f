"""What both formats share."""

from __future__ import annotations

import datetime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any


class InvalidFileException(ValueError):
    """The data is no property list."""

    def __init__(self, message: str = "Invalid file") -> None:
        super().__init__(message)


class UID:
    """A reference within a keyed archive."""

    def __init__(self, data: int) -> None:
        if not isinstance(data, int):
            raise TypeError("data must be an int")
        if not 0 <= data < 2**64:
            raise ValueError("UIDs must be positive" if data < 0 else "UIDs cannot be >= 2**64")
        self.data = data

    def __index__(self) -> int:
        return self.data

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.data!r})"

    def __eq__(self, other: object) -> bool:
        return other.data == self.data if isinstance(other, UID) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.data)


class BaseWriter:
    def __init__(self, sorts_keys: bool, skips_keys: bool, converts_to_utc: bool) -> None:
        self.sorts_keys, self.skips_keys, self.converts_to_utc = sorts_keys, skips_keys, converts_to_utc

    def keys(self, mapping: Mapping[Any, object]) -> list[str]:
        keys = sorted(mapping) if self.sorts_keys else list(mapping)
        texts = [key for key in keys if isinstance(key, str)]
        if len(texts) < len(keys) and not self.skips_keys:
            raise TypeError("keys must be strings")
        return texts

    def moment(self, value: datetime.datetime) -> datetime.datetime:
        return value.astimezone(datetime.UTC).replace(tzinfo=None) if self.converts_to_utc else value

    def integer(self, value: int) -> int:
        if not -(2**63) <= value < 2**64:
            raise OverflowError(value)
        return int(value)
