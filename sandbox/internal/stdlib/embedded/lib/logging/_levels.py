"""Levels and their names."""

from __future__ import annotations

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL

numbers = {
    "CRITICAL": CRITICAL,
    "FATAL": FATAL,
    "ERROR": ERROR,
    "WARN": WARN,
    "WARNING": WARNING,
    "INFO": INFO,
    "DEBUG": DEBUG,
    "NOTSET": NOTSET,
}
names = {number: name for name, number in numbers.items() if name not in ("FATAL", "WARN")}


def addLevelName(level: int, levelName: str) -> None:
    """Give a level a name."""
    names[level], numbers[levelName] = levelName, level


def getLevelName(level: int | str) -> int | str:
    """Return the name of a level's number, or the number of its name."""
    found = numbers.get(level) if isinstance(level, str) else names.get(level)
    return f"Level {level}" if found is None else found


def getLevelNamesMapping() -> dict[str, int]:
    """Return the number of each level, by name."""
    return dict(numbers)


def as_number(level: int | str) -> int:
    if isinstance(level, int):
        return level
    if not isinstance(level, str):
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if level in numbers:
        return numbers[level]
    raise ValueError(f"Unknown level: {level!r}")
