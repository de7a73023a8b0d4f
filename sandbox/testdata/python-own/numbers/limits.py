import decimal
import math
import random
import secrets
import statistics
from decimal import Decimal
from fractions import Fraction


def raises(kind, words, *cases):
    for number, case in enumerate(cases):
        try:
            case()
        except kind as error:
            assert words in str(error), (number, error)
        else:
            raise AssertionError(f"case {number} raised no {kind.__name__}")


huge = 10**9
large = 1 << 3_000_000
raises(
    OverflowError,
    "the sandbox's limit",
    lambda: 10**huge,
    lambda: 2**10**400,
    lambda: 1 << 10**11,
    lambda: large * large,
    lambda: int("f" * 2_000_000, 16),
    lambda: int.from_bytes(b"a" * 1_000_000),
    lambda: math.factorial(huge),
    lambda: math.perm(large, 3),
    lambda: math.comb(2 * huge, huge),
    lambda: random.getrandbits(huge),
    lambda: Fraction(1, 3) ** huge,
    lambda: Fraction(f"1e{huge}"),
    lambda: round(Fraction(1, 3), huge),
    lambda: format(Fraction(1, 3), f".{huge}f"),
    lambda: int(Decimal(f"1e{huge}")),
    lambda: Decimal("7" * 2_000_000),
    lambda: decimal.Context(prec=huge).divide(1, 3),
)
raises(
    MemoryError,
    "",
    lambda: format(1, ">9999999999"),
    lambda: format(1, "09999999999,"),
    lambda: format(1.0, ".2000000000f"),
    lambda: format(Decimal(f"1e{huge}"), "f"),
    lambda: (1).to_bytes(2**62),
    lambda: random.choices("a", k=huge),
    lambda: random.sample(range(huge), huge),
    lambda: secrets.token_hex(huge),
    lambda: statistics.quantiles([1, 2], n=huge),
    lambda: statistics.NormalDist().samples(huge),
)
raises(
    NotImplementedError,
    "is not supported in this sandbox",
    lambda: Decimal(1).rotate(1),
    lambda: decimal.Context(prec=5000).ln(2),
    lambda: random.seed("a", version=1),
)

# Operands this large take the paths that can be interrupted.
shared = 3**170_000
assert math.gcd(shared * 35, shared * 22) == shared
assert pow(shared, -1, 2 * shared + 1) * shared % (2 * shared + 1) == 1
assert math.isqrt(shared**2 - 1) == shared - 1
assert round(5, -(10**30)) == 0
