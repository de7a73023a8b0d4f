"""The collector's switches. It is Go's collector, so only collect does anything."""

from __future__ import annotations

import _weakref

garbage: list[object] = []
callbacks: list[object] = []
DEBUG_STATS, DEBUG_COLLECTABLE, DEBUG_UNCOLLECTABLE, DEBUG_SAVEALL, DEBUG_LEAK = 1, 2, 4, 32, 38

_is_enabled = True
_thresholds = (2000, 10, 10)


def collect(generation: int = 2) -> int:
    """Free what nothing refers to, and call the callbacks of weak references. Nothing is counted, so give 0."""
    if not 0 <= generation <= 2:
        raise ValueError("invalid generation")
    _weakref.collect()  # type: ignore[attr-defined]
    return 0


def enable() -> None:
    """Make isenabled true."""
    global _is_enabled
    _is_enabled = True


def disable() -> None:
    """Make isenabled false."""
    global _is_enabled
    _is_enabled = False


def isenabled() -> bool:
    """Tell which of enable and disable was called last."""
    return _is_enabled


def get_threshold() -> tuple[int, ...]:
    """Give what set_threshold was told."""
    return _thresholds


def set_threshold(*thresholds: int) -> None:
    """Note up to three numbers."""
    global _thresholds
    _thresholds = (*thresholds, *_thresholds[len(thresholds) :])  # type: ignore[assignment]


def get_debug() -> int:
    """Give 0."""
    return 0


def freeze() -> None:
    """Do nothing."""


def unfreeze() -> None:
    """Do nothing."""


def __getattr__(name: str) -> object:
    if name in "get_objects get_referrers get_referents get_count get_stats is_tracked is_finalized set_debug".split():
        import _loader

        raise _loader.unsupported_attribute(f"gc.{name}")
    raise AttributeError(f"module 'gc' has no attribute {name!r}")
