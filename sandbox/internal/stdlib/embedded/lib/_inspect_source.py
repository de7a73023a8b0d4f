"""The part of inspect that finds an object's file and source."""

from __future__ import annotations

import inspect
import linecache
import os
import sys
import tokenize

import _frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType, FrameType, ModuleType
    from typing import Any


def _code_of(subject: Any) -> CodeType | None:
    if inspect.ismethod(subject):
        subject = subject.__func__
    if inspect.istraceback(subject):
        subject = subject.tb_frame
    if inspect.isframe(subject):
        return subject.f_code
    if inspect.isfunction(subject):
        return getattr(subject, "__code__", None)
    return subject if inspect.iscode(subject) else None


def _codes_near(cls: type) -> Iterator[CodeType]:
    """Code that may come from the same snippet as a class: its methods', and then what is running."""
    for member in vars(cls).values():
        code = _code_of(getattr(member, "__func__", member))
        if code is not None and code.co_qualname.startswith(cls.__qualname__ + "."):
            yield code
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        yield frame.f_code
        frame = frame.f_back


def _snippet_lines(code: CodeType | None) -> list[str]:
    text = _frames.snippet_text(code)
    return [line + "\n" for line in text.removesuffix("\n").split("\n")] if text else []


def _snippet_code(cls: type) -> CodeType | None:
    """Some code of the snippet that defines a class."""
    first = vars(cls).get("__firstlineno__", 0)
    for code in _codes_near(cls) if first and cls.__module__ == "__main__" else ():
        for line in _snippet_lines(code)[first - 1 :]:
            if (words := line.split())[:1] == ["class"]:
                if words[1].replace("[", "(").replace(":", "(").partition("(")[0] == cls.__name__:
                    return code
                break
    return None


def getfile(object: Any) -> str:
    """The name of the file that an object was defined in."""
    if inspect.ismodule(object):
        if not (path := getattr(object, "__file__", None)):
            if object is sys.modules.get("__main__"):
                raise OSError("source code not available")
            raise TypeError(f"{object!r} is a built-in module")
        return path
    if inspect.isclass(object):
        if code := _snippet_code(object):
            return code.co_filename
        if path := getattr(sys.modules.get(object.__module__), "__file__", None):
            return path
        if object.__module__ == "__main__":
            raise OSError("source code not available")
        raise TypeError(f"{object!r} is a built-in class")
    if code := _code_of(object):
        return code.co_filename
    if inspect.isfunction(object):
        raise TypeError(f"{object!r} is built into the sandbox, and has no Python source")
    expected = "module, class, method, function, traceback, frame, or code object"
    raise TypeError(f"{expected} was expected, got {type(object).__name__}")


def getsourcefile(object: Any) -> str | None:
    """The name of the file that holds an object's source, if there is one."""
    path = getfile(object)
    if path in linecache.cache or os.path.exists(path) or getattr(getmodule(object), "__loader__", None):
        return path
    return path if _frames.snippet_text(_snippet_code(object) if inspect.isclass(object) else _code_of(object)) else None


def getabsfile(object: Any, _filename: str | None = None) -> str:
    """The absolute path of an object's file."""
    return os.path.abspath(_filename or getfile(object))


def getmodulename(path: str | os.PathLike[str]) -> str | None:
    """The name of the module in a file, or None if its suffix is no module's."""
    stem, suffix = os.path.splitext(os.path.basename(path))
    return stem.partition(".")[0] if suffix == ".so" else stem if suffix in (".py", ".pyc") else None


def getmodule(object: Any, _filename: str | None = None) -> ModuleType | None:
    """The module that an object was defined in, if it can be told."""
    if inspect.ismodule(object):
        return object
    if hasattr(object, "__module__"):
        return sys.modules.get(object.__module__)
    if (code := _code_of(object)) is None:
        return None
    if _frames.snippet_text(code):
        return sys.modules.get("__main__")
    for module in list(sys.modules.values()):
        if inspect.ismodule(module) and vars(module).get("__file__") == code.co_filename:
            return module
    return None


def findsource(object: Any) -> tuple[list[str], int]:
    """All the lines of an object's file, and the index of its first one."""
    path = getfile(object)
    code = _snippet_code(object) if inspect.isclass(object) else _code_of(object)
    if not (lines := _snippet_lines(code)):
        linecache.checkcache(path)
        lines = linecache.getlines(path, getattr(getmodule(object), "__dict__", None))
    if inspect.isclass(object):
        first = vars(object).get("__firstlineno__")
    else:
        first = code.co_firstlineno if code else 1
    if not lines or first is None:
        raise OSError("could not get source code")
    if first > len(lines):
        raise OSError("lineno is out of bounds")
    return lines, first - 1


def getblock(lines: list[str]) -> list[str]:
    """The lines of the definition that opens them."""
    last, depth, keyword, body_column, is_decorator = 1, 0, "", None, False
    try:
        for kind, text, (row, column), *_ in tokenize.generate_tokens(iter(lines).__next__):
            if not keyword:
                is_decorator = kind != tokenize.NEWLINE and (is_decorator or text == "@" and not lines[row - 1][:column].strip())
                keyword = text if not is_decorator and text in ("def", "class", "lambda") else ""
            elif kind == tokenize.NEWLINE:
                last, depth = row, depth or -1
                if keyword == "lambda":
                    break
            elif kind == tokenize.INDENT:
                depth, body_column = max(depth, 0) + 1, body_column or len(text)
            elif kind == tokenize.COMMENT:
                last = row if body_column is not None and column >= body_column else last
            elif kind == tokenize.DEDENT and (depth := depth - 1) <= 0 or kind != tokenize.NL and depth < 0:
                break
    except (IndentationError, tokenize.TokenError):
        pass  # Reading from the middle of a file may run into either, once the definition has ended.
    return lines[:last]


def getsourcelines(object: Any) -> tuple[list[str], int]:
    """An object's own lines, and the number of the first; 0 for a whole module."""
    object = inspect.unwrap(object)
    lines, first = findsource(object)
    code = _code_of(object)
    if inspect.ismodule(object) or code and code.co_name == "<module>":
        return lines, 0
    return getblock(lines[first:]), first + 1


def getsource(object: Any) -> str:
    """An object's source text."""
    return "".join(getsourcelines(object)[0])


def indentsize(line: str) -> int:
    """The width of a line's indentation."""
    line = line.expandtabs()
    return len(line) - len(line.lstrip())


def getcomments(object: Any) -> str | None:
    """The comment lines right above an object's source, or at the top of a module."""
    try:
        lines, first = findsource(object)
    except (OSError, TypeError):
        return None
    comments: list[str] = []
    if inspect.ismodule(object):
        for line in lines[lines[0].startswith("#!") :]:
            if line.startswith("#") and (comments or line.strip() != "#"):
                comments.append(line.expandtabs())
            elif comments or line.strip() not in ("", "#"):
                break
        return "".join(comments) or None
    for line in reversed(lines[:first]):
        if not line.lstrip().startswith("#") or indentsize(line) != indentsize(lines[first]):
            break
        comments.insert(0, line.expandtabs().lstrip())
    worded = [index for index, line in enumerate(comments) if line.strip() != "#"]
    return "".join(comments[worded[0] : worded[-1] + 1]) if worded else None
