package libm

import (
	"math"
	"math/big"
	"sync"
)

var (
	pi     = Wide{math.Pi, 1.2246467991473532e-16}
	halfPi = Wide{pi.High / 2, pi.Low / 2}
)

// halfPiRest is what halfPi lacks.
const halfPiRest = -1.4973849048591698e-33

// preciseBits covers the largest float's integer part, and the nearest that a float comes to a multiple of π/2.
const preciseBits = 1280

// preciseHalfPi is π/2 * 2^preciseBits, by Machin's formula.
var preciseHalfPi = sync.OnceValue(func() *big.Int {
	sum := new(big.Int)
	for _, arctangent := range [][2]int64{{8, 5}, {-2, 239}} {
		power, x := new(big.Int).Lsh(big.NewInt(arctangent[0]), preciseBits), arctangent[1]
		power.Quo(power, big.NewInt(x))
		for odd := int64(1); power.Sign() != 0; odd += 2 {
			sum.Add(sum, new(big.Int).Quo(power, big.NewInt(odd)))
			power.Quo(power, big.NewInt(-x*x))
		}
	}
	return sum
})

// reduce splits an x that isn't negative into quarter turns and a rest within about π/4.
func reduce(x float64) (quarters int, rest Wide) {
	if x < 1<<30 {
		turns := math.RoundToEven(x / halfPi.High)
		return int(turns), widen(x).sub(Product(turns, halfPi.High)).sub(Product(turns, halfPi.Low)).plus(-turns * halfPiRest)
	}
	scaled, _ := new(big.Float).SetMantExp(big.NewFloat(x), preciseBits).Int(nil)
	eighth := new(big.Int).Rsh(preciseHalfPi(), 1)
	turns, left := new(big.Int).QuoRem(scaled.Add(scaled, eighth), preciseHalfPi(), new(big.Int))
	exact := new(big.Float).SetInt(left.Sub(left, eighth))
	rest.High, _ = exact.SetMantExp(exact, -preciseBits).Float64()
	rest.Low, _ = exact.Sub(exact, big.NewFloat(rest.High)).Float64()
	return int(2*turns.Bit(1) + turns.Bit(0)), rest
}

// alternating sums 1 - s/(n(n+1)) * (1 - s/((n+2)(n+3)) * (...)), for an s up to about (π/4)².
func alternating(s Wide, n float64) Wide {
	// The inner terms are too small to need the width.
	inner, k := 1.0, n+22
	for ; k > n+8; k -= 2 {
		inner = 1 - inner*s.High/(k*(k+1))
	}
	sum := widen(inner)
	for ; k >= n; k -= 2 {
		sum = sum.mul(s).div(widen(-k * (k + 1))).plus(1)
	}
	return sum
}

// sine is that of some quarter turns plus a rest.
func sine(quarters int, rest Wide) (result Wide) {
	if quarters%2 == 0 {
		result = alternating(rest.mul(rest), 2).mul(rest)
	} else {
		result = alternating(rest.mul(rest), 1)
	}
	if quarters%4 >= 2 {
		return result.negated()
	}
	return result
}

// odd extends a function of magnitudes to negative numbers.
func odd(x, ofMagnitude float64) float64 { return ofMagnitude * math.Copysign(1, x) }

// Sin is the sine.
func Sin(x float64) float64 {
	if !IsFinite(x) {
		return math.NaN()
	}
	return odd(x, sine(reduce(math.Abs(x))).High)
}

// Cos is the cosine.
func Cos(x float64) float64 {
	if !IsFinite(x) {
		return math.NaN()
	}
	quarters, rest := reduce(math.Abs(x))
	return sine(quarters+1, rest).High
}

// Tan is the tangent.
func Tan(x float64) float64 {
	if !IsFinite(x) {
		return math.NaN()
	}
	quarters, rest := reduce(math.Abs(x))
	return odd(x, sine(quarters, rest).div(sine(quarters+1, rest)).High)
}

// angle is atan2 for a y that isn't negative: Go's answer, less the angle by which that misses.
func angle(y, x Wide) float64 {
	guess := math.Atan2(y.High, x.High)
	quarters, rest := reduce(guess)
	sin, cos := sine(quarters, rest), sine(quarters+1, rest)
	return guess + y.mul(cos).sub(x.mul(sin)).High/(x.High*cos.High+y.High*sin.High)
}

// Atan2 is the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if y == 0 || x == 0 || !IsFinite(x) || !IsFinite(y) {
		return math.Atan2(y, x)
	}
	if slope := y / x; x > 0 && math.Abs(slope) < 0x1p-60 {
		return slope
	}
	_, exponent := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return odd(y, angle(widen(math.Ldexp(math.Abs(y), -exponent)), widen(math.Ldexp(x, -exponent))))
}

// Atan is the inverse tangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

func otherLeg(x float64) Wide { return Sum(1, x).mul(Sum(1, -x)).Sqrt() }

// Asin is the inverse sine.
func Asin(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return odd(x, angle(widen(math.Abs(x)), otherLeg(x)))
}

// Acos is the inverse cosine.
func Acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angle(otherLeg(x), widen(x))
}

// Hypot is the Euclidean norm.
func Hypot(coordinates ...float64) float64 {
	largest := 0.0
	for _, x := range coordinates {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	if !(largest > 0) {
		return largest
	}
	var squares Wide
	if largest > 0x1p-400 && largest < 0x1p400 {
		for _, x := range coordinates {
			squares = squares.Add(Product(x, x))
		}
		return squares.Sqrt().High
	}
	_, exponent := math.Frexp(largest)
	for _, x := range coordinates {
		x = math.Ldexp(x, -exponent)
		squares = squares.Add(Product(x, x))
	}
	return squares.Sqrt().Round(exponent)
}
