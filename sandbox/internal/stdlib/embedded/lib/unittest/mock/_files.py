"""A mock of open."""

from __future__ import annotations

import io

from ._calls import DEFAULT
from ._kinds import MagicMock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def mock_open(mock: Any = None, read_data: str | bytes | None = "") -> Any:
    """Make a mock to patch open with. Each call starts reading read_data from its beginning."""
    content: Any = None

    def rewind(*args: object, **kwargs: object) -> object:
        nonlocal content
        content = io.BytesIO(read_data) if isinstance(read_data, bytes) else io.StringIO(read_data)
        return DEFAULT

    def reader(name: str) -> Callable[..., object]:
        def read(*args: object, **kwargs: object) -> object:
            configured = getattr(handle, "readline" if name == "__next__" else name).return_value
            return getattr(content, name)(*args, **kwargs) if configured is None else configured

        return read

    def leave(*exception: object) -> None:
        handle.close()

    rewind()
    handle = MagicMock(spec=[*dir(io.TextIOWrapper), *dir(io.BytesIO)])
    handle.write.return_value = None
    for name in ("read", "readline", "readlines", "__next__"):
        getattr(handle, name).configure_mock(return_value=None, side_effect=reader(name))
    handle.configure_mock(
        **{"__enter__.return_value": handle, "__exit__.side_effect": leave, "__iter__.side_effect": lambda: iter(content)}
    )
    if mock is None:
        mock = MagicMock(name="open", spec=dir(io.open))
    mock.side_effect, mock.return_value = rewind, handle
    return mock
