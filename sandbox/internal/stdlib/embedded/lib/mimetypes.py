"""Media types from the extensions of names, and the other way round."""

from __future__ import annotations

import os

import _media_types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    type AnyPath = str | os.PathLike[str]
    type Guess = tuple[str | None, str | None]


def _read_table(table: str) -> dict[str, str]:
    rows = (row.split(",") for row in table.split())
    return {"." + extension: kind for kind, *extensions in rows for extension in extensions}


class MimeTypes:
    """A table of types. Its pairs of maps hold the unofficial ones, and then the standard ones."""

    def __init__(self, filenames: Iterable[AnyPath] = (), strict: bool = True) -> None:
        self.encodings_map = {".gz": "gzip", ".Z": "compress", ".bz2": "bzip2", ".xz": "xz", ".br": "br"}
        self.suffix_map = {".svgz": ".svg.gz", ".tbz2": ".tar.bz2", ".txz": ".tar.xz"}
        self.suffix_map |= dict.fromkeys((".tgz", ".taz", ".tz"), ".tar.gz")
        self.types_map = _read_table(_media_types.UNOFFICIAL), _read_table(_media_types.STANDARD)
        for name in filenames:
            self.read(name, strict)

    def _tables(self, strict: bool) -> tuple[dict[str, str], ...]:
        return self.types_map[1:] if strict else self.types_map[::-1]

    def add_type(self, type: str, ext: str, strict: bool = True) -> None:
        """Give an extension a type."""
        self.types_map[bool(strict)][ext] = type

    def guess_type(self, url: AnyPath, strict: bool = True) -> Guess:
        """The type and the compression of a URL or a path."""
        from urllib.parse import urlsplit

        parts = urlsplit(os.fspath(url))
        if parts.scheme != "data":
            return self.guess_file_type(parts.path if len(parts.scheme) > 1 else url, strict=strict)
        header, comma, _ = parts.path.partition(",")
        kind = header.partition(";")[0]
        return (kind if "/" in kind and "=" not in kind else "text/plain") if comma else None, None

    def guess_file_type(self, path: AnyPath, *, strict: bool = True) -> Guess:
        """The type and the compression of a path."""
        stem, extension = os.path.splitext(os.fsdecode(path))
        if longer := self.suffix_map.get(extension.lower()):
            stem, extension = os.path.splitext(stem + longer)
        if compression := self.encodings_map.get(extension):
            extension = os.path.splitext(stem)[1]
        kinds = (table[extension.lower()] for table in self._tables(strict) if extension.lower() in table)
        return next(kinds, None), compression

    def guess_all_extensions(self, type: str, strict: bool = True) -> list[str]:
        """The extensions of a type, the usual one first."""
        return [*{extension: 0 for table in self._tables(strict) for extension, kind in table.items() if kind == type.lower()}]

    def guess_extension(self, type: str, strict: bool = True) -> str | None:
        """The usual extension of a type."""
        return next(iter(self.guess_all_extensions(type, strict)), None)

    def read(self, filename: AnyPath, strict: bool = True) -> None:
        """Add the types of a mime.types file."""
        with open(filename) as file:
            self.readfp(file, strict)

    def readfp(self, fp: Iterable[str], strict: bool = True) -> None:
        """Add the types of an open mime.types file."""
        for line in fp:
            fields = line.partition("#")[0].split()
            for extension in fields[1:]:
                self.add_type(fields[0], "." + extension, strict)


_shared = MimeTypes()
inited = True
knownfiles: list[str] = []
common_types, types_map = _shared.types_map
encodings_map, suffix_map = _shared.encodings_map, _shared.suffix_map
add_type, guess_type, guess_file_type = _shared.add_type, _shared.guess_type, _shared.guess_file_type
guess_extension, guess_all_extensions = _shared.guess_extension, _shared.guess_all_extensions


def init(files: Iterable[AnyPath] | None = None) -> None:
    """Add the types of those mime.types files that exist."""
    for name in filter(os.path.isfile, files or ()):
        _shared.read(name)


def read_mime_types(file: AnyPath) -> dict[str, str] | None:
    """The standard types with those of a file, or None if it can't be read."""
    try:
        return MimeTypes([file]).types_map[1]
    except OSError:
        return None
