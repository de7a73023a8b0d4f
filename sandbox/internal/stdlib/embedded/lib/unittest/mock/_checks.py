"""The assertions about a mock's calls and awaits."""

from __future__ import annotations

from ._calls import RETURNED, _Call, _CallList, call, parts_of, written
from ._state import state_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from inspect import Signature
    from typing import Any

    from ._calls import Arguments, Keywords
    from ._state import State


def _signature_at(state: State, path: str) -> Signature | None:
    found: State | None = state
    for step in filter(None, path.replace(RETURNED, "." + RETURNED).split(".")):
        if found:
            found = state_of(found.ledger["return_value"] if step == RETURNED else found.children.get(step))
    return found.spec.signature if found and found.spec else None


def _normalised(state: State, made: Any) -> Any:
    """Bind a call to the spec's signature, so that keywords don't matter. One that doesn't fit gives its TypeError."""
    parts = parts_of(made) if isinstance(made, tuple) else None
    signature = parts and _signature_at(state, parts[0])
    if not parts or signature is None or not isinstance(parts[1], tuple):
        return made
    try:
        bound = signature.bind(*parts[1], **parts[2])
    except TypeError as misfit:
        return misfit.with_traceback(None)
    return call(parts[0], bound.args, bound.kwargs)


def _first_misfit(expected: Iterable[object]) -> Exception | None:
    return next((entry for entry in expected if isinstance(entry, Exception)), None)


def _history(state: State, title: str = "Calls", end: str = ".") -> str:
    calls = state.ledger["mock_calls"]
    return f"\n{title}: {calls!r}{end}" if calls else ""


def _check_latest(state: State, verb: str, args: Arguments, kwargs: Keywords) -> None:
    latest, wanted = state.ledger[verb + "_args"], written(state.label, args, kwargs)
    if latest is None and verb == "await":
        raise AssertionError(f"Expected await: {wanted}\nNot awaited")
    expected = _normalised(state, _Call((args, kwargs), two=True))
    if latest is None or _normalised(state, latest) != expected:
        actual = "not called." if latest is None else written(state.label, latest.args, latest.kwargs)
        raise AssertionError(f"expected {verb} not found.\nExpected: {wanted}\n  Actual: {actual}") from _first_misfit([expected])


def _check_any(state: State, verb: str, args: Arguments, kwargs: Keywords) -> None:
    expected = _normalised(state, _Call((args, kwargs), two=True))
    misfit = _first_misfit([expected])
    if misfit or not any(_normalised(state, made) == expected for made in state.ledger[verb + "_args_list"]):
        raise AssertionError(f"{written(state.label, args, kwargs)} {verb} not found") from misfit


def _check_sequence(state: State, verb: str, calls: Iterable[Any], any_order: bool) -> None:
    calls = _CallList(calls)
    recorded = state.ledger["mock_calls" if verb == "call" else "await_args_list"]
    expected = [_normalised(state, made) for made in calls]
    actual = _CallList(_normalised(state, made) for made in recorded)
    misfit = _first_misfit(expected)
    if any_order:
        missing = []
        for made in expected:
            if made in actual:
                actual.remove(made)
            else:
                missing.append(made)
        if missing and verb == "call":
            raise AssertionError(
                f"{state.label!r} does not contain all of {tuple(missing)!r} in its call list, found {list(actual)!r} instead"
            ) from misfit
        if missing:
            raise AssertionError(f"{tuple(missing)!r} not all found in await list") from misfit
    elif expected not in actual:
        problem = f"{verb.capitalize()}s not found."
        if misfit:
            problem = f"Error processing expected {verb}s.\nErrors: {[_first_misfit([entry]) for entry in expected]}"
        raise AssertionError(f"{problem}\nExpected: {calls!r}\n{'  ' * (verb == 'call')}Actual: {recorded!r}") from misfit


class CallChecks:
    _mock_state: State

    def _mock_require_count(self, holds: bool, expectation: str) -> None:
        state = self._mock_state
        if not holds:
            raise AssertionError(
                f"Expected '{state.label}' to {expectation}. Called {state.ledger['call_count']} times.{_history(state)}"
            )

    def assert_called(self) -> None:
        if not self._mock_state.ledger["call_count"]:
            raise AssertionError(f"Expected '{self._mock_state.label}' to have been called.")

    def assert_not_called(self) -> None:
        self._mock_require_count(self._mock_state.ledger["call_count"] == 0, "not have been called")

    def assert_called_once(self) -> None:
        self._mock_require_count(self._mock_state.ledger["call_count"] == 1, "have been called once")

    def assert_called_with(self, /, *args: object, **kwargs: object) -> None:
        _check_latest(self._mock_state, "call", args, kwargs)

    def assert_called_once_with(self, /, *args: object, **kwargs: object) -> None:
        self._mock_require_count(self._mock_state.ledger["call_count"] == 1, "be called once")
        self.assert_called_with(*args, **kwargs)

    def assert_any_call(self, /, *args: object, **kwargs: object) -> None:
        _check_any(self._mock_state, "call", args, kwargs)

    def assert_has_calls(self, calls: Iterable[Any], any_order: bool = False) -> None:
        _check_sequence(self._mock_state, "call", calls, any_order)


class AwaitChecks:
    _mock_state: State

    def _mock_require_awaits(self, wanted: int, expectation: str) -> None:
        state = self._mock_state
        if (count := state.ledger["await_count"]) != wanted:
            raise AssertionError(f"Expected {state.label} to {expectation}. Awaited {count} times.")

    def assert_awaited(self) -> None:
        if not self._mock_state.ledger["await_count"]:
            raise AssertionError(f"Expected {self._mock_state.label} to have been awaited.")

    def assert_not_awaited(self) -> None:
        self._mock_require_awaits(0, "not have been awaited")

    def assert_awaited_once(self) -> None:
        self._mock_require_awaits(1, "have been awaited once")

    def assert_awaited_with(self, /, *args: object, **kwargs: object) -> None:
        _check_latest(self._mock_state, "await", args, kwargs)

    def assert_awaited_once_with(self, /, *args: object, **kwargs: object) -> None:
        self.assert_awaited_once()
        self.assert_awaited_with(*args, **kwargs)

    def assert_any_await(self, /, *args: object, **kwargs: object) -> None:
        _check_any(self._mock_state, "await", args, kwargs)

    def assert_has_awaits(self, calls: Iterable[Any], any_order: bool = False) -> None:
        _check_sequence(self._mock_state, "await", calls, any_order)
