def each(value, specs):
    return [format(value, spec) for spec in specs.split("|")]


for number, case in enumerate([
    lambda: each(-1234567, "|d|,|_|+|015,|012,|*^16_x|#X|#o|#020_b|=+12|<012|n|e|.1%|é>12|,.2f"),
    lambda: each(65, "c|>3c|03c| |#"),
    lambda: each(True, "|d|>5|.1f"),
    lambda: each(10**30, ",|.3g|x"),
    lambda: each(1234.5678, "|f|.0f|#.0f|e|.2E|g|.3|.4|.5|#.10g|,.1f|015,.1f|%|n|10|_|#|.0"),
    lambda: each(-0.001, "z.1f|.1f|z|z.0e|+z.0%"),
    lambda: each(1e16, "|#|g|.20|,"),
    lambda: each(0.0, "g|#g|.1|.0|e"),
    lambda: each(100.0, ".3|.4|#.3|.2g"),
    lambda: each(float("-inf"), "010,|F|%|z| "),
    lambda: each(float("nan"), "+|E"),
    lambda: len(format(0.1, ".2000f")),
    lambda: format(0.1, ".2000g"),
    lambda: format(1, ".2d"),
    lambda: format(1, "z"),
    lambda: format(1, "s"),
    lambda: format(1.0, "d"),
    lambda: format(1, ",x"),
    lambda: format(1, ",_"),
    lambda: format(1, ",,"),
    lambda: format(1, "."),
    lambda: format(1, "10dd"),
    lambda: format(1, "+c"),
    lambda: format(-1, "c"),
    lambda: format(1, "9" * 30),
    lambda: format(1.0, ".9999999999f"),
    lambda: format(1, "\n"),
    lambda: (1).__format__(1),
]):
    try:
        print(number, repr(case()))
    except Exception as error:
        print(number, type(error).__name__, error)
