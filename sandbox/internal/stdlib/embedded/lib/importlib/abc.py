"""Base classes for finders and loaders."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod
from importlib import machinery

import _importing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType


class Loader(metaclass=ABCMeta):
    """Makes and runs modules."""

    def create_module(self, spec: machinery.ModuleSpec) -> ModuleType | None:
        """Leave the making of the module to the caller."""
        return None

    def load_module(self, fullname: str) -> ModuleType:
        """Load and list a module, in the manner that preceded specs."""
        if not hasattr(self, "exec_module"):
            raise ImportError
        return _importing.run_spec(_importing.spec_from_loader(fullname, self))


class MetaPathFinder(metaclass=ABCMeta):
    """An entry of sys.meta_path."""

    def invalidate_caches(self) -> None:
        """Forget whatever is cached."""
        return None


class PathEntryFinder(metaclass=ABCMeta):
    """What a hook of sys.path_hooks gives."""

    def invalidate_caches(self) -> None:
        """Forget whatever is cached."""
        return None


class ResourceLoader(Loader):
    """A loader that can read data."""

    @abstractmethod
    def get_data(self, path: str) -> bytes:
        """Read a file."""
        raise OSError


class InspectLoader(Loader):
    """A loader that can give a module's text and code."""

    def is_package(self, fullname: str) -> bool:
        """Tell whether the module is a package."""
        raise ImportError

    @abstractmethod
    def get_source(self, fullname: str) -> str | None:
        """Give the module's text."""
        raise ImportError

    @staticmethod
    def source_to_code(data: str | bytes, path: str = "<string>") -> CodeType:
        """Compile a module's text."""
        return compile(data, path, "exec", dont_inherit=True)

    def get_code(self, fullname: str) -> CodeType | None:
        """Compile the module."""
        text = self.get_source(fullname)
        path = self.get_filename(fullname) if isinstance(self, ExecutionLoader) else "<string>"
        return None if text is None else self.source_to_code(text, path)

    def exec_module(self, module: ModuleType) -> None:
        """Run the module's code."""
        if (code := self.get_code(module.__name__)) is None:
            raise ImportError(f"cannot load module {module.__name__!r} when get_code() returns None")
        exec(code, vars(module))


class ExecutionLoader(InspectLoader):
    """A loader that knows its module's file."""

    @abstractmethod
    def get_filename(self, fullname: str) -> str:
        """Give the file's path."""
        raise ImportError


class SourceLoader(ResourceLoader, ExecutionLoader):
    """A loader that needs only get_filename and get_data."""

    def get_source(self, fullname: str) -> str:
        """Give the file's text."""
        return _importing.decode_source(self.get_data(self.get_filename(fullname)))

    def is_package(self, fullname: str) -> bool:
        """Tell whether the file is a package's __init__."""
        return machinery.SourceFileLoader(fullname, self.get_filename(fullname)).is_package(fullname)


class FileLoader(ResourceLoader, ExecutionLoader):
    """A loader of one file."""

    def __init__(self, fullname: str, path: str) -> None:
        self.name, self.path = fullname, path

    def get_filename(self, fullname: str | None = None) -> str:
        """Give the file's path."""
        return self.path

    def get_data(self, path: str) -> bytes:
        """Read a file."""
        return machinery.SourceFileLoader(self.name, path).get_data(path)


for _finder in machinery.BuiltinImporter, machinery.FrozenImporter, machinery.PathFinder:
    MetaPathFinder.register(_finder)
PathEntryFinder.register(machinery.FileFinder)
FileLoader.register(machinery.SourceFileLoader)
SourceLoader.register(machinery.SourceFileLoader)
InspectLoader.register(machinery.NamespaceLoader)


def __getattr__(name: str) -> object:
    if name in ("Traversable", "TraversableResources", "ResourceReader"):
        from importlib.resources import abc

        return getattr(abc, name)
    raise AttributeError(f"module 'importlib.abc' has no attribute {name!r}")
