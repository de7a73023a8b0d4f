"""shutil's functions for archives."""

from __future__ import annotations

import os
import shutil

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    type Options = Iterable[tuple[str, object]]
    type AnyPath = str | os.PathLike[str]

__all__ = [
    "get_archive_formats", "get_unpack_formats", "make_archive", "register_archive_format", "register_unpack_format",
    "unpack_archive", "unregister_archive_format", "unregister_unpack_format",
]  # fmt: skip

_FORMATS = {
    "bztar": ([".tar.bz2", ".tbz2"], "bzip2'ed tar-file"),
    "gztar": ([".tar.gz", ".tgz"], "gzip'ed tar-file"),
    "tar": ([".tar"], "uncompressed tar file"),
    "xztar": ([".tar.xz", ".txz"], "xz'ed tar-file"),
    "zip": ([".zip"], "ZIP file"),
}
# Each format has a function, or None if it is built in, with options and a description. One to unpack has its endings first.
_packers: dict[str, tuple[Any, Options, str]] = {name: (None, (), _FORMATS[name][1]) for name in _FORMATS}
_unpackers: dict[str, tuple[list[str], Any, Options, str]] = {
    name: (endings, None, (), about) for name, (endings, about) in _FORMATS.items()
}


def get_archive_formats() -> list[tuple[str, str]]:
    """The formats that make_archive writes."""
    return sorted((name, about) for name, (_, _, about) in _packers.items())


def get_unpack_formats() -> list[tuple[str, list[str], str]]:
    """The formats that unpack_archive reads."""
    return sorted((name, [*endings], about) for name, (endings, _, _, about) in _unpackers.items())


def register_archive_format(
    name: str, function: Callable[..., str], extra_args: Options | None = None, description: str = ""
) -> None:
    """Add a format to write."""
    if not callable(function):
        raise TypeError(f"The {function} object is not callable")
    _packers[name] = function, extra_args or (), description


def register_unpack_format(
    name: str, extensions: list[str], function: Callable[..., object], extra_args: Options | None = None, description: str = ""
) -> None:
    """Add a format to read."""
    for other, (endings, *_) in _unpackers.items():
        if taken := [ending for ending in extensions if ending in endings]:
            raise shutil.RegistryError(f'{taken[0]} is already registered for "{other}"')
    if not callable(function):
        raise TypeError("The registered function must be a callable")
    _unpackers[name] = extensions, function, extra_args or (), description


def unregister_archive_format(name: str) -> None:
    """Remove a format to write."""
    del _packers[name]


def unregister_unpack_format(name: str) -> None:
    """Remove a format to read."""
    del _unpackers[name]


def make_archive(
    base_name: AnyPath, format: str, root_dir: AnyPath | None = None, base_dir: AnyPath | None = None,
    verbose: bool = False, dry_run: bool = False, owner: str | None = None, group: str | None = None, logger: object = None,
) -> str:
    """Pack base_dir, as seen from root_dir, and return the archive's path."""
    if format not in _packers:
        raise ValueError(f"unknown archive format '{format}'")
    inner = "." if base_dir is None else os.fspath(base_dir)
    if pack := _packers[format][0]:
        options = {"dry_run": dry_run, "logger": logger, "owner": owner, "group": group, **dict(_packers[format][1])}
        return _pack_with(pack, os.fspath(base_name), root_dir, inner, options)
    name = os.fspath(base_name) + _FORMATS[format][0][0]
    if root_dir is not None:
        os.scandir(root_dir)  # It must be a folder.
        name = os.path.abspath(name)
    if dry_run:
        return name
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    top = os.path.join(root_dir or "", inner)
    if format == "zip":
        _make_zip(name, top, os.fspath(root_dir or "."))
    else:
        import tarfile

        with tarfile.open(name, "w:" + name.rpartition(".")[2]) as archive:  # type: ignore[call-overload]
            archive.add(top, inner)
    return name


def _pack_with(pack: Callable[..., str], stem: str, root: AnyPath | None, inner: str, options: dict[str, object]) -> str:
    if root is None:
        return pack(stem, inner, **options)
    if getattr(pack, "supports_root_dir", False):
        return pack(stem, inner, root_dir=root, **options)
    from contextlib import chdir

    stem = os.path.abspath(stem)
    with chdir(root):
        return pack(stem, inner, **options)


def _make_zip(name: str, top: str, root: str) -> None:
    import zipfile

    paths = [top] if os.path.relpath(top, root) != "." else []
    for folder, subfolders, files in os.walk(top):
        paths += [os.path.join(folder, entry) for entry in subfolders + files]
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in paths:
            if os.path.exists(path) and os.path.abspath(path) != os.path.abspath(name):
                archive.write(path, os.path.relpath(path, root))


def unpack_archive(
    filename: AnyPath, extract_dir: AnyPath | None = None, format: str | None = None, *, filter: Any = None
) -> None:
    """Extract an archive, whose format its name tells."""
    filename = os.fspath(filename)
    if format is None:
        format = next((name for name, (endings, *_) in _unpackers.items() if filename.endswith(tuple(endings))), None)
        if format is None:
            raise shutil.ReadError(f"Unknown archive format '{filename}'")
    elif format not in _unpackers:
        raise ValueError(f"Unknown unpack format '{format}'")
    if unpack := _unpackers[format][1]:
        options = {**dict(_unpackers[format][2]), **({} if filter is None else {"filter": filter})}
        unpack(filename, os.getcwd() if extract_dir is None else os.fspath(extract_dir), **options)
        return
    if format == "zip":
        import zipfile

        if not zipfile.is_zipfile(filename):
            raise shutil.ReadError(f"{filename} is not a zip file")
        with zipfile.ZipFile(filename) as zipped:
            zipped.extractall(extract_dir, [name for name in zipped.namelist() if not name.startswith("/") and ".." not in name])
        return
    import tarfile

    try:
        archive = tarfile.open(filename)
    except tarfile.TarError:
        raise shutil.ReadError(f"{filename} is not a compressed or uncompressed tar file")
    with archive:
        archive.extractall(extract_dir or ".", filter=filter)
