"""Installation paths and build settings. They are made up: nothing is installed at those paths."""

from __future__ import annotations

import os.path
import sys

_VERSIONED = "python%d.%d" % sys.version_info[:2]


def _layout(pure: str, platform: str, headers: str, folder: str = _VERSIONED) -> dict[str, str]:
    packages = "" if folder == "python" else "/site-packages"
    return {
        "stdlib": f"{{{headers}}}/lib/{folder}",
        "platstdlib": f"{{{platform}}}/lib/{folder}",
        "purelib": f"{{{pure}}}/lib/{folder}{packages}",
        "platlib": f"{{{platform}}}/lib/{folder}{packages}",
        "include": f"{{{headers}}}/include/{folder}",
        "platinclude": f"{{{headers}}}/include/{folder}",
        "scripts": f"{{{pure}}}/bin",
        "data": f"{{{pure}}}",
    }


_SCHEMES = dict.fromkeys(("posix_prefix", "posix_venv", "venv"), _layout("base", "platbase", "installed_base"))
_SCHEMES["posix_home"] = _layout("base", "base", "installed_base", "python")
_SCHEMES["posix_user"] = _layout("userbase", "userbase", "userbase")
_variables: dict[str, str | int] = {
    **dict.fromkeys(("prefix", "base", "installed_base", "exec_prefix", "platbase", "installed_platbase"), sys.prefix),
    "userbase": "/nonexistent/.local",
    "platlibdir": "lib",
    "py_version": "%d.%d.%d" % sys.version_info[:3],
    "py_version_nodot": "%d%d" % sys.version_info[:2],
    **dict.fromkeys(("py_version_short", "VERSION", "LDVERSION"), "%d.%d" % sys.version_info[:2]),
    **dict.fromkeys(("abiflags", "ABIFLAGS", "EXE"), ""),
    **dict.fromkeys(("Py_DEBUG", "Py_GIL_DISABLED", "Py_ENABLE_SHARED"), 0),
    "SIZEOF_VOID_P": 8,
    "SHLIB_SUFFIX": ".so",
    "EXT_SUFFIX": ".so",
    "TZPATH": "",
}


def get_config_vars(*args: str) -> dict[str, str | int] | list[str | int | None]:
    """Return all the settings, or the values of those named."""
    return [_variables.get(name) for name in args] if args else _variables


def get_config_var(name: str) -> str | int | None:
    """Return one setting, or None."""
    return _variables.get(name)


def get_scheme_names() -> tuple[str, ...]:
    """Return the names of the layouts."""
    return tuple(sorted(_SCHEMES))


def get_default_scheme() -> str:
    """Return the name of the usual layout."""
    return "posix_prefix"


def get_preferred_scheme(key: str) -> str:
    """Return the name of the layout for "prefix", "home" or "user"."""
    return {"prefix": "posix_prefix", "home": "posix_home", "user": "posix_user"}[key]


def get_path_names() -> tuple[str, ...]:
    """Return the kinds of path that a layout has."""
    return tuple(name for name in _SCHEMES["venv"] if name != "platinclude")


def get_paths(scheme: str = "posix_prefix", vars: dict[str, str] | None = None, expand: bool = True) -> dict[str, str]:
    """Return the paths of a layout, by kind."""
    settings = {**_variables, **(vars or {})}
    return {kind: os.path.normpath(path.format_map(settings)) if expand else path for kind, path in _SCHEMES[scheme].items()}


def get_path(name: str, scheme: str = "posix_prefix", vars: dict[str, str] | None = None, expand: bool = True) -> str:
    """Return one path of a layout."""
    return get_paths(scheme, vars, expand)[name]


def get_python_version() -> str:
    """Return Python's major and minor version."""
    return str(_variables["py_version_short"])


def get_platform() -> str:
    """Return the made-up system and machine, as wheels name them."""
    return "linux-" + os.uname().machine


def is_python_build() -> bool:
    """Return False: this is no build tree."""
    return False
