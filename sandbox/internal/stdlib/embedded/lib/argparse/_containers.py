"""Defining arguments, on a parser or in its groups."""

from __future__ import annotations

import warnings

from ._actions import BY_NAME, Action
from ._values import OPTIONAL, ZERO_OR_MORE, ArgumentError, FileType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable
    from typing import Any


class _ActionsContainer:
    def __init__(self, description: str | None, prefix_chars: str, argument_default: Any, conflict_handler: str) -> None:
        super().__init__()
        self.description, self.prefix_chars = description, prefix_chars
        self.argument_default, self.conflict_handler = argument_default, conflict_handler
        self._conflict_strategy()
        self._action_groups: list[_ArgumentGroup] = []
        # A group shares the rest with its parser.
        self._registries: dict[str, dict[Hashable, Any]] = {"action": {name: kind for name, kind in BY_NAME.items()}}
        self._actions: list[Action] = []
        self._option_string_actions: dict[str, Action] = {}
        self._mutually_exclusive_groups: list[_MutuallyExclusiveGroup] = []
        self._defaults: dict[str, Any] = {}

    def register(self, registry_name: str, value: Hashable, object: Any) -> None:
        self._registries.setdefault(registry_name, {})[value] = object

    def _registry_get(self, registry_name: str, value: Hashable, default: Any = None) -> Any:
        return self._registries.get(registry_name, {}).get(value, default)

    def set_defaults(self, **kwargs: Any) -> None:
        self._defaults.update(kwargs)
        for action in self._actions:
            action.default = kwargs.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        own = (action.default for action in self._actions if action.dest == dest and action.default is not None)
        return next(own, self._defaults.get(dest))

    def add_argument(self, *args: str, **kwargs: Any) -> Action:
        is_positional = not args or len(args) == 1 and args[0][0] not in self.prefix_chars
        if is_positional and args and "dest" in kwargs:
            raise ValueError("dest supplied twice for positional argument")
        settings = self._get_positional_kwargs(*args, **kwargs) if is_positional else self._get_optional_kwargs(*args, **kwargs)
        if settings["dest"] in self._defaults or self.argument_default is not None:
            settings.setdefault("default", self._defaults.get(settings["dest"], self.argument_default))
        kind = self._pop_action_class(settings)
        if not callable(kind):
            raise ValueError(f'unknown action "{kind}"')
        action: Action = kind(**settings)
        self._vet_new_action(action)
        return self._add_action(action)

    def _vet_new_action(self, action: Action) -> None:

        convert = self._registry_get("type", action.type, action.type)
        if convert is FileType:
            raise ValueError(f"{convert!r} is a FileType class object, instance of it must be passed")
        if convert is not None and not callable(convert):
            raise ValueError(f"{convert!r} is not callable")

    def _get_positional_kwargs(self, dest: str, **kwargs: Any) -> dict[str, Any]:
        if "required" in kwargs:
            raise TypeError("'required' is an invalid argument for positionals")
        may_be_absent = kwargs.get("nargs") == OPTIONAL or kwargs.get("nargs") == ZERO_OR_MORE and "default" in kwargs
        return {**kwargs, "dest": dest, "option_strings": [], **({} if may_be_absent else {"required": True})}

    def _get_optional_kwargs(self, *args: str, **kwargs: Any) -> dict[str, Any]:
        for flag in args:
            if flag[0] not in self.prefix_chars:
                raise ValueError(f"invalid option string {flag!r}: must start with a character {self.prefix_chars!r}")
        if kwargs.get("dest") is None:
            naming = next((flag for flag in args if flag[1:] and flag[1] in self.prefix_chars), args[0])
            kwargs["dest"] = naming.lstrip(self.prefix_chars).replace("-", "_")
            if not kwargs["dest"]:
                raise ValueError(f"dest= is required for options like {args[-1]!r}")
        return {**kwargs, "option_strings": list(args)}

    def _pop_action_class(self, kwargs: dict[str, Any], default: str | None = None) -> Any:
        name = kwargs.pop("action", default)
        return self._registry_get("action", name, name)

    def _add_action(self, action: Action) -> Action:
        if clashes := [
            (flag, self._option_string_actions[flag]) for flag in action.option_strings if flag in self._option_string_actions
        ]:
            self._conflict_strategy()(action, clashes)
        action.container = self
        self._actions.append(action)
        self._option_string_actions.update(dict.fromkeys(action.option_strings, action))
        return action

    def _remove_action(self, action: Action) -> None:
        self._actions.remove(action)

    def _conflict_strategy(self) -> Any:
        if strategy := getattr(self, f"_handle_conflict_{self.conflict_handler}", None):
            return strategy
        raise ValueError(f"invalid conflict_resolution value: {self.conflict_handler!r}")

    def _handle_conflict_error(self, action: Action, conflicting_actions: list[tuple[str, Action]]) -> None:
        flags = [flag for flag, _ in conflicting_actions]
        raise ArgumentError(action, f"conflicting option string{'s' * (len(flags) > 1)}: {', '.join(flags)}")

    def _handle_conflict_resolve(self, action: Action, conflicting_actions: list[tuple[str, Action]]) -> None:
        for flag, loser in conflicting_actions:
            del self._option_string_actions[flag]
            loser.option_strings.remove(flag)
            if not loser.option_strings:
                loser.container._remove_action(loser)

    def add_argument_group(self, *args: Any, **kwargs: Any) -> _ArgumentGroup:
        self._action_groups.append(_ArgumentGroup(self, *args, **kwargs))
        return self._action_groups[-1]

    def add_mutually_exclusive_group(self, **kwargs: bool) -> _MutuallyExclusiveGroup:
        self._mutually_exclusive_groups.append(_MutuallyExclusiveGroup(self, **kwargs))
        return self._mutually_exclusive_groups[-1]

    def _add_container_actions(self, container: _ActionsContainer) -> None:
        """Take over a parent's arguments, each in the group that answers to its own."""
        twins: dict[_ActionsContainer, _ActionsContainer] = {container: self}
        for group in container._action_groups:
            same_title = [own for own in self._action_groups if own.title == group.title]
            twins[group] = (
                same_title[0]
                if same_title
                else self.add_argument_group(group.title, group.description, conflict_handler=group.conflict_handler)
            )
        for exclusive in container._mutually_exclusive_groups:
            twins[exclusive] = twins.get(exclusive._container, self).add_mutually_exclusive_group(required=exclusive.required)
        homes = {id(action): twin for group, twin in twins.items() for action in getattr(group, "_group_actions", ())}
        for action in container._actions:
            homes.get(id(action), self)._add_action(action)


class _ArgumentGroup(_ActionsContainer):
    """A section of the help."""

    def __init__(
        self, container: _ActionsContainer, title: str | None = None, description: str | None = None, **kwargs: Any
    ) -> None:
        inherited = {name: getattr(container, name) for name in ("prefix_chars", "argument_default", "conflict_handler")}
        super().__init__(description, **{**inherited, **kwargs})
        for shared in ("_registries", "_actions", "_option_string_actions", "_mutually_exclusive_groups", "_defaults"):
            setattr(self, shared, getattr(container, shared))
        self.title = title
        self._group_actions: list[Action] = []

    def _add_action(self, action: Action) -> Action:
        self._group_actions.append(super()._add_action(action))
        return action

    def _remove_action(self, action: Action) -> None:
        self._group_actions.remove(action)
        super()._remove_action(action)

    def add_argument_group(self, *args: Any, **kwargs: Any) -> _ArgumentGroup:
        warnings.warn("Nesting argument groups is deprecated.", DeprecationWarning, 2)
        return super().add_argument_group(*args, **kwargs)


class _MutuallyExclusiveGroup(_ArgumentGroup):
    """Arguments of which only one may be given."""

    def __init__(self, container: _ActionsContainer, required: bool = False) -> None:
        super().__init__(container)
        self._container, self.required = container, required

    def _add_action(self, action: Action) -> Action:
        if action.required:
            raise ValueError("mutually exclusive arguments must be optional")
        self._group_actions.append(self._container._add_action(action))
        return action

    def _remove_action(self, action: Action) -> None:
        self._group_actions.remove(action)
        self._container._remove_action(action)

    def add_mutually_exclusive_group(self, **kwargs: bool) -> _MutuallyExclusiveGroup:
        warnings.warn("Nesting mutually exclusive groups is deprecated.", DeprecationWarning, 2)
        return super().add_mutually_exclusive_group(**kwargs)
