import copy
import math
from decimal import Decimal
from fractions import Fraction as F


class Share(F):
    pass


for number, case in enumerate([
    lambda: F(),
    lambda: F(6, -4),
    lambda: F(F(1, 2), 3),
    lambda: F(0.1),
    lambda: F(Decimal("-1.50")),
    lambda: F(1, 0),
    lambda: F("x"),
    lambda: F(None),
    lambda: F(1.0, 2),
    lambda: F(" -1 / 2 "),
    lambda: F("1_0.0_1e1_0"),
    lambda: F(".5"),
    lambda: F("5."),
    lambda: F("."),
    lambda: F("1/-2"),
    lambda: F("1e-3"),
    lambda: F(float("nan")),
    lambda: F.from_float("a"),
    lambda: F.from_decimal(1.0),
    lambda: Share.from_float(0.5),
    lambda: Share(1, 2) + 1,
    lambda: str(F(3)),
    lambda: str(F(-3, 4)),
    lambda: F(1, 6) + F(1, 3),
    lambda: 1 - F(1, 3),
    lambda: F(2, 3) * F(9, 4),
    lambda: F(2, 3) / -4,
    lambda: F(3, 2) / 0,
    lambda: F(7, 2) // F(1, 3),
    lambda: F(-7, 2) % 3,
    lambda: divmod(5, F(3, 2)),
    lambda: F(1) % 0,
    lambda: F(1, 2) + 0.25,
    lambda: 0.25 - F(1, 2),
    lambda: F(1) + Decimal(1),
    lambda: F(-2, 3) ** -3,
    lambda: F(0) ** -1,
    lambda: 2 ** F(-2),
    lambda: 2 ** F(2),
    lambda: F(4) ** F(1, 2),
    lambda: 2.0 ** F(1, 2),
    lambda: F(1) ** "a",
    lambda: abs(F(-1, 2)),
    lambda: F(1, 3) < 0.34,
    lambda: F(1, 2) == 0.5,
    lambda: F(1) < float("inf"),
    lambda: F(1) < "a",
    lambda: F(1, 2) == Decimal("0.5"),
    lambda: [hash(F(-1, 2)) == hash(-0.5), hash(F(1, 3)), hash(F(1, 2**61 - 1))],
    lambda: [f(F(-7, 2)) for f in (int, float, bool, round, math.floor, math.ceil, math.trunc)],
    lambda: round(F(1234, 7), 2),
    lambda: round(F(1250), -2),
    lambda: F(math.pi).limit_denominator(1000),
    lambda: F(-0.333).limit_denominator(10),
    lambda: F(3, 2).limit_denominator(1),
    lambda: F(1).limit_denominator(0),
    lambda: copy.deepcopy(Share(1, 2)),
    lambda: F(1, 2).real,
    lambda: F(4, 2).is_integer(),
    lambda: [format(F(-10000, 3), s) for s in "|_|=+12|*^12|.2f|012,.1f|0=12,.1f|e|.0e|#.0E|g|.2g|.1%|00f".split("|")],
    lambda: [format(F(0), s) for s in ("e", "#g", "#", "g")],
    lambda: format(F(-1, 1000), "z.1f"),
    lambda: format(F(999, 1000), ".2g"),
    lambda: format(F(1, 3), "010"),
    lambda: format(F(1, 3), ".2"),
    lambda: format(F(1, 3), "x"),
]):
    try:
        print(number, repr(case()))
    except Exception as error:
        print(number, type(error).__name__, error)
