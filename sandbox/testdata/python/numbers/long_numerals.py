import json
import sys
from fractions import Fraction

one = "1" + "0" * 5000 + "e-5000"
print(float(one), json.loads(one), eval(one), complex(f"{one}+{one}j"), float("0." + "0" * 120_000 + "5e120001"))

large = 7**40_000
for limit in 4300, 0, 33_804, 30_000, 640:
    sys.set_int_max_str_digits(limit)
    for convert in (str, "{:,}".format, "%d".__mod__, json.dumps, lambda _: hex(int("12" * 2500)), lambda _: hex(int("z9" * 5000, 36)),
                    lambda _: hex(Fraction("3" * 700).numerator)):
        try:
            text = convert(large)
            print(sys.get_int_max_str_digits(), len(text), text[:12], text[-12:])
        except ValueError as error:
            print(error)
for limit in 639, -1:
    try:
        sys.set_int_max_str_digits(limit)
    except ValueError as error:
        print(error)
