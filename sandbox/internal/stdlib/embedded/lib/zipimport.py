"""Names of zipimport, for programs that ask whether they were loaded from an archive. Nothing here is."""

from __future__ import annotations


class ZipImportError(ImportError):
    """An archive can't be imported from."""


class zipimporter:
    """Can't be made."""

    def __init__(self, path: str) -> None:
        raise ZipImportError("importing from a zip file is not supported in this sandbox", path=path)
