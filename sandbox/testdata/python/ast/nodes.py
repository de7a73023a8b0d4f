import ast
import copy
import warnings

node = ast.parse("total = price * 2").body[0]
node.parent = "kept"
node.lineno += 4
print(node.lineno, node.parent, node.type_comment, hasattr(node, "id"), hasattr(ast.Name, "id"), ast.Return.value)
twin, deep = copy.copy(node), copy.deepcopy(node)
print(twin.value is node.value, deep.value is node.value, ast.dump(deep) == ast.dump(node), deep.parent, deep.lineno)
print(list(vars(node)), "targets" in dir(node.value), "left" in dir(node.value))
vars(node)["value"] = ast.Constant(1)
print(ast.unparse(node))

name = ast.parse("x", mode="eval").body
name.col_offset = "text"
del name.ctx
print(vars(name), ast.dump(name), [field for field, _ in ast.iter_fields(name)])
function = ast.parse("async def f(): pass").body[0]
function.__class__ = ast.FunctionDef
print(ast.unparse(function))

match ast.parse("log.info('hi', 2)").body[0]:
    case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), attr="info"), args=[ast.Constant(str(text)), *_])):
        print(owner, text)

print(ast.dump(ast.FunctionDef("f", ast.arguments()), show_empty=True), ast.dump(ast.Name("x")))
print(ast.BinOp._fields, ast.arg._attributes, ast.Call._field_types, [c.__name__ for c in ast.boolop.__subclasses__()])
for make in (lambda: ast.Name(1, 2, 3), lambda: ast.Name("a", id="b"), lambda: ast.dump([]), lambda: ast.get_docstring(name)):
    try:
        make()
    except TypeError as error:
        print(error)


class Hole(ast.expr):
    _fields = ("inner", "label")


call = ast.Call(Hole(ast.Name("a"), label=1))
print(ast.dump(call), ast.unparse(call), [type(n).__name__ for n in ast.iter_child_nodes(call.func)])
ast.AST.__repr__ = lambda self: ast.dump(self)
print(ast.parse("1").body)

everything = {}
exec("from ast import *", everything)
print("Ellipsis" in everything, "walk" in everything)

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    number = ast.parse("5", mode="eval").body
    print(isinstance(number, ast.Num), isinstance(number, ast.Str), number.n, ast.Str(s="a"), ast.Index(number), ast.Ellipsis())
    ast.Name()
print({w.category.__name__ for w in caught}, caught[-1].message)
