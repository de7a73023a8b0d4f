"""CPython's kinds of native method, for isinstance. Here all native methods are of one class."""

from __future__ import annotations

import inspect
import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def _kind(name: str, admits: Callable[[object], bool]) -> type:
    meta = type("type", (type,), {"__instancecheck__": lambda _, value: admits(value)})
    return meta(name, (), {"__module__": "builtins"})


def _is_special(value: object) -> bool:
    return isinstance(value, types.MethodDescriptorType) and value.__name__.startswith("__") and not inspect.isfunction(value)


WrapperDescriptorType = _kind("wrapper_descriptor", _is_special)
MethodWrapperType = _kind("method-wrapper", inspect.ismethodwrapper)
ClassMethodDescriptorType = _kind("classmethod_descriptor", lambda _: False)
