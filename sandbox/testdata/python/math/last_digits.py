import math

print(10.0 ** 22, 10.0 ** 23, 3.0 ** 34, 1.07 ** -17, 1.5 ** 61, 23.0 ** -21)
print([n for n in range(-323, 309) if 10.0 ** n != float(f'1e{n}')])
print([math.cbrt(x) for x in (1, 2, 8, 27, -64, 216, 1000, 3375, 0.001, 1e300, 5e-324)])
for x in [n / 2 for n in range(-7, 52) if n > 0 or n % 2] + [1e-30, 0.1, 139.5, 171, -150.25, -180.5, -200.5, -201.5]:
    print(x, math.gamma(x), math.lgamma(x))
print(math.lgamma(1000), math.lgamma(1e300))
