"""The names of each namespace in some source, and how they are bound."""

from __future__ import annotations

import ast
import enum

from ._blocks import BINDING_USES, Block, Collector

__all__ = ["Class", "Function", "Symbol", "SymbolTable", "SymbolTableType", "symtable"]


_KINDS = ("module", "function", "class", "annotation", "type alias", "type parameters", "type variable")
SymbolTableType = enum.StrEnum("SymbolTableType", {kind.upper().replace(" ", "_"): kind for kind in _KINDS})  # type: ignore[misc]


class Symbol:
    """A name in one namespace. Each is_ method answers what its name asks."""

    def __init__(self, name: str, traits: set[str], namespaces: list[SymbolTable], is_top_level: bool) -> None:
        self._name, self._namespaces = name, namespaces
        self._traits = traits | {"local", "global"} if is_top_level and traits & BINDING_USES else traits

    def __repr__(self) -> str:
        return f"<symbol {self._name!r}>"

    def get_name(self) -> str:
        return self._name

    def is_referenced(self) -> bool:
        return "referenced" in self._traits

    def is_imported(self) -> bool:
        return "imported" in self._traits

    def is_parameter(self) -> bool:
        return "parameter" in self._traits

    def is_global(self) -> bool:
        return "global" in self._traits

    def is_declared_global(self) -> bool:
        return "declared_global" in self._traits

    def is_nonlocal(self) -> bool:
        return "nonlocal" in self._traits

    def is_local(self) -> bool:
        return "local" in self._traits

    def is_annotated(self) -> bool:
        return "annotated" in self._traits

    def is_free(self) -> bool:
        return "free" in self._traits

    def is_assigned(self) -> bool:
        return "assigned" in self._traits

    def is_namespace(self) -> bool:
        return bool(self._namespaces)

    def get_namespaces(self) -> list[SymbolTable]:
        return self._namespaces

    def get_namespace(self) -> SymbolTable:
        if len(self._namespaces) != 1:
            raise ValueError(f"name is {'bound to multiple' if self._namespaces else 'not bound to any'} namespaces")
        return self._namespaces[0]


class SymbolTable:
    """One namespace, with those inside it."""

    def __init__(self, block: Block, filename: str) -> None:
        self._block, self._filename = block, filename
        self._children = [(Class if child.kind == "class" else Function)(child, filename) for child in block.children]

    def __repr__(self) -> str:
        if self._block.kind == "module":
            return f"<SymbolTable for module {self._filename}>"
        return f"<{type(self).__name__} SymbolTable for {self._block.name} in {self._filename}>"

    def get_type(self) -> SymbolTableType:
        return SymbolTableType(self._block.kind)

    def get_id(self) -> int:
        return id(self._block)

    def get_name(self) -> str:
        return self._block.name

    def get_lineno(self) -> int:
        return self._block.line

    def is_optimized(self) -> bool:
        return self._block.kind == "function"

    def is_nested(self) -> bool:
        return self._block.is_nested

    def has_children(self) -> bool:
        return bool(self._children)

    def get_children(self) -> list[SymbolTable]:
        return [*self._children]

    def get_identifiers(self) -> list[str]:
        return [*self._block.traits]

    def lookup(self, name: str) -> Symbol:
        namespaces = [child for child in self.get_children() if child.get_name() == name]
        return Symbol(name, self._block.traits[name], namespaces, self._block.kind == "module")

    def get_symbols(self) -> list[Symbol]:
        return [self.lookup(name) for name in self._block.traits]


class Function(SymbolTable):
    """The namespace of a function, a lambda or a generator expression."""

    def get_parameters(self) -> tuple[str, ...]:
        return tuple(self._block.having("parameter"))

    def get_locals(self) -> tuple[str, ...]:
        return tuple(self._block.having("local"))

    def get_globals(self) -> tuple[str, ...]:
        return tuple(self._block.having("global"))

    def get_nonlocals(self) -> tuple[str, ...]:
        return tuple(self._block.having("nonlocal"))

    def get_frees(self) -> tuple[str, ...]:
        return tuple(self._block.having("free"))


class Class(SymbolTable):
    """The namespace of a class."""

    def get_methods(self) -> tuple[str, ...]:
        names = [child.name for child in self._block.children if child.kind == "function" and not child.is_comprehension]
        return tuple(name for name in dict.fromkeys(names) if name != "lambda")


def symtable(code: str | bytes, filename: str, compile_type: str) -> SymbolTable:
    """The top namespace of some source."""
    tree = ast.parse(code, filename, compile_type)
    # Only for the errors about names.
    compile(tree, filename, compile_type, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)  # type: ignore[call-overload]
    collector = Collector()
    collector.visit(tree)
    collector.top.resolve(frozenset())
    return SymbolTable(collector.top, filename)
