import ast
import warnings

MALFORMED_TOKENS = ["x = 'a", "x = '''a\nb", "x = )", "x = (\n]", "x = 1a", "x = €", "x = f'{a'"]
BAD_LINES = ["x = 1 2", "x = (1", "x = (1\ny = 2", "x = [a\n b]", "x = (1,\n 2 3)", "x = {1: 2, 3}", "x \\ y", "import", "def f[](): 0"]
BAD_LAYOUT = ["def f():", "  x", "if x:\n  a\n b", "if x:\n\ta\n        b", "try:\n  a", "x = \\"]
BAD_TREES = ["return 1", "def f(a, a): pass", "f(a=1, a=2)"]


def show(read, source, *arguments):
    try:
        read(source, *arguments)
    except SyntaxError as error:
        print(repr(source), repr(error.text), error.lineno, error.offset, error.end_lineno, error.end_offset, error.msg)


for source in MALFORMED_TOKENS + BAD_LINES + BAD_LAYOUT + BAD_TREES:
    show(ast.parse, source + "\n")
    for ending in "", "\nz = 3\n":
        show(compile, source + ending, "absent.py", "exec")
for source in "1 2", "1 2\n", "(1", "(1\n", "'a\n":
    show(compile, source, "<text>", "eval")
    show(compile, source, "<text>", "single")

# With a file of that name, the line comes from there.
for source in "x = 'a\n", "x = (1\ny = 2\n", "return 1\n":
    with open("present.py", "w") as file:
        file.write(source)
    show(compile, source, "present.py", "exec")

with warnings.catch_warnings(action="error"):
    try:
        compile("x = 1\ny = '\\d'\n", "<text>", "exec")
    except SyntaxError as error:
        print(repr(error.text))
