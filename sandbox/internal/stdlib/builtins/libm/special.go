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

// Cbrt is the cube root.
func Cbrt(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return x
	}
	return odd(x, roundedExp(wideLog(widen(math.Abs(x))).div(widen(3))))
}

// logGamma returns the logarithm of |Γ(x)|, and its sign, away from the poles.
func logGamma(x float64) (logarithm Wide, sign float64) {
	if x > -0.5 {
		return shiftedStirling(widen(x)), math.Copysign(1, x)
	}
	// Γ(x) Γ(1-x) = π / sin(πx)
	halves := math.RoundToEven(-2 * x)
	sin := sine(int(math.Mod(halves, 4))+2, pi.times(-x-halves/2))
	sign = math.Copysign(1, sin.High)
	return wideLog(pi.div(sin.times(sign))).sub(shiftedStirling(Sum(1, -x))), sign
}

// shiftedStirling raises x until Stirling's series is precise, and takes those factors out again.
func shiftedStirling(x Wide) Wide {
	var logFactors Wide
	if x.High < 1 {
		logFactors, x = wideLog(x.times(math.Copysign(1, x.High))), x.plus(1)
	}
	factors := one
	for ; x.High < 30; x = x.plus(1) {
		factors = factors.mul(x)
	}
	r := 1 / (x.High * x.High)
	tail := r * (-1./30 + r*(1./105+r*(-1./140+r*(1./99+r*(-691./30030+r*(1./13-r*3617./10200))))))
	series := ordered(1, tail).div(x).div(widen(12))
	logRootTau := wideLog(pi.times(2)).times(0.5)
	return wideLog(x).plus(-1).mul(x.plus(-0.5)).plus(-0.5).Add(logRootTau).Add(series).sub(wideLog(factors)).sub(logFactors)
}

// IsGammaPole reports whether x is zero or a negative integer.
func IsGammaPole(x float64) bool { return x <= 0 && x == math.Trunc(x) && IsFinite(x) }

// Gamma is Γ(x).
func Gamma(x float64) float64 {
	if !IsFinite(x) || IsGammaPole(x) || x > 200 {
		return math.Gamma(x)
	}
	logarithm, sign := logGamma(x)
	return sign * roundedExp(logarithm)
}

// Lgamma is the logarithm of |Γ(x)|.
func Lgamma(x float64) float64 {
	if !IsFinite(x) || IsGammaPole(x) || x == 1 || x == 2 || x > 1e305 {
		logarithm, _ := math.Lgamma(x)
		return math.Abs(logarithm)
	}
	logarithm, _ := logGamma(x)
	return logarithm.High
}
