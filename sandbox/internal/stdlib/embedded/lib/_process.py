"""What os tells of the process. The sandbox is one process on one processor, with no terminal."""

from __future__ import annotations

import os
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

EX_OK = 0
(
    EX_USAGE, EX_DATAERR, EX_NOINPUT, EX_NOUSER, EX_NOHOST, EX_UNAVAILABLE, EX_SOFTWARE, EX_OSERR,
    EX_OSFILE, EX_CANTCREAT, EX_IOERR, EX_TEMPFAIL, EX_PROTOCOL, EX_NOPERM, EX_CONFIG,
) = range(64, 79)

supports_dir_fd = {
    os.access, os.chmod, os.lstat, os.mkdir, os.open, os.readlink, os.rename, os.rmdir, os.stat, os.unlink, os.utime,
}
supports_fd = {os.chdir, os.chmod, os.listdir, os.scandir, os.stat, os.truncate, os.utime}
supports_follow_symlinks = {os.access, os.stat}
supports_effective_ids = {os.access}


class terminal_size(namedtuple("terminal_size", "columns lines")):
    """A terminal's width and height."""

    __slots__ = ()
    __module__ = "os"

    def __new__(cls, sequence: tuple[int, int]) -> terminal_size:
        return super().__new__(cls, *sequence)

    def __repr__(self) -> str:
        return "os." + super().__repr__()


class uname_result(namedtuple("uname_result", "sysname nodename release version machine")):
    """The names of a system."""

    __slots__ = ()
    __module__ = "posix"

    def __repr__(self) -> str:
        return "posix." + super().__repr__()


def uname() -> uname_result:
    """Describe the sandbox, and nothing of the machine."""
    return uname_result("Linux", "sandbox", "", "", "x86_64")


def getpid() -> int:
    """The number of the sandbox's only process."""
    return 1


def getuid() -> int:
    """The number that stands for the owner of every file."""
    return 1000


geteuid = getgid = getegid = getuid


def cpu_count() -> int:
    """One: threads take turns."""
    return 1


process_cpu_count = cpu_count


def isatty(fd: int, /) -> bool:
    """False: nothing here is a terminal."""
    return False


def get_terminal_size(fd: int = 1, /) -> terminal_size:
    """Fail as for any output that is no terminal."""
    raise OSError(25, os.strerror(25))


def get_exec_path(env: Mapping[str, str] | None = None) -> list[str]:
    """The folders of PATH."""
    return (os.environ if env is None else env).get("PATH", os.defpath).split(os.pathsep)


def register_at_fork(
    *,
    before: Callable[[], object] | None = None,
    after_in_parent: Callable[[], object] | None = None,
    after_in_child: Callable[[], object] | None = None,
) -> None:
    """Accept handlers, which never run since nothing forks."""
    if before is None and after_in_parent is None and after_in_child is None:
        raise TypeError("At least one argument is required.")
