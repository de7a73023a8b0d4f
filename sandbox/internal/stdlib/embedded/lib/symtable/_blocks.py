"""What each block of a tree does with each name, and where the name then lives."""

from __future__ import annotations

import ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

BINDING_USES = frozenset({"assigned", "imported", "parameter"})
_INLINED = ("listcomp", "setcomp", "dictcomp")


class Block:
    """One namespace. A name's traits are its uses, and once resolved one of "local", "free" and "global"."""

    def __init__(self, kind: str, name: str, line: int, parent: Block | None, is_comprehension: bool = False) -> None:
        self.kind, self.name, self.line, self.parent, self.is_comprehension = kind, name, line, parent, is_comprehension
        self.traits: dict[str, set[str]] = {}
        self.children: list[Block] = []
        self.class_name: str = name if kind == "class" else parent.class_name if parent else ""
        self.is_nested: bool = parent is not None and (parent.is_nested or parent.kind == "function")
        if parent is not None:
            parent.children.append(self)

    def mangled(self, name: str) -> str:
        is_private = name.startswith("__") and not name.endswith("__") and self.class_name.strip("_")
        return f"_{self.class_name.lstrip('_')}{name}" if is_private else name

    def note(self, name: str | None, *uses: str) -> None:
        if name is not None:
            self.traits.setdefault(self.mangled(name), set()).update(uses)

    def resolve(self, outer: frozenset[str]) -> None:
        """Place each name, given the variables of the functions around."""
        for name, traits in self.traits.items():
            if "declared_global" in traits:
                traits.add("global")
            elif "nonlocal" not in traits and traits & BINDING_USES:
                traits.add("local")
            else:
                traits.add("free" if name in outer else "global")
        if self.kind == "function":
            outer = frozenset((outer | set(self.having("local"))) - set(self.having("declared_global")))
        for child in list(self.children):
            child.resolve(outer | {"__class__"} if self.kind == "class" else outer)
            self._absorb(child)

    def _absorb(self, child: Block) -> None:
        if child.is_comprehension and child.name in _INLINED:
            position = self.children.index(child)
            self.children[position : position + 1] = child.children
            for name, traits in child.traits.items():
                if name != ".0":
                    self.traits.setdefault(name, traits)
        for name in child.having("free") + child.having("carried"):
            if self.kind != "class":
                self.traits.setdefault(name, {"free"})
            elif name != "__class__":
                self.traits.setdefault(name, {"free"}).add("carried")

    def having(self, trait: str) -> list[str]:
        return [name for name, traits in self.traits.items() if trait in traits]


class Collector(ast.NodeVisitor):
    """Fills blocks from a tree."""

    def __init__(self) -> None:
        self.top = self.block = Block("module", "top", 0, None)
        self.skips_annotations = False

    def each(self, *parts: ast.AST | Iterable[ast.AST | None] | None) -> None:
        for part in parts:
            for node in filter(None, [part] if part is None or isinstance(part, ast.AST) else part):
                self.visit(node)

    def annotations(self, nodes: Iterable[ast.expr | None]) -> None:
        if not self.skips_annotations:
            self.each(nodes)

    def generic_visit(self, node: ast.AST) -> None:
        if isinstance(node, (ast.TypeAlias, ast.type_param)):
            raise NotImplementedError("symtable of type parameters and type statements is not supported in this sandbox")
        super().generic_visit(node)
        if isinstance(node, (ast.ExceptHandler, ast.MatchAs, ast.MatchStar, ast.MatchMapping)):
            self.block.note(node.rest if isinstance(node, ast.MatchMapping) else node.name, "assigned")

    def visit_Name(self, node: ast.Name) -> None:
        self.block.note(node.id, "referenced" if isinstance(node.ctx, ast.Load) else "assigned")
        if node.id == "super" and isinstance(node.ctx, ast.Load) and self.block.kind == "function":
            self.block.note("__class__", "referenced")

    def visit_alias(self, node: ast.alias) -> None:
        if node.name != "*":
            self.block.note(node.asname or node.name.partition(".")[0], "imported")

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        self.skips_annotations |= node.module == "__future__" and any(alias.name == "annotations" for alias in node.names)
        self.each(node.names)

    def visit_Global(self, node: ast.Global) -> None:
        for name in node.names:
            self.block.note(name, "declared_global")
            self.top.note(self.block.mangled(name), "declared_global")

    def visit_Nonlocal(self, node: ast.Nonlocal) -> None:
        for name in node.names:
            self.block.note(name, "nonlocal")

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if isinstance(node.target, ast.Name) and node.simple:
            self.block.note(node.target.id, "assigned", "annotated")
        elif node.value or not isinstance(node.target, ast.Name):
            self.visit(node.target)
        self.annotations([node.annotation])
        self.each(node.value)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        owner, name = self.block, node.target.id
        while owner.is_comprehension and owner.parent:
            owner = owner.parent
        if owner is not self.block:
            is_global = owner is self.top or "declared_global" in owner.traits.get(name, ())
            self.block.note(name, "declared_global" if is_global else "nonlocal")
            owner.note(name, "declared_global" if owner is self.top else "assigned")
        self.each(node.value, node.target)

    def within(self, inner: Block, *parts: ast.AST | Iterable[ast.AST | None] | None) -> None:
        outer, self.block = self.block, inner
        self.each(*parts)
        self.block = outer

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self.block.note(node.name, "assigned")
        self.each(node.decorator_list, node.type_params, node.bases, node.keywords)
        self.within(Block("class", node.name, node.lineno, self.block), node.body)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> None:
        given, name = node.args, getattr(node, "name", None)
        parameters = [*given.posonlyargs, *given.args, *given.kwonlyargs, *filter(None, (given.vararg, given.kwarg))]
        self.block.note(name, "assigned")
        self.each(given.defaults, given.kw_defaults)
        if not isinstance(node, ast.Lambda):
            self.each(node.decorator_list, node.type_params)
            self.annotations([*(parameter.annotation for parameter in parameters), node.returns])
        inner = Block("function", name or "lambda", node.lineno, self.block)
        for parameter in parameters:
            inner.note(parameter.arg, "parameter")
        self.within(inner, node.body)

    def visit_GeneratorExp(self, node: ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp) -> None:
        first, *later = node.generators
        self.visit(first.iter)
        name = "genexpr" if isinstance(node, ast.GeneratorExp) else type(node).__name__.lower()
        inner = Block("function", name, node.lineno, self.block, is_comprehension=True)
        inner.note(".0", "parameter")
        results = [node.value, node.key] if isinstance(node, ast.DictComp) else [node.elt]
        self.within(inner, first.target, first.ifs, later, results)

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef
    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp
