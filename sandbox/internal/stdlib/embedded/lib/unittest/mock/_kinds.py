"""The kinds of mock that can be called, awaited or used with operators."""

from __future__ import annotations

import inspect

from . import _magic
from ._calls import DEFAULT
from ._checks import AwaitChecks
from ._mocks import NonCallableMock, recorded
from ._state import is_exception

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

    from ._calls import Arguments, Keywords
    from ._state import State


def _run_effect(effect: Any, args: Arguments, kwargs: Keywords) -> Any:
    if effect is None:
        return DEFAULT
    if callable(effect) and not is_exception(effect):
        return effect(*args, **kwargs)
    outcome = effect if is_exception(effect) else next(effect)
    if is_exception(outcome):
        raise outcome
    return outcome


def _passes_through(state: State) -> bool:
    return state.wraps is not None and state.ledger["return_value"] is DEFAULT


class Mock(NonCallableMock):
    """Records its calls, and makes a new mock for each attribute that is asked of it."""

    def __new__(
        cls,
        spec: Any = None,
        side_effect: Any = None,
        return_value: Any = None,
        wraps: Any = None,
        name: Any = None,
        spec_set: Any = None,
        *args: Any,
        **kwargs: Any,
    ) -> Self:
        return super().__new__(cls, spec, spec_set=spec_set)

    def __init__(
        self,
        /,
        spec: Any = None,
        side_effect: Any = None,
        return_value: Any = DEFAULT,
        wraps: Any = None,
        name: str | None = None,
        spec_set: Any = None,
        **kwargs: Any,
    ) -> None:
        self._mock_state.ledger["return_value"] = return_value
        super().__init__(spec, wraps, name, spec_set, **kwargs)
        self.side_effect = side_effect

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        state = self._mock_state
        if state.checks_arguments and state.spec and state.spec.signature:
            state.spec.signature.bind(*args, **kwargs)
        state.note_call(args, kwargs)
        return self._execute_mock_call(*args, **kwargs)

    def _execute_mock_call(self, /, *args: Any, **kwargs: Any) -> Any:
        state = self._mock_state
        if (outcome := _run_effect(state.effect(), args, kwargs)) is not DEFAULT:
            return outcome
        return state.wraps(*args, **kwargs) if _passes_through(state) else self.return_value


class NonCallableMagicMock(NonCallableMock):
    """A MagicMock that can't be called."""

    _mock_has_magic = True


class MagicMock(Mock):
    """A Mock that supports most special methods."""

    _mock_has_magic = True


class Awaitable(AwaitChecks):
    """Makes a mock's calls return coroutines, which record being awaited."""

    return_value: Any
    await_count, await_args, await_args_list = map(recorded, ("await_count", "await_args", "await_args_list"))

    @staticmethod
    def _mock_become_async(state: State) -> None:
        state.is_async = True
        state.forget_calls()
        vars(state.mock)["__name__"] = "AsyncMock"
        inspect.markcoroutinefunction(state.mock)

    async def _execute_mock_call(self, /, *args: Any, **kwargs: Any) -> Any:
        state = self._mock_state
        state.note("await", args, kwargs)
        effect = state.effect()
        try:
            outcome = _run_effect(effect, args, kwargs)
        except StopIteration:
            if callable(effect) or is_exception(effect):
                raise
            raise StopAsyncIteration from None
        if inspect.iscoroutinefunction(effect):
            outcome = await outcome
        if outcome is not DEFAULT:
            return outcome
        if not _passes_through(state):
            return self.return_value
        outcome = state.wraps(*args, **kwargs)
        return await outcome if inspect.iscoroutinefunction(state.wraps) else outcome


class AsyncMock(Awaitable, Mock):
    """Stands for an async function: its result comes when the call is awaited."""

    _mock_has_magic = True


class PropertyMock(Mock):
    """Put on a class, it is called when the attribute is read or set."""

    def _get_child_mock(self, /, **kw: Any) -> MagicMock:
        return MagicMock(**kw)

    def __get__(self, obj: object, obj_type: type | None = None) -> Any:
        return self()

    def __set__(self, obj: object, val: object) -> None:
        self(val)


class ThreadingMock(Mock):
    """A MagicMock whose calls another thread can wait for."""

    DEFAULT_TIMEOUT: float | None = None
    _mock_has_magic = True

    def __init__(self, /, *args: Any, timeout: float | None = DEFAULT, **kwargs: Any) -> None:
        import threading

        vars(self).update(
            _mock_wait_timeout=self.DEFAULT_TIMEOUT if timeout is DEFAULT else timeout, _mock_progress=threading.Condition()
        )
        super().__init__(*args, **kwargs)

    def _get_child_mock(self, /, **kw: Any) -> Any:
        child = super()._get_child_mock(**kw)
        vars(child)["_mock_wait_timeout"] = self._mock_wait_timeout
        return child

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().__call__(*args, **kwargs)
        finally:
            with self._mock_progress:
                self._mock_progress.notify_all()

    def _mock_wait(self, is_done: Callable[[], bool], timeout: float | None) -> bool:
        with self._mock_progress:
            return bool(self._mock_progress.wait_for(is_done, timeout))

    def wait_until_called(self, *, timeout: float | None = DEFAULT) -> None:
        timeout = self._mock_wait_timeout if timeout is DEFAULT else timeout
        if not self._mock_wait(lambda: self.called, timeout):
            raise AssertionError(f"{self._mock_state.label} was not called before timeout({timeout}).")

    def wait_until_any_call_with(self, /, *args: object, **kwargs: object) -> None:
        self._mock_wait(lambda: (args, kwargs) in self.call_args_list, self._mock_wait_timeout)
        self.assert_any_call(*args, **kwargs)


def child_class(mock: NonCallableMock, step: str) -> type[Any]:
    spec, family = mock._mock_state.spec, type(mock).__bases__[-1]
    if spec and spec.is_async(step) or mock._mock_has_magic and step in _magic.ASYNC:
        return AsyncMock
    if mock._mock_state.is_async:
        is_synchronous = step in _magic.SUPPORTED or spec is not None and step in spec.names
        return MagicMock if is_synchronous else AsyncMock
    if issubclass(family, Mock):
        return family
    return MagicMock if mock._mock_has_magic else Mock
