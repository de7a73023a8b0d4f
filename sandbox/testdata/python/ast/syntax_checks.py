import ast
import warnings

SOURCE = r"""
a = "\d \w", r"\d", b"\u1234", "\777", f"{a}\."
with ("\q"): pass
if a is 1 or "x" is not a or a is None or a is -1.5 or a is (): assert (a, "why")
"""
for check in (lambda: ast.parse(SOURCE, "m.py"), lambda: compile(SOURCE, "m.py", "exec")):
    with warnings.catch_warnings(record=True) as caught:
        check()
    print([(w.category.__name__, str(w.message), w.filename, w.lineno) for w in caught])

warnings.simplefilter("error")
for source in (SOURCE, "x = 1\nawait x", "\nasync with a: pass", "\n\n[i async for i in a]", "(i async for i in a)", ast.parse("\nbreak")):
    try:
        compile(source, "m.py", "exec")
        print("fine")
    except SyntaxError as error:
        print(error, error.text is None or isinstance(source, str))
