"""Lets a package that is split into private files present its names as its own."""

from __future__ import annotations


def publish(namespace: dict[str, object]) -> None:
    """Make the classes and functions that a package took from its private files print with the package's name."""
    package = str(namespace["__name__"])
    private = package + "._"
    for value in namespace.values():
        if callable(value) and str(getattr(value, "__module__", "")).startswith(private):
            value.__module__ = package
