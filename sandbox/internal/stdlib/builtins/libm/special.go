package libm

import "math"

// Below tiny, x³ is lost beside x. Above vast, e^-x is lost beside e^x.
const (
	tiny = 0x1p-40
	vast = 50
)

// wideExpm1 is e^x - 1, for an x up to about vast.
func wideExpm1(x float64) Wide {
	if math.Abs(x) < 0.5 {
		return smallExpm1(widen(x))
	}
	fraction, exponent := splitExp(widen(x))
	return fraction.scaled(exponent).plus(-1)
}

func halfExp(x float64) float64 {
	fraction, exponent := splitExp(widen(x))
	return fraction.Round(exponent - 1)
}

// Sinh is the hyperbolic sine.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case !IsFinite(x) || size < tiny:
		return x
	case size > vast:
		return odd(x, halfExp(size))
	}
	return wideExpm1(x).sub(wideExpm1(-x)).High / 2
}

// Cosh is the hyperbolic cosine.
func Cosh(x float64) float64 {
	switch x = math.Abs(x); {
	case !IsFinite(x):
		return x
	case x > vast:
		return halfExp(x)
	}
	return wideExpm1(x).Add(wideExpm1(-x)).plus(2).High / 2
}

// Tanh is the hyperbolic tangent.
func Tanh(x float64) float64 {
	if !(math.Abs(x) >= tiny) {
		return x
	}
	growth := wideExpm1(min(2*math.Abs(x), vast))
	return odd(x, growth.div(growth.plus(2)).High)
}

// logOfLeg is log(x + sqrt(x² + offset)).
func logOfLeg(x, offset float64) float64 {
	if x > 1/tiny {
		return widen(x).Log().Add(ln2).High
	}
	return Product(x, x).plus(offset).Sqrt().plus(x).Log().High
}

// Asinh is the inverse hyperbolic sine.
func Asinh(x float64) float64 {
	if !IsFinite(x) || math.Abs(x) < tiny {
		return x
	}
	return odd(x, logOfLeg(math.Abs(x), 1))
}

// Acosh is the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	if !IsFinite(x) || x <= 1 {
		return math.Acosh(x)
	}
	return logOfLeg(x, -1)
}

// Cbrt is the cube root: Go's, after a step of Newton's method.
func Cbrt(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return x
	}
	_, exponent := math.Frexp(x)
	x = math.Ldexp(x, -exponent/3*3)
	root := math.Cbrt(x)
	return math.Ldexp(root-Product(root, root).times(root).plus(-x).High/(3*root*root), exponent/3)
}
