from enum import *


def show(*sources):
    for source in sources:
        try:
            *setup, last = source.split("\n")
            if last.startswith(" "):
                setup, last = [*setup, last], "None"
            exec("\n".join(setup), globals())
            print(repr(source), "->", repr(eval(last)))
        except Exception as error:
            print(repr(source), "raises", type(error).__name__, error)


class F(Flag):
    a = auto()
    b = auto()
    d = 8
    ab = a | b


class I(IntFlag):
    a = 1
    d = 4


show("F(0), str(F(0)), F(0).name", "F(9), F(9).name, str(F(9))", "~F.a", "list(F), len(F)", "F(11), list(F(11)), len(F(11))", "F.a | F.b", "F._boundary_")
show("F(4)", "F(-1)", "F(-100)", "F('a')", "1 in F.a", "F.a | 1", "F.a in F.ab, F.d in F.ab", "bool(F.a & F.b)", "F.ab ^ F.a", "(F.a | F.d) is F(9)")
show("I(0), I(2), I(3), I(9), I(8).name", "~I.a, I(-1), I(-20), ~I(0), ~I(17)", "I.a | 16, 4 | I.a, I.a + 1, str(I(3))", "list(I(19)), len(I(19))")
show("class A(Flag):\n a = None\n b = 1\nA.a | A.b", "class A(Flag):\n a = 'x'\n b = auto()", "class A(Flag):\n a = 1\n m = 7\nA(3)", "~A.a")
show("class A(Flag, boundary=KEEP):\n a = 1\n m = 7\nA(2), A(3), ~A.a, ~A.m, A(15), str(A(8))")
show("class A(IntFlag, boundary=EJECT):\n a = 1\n m = 4\nA(2), A(9), ~A.a", "class A(Flag, boundary=CONFORM):\n a = 1\n m = 4\nA(2), A(9), ~A.a")
show("class A(Flag):\n m = 4\n a = 1\nA(5), list(A(5)), A(-2)", "list(Flag('A', [f'f{i}' for i in range(70)]))[-1]")
show("@verify(NAMED_FLAGS)\nclass A(Flag):\n a = 1\n b = 7\n c = 9", "@verify(CONTINUOUS)\nclass A(Flag):\n a = 1\n b = 8")
show("class A(IntFlag):\n a = 1\n b = 2\n every = -1\nA.every, A.a | A.b, ~A.a")
