"""Running a module or a file as a script."""

from __future__ import annotations

import os
import sys
from importlib.util import find_spec
from types import ModuleType

import _importing
import _loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

__all__ = ["run_module", "run_path"]


def _run(code: CodeType, given: dict[str, Any] | None, name: str, file: str, spec: Any, is_listed: bool) -> dict[str, Any]:
    module = ModuleType(name)
    package = name.rpartition(".")[0] if spec is None else spec.parent
    vars(module).update(given or {}, __name__=name, __file__=file, __cached__=None, __spec__=spec, __package__=package)
    vars(module)["__loader__"] = spec and spec.loader
    if not is_listed:
        exec(code, vars(module))
        return vars(module)
    program, sys.argv[:1] = sys.argv[:1], [file]
    try:
        _loader.run_listed(name, module, lambda: exec(code, vars(module)), True)
    finally:
        sys.argv[:1] = program
    return dict(vars(module))


def run_module(
    mod_name: str, init_globals: dict[str, Any] | None = None, run_name: str | None = None, alter_sys: bool = False
) -> dict[str, Any]:
    """Run a module, or a package's __main__, without importing it, and give its globals."""
    if mod_name.startswith("."):
        raise ImportError("Relative module names not supported")
    spec: Any = find_spec(mod_name)
    if spec is None:
        raise ImportError(f"No module named {mod_name}")
    if spec.submodule_search_locations is not None and (spec := find_spec(main := f"{mod_name}.__main__")) is None:
        raise ImportError(f"No module named {main}; {mod_name!r} is a package and cannot be directly executed")
    code = spec.loader.get_code(spec.name) if hasattr(spec.loader, "get_code") else _loader.standard_code(spec.name)
    return _run(code, init_globals, run_name or spec.name, spec.origin, spec, alter_sys)


def run_path(
    path_name: str | os.PathLike[str], init_globals: dict[str, Any] | None = None, run_name: str | None = None
) -> dict[str, Any]:
    """Run a file, or the __main__.py of a folder or a zip file, and give its globals."""
    path, name = os.fsdecode(path_name), run_name or "<run_path>"
    finder = _importing.finder_for(path)
    if isinstance(finder, _importing.FileFinder) and not os.path.isdir(path):
        return _run(_loader.file_code("", path), init_globals, name, path, None, True)
    if (spec := finder.find_spec("__main__")) is None or spec.loader is None:
        raise ImportError(f"can't find '__main__' module in {path!r}")
    sys.path.insert(0, path)
    try:
        return _run(spec.loader.get_code("__main__"), init_globals, name, spec.origin, spec, True)
    finally:
        sys.path[:] = [entry for entry in sys.path if entry is not path]
