"""Copying, moving and removing files and trees."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable
    from typing import IO, Any

    type AnyPath = str | os.PathLike[str]
    type Copier = Callable[[Any, Any], object]
    type Ignorer = Callable[[str, list[str]], Iterable[str]]

COPY_BUFSIZE = 1 << 20


class Error(OSError):
    """A failure of several steps, or of a whole operation."""


class SameFileError(Error):
    """The source and the destination are one file."""


class SpecialFileError(OSError):
    """The file is of a kind that can't be copied."""


class ReadError(OSError):
    """An archive can't be read."""


class RegistryError(Exception):
    """An archive format is registered twice."""


def copyfileobj(fsrc: IO[Any], fdst: IO[Any], length: int = 0) -> None:
    """Copy the rest of one stream to another."""
    while piece := fsrc.read(length or COPY_BUFSIZE):
        fdst.write(piece)


def _is_one_file(first: AnyPath, second: AnyPath) -> bool:
    return os.path.exists(second) and os.path.exists(first) and os.path.samefile(first, second)


def _inside(source: AnyPath, destination: AnyPath) -> AnyPath:
    """Where source lands: in destination if that is a folder, else at it."""
    if os.path.isdir(destination):
        return os.path.join(destination, os.path.basename(os.fspath(source).rstrip("/")))
    return destination


def copyfile(src: AnyPath, dst: AnyPath, *, follow_symlinks: bool = True) -> AnyPath:
    """Copy a file's content."""
    if _is_one_file(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    if not follow_symlinks and os.path.islink(src):
        os.symlink(os.readlink(src), dst)
    with open(src, "rb") as source:
        if os.fsdecode(dst).endswith("/") and not os.path.exists(dst):
            raise FileNotFoundError(f"Directory does not exist: {dst}")
        with open(dst, "wb") as destination:
            copyfileobj(source, destination)
    return dst


def copymode(src: AnyPath, dst: AnyPath, *, follow_symlinks: bool = True) -> None:
    """Copy a file's permissions."""
    os.chmod(dst, os.stat(src).st_mode & 0o7777)


def copystat(src: AnyPath, dst: AnyPath, *, follow_symlinks: bool = True) -> None:
    """Copy a file's permissions and times."""
    found = os.stat(src)
    os.utime(dst, ns=(found.st_atime_ns, found.st_mtime_ns))
    os.chmod(dst, found.st_mode & 0o7777)


def copy(src: AnyPath, dst: AnyPath, *, follow_symlinks: bool = True) -> AnyPath:
    """Copy a file with its permissions, to a path or into a folder."""
    made = copyfile(src, _inside(src, dst), follow_symlinks=follow_symlinks)
    copymode(src, made)
    return made


def copy2(src: AnyPath, dst: AnyPath, *, follow_symlinks: bool = True) -> AnyPath:
    """Copy a file with its permissions and times, to a path or into a folder."""
    made = copyfile(src, _inside(src, dst), follow_symlinks=follow_symlinks)
    copystat(src, made)
    return made


def ignore_patterns(*patterns: str) -> Callable[[str, list[str]], set[str]]:
    """Make an ignore function for copytree, from shell patterns."""
    from fnmatch import fnmatch

    return lambda path, names: {name for name in names if any(fnmatch(name, pattern) for pattern in patterns)}


def copytree(
    src: AnyPath, dst: AnyPath, symlinks: bool = False, ignore: Ignorer | None = None, copy_function: Copier = copy2,
    ignore_dangling_symlinks: bool = False, dirs_exist_ok: bool = False,
) -> AnyPath:
    """Copy a folder with all that it holds. Failures are gathered, and raised at the end as one Error."""
    failures: list[tuple[str, str, str]] = []

    def copy_folder(source: str, destination: str) -> None:
        entries = list(os.scandir(source))
        skipped: Collection[str] = set(ignore(source, [entry.name for entry in entries])) if ignore else ()
        os.makedirs(destination, exist_ok=dirs_exist_ok)
        for entry in entries:
            if entry.name not in skipped:
                attempt(choose(entry), entry.path, os.path.join(destination, entry.name))
        attempt(copystat, source, destination)

    def choose(entry: os.DirEntry[str]) -> Copier:
        if entry.is_symlink() and symlinks:
            return lambda link, made: os.symlink(os.readlink(link), made)
        if entry.is_symlink() and ignore_dangling_symlinks and not os.path.exists(entry):
            return lambda link, made: None
        return copy_folder if entry.is_dir() else copy_function

    def attempt(step: Copier, source: str, destination: str) -> None:
        try:
            step(source, destination)
        except OSError as failure:
            failures.append((source, destination, str(failure)))

    copy_folder(os.fspath(src), os.fspath(dst))
    if failures:
        raise Error(failures)
    return dst


def rmtree(
    path: AnyPath, ignore_errors: bool = False, onerror: Callable[..., object] | None = None,
    *, onexc: Callable[..., object] | None = None, dir_fd: int | None = None,
) -> None:
    """Remove a folder with all that it holds."""
    if dir_fd is not None:
        raise NotImplementedError("dir_fd unavailable on this platform")

    def report(step: Callable[..., object], name: AnyPath, failure: OSError) -> None:
        if onexc and not ignore_errors:
            onexc(step, name, failure)
        elif onerror and not ignore_errors:
            onerror(step, name, (type(failure), failure, failure.__traceback__))
        elif not ignore_errors:
            raise failure

    def attempt[T](step: Callable[[Any], T], name: AnyPath) -> T | None:
        try:
            return step(name)
        except OSError as failure:
            failure.filename = name
            report(step, name, failure)
        return None

    def remove_folder(folder: AnyPath) -> None:
        entries: Iterable[os.DirEntry[str]] | None = attempt(os.scandir, folder)
        for entry in entries or ():
            if entry.is_dir(follow_symlinks=False):
                remove_folder(entry.path)
            else:
                attempt(os.unlink, entry.path)
        if entries is not None:
            attempt(os.rmdir, folder)

    if os.path.islink(path):
        report(os.path.islink, path, OSError("Cannot call rmtree on a symbolic link"))
    elif attempt(os.lstat, path):
        remove_folder(path)


def move(src: AnyPath, dst: AnyPath, copy_function: Copier = copy2) -> AnyPath | None:
    """Move a file or a folder, to a path or into a folder."""
    if os.path.isdir(dst) and _is_one_file(src, dst):
        return None
    target = _inside(src, dst)
    if target is not dst and os.path.exists(target):
        raise Error(f"Destination path '{target}' already exists")
    is_folder = os.path.isdir(src) and not os.path.islink(src)
    if is_folder and os.path.abspath(target).startswith(os.path.join(os.path.abspath(src), "")):
        raise Error(f"Cannot move a directory '{src}' into itself '{dst}'.")
    try:
        os.rename(src, target)
    except PermissionError:
        raise  # A copy would leave half a move.
    except OSError:
        if is_folder:
            copytree(src, target, symlinks=True, copy_function=copy_function)
            rmtree(src)
        else:
            copy_function(src, target)
            os.unlink(src)
    return target


def which(cmd: str, mode: int = os.F_OK | os.X_OK, path: str | None = None) -> str | None:
    """Find a program among the files that the snippet can see."""
    if path is None:
        path = os.environ.get("PATH", os.defpath)
    folders = [""] if "/" in os.fspath(cmd) else os.fspath(path).split(":") if path else []
    candidates = (os.path.join(folder, cmd) for folder in folders)
    return next((name for name in candidates if os.path.isfile(name) and os.access(name, mode)), None)


def get_terminal_size(fallback: tuple[int, int] = (80, 24)) -> os.terminal_size:
    """COLUMNS and LINES if they are set, and else fallback."""
    settings = [os.environ.get(name, "").strip() for name in ("COLUMNS", "LINES")]
    return os.terminal_size([text.isdecimal() and int(text) or size for text, size in zip(settings, fallback, strict=True)])


def disk_usage(path: AnyPath) -> None:
    """Refuse: the machine's disks are outside the boundary."""
    os.statvfs(path)


def chown(path: AnyPath, user: int | None = None, group: int | None = None, **options: object) -> None:
    """Refuse: files have no owners here."""
    os.chown(path, user or -1, group or -1)


def __getattr__(name: str) -> Any:
    if "archive" in name or "unpack" in name:
        import _archive_formats

        if name in _archive_formats.__all__:
            return getattr(_archive_formats, name)
    raise AttributeError(f"module 'shutil' has no attribute '{name}'")
