"""What installed packages say of themselves, in their .dist-info and .egg-info folders."""

from __future__ import annotations

import re
import sys
from importlib import import_module
from pathlib import Path, PurePosixPath

import _loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self


class PackageNotFoundError(ModuleNotFoundError):
    """No such package is installed."""

    def __init__(self, name: str) -> None:
        super().__init__(name, name=name)

    def __str__(self) -> str:
        return f"No package metadata was found for {self.name}"


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


class PackageMetadata:
    """The fields of a METADATA file, by names in any case."""

    def __init__(self, text: str = "") -> None:
        head, _, self._body = text.partition("\n\n")
        found = re.findall(r"^([\w-]+):[ \t]*(.*(?:\n[ \t].*)*)", head, re.MULTILINE)
        self._fields: list[tuple[str, str]] = [(key, re.sub(r"\n {1,8}", "\n", value)) for key, value in found]
        if self._body:
            self._fields.append(("Description", self._body))

    def get_all(self, name: str, failobj: Any = None) -> Any:
        """List a field's values."""
        return [value for key, value in self._fields if key.lower() == name.lower()] or failobj

    def get(self, name: str, failobj: Any = None) -> Any:
        """Give a field's first value."""
        return self.get_all(name, [failobj])[0]

    __getitem__ = get

    def get_payload(self) -> str:
        """Give the text after the fields."""
        return self._body

    def keys(self) -> list[str]:
        """List the names of the fields."""
        return [key for key, _ in self._fields]

    def items(self) -> list[tuple[str, str]]:
        """List the fields."""
        return list(self._fields)

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self._fields)

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    @property
    def json(self) -> dict[str, object]:
        """The fields as plain data."""
        lists = """classifier dynamic obsoletes_dist platform project_url provides_dist provides_extra requires_dist
            requires_external supported_platform""".split()
        plain = {_normal(key): self.get_all(key) if _normal(key) in lists else self[key] for key in self}
        return plain | ({"keywords": self["keywords"].split()} if "keywords" in self else {})


class EntryPoint:
    """An object that a package offers under a name, in a group."""

    def __init__(self, name: str, value: str, group: str) -> None:
        self.name, self.value, self.group = name, value, group
        self.dist: Distribution | None = None

    @property
    def module(self) -> str:
        """The module's name."""
        return re.split(r"[:\[]", self.value)[0].strip()

    @property
    def attr(self) -> str | None:
        """The dotted name within the module."""
        return self.value.partition("[")[0].partition(":")[2].strip() or None

    @property
    def extras(self) -> list[str]:
        """The extras that it needs."""
        return re.findall(r"\w+", self.value.partition("[")[2])

    def load(self) -> object:
        """Import the object."""
        found: object = import_module(self.module)
        for name in self.attr.split(".") if self.attr else ():
            found = getattr(found, name)
        return found

    def matches(self, **params: object) -> bool:
        """Tell whether it has these attributes."""
        return all(getattr(self, key) == value for key, value in params.items())

    def _key(self) -> tuple[str, str, str]:
        return self.name, self.value, self.group

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EntryPoint) and self._key() == other._key()

    def __lt__(self, other: EntryPoint) -> bool:
        return self._key() < other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return "EntryPoint(name={!r}, value={!r}, group={!r})".format(*self._key())


class EntryPoints(tuple[EntryPoint, ...]):
    """Entry points, which are subscripted by name."""

    def __getitem__(self, name: str) -> EntryPoint:  # type: ignore[override]
        for point in self.select(name=name):
            return point
        raise KeyError(name)

    def __repr__(self) -> str:
        return f"EntryPoints({tuple(self)!r})"

    def select(self, **params: object) -> EntryPoints:
        """Keep those that have these attributes."""
        return EntryPoints(point for point in self if point.matches(**params))

    @property
    def names(self) -> set[str]:
        """Their names."""
        return {point.name for point in self}

    @property
    def groups(self) -> set[str]:
        """Their groups."""
        return {point.group for point in self}


class PackagePath(PurePosixPath):
    """A file that a package installed."""

    dist: Distribution
    size: int | None

    def locate(self) -> Path:
        """Give where it is."""
        return self.dist.locate_file(self)

    def read_text(self, encoding: str = "utf-8") -> str:
        """Read it as text."""
        return self.locate().read_text(encoding)

    def read_binary(self) -> bytes:
        """Read it."""
        return self.locate().read_bytes()


def _sections(text: str | None) -> Iterator[tuple[str, str]]:
    section = ""
    for line in map(str.strip, (text or "").splitlines()):
        if line.startswith("["):
            section = line[1:-1]
        elif line and not line.startswith("#"):
            yield section, line


class Distribution:
    """An installed package."""

    def read_text(self, filename: str) -> str | None:
        """Read one of its files of metadata, or give None."""
        raise NotImplementedError

    def locate_file(self, path: str | PurePosixPath) -> Path:
        """Give where one of its files is."""
        raise NotImplementedError

    @classmethod
    def discover(cls, *, context: DistributionFinder.Context | None = None, **kwargs: Any) -> Iterator[Distribution]:
        """Yield those that the finders know."""
        for finder in sys.meta_path:
            if hasattr(finder, "find_distributions"):
                yield from finder.find_distributions(context or DistributionFinder.Context(**kwargs))

    @classmethod
    def from_name(cls, name: str) -> Distribution:
        """Give the first of a name."""
        if not name:
            raise ValueError("A distribution name is required.")
        for found in cls.discover(name=name):
            return found
        raise PackageNotFoundError(name)

    @staticmethod
    def at(path: str | Path) -> PathDistribution:
        """Give the one whose metadata is in a folder."""
        return PathDistribution(Path(path))

    @property
    def metadata(self) -> PackageMetadata:
        """Its fields."""
        return PackageMetadata(self.read_text("METADATA") or self.read_text("PKG-INFO") or self.read_text("") or "")

    @property
    def name(self) -> str:
        """Its name."""
        return self.metadata["Name"]

    @property
    def version(self) -> str:
        """Its version."""
        return self.metadata["Version"]

    @property
    def entry_points(self) -> EntryPoints:
        """What it offers."""
        points = []
        for group, line in _sections(self.read_text("entry_points.txt")):
            name, _, value = line.partition("=")
            points.append(point := EntryPoint(name.strip(), value.strip(), group))
            point.dist = self
        return EntryPoints(points)

    @property
    def files(self) -> list[PackagePath] | None:
        """The files that it installed, and that are there."""
        import csv

        if not (record := self.read_text("RECORD")):
            return None
        paths = []
        for name, _, size in csv.reader(record.splitlines()):
            paths.append(path := PackagePath(name))
            path.dist, path.size = self, int(size) if size else None
        return [path for path in paths if path.locate().exists()]

    @property
    def requires(self) -> list[str] | None:
        """What it depends on."""
        if declared := self.metadata.get_all("Requires-Dist"):
            return declared
        needs = []
        for section, line in _sections(self.read_text("requires.txt")):
            extra, _, marker = section.partition(":")
            tests = [f"({marker})" if extra and marker else marker, extra and f'extra == "{extra}"']
            needs.append("; ".join(filter(None, [line, " and ".join(filter(None, tests))])))
        return needs or None


class PathDistribution(Distribution):
    """A package whose metadata is in a folder."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read_text(self, filename: str) -> str | None:
        """Read one of its files of metadata, or give None."""
        file = self._path / filename
        return file.read_text("utf-8") if file.is_file() else None

    def locate_file(self, path: str | PurePosixPath) -> Path:
        """Give where one of its files is."""
        return self._path.parent / path


class DistributionFinder:
    """A finder that also knows of installed packages."""

    class Context:
        """What to look for, and where."""

        name: str | None = None

        def __new__(cls, **kwargs: object) -> Self:
            self = super().__new__(cls)
            vars(self).update({"path": sys.path} | kwargs)
            return self

        path: list[str]


class MetadataPathFinder(DistributionFinder):
    """Finds the packages installed in folders."""

    @staticmethod
    def find_distributions(context: DistributionFinder.Context | None = None) -> Iterator[Distribution]:
        """Yield them."""
        context = context or DistributionFinder.Context()
        for folder in map(str, context.path):
            for entry in _loader.names_in(folder):
                stem, _, ending = entry.rpartition(".")
                if ending in ("dist-info", "egg-info") and _normal(context.name or "") in ("", _normal(stem.partition("-")[0])):
                    yield PathDistribution(Path(folder, entry))


def distribution(distribution_name: str) -> Distribution:
    """Give an installed package."""
    return Distribution.from_name(distribution_name)


def distributions(**kwargs: Any) -> Iterable[Distribution]:
    """Yield the installed packages."""
    return Distribution.discover(**kwargs)


def metadata(distribution_name: str) -> PackageMetadata:
    """Give a package's fields."""
    return distribution(distribution_name).metadata


def version(distribution_name: str) -> str:
    """Give a package's version."""
    return distribution(distribution_name).version


def files(distribution_name: str) -> list[PackagePath] | None:
    """List a package's files."""
    return distribution(distribution_name).files


def requires(distribution_name: str) -> list[str] | None:
    """List what a package depends on."""
    return distribution(distribution_name).requires


def entry_points(**params: object) -> EntryPoints:
    """Give the entry points of all packages that have these attributes."""
    offered: dict[str, EntryPoints] = {}
    for package in distributions():
        if points := package.entry_points.select(**params):
            offered.setdefault(_normal(package.name or ""), points)
    return EntryPoints(point for points in offered.values() for point in points)


def packages_distributions() -> dict[str, list[str]]:
    """Map each top-level module to the packages that install it."""
    owners: dict[str, list[str]] = {}
    for package in distributions():
        installed = {path.parts[0].removesuffix(".py") for path in package.files or ()}
        for name in (package.read_text("top_level.txt") or "").split() or sorted(name for name in installed if "." not in name):
            owners.setdefault(name, []).append(package.name)
    return owners
