"""What CPython can do only for code in a file works for a snippet too."""
import compileall
import contextlib
import doctest
import inspect
import io
import pathlib
import py_compile
import traceback


class Counter:
    def twice(self, n):
        """
        >>> Counter().twice(2)
        5
        """
        return n * 2


class Empty: pass


assert inspect.getsource(Empty) == "class Empty: pass\n"
assert inspect.getsourcelines(Counter.twice)[1] == 13
assert inspect.getsource(Counter).endswith("return n * 2\n")
assert inspect.stack()[0].code_context[0].startswith("assert inspect.stack()")
assert traceback.extract_stack()[-1].line.startswith("assert traceback")

with contextlib.redirect_stdout(io.StringIO()) as report:
    assert doctest.testmod() == (1, 1)
assert "line 15, in __main__.Counter.twice" in report.getvalue()

folder = pathlib.Path("/tmp/checked")
folder.mkdir()
(folder / "right.py").write_text("x = 1\n")
(folder / "notes.txt").write_text(">>> 1 + 1\n2\n")
assert doctest.testfile(str(folder / "notes.txt"), module_relative=False) == (0, 1)
assert compileall.compile_dir(folder, quiet=2)
(folder / "wrong.py").write_text("return 1\n")
assert not compileall.compile_dir(folder, quiet=2)
try:
    py_compile.compile(folder / "wrong.py", doraise=True)
except py_compile.PyCompileError as error:
    assert error.msg.endswith("SyntaxError: 'return' outside function\n"), error.msg
else:
    raise AssertionError("the mistake was not found")
assert sorted(path.name for path in folder.iterdir()) == ["notes.txt", "right.py", "wrong.py"]
