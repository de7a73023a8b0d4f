"""Replacing attributes and dict entries for a while."""

from __future__ import annotations

import builtins
import functools
import inspect
import types
from contextlib import ExitStack

from ._autospec import create_autospec, refuse_misspellings
from ._calls import DEFAULT, RETURNED
from ._kinds import AsyncMock, MagicMock, NonCallableMagicMock
from ._mocks import NonCallableMock, is_mock
from ._specs import InvalidSpecError, has_callable_instances, is_async_function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ABSENT = object()
_started: list[_Patcher] = []


def _resolved(target: Any) -> Any:
    if type(target) is not str:
        return target
    import pkgutil

    return pkgutil.resolve_name(target)


def _wrapped(function: Any, patchers: list[_Patcher]) -> Any:
    def enter(stack: ExitStack, args: tuple[object, ...], kwargs: dict[str, object]) -> Any:
        for patcher in patchers:
            given = stack.enter_context(patcher)
            if isinstance(patcher, _PatchGroup):
                kwargs.update(given)
            elif isinstance(patcher, _patch) and patcher.new is DEFAULT:
                args += (given,)
        return function(*args, **kwargs)

    def plain(*args: object, **kwargs: object) -> Any:
        with ExitStack() as stack:
            return enter(stack, args, kwargs)

    async def awaited(*args: object, **kwargs: object) -> Any:
        with ExitStack() as stack:
            return await enter(stack, args, kwargs)

    return functools.update_wrapper(awaited if inspect.iscoroutinefunction(function) else plain, function)


class _Patcher:
    """Works as a context manager, as a decorator, and through start and stop. It may be entered again while active."""

    attribute_name: str | None = None
    new: Any = None

    def __init__(self) -> None:
        self._undoings: list[Callable[[], object]] = []

    def _apply(self) -> tuple[Any, Callable[[], object]]:
        raise NotImplementedError

    def __enter__(self) -> Any:
        given, undo = self._apply()
        self._undoings.append(undo)
        return given

    def __exit__(self, *exception: object) -> None:
        if self._undoings:
            self._undoings.pop()()

    def start(self) -> Any:
        given = self.__enter__()
        _started.append(self)
        return given

    def stop(self) -> None:
        if self in _started:
            _started.remove(self)
            self.__exit__()

    def _decorate(self, function: Any) -> Any:
        # Stacked patches share one wrapper, so that the lowest gives the first argument.
        if not hasattr(function, "patchings"):
            patchers: list[_Patcher] = []
            function = _wrapped(function, patchers)
            function.patchings = patchers
        function.patchings.append(self)
        return function

    def __call__(self, decorated: Any) -> Any:
        if not isinstance(decorated, type):
            return self._decorate(decorated)
        for name in dir(decorated):
            if name.startswith(patch.TEST_PREFIX) and callable(method := getattr(decorated, name)):
                setattr(decorated, name, self._decorate(method))
        return decorated


class _patch(_Patcher):
    """Replaces one attribute."""

    def __init__(
        self,
        owner: Any,
        attribute: str,
        new: Any,
        spec: Any,
        create: bool,
        spec_set: Any,
        autospec: Any,
        new_callable: Any,
        options: dict[str, Any],
        unsafe: bool = False,
    ) -> None:
        super().__init__()
        for name, is_given in (("new", new is not DEFAULT), ("autospec", autospec is not None)):
            if is_given and new_callable is not None:
                raise ValueError(f"Cannot use '{name}' and 'new_callable' together")
        if not unsafe:
            refuse_misspellings(options)
        for name, model in (("spec", spec), ("spec_set", spec_set)):
            if is_mock(model):
                raise InvalidSpecError(
                    f"Cannot spec attr {attribute!r} as the {name} has already been mocked out. [{name}={model!r}]"
                )
        self.getter: Callable[[], Any] = lambda: _resolved(owner)
        self.attribute, self.new, self.create, self.new_callable, self.kwargs = attribute, new, create, new_callable, options
        self.spec, self.spec_set, self.autospec = (None if value is False else value for value in (spec, spec_set, autospec))

    def get_original(self) -> tuple[Any, bool]:
        """Return the attribute's present value, and whether the target itself holds it."""
        target, name = self.getter(), self.attribute
        if name in getattr(target, "__dict__", ()):
            return target.__dict__[name], True
        original = getattr(target, name, _ABSENT)
        is_builtin = isinstance(target, types.ModuleType) and not name.startswith("_") and hasattr(builtins, name)
        if original is _ABSENT and not (self.create or is_builtin):
            raise AttributeError(f"{target} does not have the attribute {name!r}")
        return original, False

    def _apply(self) -> tuple[Any, Callable[[], object]]:
        if self.spec is not None and self.autospec is not None:
            raise TypeError("Can't specify spec and autospec")
        if (self.spec is not None or self.autospec is not None) and self.spec_set not in (True, None):
            raise TypeError("Can't provide explicit spec_set *and* spec or autospec")
        target, name = self.getter(), self.attribute
        original, is_own = self.get_original()
        replacement = self._replacement(target, original)
        setattr(target, name, replacement)
        self.target, self.temp_original, self.is_local = target, original, is_own

        def undo() -> None:
            if not is_own:
                delattr(target, name)
            # Deleting uncovers what was inherited, but empties a slot, a proxy's attribute or a function's defaults.
            is_lost = (
                not is_own and original is not _ABSENT and (not hasattr(target, name) or isinstance(target, types.FunctionType))
            )
            if is_own or is_lost:
                setattr(target, name, original)

        return replacement, undo

    def _replacement(self, target: Any, original: Any) -> Any:
        if self.autospec is None:
            if self.new is DEFAULT:
                return self._plain_mock(original)
            if self.kwargs:
                raise TypeError("Can't pass kwargs to a mock we aren't creating")
            return self.new
        if self.new is not DEFAULT:
            raise TypeError("autospec creates the mock for you. Can't specify autospec and new.")
        if original is _ABSENT:
            raise TypeError("Can't use 'autospec' with create=True")
        model = original if self.autospec is True else self.autospec
        if is_mock(target):
            raise InvalidSpecError(
                f"Cannot autospec attr {self.attribute!r} as the patch target has already been mocked out. "
                f"[target={target!r}, attr={model!r}]"
            )
        if is_mock(model):
            raise InvalidSpecError(
                f"Cannot autospec attr {self.attribute!r} from target {getattr(target, '__name__', target)!r} "
                f"as it has already been mocked out. [target={target!r}, attr={model!r}]"
            )
        return create_autospec(model, bool(self.spec_set), **{"name": self.attribute, **self.kwargs, "unsafe": True})

    def _plain_mock(self, original: Any) -> Any:
        model = self.spec_set if self.spec is None else self.spec
        model = original if model is True else model
        if model is not None and original is _ABSENT:
            raise TypeError("Can't use 'spec' with create=True")
        options = {} if model is None else {"spec" if self.spec_set is None else "spec_set": model}
        is_list = type(model) in (list, tuple)
        if self.new_callable is not None:
            kind = self.new_callable
        elif model is None or is_async_function(model):
            kind = AsyncMock if model is not None or is_async_function(original) or inspect.isawaitable(original) else MagicMock
        else:
            kind = MagicMock if ("__call__" in model if is_list else callable(model)) else NonCallableMagicMock
        is_mock_class = isinstance(kind, type) and issubclass(kind, NonCallableMock)
        mock = kind(**{**options, **({"name": self.attribute} if is_mock_class else {}), **self.kwargs})
        if model is not None and isinstance(original, type) and is_mock(mock):
            instance = (kind if is_list or has_callable_instances(model) else NonCallableMagicMock)(**{**options, **self.kwargs})
            mock.return_value = instance
            mock._mock_state.link(instance, RETURNED)
        return mock


class _PatchGroup(_Patcher):
    """Replaces several attributes, and gives the mocks that it made by name."""

    def __init__(self, members: list[_patch]) -> None:
        super().__init__()
        self.members, self.attribute_name = members, members[0].attribute

    def _apply(self) -> tuple[Any, Callable[[], object]]:
        with ExitStack() as stack:
            given = {member: stack.enter_context(member) for member in self.members}
            return {member.attribute: mock for member, mock in given.items() if member.new is DEFAULT}, stack.pop_all().close


def _refill(mapping: Any, entries: dict[Any, Any], clears: bool) -> None:
    if clears and hasattr(mapping, "clear"):
        mapping.clear()
    for key in list(mapping) if clears else ():
        del mapping[key]
    for key, value in entries.items():
        mapping[key] = value


class _patch_dict(_Patcher):
    """Sets entries of a mapping, and afterwards puts all of it back as it was."""

    def __init__(self, in_dict: Any, values: Any = (), clear: bool = False, **kwargs: object) -> None:
        super().__init__()
        self.in_dict, self.values, self.clear = in_dict, dict(values, **kwargs), clear

    def _apply(self) -> tuple[Any, Callable[[], object]]:
        mapping = self.in_dict = _resolved(self.in_dict)
        saved = {key: mapping[key] for key in list(mapping)}
        try:
            _refill(mapping, self.values, self.clear)
        except BaseException:
            _refill(mapping, saved, True)
            raise
        return mapping, lambda: _refill(mapping, saved, True)

    def _decorate(self, function: Any) -> Any:
        return _wrapped(function, [self])


def _patch_by_name(
    target: str,
    new: Any = DEFAULT,
    spec: Any = None,
    create: bool = False,
    spec_set: Any = None,
    autospec: Any = None,
    new_callable: Any = None,
    *,
    unsafe: bool = False,
    **kwargs: Any,
) -> _patch:
    """Replace what a dotted name refers to, with new or with a mock."""
    if not isinstance(target, str) or "." not in target:
        raise TypeError(f"Need a valid target to patch. You supplied: {target!r}")
    owner, _, attribute = target.rpartition(".")
    return _patch(owner, attribute, new, spec, create, spec_set, autospec, new_callable, kwargs, unsafe)


def _patch_object(
    target: Any,
    attribute: str,
    new: Any = DEFAULT,
    spec: Any = None,
    create: bool = False,
    spec_set: Any = None,
    autospec: Any = None,
    new_callable: Any = None,
    *,
    unsafe: bool = False,
    **kwargs: Any,
) -> _patch:
    """Replace an attribute of an object, with new or with a mock."""
    if type(target) is str:
        raise TypeError(f"{target!r} must be the actual object to be patched, not a str")
    return _patch(target, attribute, new, spec, create, spec_set, autospec, new_callable, kwargs, unsafe)


def _patch_multiple(
    target: Any,
    spec: Any = None,
    create: bool = False,
    spec_set: Any = None,
    autospec: Any = None,
    new_callable: Any = None,
    **kwargs: Any,
) -> _PatchGroup:
    """Replace the attributes that the keywords name. DEFAULT asks for a mock."""
    if not kwargs:
        raise ValueError("Must supply at least one keyword argument with patch.multiple")
    return _PatchGroup(
        [_patch(target, name, new, spec, create, spec_set, autospec, new_callable, {}) for name, new in kwargs.items()]
    )


def _stop_all() -> None:
    """Stop every patch that was started, the latest first."""
    while _started:
        _started[-1].stop()


patch: Any = _patch_by_name
patch.__name__ = patch.__qualname__ = "patch"
patch.object, patch.dict, patch.multiple, patch.stopall, patch.TEST_PREFIX = (
    _patch_object,
    _patch_dict,
    _patch_multiple,
    _stop_all,
    "test",
)
