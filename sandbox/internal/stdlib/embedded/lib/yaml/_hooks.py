"""What the classes that programs extend have in common."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CORE = "tag:yaml.org,2002:"


def register(cls: type, table: str, key: Any, value: Any) -> None:
    """Add to a table of a class without changing that of its base."""
    if table not in vars(cls):
        setattr(cls, table, dict(getattr(cls, table)))
    getattr(cls, table)[key] = value


def refuse_overrides(instance: object, names: str) -> None:
    """Raise for a method that PyYAML would call and this package would silently ignore."""
    for name in names.split():
        if hasattr(instance, name):
            raise NotImplementedError(f"overriding {name}() of a YAML loader or dumper is not supported in this sandbox")
