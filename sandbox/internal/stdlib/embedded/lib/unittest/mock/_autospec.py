"""Mocks that copy the attributes and signatures of a real object, to any depth."""

from __future__ import annotations

import inspect
import types

from ._calls import DEFAULT, RETURNED
from ._kinds import AsyncMock, MagicMock, NonCallableMagicMock
from ._mocks import is_mock, seal
from ._specs import FUNCTION_TYPES, InvalidSpecError, has_callable_instances, is_async_function, is_callable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._state import State


def refuse_misspellings(options: dict[str, Any]) -> None:
    for typo in ("autospect", "auto_spec", "set_spec"):
        if typo in options:
            raise RuntimeError(f"{typo!r} might be a typo; use unsafe=True if this is intended")


def _takes_self(model: Any, name: str) -> bool:
    """Say whether model.name is a plain function of a class, whose first parameter callers don't supply."""
    return isinstance(model, type) and isinstance(inspect.getattr_static(model, name, None), types.FunctionType)


def _member(parent: State, name: str) -> Any:
    assert parent.spec
    model, is_strict = parent.spec.model, parent.spec.is_strict
    try:
        member = getattr(model, name)
    except AttributeError:
        return parent.mock._get_child_mock(name=name, _new_name=name)
    if is_mock(member):
        raise InvalidSpecError(
            f"Cannot autospec attr {name!r} from target {parent.name or parent.mock!r} as it has already been mocked out. "
            f"[target={parent.mock!r}, attr={member!r}]"
        )
    if isinstance(member, FUNCTION_TYPES):
        wraps = None if parent.wraps is None else getattr(parent.wraps, name, None)
        child = _specced(member, False, False, {"wraps": wraps}, _takes_self(model, name))
    else:
        child = _specced(member, is_strict, False, {})
    if parent.is_sealed:
        getattr(child, "return_value", None)  # The spec's methods can still be called.
        seal(child)
    return child


def _specced(model: Any, is_strict: bool, as_instance: bool, options: dict[str, Any], drops_first: bool = False) -> Any:
    model = type(model) if type(model) in (list, tuple) else model
    if inspect.isdatadescriptor(model):
        return MagicMock(**options)
    if model is None:
        return NonCallableMagicMock(**options)
    is_class = isinstance(model, type)
    can_be_called = has_callable_instances(model) if is_class and as_instance else is_callable(model)
    kind = AsyncMock if is_async_function(model) else MagicMock if can_be_called else NonCallableMagicMock
    mock = kind(
        **{"spec_set" if is_strict else "spec": model},
        **{key: options.pop(key) for key in ("name", "wraps", "return_value") if key in options},
    )
    state: State = mock._mock_state
    assert state.spec
    state.spec.as_instance, state.spec.drops_first = as_instance, drops_first or is_class
    state.checks_arguments = True
    state.make_specced_child = lambda name: _member(state, name)
    if can_be_called and state.spec.signature:
        type(state.mock).__signature__ = state.spec.signature
    if is_class and not as_instance and state.ledger["return_value"] is DEFAULT:
        returned = state.ledger["return_value"] = _specced(model, is_strict, True, {"wraps": state.wraps})
        state.link(returned, RETURNED)
    mock.configure_mock(**options)
    return mock


def _as_function(mock: Any, model: Any) -> Any:
    """Wrap a mock in a real function, which becomes a method when it is put on a class."""
    state: State = mock._mock_state

    def plain(*args: object, **kwargs: object) -> Any:
        return mock(*args, **kwargs)

    async def awaited(*args: object, **kwargs: object) -> Any:
        return await mock(*args, **kwargs)

    function: Any = awaited if state.is_async else plain
    function.__name__, function.__qualname__ = model.__name__, model.__name__
    function.__doc__, function.__module__ = model.__doc__, model.__module__
    vars(function).update(
        state.ledger, mock=mock, return_value=mock.return_value, __signature__=state.spec and state.spec.signature
    )
    vars(function).update(
        {name: getattr(mock, name) for name in dir(type(mock)) if name.startswith("assert_") or name == "reset_mock"}
    )
    vars(function).update(
        {
            name: getattr(mock, name)
            for name in getattr(model, "__dict__", ())
            if not name.startswith("__") and name not in vars(function)
        }
    )
    state.ledger = vars(function)
    return function


def create_autospec(spec: Any, spec_set: bool = False, instance: bool = False, *, unsafe: bool = False, **kwargs: Any) -> Any:
    """Make a mock with the attributes of spec, which refuses the calls that spec would refuse."""
    if is_mock(spec):
        raise InvalidSpecError(f"Cannot autospec a Mock object. [object={spec!r}]")
    if not unsafe:
        refuse_misspellings(kwargs)
    if instance and is_async_function(spec):
        raise RuntimeError("Instance can not be True when create_autospec is mocking an async function")
    mock = _specced(spec, spec_set, instance, kwargs)
    return _as_function(mock, spec) if isinstance(spec, FUNCTION_TYPES) else mock
