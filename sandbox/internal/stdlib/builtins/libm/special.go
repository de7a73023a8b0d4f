package libm

import "math"

// C libraries don't round the hyperbolic functions correctly: they build them on expm1 by the
// usual identities. Doing the same agrees with them more often than the exact result would.

// saturated is the size from which e^-x is lost beside e^x.
const saturated = 22

func halfExp(x float64) float64 {
	fraction, exponent := splitExp(widen(x))
	return fraction.Round(exponent - 1)
}

// Sinh is the hyperbolic sine.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	switch grown := math.Expm1(size); {
	case !IsFinite(x) || size < 0x1p-28:
		return x
	case size < 1:
		return odd(x, (2*grown-grown*grown/(grown+1))/2)
	case size < saturated:
		return odd(x, (grown+grown/(grown+1))/2)
	}
	return odd(x, halfExp(size))
}

// Cosh is the hyperbolic cosine.
func Cosh(x float64) float64 {
	switch x = math.Abs(x); {
	case !IsFinite(x):
		return x
	case x < math.Ln2/2:
		grown := math.Expm1(x)
		return 1 + grown*grown/(2*(1+grown))
	case x < saturated:
		power := Exp(x)
		return (power + 1/power) / 2
	}
	return halfExp(x)
}

// Tanh is the hyperbolic tangent.
func Tanh(x float64) float64 {
	size := math.Abs(x)
	if size >= 1 {
		return odd(x, 1-2/(math.Expm1(2*size)+2))
	}
	shrunk := math.Expm1(-2 * size)
	return odd(x, -shrunk/(shrunk+2))
}

// Asinh is the inverse hyperbolic sine.
func Asinh(x float64) float64 {
	if size := math.Abs(x); size > 2 && size < 1<<28 {
		return odd(x, Log(2*size+1/(size+math.Sqrt(float64(x*x)+1))))
	}
	return math.Asinh(x)
}

// Acosh is the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	if x > 2 && x < 1<<28 {
		return Log(2*x - 1/(x+math.Sqrt(float64(x*x)-1)))
	}
	return math.Acosh(x)
}

// Cbrt is the cube root. The GNU C library takes one step of Halley's method from a polynomial guess, and is then
// often off in the last digit, even for 27; this does likewise, to print what CPython prints on Linux.
func Cbrt(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return x
	}
	fraction, exponent := math.Frexp(math.Abs(x))
	guess := 0.0
	for _, coefficient := range [...]float64{
		-0.145263899385486377, 0.784932344976639262, -1.83469277483613086, 2.44693122563534430,
		-2.11499494167371287, 1.50819193781584896, 0.354895765043919860,
	} {
		guess = float64(guess*fraction) + coefficient
	}
	cube := float64(guess * guess * guess)
	root := guess * (cube + 2*fraction) / (2*cube + fraction)
	const ofTwo, ofFour float64 = 1.2599210498948731648, 1.5874010519681994748
	root *= [...]float64{1 / ofFour, 1 / ofTwo, 1, ofTwo, ofFour}[exponent%3+2]
	return odd(x, math.Ldexp(root, exponent/3))
}
