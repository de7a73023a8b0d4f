"""The meaning of the bits of st_mode."""

from __future__ import annotations

ST_MODE, ST_INO, ST_DEV, ST_NLINK, ST_UID, ST_GID, ST_SIZE, ST_ATIME, ST_MTIME, ST_CTIME = range(10)

S_IFIFO, S_IFCHR, S_IFDIR, S_IFBLK, S_IFREG, S_IFLNK, S_IFSOCK = (kind << 12 for kind in (1, 2, 4, 6, 8, 10, 12))
S_IFDOOR = S_IFPORT = S_IFWHT = 0

S_IXOTH, S_IWOTH, S_IROTH, S_IXGRP, S_IWGRP, S_IRGRP, S_IXUSR, S_IWUSR, S_IRUSR, S_ISVTX, S_ISGID, S_ISUID = (
    1 << bit for bit in range(12)
)
S_IRWXO, S_IRWXG, S_IRWXU = 0o7, 0o70, 0o700
S_IEXEC, S_IWRITE, S_IREAD, S_ENFMT = S_IXUSR, S_IWUSR, S_IRUSR, S_ISGID

_LETTERS = {S_IFIFO: "p", S_IFCHR: "c", S_IFDIR: "d", S_IFBLK: "b", S_IFREG: "-", S_IFLNK: "l", S_IFSOCK: "s"}


def S_IMODE(mode: int, /) -> int:
    """The bits that chmod sets."""
    return mode & 4095


def S_IFMT(mode: int, /) -> int:
    """The bits that give the type."""
    return mode & (15 << 12)


def S_ISDIR(mode: int, /) -> bool:
    """Whether it is a folder."""
    return S_IFDIR == S_IFMT(mode)


def S_ISREG(mode: int, /) -> bool:
    """Whether it is an ordinary file."""
    return S_IFREG == S_IFMT(mode)


def S_ISLNK(mode: int, /) -> bool:
    """Whether it is a symlink."""
    return S_IFLNK == S_IFMT(mode)


def S_ISCHR(mode: int, /) -> bool:
    """Whether it is a character device."""
    return S_IFCHR == S_IFMT(mode)


def S_ISBLK(mode: int, /) -> bool:
    """Whether it is a block device."""
    return S_IFBLK == S_IFMT(mode)


def S_ISFIFO(mode: int, /) -> bool:
    """Whether it is a named pipe."""
    return S_IFIFO == S_IFMT(mode)


def S_ISSOCK(mode: int, /) -> bool:
    """Whether it is a socket."""
    return S_IFSOCK == S_IFMT(mode)


def S_ISDOOR(mode: int, /) -> bool:
    """False: Linux has no such type."""
    return False


S_ISPORT = S_ISWHT = S_ISDOOR


def filemode(mode: int, /) -> str:
    """The mode as ls -l shows it."""
    letters = [letter if mode & (256 >> i) else "-" for i, letter in enumerate("rwx" * 3)]
    for bit, i, letter in (S_ISUID, 2, "s"), (S_ISGID, 5, "s"), (S_ISVTX, 8, "t"):
        if mode & bit:
            letters[i] = letter if letters[i] == "x" else letter.upper()
    return _LETTERS.get(S_IFMT(mode), "?") + "".join(letters)
