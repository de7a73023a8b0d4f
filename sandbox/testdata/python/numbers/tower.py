import numbers
from decimal import Decimal
from fractions import Fraction

levels = [numbers.Number, numbers.Complex, numbers.Real, numbers.Rational, numbers.Integral]


class Own:
    numerator, denominator = 3, 4


numbers.Rational.register(Own)


for number, case in enumerate([
    lambda: [[isinstance(v, level) for level in levels] for v in (1, True, 1.5, Fraction(1), Decimal(1), "1", Own())],
    lambda: [sorted(level.__abstractmethods__) for level in levels],
    lambda: numbers.Rational(),
    lambda: Fraction(Own()),
    lambda: Fraction(3, 4) == Own(),
    lambda: Fraction.__mro__,
]):
    try:
        print(number, repr(case()))
    except Exception as error:
        print(number, type(error).__name__, error)
