import codeop

for source in ["", "#c", "a", "if a:", "if a:\n b", "if a:\n b\n", "(a", '"""a', "a\\", "a b", "a=", "try:\n a\n", "@a", '"a',
               "if a: b", "return", "a\nb", "class A:\n def f(s):\n  1\n "]:
    for mode in ("single", "exec", "eval"):
        try:
            print("whole" if codeop.compile_command(source, symbol=mode) else "more", end=" ")
        except SyntaxError:
            print("wrong", end=" ")
    print(repr(source))

compiler, scope = codeop.CommandCompiler(), {}
for line in ("from __future__ import annotations", "def f(a: undefined): pass\n", "f.__annotations__"):
    exec(compiler(line), scope)

import code


class Console(code.InteractiveConsole):
    def write(self, data):
        print("reported", data.splitlines()[-1])


console = Console()
print([console.push(line) for line in ("def f():", "  return 1 / n", "", "n = 2", "f()", "n = 0; f()", "a b")])
