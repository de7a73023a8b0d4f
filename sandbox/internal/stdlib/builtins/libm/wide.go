// Package libm has the elementary functions of floats, computed with about 80 bits and rounded once.
// C libraries nearly always round correctly too, where Go's math is often off in the last digit.
//
// Special values follow C: a domain error gives NaN, and an overflow or a pole gives an infinity.
package libm

import "math"

// Wide is a number held as the sum of two floats, where Low is too small to change High.
type Wide struct{ High, Low float64 }

func widen(f float64) Wide { return Wide{f, 0} }

// Sum adds without rounding.
func Sum(a, b float64) Wide {
	high := a + b
	fromB := high - a
	return Wide{high, (a - (high - fromB)) + (b - fromB)}
}

// Product multiplies without rounding.
func Product(a, b float64) Wide {
	high := float64(a * b) // The conversion stops Go from fusing this with a later addition.
	return Wide{high, math.FMA(a, b, -high)}
}

// ordered is Sum for |a| >= |b|.
func ordered(a, b float64) Wide {
	high := a + b
	return Wide{high, b - (high - a)}
}

// Add is a + b.
func (a Wide) Add(b Wide) Wide {
	high, low := Sum(a.High, b.High), Sum(a.Low, b.Low)
	high = ordered(high.High, high.Low+low.High)
	return ordered(high.High, high.Low+low.Low)
}

func (a Wide) plus(b float64) Wide {
	sum := Sum(a.High, b)
	return ordered(sum.High, sum.Low+a.Low)
}

func (a Wide) scaled(exponent int) Wide {
	return Wide{math.Ldexp(a.High, exponent), math.Ldexp(a.Low, exponent)}
}

func (a Wide) negated() Wide { return Wide{-a.High, -a.Low} }

func (a Wide) sub(b Wide) Wide { return a.Add(b.negated()) }

func (a Wide) mul(b Wide) Wide {
	product := Product(a.High, b.High)
	return ordered(product.High, product.Low+(a.High*b.Low+a.Low*b.High))
}

func (a Wide) times(b float64) Wide {
	product := Product(a.High, b)
	return ordered(product.High, product.Low+a.Low*b)
}

func (a Wide) div(b Wide) Wide {
	quotient := a.High / b.High
	return ordered(quotient, (math.FMA(-quotient, b.High, a.High)+a.Low-quotient*b.Low)/b.High)
}

// Sqrt is the square root of a number that isn't negative.
func (a Wide) Sqrt() Wide {
	if a.High == 0 {
		return a
	}
	root := math.Sqrt(a.High)
	return ordered(root, (math.FMA(-root, root, a.High)+a.Low)/(2*root))
}

// Round returns a * 2^exponent, rounded once even if that is subnormal. a must be positive.
func (a Wide) Round(exponent int) float64 {
	const leastExponent = -1022
	if result := math.Ldexp(a.High, exponent); result > 0x1p-1022 {
		return result
	}
	// Between 1 and 2, floats are spaced as the subnormals are once scaled.
	lifted := a.scaled(exponent - leastExponent).plus(1)
	return math.Ldexp(lifted.High-1, leastExponent)
}

// IsFinite reports whether f is neither infinite nor NaN.
func IsFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }
