"""What a mock knows. It is kept apart, so that the mock's own attributes are all the test's."""

from __future__ import annotations

from ._calls import DEFAULT, RETURNED, _Call, _CallList, joined
from ._specs import is_special

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from ._calls import Arguments, Keywords
    from ._specs import Spec

DELETED = object()


def state_of(value: object) -> State | None:
    """Return the state of a mock, or of a function that create_autospec made; else None."""
    if type(value) is type(state_of):
        value = vars(value).get("mock")
    return vars(value)["_mock_state"] if hasattr(type(value), "_mock_is_a_mock") else None


def is_exception(value: object) -> bool:
    return isinstance(value, BaseException) or isinstance(value, type) and issubclass(value, BaseException)


def as_effect(value: Any) -> Any:
    if value is None or callable(value) or is_exception(value):
        return value
    try:
        return iter(value)
    except TypeError:
        return value


class State:
    def __init__(self, mock: Any) -> None:
        self.mock = mock
        self.name: str | None = None
        self.parent: State | None = None
        self.step = ""  # What leads here from the parent: an attribute's name, or RETURNED.
        self.children: dict[str, Any] = {}
        self.spec: Spec | None = None
        self.kind: type | None = None
        self.wraps: Any = None
        self.is_sealed = self.is_unsafe = self.is_async = self.checks_arguments = False
        self.make_specced_child: Callable[[str], Any] | None = None
        # The public attributes. For an autospecced function this is its __dict__, so that it shows them too.
        self.ledger: dict[str, Any] = {"return_value": DEFAULT, "side_effect": None}
        self.forget_calls()

    def forget_calls(self) -> None:
        self.ledger.update(
            called=False,
            call_count=0,
            call_args=None,
            call_args_list=_CallList(),
            mock_calls=_CallList(),
            method_calls=_CallList(),
        )
        if self.is_async:
            self.ledger.update(await_count=0, await_args=None, await_args_list=_CallList())

    @property
    def label(self) -> str:
        return self.name or "mock"

    def lineage(self) -> Iterator[State]:
        state: State | None = self
        while state:
            yield state
            state = state.parent

    def path(self) -> str:
        return joined(self.parent.path(), self.step) if self.parent else self.label

    def link(self, child: object, step: str) -> None:
        if state := state_of(child):
            state.parent, state.step = self, step
            state.name = None if step == RETURNED else step

    def adopt(self, value: object, step: str) -> bool:
        """Make a child of a mock that has neither a name nor a parent."""
        state = state_of(value)
        if state is None or state.name or state.parent or state in self.lineage():
            return False
        self.link(value, step)
        return True

    def note(self, verb: str, args: Arguments, kwargs: Keywords) -> None:
        made = self.ledger[verb + "_args"] = _Call((args, kwargs), two=True)
        self.ledger[verb + "_count"] += 1
        self.ledger[verb + "_args_list"].append(made)

    def note_call(self, args: Arguments, kwargs: Keywords) -> None:
        self.ledger["called"] = True
        self.note("call", args, kwargs)
        path, is_method = "", True
        for state in self.lineage():
            state.ledger["mock_calls"].append(_Call((path, args, kwargs)))
            if path and is_method:
                state.ledger["method_calls"].append(_Call((path, args, kwargs)))
            is_method = is_method and state.step != RETURNED and not is_special(state.step)
            path = joined(state.step, path)

    def effect(self) -> Any:
        effect = self.ledger["side_effect"] = as_effect(self.ledger["side_effect"])
        return effect

    def reset(self, seen: set[int], return_value: bool, side_effect: bool) -> None:
        if id(self) in seen:
            return
        seen.add(id(self))
        self.forget_calls()
        if return_value:
            self.ledger["return_value"] = DEFAULT
        if side_effect:
            self.ledger["side_effect"] = None
        for child in filter(None, map(state_of, self.children.values())):
            child.reset(seen, return_value and not is_special(child.step), side_effect)
        if returned := state_of(self.ledger["return_value"]):
            returned.reset(seen, False, False)
