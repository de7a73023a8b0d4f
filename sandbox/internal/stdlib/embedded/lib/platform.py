"""The sandbox as a platform. The answers are the same on every host."""

from __future__ import annotations

import sys
from collections import namedtuple


class uname_result(namedtuple("uname_result", "system node release version machine processor")):
    """What uname returns."""

    def __repr__(self) -> str:
        return "uname_result(system=%r, node=%r, release=%r, version=%r, machine=%r)" % self[:5]


def uname() -> uname_result:
    """Return the made-up facts of os.uname, and an unknown processor."""
    import os

    facts = os.uname()
    return uname_result(facts.sysname, facts.nodename, facts.release, facts.version, facts.machine, "")


def system() -> str:
    """Return "Linux"."""
    return "Linux"


def node() -> str:
    """Return the sandbox's made-up network name."""
    return str(uname().node)


def release() -> str:
    """Return the sandbox's made-up kernel release."""
    return str(uname().release)


def version() -> str:
    """Return the sandbox's made-up kernel version."""
    return str(uname().version)


def machine() -> str:
    """Return the sandbox's made-up machine type."""
    return str(uname().machine)


def processor() -> str:
    """Return "", for unknown."""
    return ""


def platform(aliased: bool = False, terse: bool = False) -> str:
    """Return the system, release and machine as one word."""
    return "-".join(filter(None, [system(), release(), machine()]))


def architecture(executable: str = "", bits: str = "", linkage: str = "") -> tuple[str, str]:
    """Return the width of a pointer, and the executable format."""
    return bits or "64bit", linkage or "ELF"


def system_alias(system: str, release: str, version: str) -> tuple[str, str, str]:
    """Return the arguments: Linux has no other name."""
    return system, release, version


def python_implementation() -> str:
    """Return the name of sys.implementation."""
    name = sys.implementation.name
    return "CPython" if name == "cpython" else name.capitalize()


def python_version_tuple() -> tuple[str, ...]:
    """Return Python's major, minor and micro version, as strings."""
    return tuple(map(str, sys.version_info[:3]))


def python_version() -> str:
    """Return Python's version, with dots."""
    return ".".join(python_version_tuple())


def python_build() -> tuple[str, str]:
    """Return empty strings, for an unknown build and date."""
    return "", ""


def python_compiler() -> str:
    """Return "", for unknown."""
    return ""


python_branch = python_revision = python_compiler


def libc_ver(executable: str | None = None, lib: str = "", version: str = "", chunksize: int = 16384) -> tuple[str, str]:
    """Return the given defaults: there is no C library."""
    return lib, version


def mac_ver(
    release: str = "", versioninfo: tuple[str, ...] = ("", "", ""), machine: str = ""
) -> tuple[str, tuple[str, ...], str]:
    """Return the given defaults: this is not macOS."""
    return release, versioninfo, machine


def win32_ver(release: str = "", version: str = "", csd: str = "", ptype: str = "") -> tuple[str, str, str, str]:
    """Return the given defaults: this is not Windows."""
    return release, version, csd, ptype


def win32_edition() -> None:
    """Return None: this is not Windows."""


def win32_is_iot() -> bool:
    """Return False: this is not Windows."""
    return False


def freedesktop_os_release() -> dict[str, str]:
    """Raise as on a system that has no os-release file."""
    raise FileNotFoundError(2, "Unable to read files /etc/os-release, /usr/lib/os-release")
