package libm

import "math"

var (
	one  = Wide{1, 0}
	ln10 = Wide{math.Ln10, -2.1707562233822494e-16}
	ln2  = Wide{math.Ln2, 2.3190468138462996e-17}
)

// smallExpm1 is e^x - 1 for |x| up to about a half.
func smallExpm1(x Wide) Wide {
	s := Wide{x.High / 16, x.Low / 16}
	h := s.High
	// The series is scaled by 24, so that the terms that need the width have exact coefficients.
	tail := h * (1./5 + h*(1./30+h*(1./210+h*(1./1680+h*(1./15120+h*(1./151200+h*(1./1663200+h/19958400)))))))
	result := ordered(1, tail).mul(s).plus(4).mul(s).plus(12).mul(s).plus(24).mul(s).div(widen(24))
	for range 4 {
		result = result.mul(result.plus(2))
	}
	return result
}

// beyondRange is an exponent of e past which every result has overflowed or vanished.
const beyondRange = 800

// splitExp returns e^x as fraction * 2^exponent.
func splitExp(x Wide) (fraction Wide, exponent int) {
	if math.Abs(x.High) > beyondRange {
		x = widen(math.Copysign(beyondRange, x.High))
	}
	twos := math.RoundToEven(x.High / math.Ln2)
	return smallExpm1(x.sub(ln2.times(twos))).plus(1), int(twos)
}

func roundedExp(x Wide) float64 {
	fraction, exponent := splitExp(x)
	return fraction.Round(exponent)
}

// Log is the natural logarithm of a positive number.
func (a Wide) Log() Wide {
	fraction, exponent := math.Frexp(a.High)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = 2*fraction, exponent-1
	}
	// One Newton step doubles the digits of the guess.
	guess := math.Log(fraction)
	step := smallExpm1(widen(-guess)).times(fraction).plus(fraction - 1)
	return step.plus(guess).plus(a.Low / a.High).Add(ln2.times(float64(exponent)))
}

// Exp is e^x.
func Exp(x float64) float64 {
	if !IsFinite(x) {
		return math.Exp(x)
	}
	return quickExp(widen(x))
}

// Exp2 is 2^x.
func Exp2(x float64) float64 {
	if !IsFinite(x) {
		return math.Exp2(x)
	}
	if math.Abs(x) > 2*beyondRange {
		return roundedExp(widen(x))
	}
	return roundedExp(ln2.times(x))
}

func isOrdinaryForLog(x float64) bool { return x > 0 && IsFinite(x) }

// Log is the natural logarithm.
func Log(x float64) float64 {
	if !isOrdinaryForLog(x) {
		return math.Log(x)
	}
	return widen(x).Log().High
}

// Log2 is the binary logarithm.
func Log2(x float64) float64 {
	if !isOrdinaryForLog(x) {
		return math.Log(x)
	}
	return widen(x).Log().div(ln2).High
}

// Log10 is the decimal logarithm.
func Log10(x float64) float64 {
	if !isOrdinaryForLog(x) {
		return math.Log(x)
	}
	return widen(x).Log().div(ln10).High
}

// Pow is x^y.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case x == 0 || x == 1 || y == 0 || !IsFinite(x) || !IsFinite(y):
		return math.Pow(x, y)
	case x > 0:
		return positivePow(x, y)
	case y != math.Trunc(y):
		return math.NaN()
	case math.Mod(y, 2) != 0:
		return -positivePow(-x, y)
	}
	return positivePow(-x, y)
}

func positivePow(x, y float64) float64 {
	if y == 0.5 {
		return math.Sqrt(x)
	}
	// Multiplying is faster, and exact where the result is. It must stay well within range.
	_, exponent := math.Frexp(x)
	if size := math.Abs(y); 2*y == math.Trunc(2*y) && size*(math.Abs(float64(exponent))+1) < 900 {
		result := one
		if size != math.Trunc(size) {
			result = widen(x).Sqrt()
		}
		for square, count := widen(x), int(size); count > 0; square, count = square.mul(square), count/2 {
			if count%2 == 1 {
				result = result.mul(square)
			}
		}
		if y < 0 {
			result = one.div(result)
		}
		return result.High
	}
	logarithm := widen(x).Log()
	if rough := logarithm.High * y; math.Abs(rough) > beyondRange {
		return roundedExp(widen(rough))
	}
	return quickExp(logarithm.times(y))
}
