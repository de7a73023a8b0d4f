package cmath

import (
	"math"

	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
)

// The inverse functions use the identities of Kahan's "Branch Cuts for Complex Elementary Functions", in which
// the sign of a zero picks the side of a cut. Infinities and NaNs follow annex G of C99. A pole gives NaNs.

var nan, inf = math.NaN(), math.Inf(1)

// huge is a size whose square still fits, and beside which 1 is lost.
const huge = 0x1p500

func isInf(f float64) bool { return math.IsInf(f, 0) }

func isHuge(x, y float64) bool { return math.Abs(x) > huge || math.Abs(y) > huge }

func sqrt(x, y float64) (u, v float64) {
	switch {
	case isInf(y):
		return inf, y
	case x == inf:
		return inf, 0 * y
	case x == -inf && math.IsNaN(y):
		return nan, inf
	case x == 0 && y == 0:
		return 0, y
	}
	// Scaling by a power of four is exact, and keeps the sum in range.
	_, exponent := math.Frexp(max(math.Abs(x), math.Abs(y)))
	across, up := math.Ldexp(math.Abs(x), -exponent/2*2), math.Ldexp(y, -exponent/2*2)
	larger := math.Ldexp(math.Sqrt((across+libm.Hypot(across, up))/2), exponent/2)
	smaller := math.Abs(y) / (2 * larger)
	if x >= 0 {
		return larger, math.Copysign(smaller, y)
	}
	return smaller, math.Copysign(larger, y)
}

// logOfSize is the logarithm of |z|.
func logOfSize(x, y float64) float64 {
	const lift = 64
	switch radius := libm.Hypot(x, y); {
	case isInf(radius):
		return libm.Log(libm.Hypot(x/2, y/2)) + math.Ln2
	case radius < 0x1p-1022:
		return libm.Log(libm.Hypot(math.Ldexp(x, lift), math.Ldexp(y, lift))) - lift*math.Ln2
	case radius > 0.5 && radius < 2:
		// Rounding the radius would lose most of what sets it apart from 1.
		return libm.Product(x, x).Add(libm.Product(y, y)).Log().High / 2
	default:
		return libm.Log(radius)
	}
}

func log(x, y float64) (u, v float64) {
	if x == 0 && y == 0 {
		return nan, nan
	}
	return logOfSize(x, y), libm.Atan2(y, x)
}

func log10(x, y float64) (u, v float64) {
	u, v = log(x, y)
	return u / math.Ln10, v / math.Ln10
}

func rect(radius, angle float64) (x, y float64) {
	switch {
	case angle == 0 && math.IsNaN(radius):
		return nan, 0
	case angle == 0:
		return radius, math.Copysign(1, radius) * angle
	case !libm.IsFinite(angle) && radius == 0:
		return 0, 0
	case !libm.IsFinite(angle) && isInf(radius):
		return inf, nan
	}
	return radius * libm.Cos(angle), radius * libm.Sin(angle)
}

// grown is factor * f(x), for an f that grows as e^x does and may overflow where the product doesn't.
func grown(f func(float64) float64, x, factor float64) float64 {
	switch alone := f(x); {
	case factor == 0 && isInf(alone):
		return factor * math.Copysign(1, alone)
	case isInf(alone):
		return factor * f(x-math.Copysign(1, x)) * math.E
	default:
		return factor * alone
	}
}

func exp(x, y float64) (u, v float64) {
	switch {
	case y == 0:
		return libm.Exp(x), y
	case !libm.IsFinite(y) && isInf(x):
		return rect(libm.Exp(x), y)
	}
	return grown(libm.Exp, x, libm.Cos(y)), grown(libm.Exp, x, libm.Sin(y))
}

func sinh(x, y float64) (u, v float64) {
	switch {
	case y == 0:
		return libm.Sinh(x), y
	case !libm.IsFinite(y) && (x == 0 || isInf(x)):
		return math.Abs(x), nan
	}
	return grown(libm.Sinh, x, libm.Cos(y)), grown(libm.Cosh, x, libm.Sin(y))
}

func cosh(x, y float64) (u, v float64) {
	switch {
	case !libm.IsFinite(y) && x == 0, math.IsNaN(x) && y == 0:
		return nan, 0
	case !libm.IsFinite(y) && isInf(x):
		return inf, nan
	}
	return grown(libm.Cosh, x, libm.Cos(y)), grown(libm.Sinh, x, libm.Sin(y))
}

func cos(x, y float64) (u, v float64) { return cosh(-y, x) }

func tanh(x, y float64) (u, v float64) {
	switch {
	case y == 0:
		return libm.Tanh(x), y
	case isInf(x) && !libm.IsFinite(y):
		return math.Copysign(1, x), 0
	}
	level, slope, width := libm.Tanh(x), libm.Tan(y), 1/libm.Cosh(x)
	divisor := 1 + float64(level*slope*(level*slope))
	return level * (1 + float64(slope*slope)) / divisor, slope / divisor * width * width
}

func asinh(x, y float64) (u, v float64) {
	switch {
	case math.IsNaN(x) && y == 0:
		return x, y
	case math.IsNaN(x) && isInf(y):
		return inf, nan
	case isInf(x) && math.IsNaN(y):
		return x, y
	case isHuge(x, y):
		return math.Copysign(logOfSize(x, y)+math.Ln2, x), libm.Atan2(y, math.Abs(x))
	}
	a, b := sqrt(1+y, -x)
	c, d := sqrt(1-y, x)
	return libm.Asinh(float64(a*d) - float64(c*b)), libm.Atan2(y, float64(a*c)-float64(b*d))
}

func acosh(x, y float64) (u, v float64) {
	if isHuge(x, y) {
		return logOfSize(x, y) + math.Ln2, libm.Atan2(y, x)
	}
	a, b := sqrt(x-1, y)
	c, d := sqrt(x+1, y)
	return libm.Asinh(float64(a*c) + float64(b*d)), 2 * libm.Atan2(b, c)
}

func acos(x, y float64) (u, v float64) {
	switch {
	case x == 0 && math.IsNaN(y):
		return math.Pi / 2, nan
	case isInf(x) && math.IsNaN(y):
		return nan, inf
	case isHuge(x, y):
		return libm.Atan2(math.Abs(y), x), -math.Copysign(logOfSize(x, y)+math.Ln2, y)
	}
	a, b := sqrt(1-x, -y)
	c, d := sqrt(1+x, y)
	return 2 * libm.Atan2(a, c), libm.Asinh(float64(c*b) - float64(d*a))
}

func atanh(x, y float64) (u, v float64) {
	switch {
	case math.IsNaN(x) && isInf(y):
		return 0, math.Copysign(math.Pi/2, y)
	case math.IsNaN(y) && (x == 0 || isInf(x)):
		return math.Copysign(0, x), nan
	case math.IsNaN(x) || math.IsNaN(y) || math.Abs(x) == 1 && y == 0:
		return nan, nan
	case isInf(x) || isInf(y):
		return math.Copysign(0, x), math.Copysign(math.Pi/2, y)
	case isHuge(x, y):
		half := libm.Hypot(x/2, y/2)
		return x / 4 / half / half, math.Copysign(math.Pi/2, y)
	}
	across := math.Abs(x)
	if u = math.Log1p(4*across/(float64((1-across)*(1-across))+float64(y*y))) / 4; isInf(u) {
		u = (math.Ln2 - libm.Log(math.Abs(y))) / 2
	}
	return math.Copysign(u, x), libm.Atan2(2*y, float64((1-x)*(1+x))-float64(y*y)) / 2
}
