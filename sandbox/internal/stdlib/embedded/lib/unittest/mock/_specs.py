"""What a spec allows."""

from __future__ import annotations

import inspect
import types
from functools import cached_property

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FUNCTION_TYPES = (types.FunctionType, types.MethodType)


class InvalidSpecError(Exception):
    """A mock was given where the real thing is needed."""


def is_async_function(value: Any) -> bool:
    return inspect.iscoroutinefunction(value.__func__ if type(value) in (staticmethod, classmethod) else value)


def is_callable(value: Any) -> bool:
    return callable(value.__func__ if type(value) in (staticmethod, classmethod) else value)


def has_callable_instances(value: Any) -> bool:
    return any(vars(base).get("__call__") is not None for base in value.__mro__) if isinstance(value, type) else callable(value)


def is_special(name: str) -> bool:
    return name[:2] == name[-2:] == "__"


def signature_of(value: Any, as_instance: bool, drops_first: bool) -> inspect.Signature | None:
    if isinstance(value, type) and not as_instance:
        value, drops_first = value.__init__, True  # type: ignore[misc]
    elif isinstance(value, (staticmethod, classmethod)):
        value, drops_first = value.__func__, isinstance(value, classmethod)
    elif not isinstance(value, FUNCTION_TYPES):
        value = value.__call__ if callable(value) else None
    try:
        return None if value is None else inspect.signature(types.MethodType(value, object) if drops_first else value)
    except ValueError:
        return None


class Spec:
    """The names, class and signature of the object that a mock stands for, or just a list of names."""

    def __init__(self, model: Any, is_strict: bool, as_instance: bool = False, drops_first: bool | None = None) -> None:
        self.is_list = type(model) in (list, tuple)
        self.model, self.is_strict, self.as_instance, self.drops_first = model, is_strict, as_instance, bool(drops_first)
        self.names = set(model if self.is_list else dir(model))
        self.kind = None if self.is_list else model if isinstance(model, type) else type(model)

    @cached_property
    def signature(self) -> inspect.Signature | None:
        return None if self.is_list else signature_of(self.model, self.as_instance, self.drops_first)

    def is_async(self, name: str) -> bool:
        if self.is_list:
            return False
        member = inspect.getattr_static(self.model, name, None)
        return is_async_function(inspect.unwrap(member) if isinstance(member, (staticmethod, types.FunctionType)) else member)
