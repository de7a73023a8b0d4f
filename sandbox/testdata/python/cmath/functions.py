import cmath, math


def show(f, *args):
    """The last digits depend on the C library."""
    try:
        result = f(*args)
    except Exception as e:
        return f"{type(e).__name__}: {e}"
    return " ".join(f"{part:.12g}" for part in (result if isinstance(result, tuple) else (result.real, result.imag)))


parts = [-math.inf, -1e300, -2.0, -1.0, -0.0, 0.0, 1e-310, 0.5, 1.0, 710.0, math.inf, math.nan]
for name in "sqrt exp log log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh phase polar".split():
    for x in parts:
        print(name, x, [show(getattr(cmath, name), complex(x, y)).replace("math ", "") for y in parts])
for x in parts:
    print("rect", x, [show(cmath.rect, x, y) for y in parts])
print(cmath.sqrt(-1), cmath.sqrt(-4 - 0j), cmath.sqrt(3 + 4j), cmath.exp(1j * cmath.pi), cmath.log(-1), cmath.log(8, 2), cmath.log(1 + 1j), cmath.polar(1 + 1j))
print(show(cmath.log, 2, 1), show(cmath.sqrt, "1"), cmath.infj, cmath.nanj, cmath.tau, cmath.isnan(cmath.nanj), cmath.isinf(complex(math.nan, math.inf)), cmath.isfinite(1))
print(cmath.isclose(1j, 1.0000000001j), cmath.isclose(0, 1e-12j), cmath.isclose(0, 1e-12j, abs_tol=1e-9), cmath.isclose(cmath.inf, cmath.inf))
