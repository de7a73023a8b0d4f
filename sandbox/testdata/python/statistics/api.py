from decimal import Decimal as D
from fractions import Fraction as F
from math import inf, nan
from statistics import *

N = NormalDist
xs = [2.75, 1.75, 1.25, 0.25, 0.5, 1.25, 3.5, 0.1]
ys = [3, 9, 4, 4, 1, 7, 12, 2]
kernels = "normal logistic sigmoid uniform triangular parabolic quartic triweight cosine".split()
summaries = mean, fmean, geometric_mean, harmonic_mean, median, median_low, median_high, median_grouped, mode, multimode, quantiles, variance, pvariance, stdev, pstdev


for number, case in enumerate([
    lambda: [f(xs) for f in summaries],
    lambda: [f(iter(ys)) for f in summaries],
    lambda: [f([F(1, 3), F(5, 2), 4]) for f in summaries],
    lambda: [f([D("1.10"), D(7), D("0.3")]) for f in summaries],
    lambda: mean([]),
    lambda: mean(["a"]),
    lambda: mean([True, False]),
    lambda: mean([inf, 1]),
    lambda: mean([D("inf"), 1]),
    lambda: mean([1e308, 1e308]),
    lambda: fmean([]),
    lambda: fmean(xs, ys),
    lambda: fmean([1], [1, 2]),
    lambda: fmean([1], [0]),
    lambda: geometric_mean([]),
    lambda: geometric_mean([-1]),
    lambda: geometric_mean([0, 1]),
    lambda: geometric_mean([0, inf]),
    lambda: harmonic_mean([-1]),
    lambda: harmonic_mean(["a"]),
    lambda: harmonic_mean([1, 0]),
    lambda: harmonic_mean([40, 60], [5, 30]),
    lambda: harmonic_mean([1, 2], [0, 0]),
    lambda: median([]),
    lambda: median_grouped(["a"]),
    lambda: mode([]),
    lambda: multimode("aabbc"),
    lambda: quantiles([1]),
    lambda: quantiles([]),
    lambda: quantiles(ys, n=10),
    lambda: quantiles(ys, n=10, method="inclusive"),
    lambda: quantiles(ys, n=0),
    lambda: quantiles(ys, method="x"),
    lambda: variance([1]),
    lambda: pstdev([]),
    lambda: variance([1, inf]),
    lambda: variance([1, 2, 3], 2.5),
    lambda: pstdev([D(1), D(1)]),
    lambda: stdev([1e-200, 3e-200]),
    lambda: covariance(xs, ys),
    lambda: correlation(xs, ys),
    lambda: correlation(xs, ys, method="ranked"),
    lambda: linear_regression(xs, ys),
    lambda: linear_regression(xs, ys, proportional=True),
    lambda: covariance([1], []),
    lambda: correlation([1, 1], [1, 2]),
    lambda: linear_regression([1, 1], [1, 2]),
    lambda: N(0, -1),
    lambda: N.from_samples(xs),
    lambda: N(0, 0).pdf(1),
    lambda: N(1, 2).pdf(0.3),
    lambda: N(1, 2).cdf(0.3),
    lambda: N(1, 2).zscore(4),
    lambda: [round(N(1, 2).inv_cdf(p), 12) for p in (0.3, 0.5, 0.500001, 0.975, 1e-9, 1e-16, 1e-20, 1e-300)],
    lambda: N().inv_cdf(0),
    lambda: [round(x, 13) for x in N().quantiles()],
    lambda: [round(x, 13) for x in N().samples(2, seed=1)],
    lambda: N().overlap(N(1, 2)),
    lambda: N().overlap(N(1)),
    lambda: N() * N(),
    lambda: 1 - N(3, 2) / -4 + N(),
    lambda: N() == N(),
    lambda: hash(N()),
    lambda: [round(kde(xs, 1.5, k)(1), 13) for k in kernels],
    lambda: [round(kde(xs, 1.5, k, cumulative=True)(2), 13) for k in kernels],
    lambda: [round(kde_random(xs, 1.5, k, seed=4)(), 9) for k in kernels],
    lambda: kde([], 1),
    lambda: kde([1], 0),
    lambda: kde([1], 1, "x"),
    lambda: kde([1], 1).__doc__,
]):
    try:
        print(number, repr(case()))
    except Exception as error:
        print(number, type(error).__name__, error)
