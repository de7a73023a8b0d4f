"""Stand-ins that record how they are used, and patching them into place."""

from __future__ import annotations

from _publishing import publish

from ._autospec import create_autospec
from ._calls import ANY, DEFAULT, _Call, _CallList, call, sentinel  # noqa: F401  (packages name the private ones)
from ._files import mock_open
from ._kinds import AsyncMock, MagicMock, Mock, NonCallableMagicMock, PropertyMock, ThreadingMock
from ._mocks import NonCallableMock, seal
from ._patching import _patch, _patch_dict, patch  # noqa: F401
from ._specs import InvalidSpecError as InvalidSpecError

__all__ = [
    "ANY", "DEFAULT", "FILTER_DIR", "AsyncMock", "MagicMock", "Mock", "NonCallableMagicMock", "NonCallableMock", "PropertyMock",
    "ThreadingMock", "call", "create_autospec", "mock_open", "patch", "seal", "sentinel",
]  # fmt: skip

FILTER_DIR = True

publish({name: value for name, value in globals().items() if value is not call})
