"""Tools, and the JSON Schema of a signature."""

from __future__ import annotations

import contextlib
import inspect
import types
import typing
from collections import abc
from collections.abc import Callable
from dataclasses import dataclass

from ._types import Json, Message, plain

_SCALARS: dict[object, str] = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}


@dataclass(frozen=True)
class Tool:
    """A function whose name, doc or JSON Schema of parameters you give yourself. It is called with keywords."""

    function: Callable[..., object]
    name: str | None = None
    doc: str | None = None
    parameters: dict[str, Json] | None = None


def declare(tool: Tool) -> Message:
    """Return the tool as initialize takes it, with what it lacks read from its function."""
    name = tool.name or getattr(tool.function, "__name__", None)
    if name is None:
        raise TypeError(f"{tool.function!r} has no name; pass Tool(function, name=...)")
    declared: Message = {"name": name, "doc": tool.doc or inspect.getdoc(tool.function) or ""}
    if tool.parameters is not None:
        return declared | {"parameters": tool.parameters}
    try:
        signature = inspect.signature(tool.function, eval_str=True)
        declared["parameters"] = _parameters(signature)
    except (TypeError, NameError, ValueError) as problem:
        raise TypeError(f"{name} can't be a tool: {problem}; or pass Tool(function, parameters=SCHEMA)") from None
    with contextlib.suppress(TypeError, NameError):  # Results may be more than parameters may, such as dataclasses.
        declared["returns"] = _schema(signature.return_annotation)
    return declared


def _parameters(signature: inspect.Signature) -> Message:
    schema: Message = {"type": "object", "properties": {}, "required": []}
    for name, parameter in signature.parameters.items():
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.VAR_POSITIONAL):
            raise TypeError(f"{parameter} can't be passed by keyword")
        member = _schema(parameter.annotation)
        if parameter.kind is parameter.VAR_KEYWORD:
            schema["additionalProperties"] = member
            continue
        if parameter.kind is parameter.KEYWORD_ONLY:
            member["x-keyword-only"] = True
        if parameter.default is parameter.empty:
            schema["required"].append(name)
        else:
            with contextlib.suppress(TypeError, ValueError):
                member["default"] = plain(parameter.default)
        schema["properties"][name] = member
    return schema


def _schema(hint: object, enclosing: tuple[object, ...] = ()) -> Message:
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if hint in (inspect.Parameter.empty, typing.Any, object, Json, *enclosing):
        return {}
    if hint is None or isinstance(hint, type) and hint in _SCALARS:
        return {"type": _SCALARS.get(hint, "null")}
    if origin is typing.Annotated:
        notes = [note for note in arguments[1:] if isinstance(note, str)]
        return _schema(arguments[0], enclosing) | ({"description": " ".join(notes)} if notes else {})
    if origin is typing.Literal and all(type(value) in _SCALARS for value in arguments):
        return {"enum": list(arguments)}
    if origin in (typing.Union, types.UnionType):
        return {"anyOf": [_schema(argument, enclosing) for argument in arguments]}
    if origin in (list, abc.Sequence, abc.Iterable, abc.Collection):
        return {"type": "array", "items": _schema(arguments[0], enclosing) if arguments else {}}
    if origin in (dict, abc.Mapping) and (not arguments or arguments[0] is str):
        return {"type": "object", "additionalProperties": _schema(arguments[1], enclosing) if arguments else {}}
    if typing.is_typeddict(hint):
        members = {key: _schema(member, (*enclosing, hint)) for key, member in typing.get_type_hints(hint).items()}
        required = [key for key in members if key in vars(hint)["__required_keys__"]]
        return {"type": "object", "properties": members, "required": required, "additionalProperties": False}
    raise TypeError(f"{hint!r} is not plain data")
