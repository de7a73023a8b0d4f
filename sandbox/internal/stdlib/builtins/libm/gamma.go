package libm

import "math"

// stirlingFrom is where the terms of Stirling's series that are left out fall under 2^-80.
const stirlingFrom = 30

// logGamma is log Γ(x) for a positive x: Stirling's series, at a point that Γ(x+1) = x Γ(x) has moved far enough.
func logGamma(x float64) Wide {
	z, skipped := widen(x), one
	for ; z.High < stirlingFrom; z = z.plus(1) {
		skipped = skipped.mul(z)
	}
	// Each coefficient is the Bernoulli number B(2k) over 2k(2k-1).
	q := 1 / (z.High * z.High)
	tail := q * (-1./360 + q*(1./1260+q*(-1./1680+q*(1./1188+q*(-691./360360+q*(1./156-q*3617./122400))))))
	series := one.div(widen(12)).plus(tail).div(z)
	logOfRootOfTau := pi.times(2).Log().times(0.5)
	return z.plus(-0.5).mul(z.Log()).sub(z).Add(logOfRootOfTau).Add(series).sub(skipped.Log())
}

// signedLogGamma is log |Γ(x)| and the sign of Γ(x), which for a negative x follow from Γ(x) Γ(-x) = -π / (x sin πx).
func signedLogGamma(x float64) (logarithm Wide, sign float64) {
	if x > 0 {
		return logGamma(x), 1
	}
	halfTurns := math.Mod(-x, 2)
	quarters := math.Round(2 * halfTurns)
	sin := sine(int(quarters), pi.times(halfTurns-quarters/2))
	sign = math.Copysign(1, sin.High)
	return pi.div(sin.times(sign)).Log().sub(widen(-x).Log()).sub(logGamma(-x)), -sign
}

// IsGammaPole reports whether x is zero or a negative integer.
func IsGammaPole(x float64) bool { return x <= 0 && x == math.Trunc(x) && IsFinite(x) }

// isPlainForGamma leaves to Go's math the arguments whose steps would leave the range of floats.
func isPlainForGamma(x float64) bool {
	return math.Abs(x) > 0x1p-900 && math.Abs(x) < 0x1p500 && !IsGammaPole(x)
}

// Gamma is Γ(x).
func Gamma(x float64) float64 {
	if !isPlainForGamma(x) {
		return math.Gamma(x)
	}
	logarithm, sign := signedLogGamma(x)
	return sign * roundedExp(logarithm)
}

// Lgamma is the logarithm of |Γ(x)|.
func Lgamma(x float64) float64 {
	if !isPlainForGamma(x) || x == 1 || x == 2 {
		logarithm, _ := math.Lgamma(x)
		return math.Abs(logarithm)
	}
	logarithm, _ := signedLogGamma(x)
	return logarithm.High
}
