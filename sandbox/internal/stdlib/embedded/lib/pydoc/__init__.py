"""Documentation of modules, classes and functions, as text."""

from __future__ import annotations

import builtins
import inspect
import re
import sys

from _publishing import publish

from ._docstrings import getdoc as getdoc
from ._docstrings import splitdoc as splitdoc
from ._docstrings import written_doc
from ._lookup import ErrorDuringImport as ErrorDuringImport
from ._lookup import describe, resolve
from ._lookup import locate as locate
from ._pages import TextDoc, _PlainTextDoc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TextIO

__all__ = ["help"]
publish(globals())

_TITLE = "Python Library Documentation: %s"
_NOTHING = object()
_LEFT_OUT = """Doc HTMLDoc HTMLRepr Helper ModuleScanner TextRepr allmethods apropos browse classify_class_attrs classname cli
    cram get_pager getpager html importfile isdata ispackage ispath pager parentname pathdirs pipe_pager pipepager plain_pager
    plainpager replace safeimport sort_attributes source_synopsis stripid synopsis tempfile_pager tempfilepager tty_pager
    ttypager visiblename writedoc writedocs""".split()

text = TextDoc()
plaintext = _PlainTextDoc()


def plain(text: str) -> str:
    """Take the overstrikes that make letters bold out of a text."""
    return re.sub(".\b", "", text)


def render_doc(thing: object, title: str = _TITLE, forceload: int = 0, renderer: TextDoc | None = None) -> str:
    """The documentation of an object, or of the one at a dotted name, under a title."""
    subject, name = resolve(thing, forceload)
    heading, module = describe(subject), inspect.getmodule(subject)
    if name and "." in name:
        heading += " in " + name.rpartition(".")[0]
    elif module and module is not subject:
        heading += " in module " + module.__name__
    kinds = inspect.ismodule, inspect.isclass, inspect.isroutine, inspect.isdatadescriptor
    if not any(is_kind(subject) for is_kind in kinds) and not written_doc(subject):
        if hasattr(subject, "__origin__"):
            subject = subject.__origin__
        else:
            subject, heading = type(subject), heading + " object"
    return title % heading + "\n\n" + (renderer or text).document(subject, name)


def doc(thing: object, title: str = _TITLE, forceload: int = 0, output: TextIO | None = None, is_cli: bool = False) -> None:
    """Write the documentation of an object, or of the one at a dotted name."""
    try:
        page = render_doc(thing, title, forceload, plaintext)
    except ImportError as error:
        if is_cli:
            raise
        page = f"{error}\n" if output is None else str(error)
    (sys.stdout if output is None else output).write(page)


def help(request: object = _NOTHING) -> None:
    """Print the documentation of an object, or of the one at a dotted name."""
    if request is _NOTHING:
        builtins.help()
        return
    doc(request.strip() if isinstance(request, str) else request, "Help on %s:")
    print()


def __getattr__(name: str) -> Any:
    if name in _LEFT_OUT:
        import _loader

        raise _loader.unsupported_attribute(f"pydoc.{name}")
    raise AttributeError(f"module 'pydoc' has no attribute {name!r}")
