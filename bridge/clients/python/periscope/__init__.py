"""Run model-written Python in Periscope's sandbox, with your functions as its tools."""

from ._asyncio import AsyncPeriscope, AsyncSession
from ._blocking import Periscope, Session
from ._tools import Tool
from ._types import Applied, Call, Edit, Failure, Json, PeriscopeError, Result, ToolCall

__all__ = [
    "Applied",
    "AsyncPeriscope",
    "AsyncSession",
    "Call",
    "Edit",
    "Failure",
    "Json",
    "Periscope",
    "PeriscopeError",
    "Result",
    "Session",
    "Tool",
    "ToolCall",
]
