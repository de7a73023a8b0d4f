"""The base of all mocks: attributes that appear when asked for."""

from __future__ import annotations

import sys

from . import _magic
from ._calls import DEFAULT, RETURNED
from ._checks import CallChecks
from ._specs import InvalidSpecError, Spec, is_async_function, is_special
from ._state import DELETED, State, as_effect, state_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

_ASSERT_TYPOS = ("assert", "assret", "asert", "aseert", "assrt")
_BARE_ASSERTIONS = {name.removeprefix("assert_") for name in vars(CallChecks) if name.startswith("assert_")}
_ALWAYS_SETTABLE = {
    "return_value",
    "side_effect",
    "called",
    "call_count",
    "call_args",
    "call_args_list",
    "mock_calls",
    "method_calls",
}


def is_mock(value: object) -> bool:
    return issubclass(type(value), NonCallableMock)


def recorded(name: str) -> Any:
    return property(lambda mock: mock._mock_state.ledger[name], lambda mock, value: mock._mock_state.ledger.update({name: value}))


class NonCallableMock(CallChecks):
    """A mock that can't be called."""

    _mock_is_a_mock = True
    _mock_has_magic = False

    def __new__(
        cls, spec: Any = None, wraps: Any = None, name: Any = None, spec_set: Any = None, *args: Any, **kwargs: Any
    ) -> Self:
        from ._kinds import Awaitable

        # Each mock has a class of its own, where its special methods and properties go.
        model = spec if spec_set is None or isinstance(spec_set, bool) else spec_set
        becomes_async = model is not None and not issubclass(cls, Awaitable) and is_async_function(model)
        members = {"__doc__": cls.__doc__, "__module__": cls.__module__, **(_magic.PENDING if cls._mock_has_magic else {})}
        metaclass: Any = type(cls)
        own_class = metaclass(cls.__name__, (Awaitable, cls) if becomes_async else (cls,), members)
        mock: Self = object.__new__(own_class)
        own_class._mock_instance = mock
        state = vars(mock)["_mock_state"] = State(mock)
        if issubclass(own_class, Awaitable):
            Awaitable._mock_become_async(state)
        return mock

    def __init__(
        self,
        /,
        spec: Any = None,
        wraps: Any = None,
        name: str | None = None,
        spec_set: Any = None,
        *,
        unsafe: bool = False,
        parent: Any = None,
        _new_name: str = "",
        **kwargs: Any,
    ) -> None:
        state = self._mock_state
        state.name, state.wraps, state.is_unsafe = name, wraps, unsafe
        if spec is not None or spec_set is not None:
            self.mock_add_spec(spec if spec_set is None else spec_set, spec_set is not None)
        if kwargs:
            self.configure_mock(**kwargs)
        super().__init__()

    def mock_add_spec(self, spec: Any, spec_set: bool = False) -> None:
        if is_mock(spec):
            raise InvalidSpecError(f"Cannot spec a Mock object. [object={spec!r}]")
        state, own_class = self._mock_state, type(self)
        state.spec = None if spec is None else Spec(spec, spec_set)
        state.kind = state.spec.kind if state.spec else None
        for name, pending in _magic.PENDING.items() if self._mock_has_magic else ():
            is_allowed = state.spec is None or name in state.spec.names
            if is_allowed and name not in vars(own_class):
                setattr(own_class, name, pending)
            elif not is_allowed and name in vars(own_class):
                delattr(own_class, name)
                state.children.pop(name, None)

    def configure_mock(self, /, **kwargs: Any) -> None:
        for dotted in sorted(kwargs, key=lambda key: key.count(".")):
            *route, name = dotted.split(".")
            holder = self
            for step in route:
                holder = getattr(holder, step)
            setattr(holder, name, kwargs[dotted])

    def attach_mock(self, mock: Any, attribute: str) -> None:
        if state := state_of(mock):
            state.name = state.parent = None
        setattr(self, attribute, mock)

    def reset_mock(self, *, return_value: bool = False, side_effect: bool = False) -> None:
        self._mock_state.reset(set(), return_value, side_effect)

    called, call_count, call_args, call_args_list = map(recorded, ("called", "call_count", "call_args", "call_args_list"))
    mock_calls, method_calls = recorded("mock_calls"), recorded("method_calls")

    # Private in name, but tools that inspect mocks read them.
    _mock_return_value, _mock_side_effect = recorded("return_value"), recorded("side_effect")
    _mock_name = property(lambda self: self._mock_state.name, lambda self, name: setattr(self._mock_state, "name", name))
    _mock_wraps = property(lambda self: self._mock_state.wraps, lambda self, wraps: setattr(self._mock_state, "wraps", wraps))
    _mock_parent = _mock_new_parent = property(lambda self: self._mock_state.parent and self._mock_state.parent.mock)
    _mock_children = property(lambda self: self._mock_state.children)
    _spec_class = property(lambda self: self._mock_state.kind)

    def _extract_mock_name(self) -> str:
        return self._mock_state.path()

    @property
    def return_value(self) -> Any:
        state = self._mock_state
        if state.ledger["return_value"] is DEFAULT and state.wraps is None:
            state.ledger["return_value"] = self._get_child_mock(_new_name=RETURNED)
            state.link(state.ledger["return_value"], RETURNED)
        return state.ledger["return_value"]

    @return_value.setter
    def return_value(self, value: object) -> None:
        self._mock_state.ledger["return_value"] = value
        self._mock_state.adopt(value, RETURNED)

    @property
    def side_effect(self) -> Any:
        return self._mock_state.effect()

    @side_effect.setter
    def side_effect(self, value: object) -> None:
        self._mock_state.ledger["side_effect"] = as_effect(value)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self._mock_state.kind or type(self)

    def __repr__(self) -> str:
        state = self._mock_state
        path = state.path()
        name = "" if path == "mock" else f" name={path!r}"
        spec = f" spec{'_set' if state.spec and state.spec.is_strict else ''}={state.kind.__name__!r}" if state.kind else ""
        return f"<{type(self).__name__}{name}{spec} id='{id(self)}'>"

    def __dir__(self) -> list[str]:
        if not sys.modules["unittest.mock"].FILTER_DIR:
            return list(object.__dir__(self))
        state = self._mock_state
        own = {name for name in vars(self) if not name.startswith("_") or is_special(name)}
        own.update(name for name in dir(type(self)) if not name.startswith("_"))
        own.update(name for name, child in state.children.items() if child is not DELETED)
        return sorted(own | (state.spec.names if state.spec else set()))

    def _get_child_mock(self, /, **kw: Any) -> Any:
        from ._kinds import child_class

        state = self._mock_state
        if state.is_sealed:
            raise AttributeError(state.path() + (f".{kw['name']}" if "name" in kw else RETURNED))
        return child_class(self, kw.get("_new_name", ""))(**kw)

    def __getattr__(self, name: str) -> Any:
        if name == "_mock_state":
            raise AttributeError(name)
        state = self._mock_state
        if state.spec and (name not in state.spec.names or name in _magic.SUPPORTED):
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if not state.spec and is_special(name):
            raise AttributeError(name)
        if not (state.spec or state.is_unsafe) and (name.startswith(_ASSERT_TYPOS) or name in _BARE_ASSERTIONS):
            raise AttributeError(
                f"{name!r} is not a valid assertion. Use a spec for the mock if {name!r} is meant to be an attribute."
            )
        if name not in state.children:
            if state.make_specced_child and not is_special(name):
                child = state.make_specced_child(name)
            else:
                child = self._get_child_mock(
                    name=name, wraps=None if state.wraps is None else getattr(state.wraps, name), _new_name=name
                )
            state.link(child, name)
            state.children[name] = child
        if state.children[name] is DELETED:
            raise AttributeError(name)
        return state.children[name]

    def __setattr__(self, name: str, value: Any) -> None:
        state = self._mock_state
        if name in _ALWAYS_SETTABLE:
            return object.__setattr__(self, name, value)
        is_outside_spec = state.spec is not None and name not in state.spec.names
        if is_outside_spec and state.spec and (state.spec.is_strict and name not in vars(self) or name in _magic.SUPPORTED):
            raise AttributeError(f"Mock object has no attribute '{name}'")
        if name in _magic.REFUSED:
            raise AttributeError(f"Attempting to set unsupported magic method {name!r}.")
        if name == "__class__":
            state.kind = value
            return None
        if name in _magic.SUPPORTED:
            value = self._mock_set_special(name, value)
        elif state.adopt(value, name):
            state.children[name] = value
        if is_mock(value) and hasattr(type(value), "__set__"):
            vars(self)[name] = value
            return None
        if state.is_sealed and not hasattr(self, name):
            raise AttributeError(f"Cannot set {state.path()}.{name}")
        return object.__setattr__(self, name, value)

    def _mock_set_special(self, name: str, method: Any) -> Any:
        """Put a special method where Python looks for it, and return it as the instance should show it."""
        if is_mock(method):
            self._mock_state.adopt(method, name)
            self._mock_state.children[name] = method
            setattr(type(self), name, method)
            return method
        setattr(type(self), name, lambda mock, /, *args, **kwargs: method(mock, *args, **kwargs))
        return lambda *args, **kwargs: method(self, *args, **kwargs)

    def __delattr__(self, name: str) -> None:
        children = self._mock_state.children
        is_on_class = name in _magic.SUPPORTED and name in vars(type(self))
        if is_on_class:
            delattr(type(self), name)
        elif name not in vars(self) and children.get(name) is DELETED:
            raise AttributeError(name)
        vars(self).pop(name, None)
        children[name] = DELETED


def seal(mock: Any) -> None:
    """Keep a mock, and those that it made or adopted, from making any more attributes."""
    if state := state_of(mock):
        state.is_sealed = True
        for child in [*state.children.values(), state.ledger["return_value"]]:
            if (inner := state_of(child)) and inner.parent is state:
                seal(child)
