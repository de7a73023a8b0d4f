"""Where packages are installed: in the host's libraries."""

from __future__ import annotations

import sys

import _loader

ENABLE_USER_SITE = False
USER_BASE = USER_SITE = None
PREFIXES = [sys.prefix]


def getsitepackages(prefixes: object = None) -> list[str]:
    """List the libraries."""
    return _loader.libraries()


def getuserbase() -> str:
    """Name a folder that isn't there."""
    return f"{sys.prefix}/user"


def getusersitepackages() -> str:
    """Name a folder that isn't there."""
    return f"{getuserbase()}/site-packages"


def addsitedir(sitedir: str, known_paths: object = None) -> None:
    """Put a folder on sys.path. Its .pth files are not read."""
    if sitedir not in sys.path:
        sys.path.append(sitedir)
