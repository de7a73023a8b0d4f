"""The node classes that ast still offers from before Python 3.9."""

from __future__ import annotations

import ast
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

__name__ = "ast"


def _warn(name: str) -> None:
    message = f"ast.{name} is deprecated and will be removed in Python 3.14; use ast.Constant instead"
    warnings.warn(message, DeprecationWarning, stacklevel=3)


class _ByValue(type):
    """Makes each Constant an instance of the class that stands for its value's type."""

    def __instancecheck__(cls, instance: object) -> bool:
        if cls not in _ACCEPTS:
            return super().__instancecheck__(instance)
        _warn(cls.__name__)
        return isinstance(instance, ast.Constant) and hasattr(instance, "value") and _ACCEPTS[cls](instance.value)

    def __call__(cls, *args: object, **kwargs: object) -> object:
        if cls not in _ACCEPTS:
            return super().__call__(*args, **kwargs)
        _warn(cls.__name__)
        for old_name in ("n", "s"):
            if old_name in kwargs:
                kwargs["value"] = kwargs.pop(old_name)
        return type.__call__(ast.Constant, *((..., *args) if cls is Ellipsis else args), **kwargs)


class Num(ast.Constant, metaclass=_ByValue):
    """A Constant that holds a number."""

    _fields = ("n",)


class Str(ast.Constant, metaclass=_ByValue):
    """A Constant that holds text."""

    _fields = ("s",)


class Bytes(ast.Constant, metaclass=_ByValue):
    """A Constant that holds bytes."""

    _fields = ("s",)


class NameConstant(ast.Constant, metaclass=_ByValue):
    """A Constant that holds True, False or None."""


class Ellipsis(ast.Constant, metaclass=_ByValue):
    """A Constant that holds the ellipsis."""

    _fields = ()


_ACCEPTS: dict[type, Callable[[object], bool]] = {
    Num: lambda value: isinstance(value, (int, float, complex)) and not isinstance(value, bool),
    Str: lambda value: isinstance(value, str),
    Bytes: lambda value: isinstance(value, bytes),
    NameConstant: lambda value: value is None or isinstance(value, bool),
    Ellipsis: lambda value: value is ...,
}


class slice(ast.AST):
    """The base of Index and ExtSlice."""


class Index(slice):
    """Gives back the value that it once wrapped."""

    def __new__(cls, value: Index, **kwargs: object) -> Index:
        return value


class _MakesTuple(type):
    def __call__(cls, dims: tuple[ast.expr, ...] = (), **kwargs: int) -> ast.Tuple:
        return ast.Tuple(list(dims), ast.Load(), **kwargs)


class ExtSlice(slice, metaclass=_MakesTuple):
    """Gives a Tuple of the dimensions."""


class Suite(ast.mod):
    """Never made by the parser."""


class AugLoad(ast.expr_context):
    """Never made by the parser."""


class AugStore(ast.expr_context):
    """Never made by the parser."""


class Param(ast.expr_context):
    """Never made by the parser."""
