"""shutil's functions for archives."""

from __future__ import annotations

import os
import shutil

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    type AnyPath = str | os.PathLike[str]

__all__ = ["get_archive_formats", "get_unpack_formats", "make_archive", "unpack_archive"]

_FORMATS = {
    "bztar": ([".tar.bz2", ".tbz2"], "bzip2'ed tar-file"),
    "gztar": ([".tar.gz", ".tgz"], "gzip'ed tar-file"),
    "tar": ([".tar"], "uncompressed tar file"),
    "zip": ([".zip"], "ZIP file"),
}


def get_archive_formats() -> list[tuple[str, str]]:
    """The formats that make_archive writes."""
    return [(name, about) for name, (_, about) in _FORMATS.items() if name != "bztar"]


def get_unpack_formats() -> list[tuple[str, list[str], str]]:
    """The formats that unpack_archive reads."""
    return [(name, [*endings], about) for name, (endings, about) in _FORMATS.items()]


def make_archive(
    base_name: AnyPath, format: str, root_dir: AnyPath | None = None, base_dir: AnyPath | None = None,
    verbose: bool = False, dry_run: bool = False, owner: str | None = None, group: str | None = None, logger: object = None,
) -> str:
    """Pack base_dir, as seen from root_dir, and return the archive's path."""
    if format in ("bztar", "xztar"):
        raise NotImplementedError(f"writing the archive format '{format}' is not supported in this sandbox")
    if format not in _FORMATS:
        raise ValueError(f"unknown archive format '{format}'")
    name, inner = os.fspath(base_name) + _FORMATS[format][0][0], "." if base_dir is None else os.fspath(base_dir)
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

        with tarfile.open(name, "w:gz" if format == "gztar" else "w") as archive:
            archive.add(top, inner)
    return name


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
        format = next((name for name, (endings, _) in _FORMATS.items() if filename.endswith(tuple(endings))), None)
        if format is None:
            raise shutil.ReadError(f"Unknown archive format '{filename}'")
    elif format not in _FORMATS:
        raise ValueError(f"Unknown unpack format '{format}'")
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
