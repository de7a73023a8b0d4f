"""A faulthandler with nothing to do: no signal reaches a snippet, and the time limit shows where one hangs."""

from __future__ import annotations

_state = {"is_enabled": False}


def enable(file: object = None, all_threads: bool = True) -> None:
    """Note that it is on."""
    _state["is_enabled"] = True


def disable() -> None:
    """Note that it is off."""
    _state["is_enabled"] = False


def is_enabled() -> bool:
    """Tell which was noted last."""
    return _state["is_enabled"]


def dump_traceback_later(timeout: float, repeat: bool = False, file: object = None, exit: bool = False) -> None:
    """Do nothing."""


def cancel_dump_traceback_later() -> None:
    """Do nothing."""
