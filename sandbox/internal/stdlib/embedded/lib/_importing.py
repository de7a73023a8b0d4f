"""The search for modules on sys.path, and the objects that describe them. importlib publishes these."""

from __future__ import annotations

import sys

import _loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from importlib.metadata import Distribution, DistributionFinder
    from types import CodeType, ModuleType
    from typing import Any
else:
    ModuleType = type(sys)

_MACHINERY = "importlib.machinery"
_EXTENSIONS = (".so", ".pyd")


class ModuleSpec:
    """What is known of a module before it is loaded."""

    __module__ = _MACHINERY

    def __init__(
        self, name: str, loader: Any, *, origin: str | None = None, loader_state: object = None, is_package: bool | None = None
    ) -> None:
        self.name = name
        self.loader = loader
        self.origin = origin
        self.loader_state = loader_state
        self.submodule_search_locations: list[str] | None = [] if is_package else None
        self.has_location = False
        self.cached: str | None = None
        self._initializing = False

    @property
    def parent(self) -> str:
        """The package that relative imports start from."""
        is_package = self.submodule_search_locations is not None
        return self.name if is_package else self.name.rpartition(".")[0]

    def _key(self) -> tuple[object, ...]:
        return self.name, self.loader, self.origin, self.submodule_search_locations, self.has_location

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, ModuleSpec) else NotImplemented

    def __repr__(self) -> str:
        shown = [f"{key}={getattr(self, key)!r}" for key in ("name", "loader")]
        shown += [f"{key}={v!r}" for key in ("origin", "submodule_search_locations") if (v := getattr(self, key)) is not None]
        return f"{type(self).__name__}({', '.join(shown)})"


class _Loader:
    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        """Leave the making of the module to the caller."""
        return None

    def exec_module(self, module: ModuleType) -> None:
        """Run the module's code."""

    def load_module(self, name: str | None = None) -> ModuleType:
        """Load and list a module, in the manner that preceded specs."""
        name = name or getattr(self, "name", "")
        if name in sys.modules:
            self.exec_module(sys.modules[name])
            return sys.modules[name]
        return run_spec(spec_from_loader(str(name), self))


class SourceFileLoader(_Loader):
    """Loads one file of Python."""

    __module__ = _MACHINERY

    def __init__(self, fullname: str, path: str) -> None:
        self.name = fullname
        self.path = path

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.name, self.path))

    def get_filename(self, name: str | None = None) -> str:
        """Give the file's path."""
        return self.path

    def is_package(self, fullname: str) -> bool:
        """Tell whether the file is a package's __init__."""
        return str(self.path).rpartition("/")[2].startswith("__init__.") and not fullname.endswith("__init__")

    def get_data(self, path: str) -> bytes:
        """Read a file."""
        with open(path, "rb") as file:
            return file.read()

    def get_source(self, fullname: str) -> str:
        """Give the file's text."""
        return decode_source(self.get_data(self.path))

    def source_to_code(self, data: str | bytes, path: str, *, _optimize: int = -1) -> CodeType:
        """Compile a module's text."""
        return compile(data, path, "exec", dont_inherit=True)

    def get_code(self, fullname: str) -> CodeType:
        """Compile the file."""
        if type(self) is SourceFileLoader:
            return _loader.file_code(fullname, self.path)
        path = self.get_filename(fullname)
        return self.source_to_code(self.get_data(path), path)

    def exec_module(self, module: ModuleType) -> None:
        """Run the file in the module."""
        exec(self.get_code(module.__name__), module.__dict__)

    def get_resource_reader(self, name: str) -> object:
        """Give what reads the files beside this one."""
        return _loader.standard("importlib.resources").FolderReader(self.path.rpartition("/")[0])


class ExtensionFileLoader(SourceFileLoader):
    """Stands for compiled code, which can't be loaded here."""

    __module__ = _MACHINERY

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        """Refuse."""
        message = f"{self.name} is a C extension, and the sandbox runs only Python source: {self.path}"
        raise ImportError(message, name=self.name, path=self.path)


class NamespaceLoader(_Loader):
    """Loads a package that is only folders."""

    __module__ = _MACHINERY

    def is_package(self, fullname: str) -> bool:
        """Say yes."""
        return True


class _NamespacePath(list[str]):
    def __repr__(self) -> str:
        return f"_NamespacePath({list(self)!r})"


class BuiltinImporter:
    """Finds the standard modules that nothing can shadow, and loads all of them."""

    __module__ = _MACHINERY

    @classmethod
    def find_spec(cls, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Give a spec, or None."""
        return _standard_spec(fullname) if _loader.comes_first(fullname) else None

    @staticmethod
    def create_module(spec: ModuleSpec) -> ModuleType | None:
        """Ask for a private copy of a module that is one file of Python; give the interpreter's one instance of any other."""
        try:
            _loader.standard_code(spec.name)
        except NotImplementedError:
            return _loader.standard(spec.name)
        return _loader.standard(spec.name) if _loader.is_package(spec.name) else None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        """Run a private copy."""
        if module is not _loader.standard(module.__name__):
            exec(_loader.standard_code(module.__name__), vars(module))


class FrozenImporter:
    """Finds nothing: no module is frozen."""

    __module__ = _MACHINERY

    @classmethod
    def find_spec(cls, fullname: str, path: object = None, target: object = None) -> None:
        """Give None."""


def _standard_spec(name: str) -> ModuleSpec | None:
    if not _loader.is_standard(name):
        return None
    spec = ModuleSpec(name, BuiltinImporter, origin="built-in")
    stem = f"{_loader.STANDARD_PATH}/{name.replace('.', '/')}"
    if _loader.is_package(name):
        spec.submodule_search_locations = [stem]
        stem += "/__init__"
    if name not in sys.builtin_module_names:
        spec.origin, spec.has_location = stem + ".py", True
    return spec


def describe_standard(module: ModuleType) -> None:
    """Give a standard module the attributes that it makes only when asked."""
    spec = _standard_spec(module.__name__)
    attributes = vars(module)
    attributes.setdefault("__spec__", spec)
    attributes.setdefault("__loader__", BuiltinImporter)
    if spec and spec.has_location:
        attributes.setdefault("__file__", spec.origin)


class FileFinder:
    """Finds the modules in one folder."""

    __module__ = _MACHINERY

    def __init__(self, path: str, *loader_details: tuple[Callable[[str, str], object], Sequence[str]]) -> None:
        self.path = path or "."
        self._other_kinds = [
            (make, suffix)
            for make, suffixes in loader_details
            for suffix in suffixes
            if make is not SourceFileLoader or suffix != ".py"
        ]

    def __repr__(self) -> str:
        return f"FileFinder({self.path!r})"

    @classmethod
    def path_hook(cls, *loader_details: tuple[Callable[[str, str], object], Sequence[str]]) -> Callable[[str], FileFinder]:
        """Give a function for sys.path_hooks."""
        return lambda path: cls(path, *loader_details)

    def invalidate_caches(self) -> None:
        """Do nothing, since nothing is cached."""

    def find_spec(self, fullname: str, target: object = None) -> ModuleSpec | None:
        """Give a spec, which for a bare folder has no loader, or None."""
        name = fullname.rpartition(".")[2]
        for make, suffix in self._other_kinds:
            if _loader.standard("os.path").isfile(path := f"{self.path}/{name}{suffix}"):
                return spec_from_file_location(fullname, path, loader=make(fullname, path))
        source, folder = _loader.locate(self.path, name)
        if not source and not folder:
            return None
        spec = ModuleSpec(fullname, SourceFileLoader(fullname, source) if source else None, origin=source or None)
        spec.has_location = bool(source)
        spec.submodule_search_locations = [folder] if folder else None
        return spec


def _is_standard_folder(folder: str) -> bool:
    return folder == _loader.STANDARD_PATH or folder.startswith(_loader.STANDARD_PATH + "/")


def finder_for(folder: str) -> Any:
    """Give the finder of an entry of sys.path, or None."""
    if folder not in sys.path_importer_cache:
        sys.path_importer_cache[folder] = None
        for hook in sys.path_hooks:
            try:
                sys.path_importer_cache[folder] = hook(folder)
                break
            except ImportError:
                pass
    return sys.path_importer_cache[folder]


def _extension_spec(fullname: str, folders: Iterable[str]) -> ModuleSpec | None:
    prefix = fullname.rpartition(".")[2] + "."
    for folder in folders:
        for name in _loader.names_in(folder):
            if name.startswith(prefix) and name.endswith(_EXTENSIONS):
                return spec_from_file_location(fullname, f"{folder}/{name}")
    return None


class PathFinder:
    """Searches sys.path, or a package's __path__."""

    __module__ = _MACHINERY

    @classmethod
    def find_spec(cls, fullname: str, path: Iterable[str] | None = None, target: object = None) -> ModuleSpec | None:
        """Give the spec of the first module of the name, or of a namespace package, or None."""
        folders = [entry for entry in (sys.path if path is None else path) if isinstance(entry, str)]
        portions = _NamespacePath()
        for folder in folders:
            if _is_standard_folder(folder):
                spec = None if _loader.comes_last(fullname) else _standard_spec(fullname)
            else:
                finder = finder_for(folder)
                spec = finder and finder.find_spec(fullname, target)
            if spec and spec.loader is not None:
                return spec
            if spec:
                portions += spec.submodule_search_locations or ()
        if spec := (path is None and _standard_spec(fullname)) or _extension_spec(fullname, folders):
            return spec
        if not portions:
            return None
        spec = ModuleSpec(fullname, NamespaceLoader())
        spec.submodule_search_locations = portions
        return spec

    @staticmethod
    def invalidate_caches() -> None:
        """Forget the finders of folders."""
        sys.path_importer_cache.clear()

    @staticmethod
    def find_distributions(context: DistributionFinder.Context | None = None) -> Iterator[Distribution]:
        """Yield the installed packages."""
        return _loader.standard("importlib.metadata").MetadataPathFinder.find_distributions(context)


def _open_archive(path: str) -> object:
    # Folders and scripts are spared the import of zipimport.
    if path.endswith(".py") or _loader.is_folder(path):
        raise ImportError("not a Zip file", path=path)
    return _loader.standard("zipimport").zipimporter(path)


meta_path: list[Any] = [BuiltinImporter, FrozenImporter, PathFinder]
path_hooks = [_open_archive, FileFinder.path_hook()]
path_importer_cache: dict[str, object] = {}


def decode_source(source_bytes: bytes) -> str:
    """Decode a module's bytes as an import does, with all line ends as \\n."""
    return _loader.decode(source_bytes).replace("\r\n", "\n").replace("\r", "\n")


def spec_from_file_location(
    name: str, location: Any = None, *, loader: Any = None, submodule_search_locations: Any = ...
) -> ModuleSpec | None:
    """Make the spec of a module that is loaded from a file."""
    paths = _loader.standard("os.path")
    location = paths.abspath(loader.get_filename(name) if location is None else location)
    if loader is None:
        if not location.endswith((".py", *_EXTENSIONS)):
            return None
        loader = (SourceFileLoader if location.endswith(".py") else ExtensionFileLoader)(name, location)
    spec = ModuleSpec(name, loader, origin=location)
    spec.has_location = True
    if submodule_search_locations is ...:
        submodule_search_locations = [] if hasattr(loader, "is_package") and loader.is_package(name) else None
    folders = submodule_search_locations
    spec.submodule_search_locations = [paths.dirname(location)] if folders == [] else folders
    return spec


def spec_from_loader(name: str, loader: Any, *, origin: str | None = None, is_package: bool | None = None) -> Any:
    """Make the spec of a module that a given loader loads."""
    if origin is None and hasattr(loader, "get_filename"):
        folders: Any = ... if is_package is None else [] if is_package else None
        return spec_from_file_location(name, loader=loader, submodule_search_locations=folders)
    if is_package is None and hasattr(loader, "is_package"):
        try:
            is_package = loader.is_package(name)
        except ImportError:
            pass
    return ModuleSpec(name, loader, origin=origin, is_package=is_package)


def describe(module: ModuleType, spec: ModuleSpec, *, overwrites: bool = False) -> None:
    """Set the attributes of a module that come from its spec."""
    attributes: dict[str, object] = {"__name__": spec.name, "__loader__": spec.loader, "__package__": spec.parent}
    if spec.submodule_search_locations is not None:
        attributes["__path__"] = spec.submodule_search_locations
    if spec.has_location or isinstance(spec.loader, NamespaceLoader):
        attributes["__file__"] = spec.origin
    if spec.has_location:
        attributes["__cached__"] = spec.cached
    own = getattr(module, "__dict__", {})
    for key, value in {**attributes, "__spec__": spec}.items():
        if overwrites or own.get(key) is None or key == "__spec__":
            try:
                setattr(module, key, value)
            except AttributeError:
                pass


def module_from_spec(spec: ModuleSpec) -> ModuleType:
    """Make a module, without running it."""
    module = spec.loader.create_module(spec) if hasattr(spec.loader, "create_module") else None
    if module is None:
        module = ModuleType(spec.name)
    elif spec.loader is BuiltinImporter:
        return module
    describe(module, spec)
    return module


def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> Any:
    """Ask each finder in turn."""
    for finder in list(sys.meta_path):
        if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)) is not None:
            return spec
    return None


def run_spec(spec: ModuleSpec) -> ModuleType:
    """Make, list and run a module, and give what is then listed under its name."""
    if spec.loader is not None and not hasattr(spec.loader, "exec_module"):
        spec.loader.load_module(spec.name)
    else:
        module = _loader.standard(spec.name) if spec.loader is BuiltinImporter else module_from_spec(spec)
        spec._initializing = True
        try:
            _loader.run_listed(spec.name, module, lambda: spec.loader and spec.loader.exec_module(module))
        finally:
            spec._initializing = False
    return sys.modules[spec.name]


def load(name: str) -> ModuleType:
    """Import a module that sys.modules lacks."""
    parent_name, _, own_name = name.rpartition(".")
    parent = _loader.import_name(parent_name) if parent_name else None
    if name in sys.modules:
        return _loader.import_name(name)
    if parent is not None and not hasattr(parent, "__path__"):
        raise ModuleNotFoundError(f"No module named {name!r}; {parent_name!r} is not a package", name=name)
    spec = find_spec(name, None if parent is None else parent.__path__)
    if spec is None:
        raise _loader.not_found(name)
    module = run_spec(spec)
    if parent_name in sys.modules:
        try:
            setattr(sys.modules[parent_name], own_name, module)
        except AttributeError:
            pass
    return module
