import copy, decimal, fractions, json, math, numbers, pprint, statistics, typing


def show(f, *args):
    try:
        return repr(f(*args))
    except Exception as e:
        return f"{type(e).__name__}: {e}"


inf, nan = math.inf, math.nan
values = [0j, -0j, 1j, -1j, 1 + 2j, 1.5 - 0.25j, complex(-0.0, 0.0), 1e16 + 1e-7j, complex(inf, nan), complex(nan, -inf), 1e308 + 1.7e308j]
for z in values:
    print(z, -z, +z, z.conjugate(), z.real, z.imag, bool(z), show(abs, z), z == z, hash(z) if z == z else "")
others = [0, 2, -3, 0.5, True, 1j, 0j, 3 - 4j, 10**400, fractions.Fraction(1, 2), decimal.Decimal(1), "a"]
for z in (0j, 1 + 2j, -4 + 0j):
    for w in others:
        for op in "+ - * / ** == != < // %".split():
            f = eval(f"lambda a, b: a {op} b")
            if not (w == "a" and op == "%"):
                print(z, op, show(f, z, w), "|", show(f, w, z))
print((-8) ** 0.5, (-8) ** (1 / 3), pow(-1.0, 0.5), 1j**100, 1j**101, (1 + 1j) ** -2, show(pow, 1j, 2, 3), show(pow, 1e200j, 2), show(pow, 1e-200j, -2))
for text in ["1", "j", "-J", "1+j", " ( 1e3-2.5e-2j ) ", "inf-nanj", "-infinityj", "1_0+1_0j", "1__0", "", "()", "1 + 2j", "1+2", "1j+2", "1+2jj", "1e+5j", "--1j", "1+-2j", "(1", "١٢j", "-0-0j", "e1j"]:
    print(repr(text), show(complex, text))


class Converts:
    def __complex__(self):
        return 4 - 2j


class Wrong:
    def __complex__(self):
        return 1.0


class Sub(complex):
    pass


for args in [(), (1,), (1, 2), (1j, 1j), (1 + 2j, 3), (2, 3 + 4j), (-0.0, -0.0), ("1", 2), (1, "2"), ([],), (1, []), (b"1",), (Converts(),), (Wrong(),), (Sub(1, 2),), (fractions.Fraction(1, 4),), (decimal.Decimal("1.5"),), (None,)]:
    print(show(complex, *args))
print(complex(imag=2), type(Sub("1j")).__name__, type(Sub(1) + 1).__name__, {1: "one"}[1 + 0j], 2**53 + 1 == complex(2**53), {2.5 + 0j} == {2.5})
for spec in ["", "10", "<12", "*^14", "+", " ", ".3", ".2f", "+.1e", "G", ",.1f", "#", "#.0f", "z.0f", "n", "010", "=10", "d", "%", "_"]:
    print(spec, [show(format, z, spec) for z in (1j, 1234.5 - 0.25j, complex(-0.0, 2), complex(inf, nan), 1e20 + 100j)])
for f in (int, float, round, math.sqrt, math.floor, json.dumps, copy.deepcopy, pprint.pformat, fractions.Fraction, decimal.Decimal, "%d".__mod__, "%f".__mod__):
    print(show(f, 1 + 2j))
print(sum([1, 2.5, 1j]), math.prod([1j, 1j]), show(statistics.mean, [1j, 2j]), show(sorted, [1j, 2j]), show(divmod, 1j, 1))
print([isinstance(1j, c) for c in (numbers.Number, numbers.Complex, numbers.Real, typing.SupportsComplex, typing.SupportsFloat)])
match 1 - 2j:
    case 1 + 2j:
        print("no")
    case 1 - 2j:
        print("matched")
import ast
print(ast.literal_eval("[1+2j, -1j, -1.5-2j]"))
