"""Importing source from zip files on sys.path."""

from __future__ import annotations

import os
import stat

import _importing

TYPE_CHECKING = False
if TYPE_CHECKING:
    import zipfile
    from collections.abc import Iterator
    from types import CodeType, ModuleType

__all__ = ["ZipImportError", "zipimporter"]


class ZipImportError(ImportError):
    """A path is in no zip file, or a module isn't in it."""


def _split(path: str) -> tuple[str, str]:
    """Give the file that a path leads into, and the folder inside it."""
    archive = path
    while archive != os.path.dirname(archive):
        try:
            if not stat.S_ISREG(os.stat(archive).st_mode):
                break
        except (OSError, ValueError):
            archive = os.path.dirname(archive)
        else:
            inside = path[len(archive) :].strip("/")
            return archive, inside and inside + "/"
    raise ZipImportError("not a Zip file", path=path)


class zipimporter(_importing._Loader):
    """Finds and loads the modules in one folder of a zip file."""

    def __init__(self, path: str) -> None:
        if not isinstance(path, str):
            raise TypeError(f"expected str, not {type(path)!r}")
        if not path:
            raise ZipImportError("archive path is empty", path=path)
        self.archive, self.prefix = _split(path)
        self._opened: zipfile.ZipFile | None = None
        self._contents()

    def __repr__(self) -> str:
        return f'<zipimporter object "{self.archive}/{self.prefix}">'

    def _contents(self) -> zipfile.ZipFile:
        import zipfile

        if self._opened is None:
            try:
                self._opened = zipfile.ZipFile(self.archive)
            except (zipfile.BadZipFile, OSError):
                raise ZipImportError(f"not a Zip file: {self.archive!r}", path=self.archive) from None
        return self._opened

    def invalidate_caches(self) -> None:
        """Read the archive's list again when it is next needed."""
        self._opened = None

    def _stem(self, fullname: str) -> str:
        return self.prefix + fullname.rpartition(".")[2]

    def _member(self, fullname: str) -> str | None:
        stem, members = self._stem(fullname), self._contents().NameToInfo
        return next((name for name in (stem + "/__init__.py", stem + ".py") if name in members), None)

    def find_spec(self, fullname: str, target: object = None) -> _importing.ModuleSpec | None:
        """Give a spec, which for a bare folder has no loader, or None."""
        if self._member(fullname):
            spec = _importing.ModuleSpec(fullname, self, origin=self.get_filename(fullname))
            spec.has_location, is_folder = True, self.is_package(fullname)
        elif is_folder := self._stem(fullname) + "/" in self._contents().NameToInfo:
            spec = _importing.ModuleSpec(fullname, None)
        else:
            return None
        spec.submodule_search_locations = [f"{self.archive}/{self._stem(fullname)}"] if is_folder else None
        return spec

    def iter_modules(self, prefix: str = "") -> Iterator[tuple[str, bool]]:
        """Yield each module's name, and whether it is a package."""
        for member in sorted(self._contents().namelist()):
            name, slash, rest = member.removeprefix(self.prefix).partition("/")
            is_module = rest == "__init__.py" if slash else name.endswith(".py") and name != "__init__.py"
            if is_module and member.startswith(self.prefix):
                yield prefix + name.removesuffix(".py"), bool(slash)

    def get_filename(self, fullname: str) -> str:
        """Give a module's __file__."""
        if member := self._member(fullname):
            return f"{self.archive}/{member}"
        raise ZipImportError(f"can't find module {fullname!r}", name=fullname)

    def is_package(self, fullname: str) -> bool:
        """Tell whether a module is a package."""
        return self.get_filename(fullname).endswith("/__init__.py")

    def get_data(self, pathname: str) -> bytes:
        """Read a member, whose path may start with the archive's."""
        member = pathname.removeprefix(self.archive + "/")
        if member not in self._contents().NameToInfo:
            raise OSError(0, "", member)
        return self._contents().read(member)

    def get_source(self, fullname: str) -> str:
        """Give a module's text."""
        return _importing.decode_source(self.get_data(self.get_filename(fullname)))

    def get_code(self, fullname: str) -> CodeType:
        """Compile a module."""
        path = self.get_filename(fullname)
        return compile(self.get_data(path), path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        """Run a module's code."""
        exec(self.get_code(module.__name__), vars(module))

    def get_resource_reader(self, fullname: str) -> _Reader:
        """Give what reads the files beside a module's."""
        import zipfile

        folder = self._stem(fullname) + "/" if self.is_package(fullname) else self.prefix
        return _Reader(zipfile.Path(self._contents(), folder))


class _Reader:
    def __init__(self, folder: zipfile.Path) -> None:
        self._folder = folder

    def files(self) -> zipfile.Path:
        return self._folder
