"""The elementary functions give the float nearest to the exact result."""
import math
import random
from decimal import Decimal, getcontext
from fractions import Fraction

getcontext().prec = 50
rng = random.Random(1)
EXACT = {
    math.exp: Decimal.exp,
    math.log: Decimal.ln,
    math.log10: Decimal.log10,
    math.cbrt: lambda x: (x.ln() / 3).exp(),
    math.sinh: lambda x: (x.exp() - (-x).exp()) / 2,
    math.cosh: lambda x: (x.exp() + (-x).exp()) / 2,
    math.tanh: lambda x: 1 - 2 / ((2 * x).exp() + 1),
    math.asinh: lambda x: (x + (x * x + 1).sqrt()).ln(),
}
for _ in range(40):
    x, y = 10 ** rng.uniform(-4, 2), rng.uniform(-9, 9)
    for function, exact in EXACT.items():
        assert function(x) == float(exact(Decimal(x))), (function, x)
    assert x**y == float((Decimal(x).ln() * Decimal(y)).exp()), (x, y)
    assert math.acosh(x + 1) == float((Decimal(x + 1) + (Decimal(x + 1) ** 2 - 1).sqrt()).ln()), x

assert [10.0**n for n in range(-300, 300)] == [float(f"1e{n}") for n in range(-300, 300)]
assert [math.log10(10**n) for n in range(300)] == list(range(300))
assert [math.cbrt(n**3) for n in range(-99, 99)] == list(range(-99, 99))
assert 1.07**10 == float(Fraction(1.07) ** 10) and math.log(1000, 10) == 2.9999999999999996

ROOT_OF_PI = Decimal("1.7724538509055160272981674833411451827975494561224")
for n in range(1, 171, 3):
    assert math.gamma(n + 1) == float(math.factorial(n)), n
    assert math.lgamma(n + 2) == float(Decimal(math.factorial(n + 1)).ln()), n
    ratio = Decimal(math.factorial(2 * n)) / (4**n * math.factorial(n))
    assert math.gamma(n + 0.5) == float(ROOT_OF_PI * ratio), n
    assert math.gamma(0.5 - n) == float(ROOT_OF_PI / ratio * (-1) ** n), n
