"""The part of inspect that describes a function's parameters and variables in the older ways."""

from __future__ import annotations

import builtins
import inspect
from collections import namedtuple

import _frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType
    from typing import Any

__name__ = "inspect"

FullArgSpec = namedtuple("FullArgSpec", "args varargs varkw defaults kwonlyargs kwonlydefaults annotations")
ClosureVars = namedtuple("ClosureVars", "nonlocals globals builtins unbound")
_ParameterKind: Any = type(inspect.Parameter.KEYWORD_ONLY)
_POSITIONAL_ONLY, _POSITIONAL_OR_KEYWORD, _VAR_POSITIONAL, _KEYWORD_ONLY, _VAR_KEYWORD = _ParameterKind


def _whole_signature(func: object) -> inspect.Signature:
    find = inspect._signature_from_callable  # type: ignore[attr-defined]
    try:
        return find(func, follow_wrapper_chains=False, skip_bound_arg=False, sigcls=inspect.Signature)
    except (TypeError, ValueError) as error:
        raise TypeError("unsupported callable") from error


def getfullargspec(func: object) -> FullArgSpec:
    """A callable's parameters, self included, by kind."""
    signature = _whole_signature(func)
    parameters, empty = signature.parameters.values(), signature.empty
    only, either, starred, named, doubled = ([each for each in parameters if each.kind == kind] for kind in range(5))
    annotations = {"return": signature.return_annotation, **{each.name: each.annotation for each in parameters}}
    return FullArgSpec(
        args=[each.name for each in only + either],
        varargs=starred[0].name if starred else None,
        varkw=doubled[0].name if doubled else None,
        defaults=tuple(each.default for each in only + either if each.default is not empty) or None,
        kwonlyargs=[each.name for each in named],
        kwonlydefaults={each.name: each.default for each in named if each.default is not empty} or None,
        annotations={name: value for name, value in annotations.items() if value is not empty},
    )


def getcallargs(func: Callable[..., object], /, *positional: object, **named: object) -> dict[str, object]:
    """The value that each parameter would get in a call."""
    spec = getfullargspec(func)
    if inspect.ismethod(func):
        positional = (func.__self__, *positional)
    # A function with the same parameters gives the interpreter's own complaints about a wrong call.
    declared = [*spec.args, f"*{spec.varargs or ''}" * bool(spec.varargs or spec.kwonlyargs), *spec.kwonlyargs]
    twin = eval(f"lambda {', '.join(filter(None, [*declared, spec.varkw and '**' + spec.varkw]))}: __variables__()", _TWIN_SCOPE)
    twin.__defaults__, twin.__kwdefaults__, twin.__qualname__ = spec.defaults, spec.kwonlydefaults, func.__name__
    values = twin(*positional, **named)
    order = [*spec.args[: len(positional)], spec.varargs, spec.varkw, *named, *values]
    return {name: values[name] for name in order if name in values}


_TWIN_SCOPE = {"__variables__": locals}


def _names_used(code: CodeType) -> Iterator[str]:
    """The variables and attributes that some code names, read from its source."""
    import ast

    def first_line(node: Any) -> int:
        return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))

    functions = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
    found = [
        node for node in ast.walk(ast.parse(_frames.compiled_text(code)))
        if isinstance(node, functions) and first_line(node) == code.co_firstlineno
        and getattr(node, "name", "<lambda>") == code.co_name
    ]
    if len(found) != 1:
        raise NotImplementedError(f"getclosurevars() can't tell which source is that of {code.co_qualname} in this sandbox")
    pending: list[ast.AST] = [found[0].body] if isinstance(found[0], ast.Lambda) else [*reversed(found[0].body)]
    while pending:
        node = pending.pop()
        if isinstance(node, (ast.Name, ast.Attribute)):
            yield node.id if isinstance(node, ast.Name) else node.attr
        if isinstance(node, ast.GeneratorExp):
            pending.append(node.generators[0].iter)
        elif isinstance(node, (*functions, ast.ClassDef)):
            inner = node.body if isinstance(node.body, list) else [node.body]
            pending += [child for child in ast.iter_child_nodes(node) if child not in inner][::-1]
        else:
            pending += list(ast.iter_child_nodes(node))[::-1]


def getclosurevars(func: Any) -> ClosureVars:
    """The values of the outer variables that a function uses."""
    function = func.__func__ if inspect.ismethod(func) else func
    if not inspect.isfunction(function):
        raise TypeError(f"{function!r} is not a Python function")
    code, cells = function.__code__, function.__closure__ or ()
    found = ClosureVars({name: cell.cell_contents for name, cell in zip(code.co_freevars, cells, strict=True)}, {}, {}, set())
    for name in _names_used(code):
        if name in (*code.co_varnames, *code.co_freevars, *code.co_cellvars):
            continue
        if name in function.__globals__:
            found.globals[name] = function.__globals__[name]
        elif hasattr(builtins, name):
            found.builtins[name] = getattr(builtins, name)
        else:
            found.unbound.add(name)
    return found
