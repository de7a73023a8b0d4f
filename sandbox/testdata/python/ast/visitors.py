import ast
import warnings


class Calls(ast.NodeVisitor):
    def visit_Call(self, node):
        print("call", ast.unparse(node.func), node.lineno)
        self.generic_visit(node)

    def visit_Str(self, node):
        print("old style", node.value)


warnings.simplefilter("ignore")
Calls().visit(ast.parse("f(g(1), 'a')\nx.y(None)"))


class Rewrite(ast.NodeTransformer):
    def visit_Assert(self, node):
        return None

    def visit_AugAssign(self, node):
        self.generic_visit(node)
        return [node, ast.copy_location(ast.Expr(ast.Call(ast.Name("print"), [ast.Name(node.target.id)])), node)]

    def visit_Constant(self, node):
        return ast.Constant((node.value * 10, -1.5, 1 + 2j)) if node.value == 7 else node

    def visit_Name(self, node):
        return None if node.id == "hint" else node


tree = ast.fix_missing_locations(Rewrite().visit(ast.parse("def f(t) -> hint:\n    assert 0\n    t += 7\n    return 1 / 0")))
print(ast.unparse(tree), ast.dump(tree.body[0].body[1], include_attributes=True))
scope = {}
exec(compile(ast.increment_lineno(tree, 10), "made.py", "exec"), scope)
try:
    scope["f"](())
except ZeroDivisionError as error:
    print(error.__traceback__.tb_next.tb_lineno, scope["f"].__code__.co_filename)
print(eval(compile(ast.parse("[a * 2 for a in b]", mode="eval"), "", "eval"), {"b": "xy"}))
exec(compile(ast.parse("'shown'", mode="single"), "", "single"))

module = ast.parse("a; b")
for child in ast.iter_child_nodes(module):
    if child.value.id == "a":
        module.body.append(ast.Expr(ast.Name("c")))
    print(child.value.id)
