package libm

import "math"

// CPython computes Γ itself, by Lanczos's approximation in plain floats, and is often off in the last digits.
// The same approximation, rounded at the same points, prints the same numbers.

const (
	lanczosShift = 6.024680040776729583740234375
	// Below nearPole, Γ(x) rounds to 1/x.
	nearPole = 1e-20
)

// lanczosTerms holds the coefficients of a numerator and a denominator, by rising power.
var lanczosTerms = [...][2]float64{
	{23531376880.410759688572, 0},
	{42919803642.649098768958, 39916800},
	{35711959237.355668049440, 120543840},
	{17921034426.037209699920, 150917976},
	{6039542586.3520280050643, 105258076},
	{1439720407.3117216736632, 45995730},
	{248874557.86205415651146, 13339535},
	{31426415.585400194380614, 2637558},
	{2876370.6289353724412254, 357423},
	{186056.26539522349504029, 32670},
	{8071.6720023658162106380, 1925},
	{210.82427775157934587251, 66},
	{2.5066282746310002701649, 1},
}

func lanczosRatio(x float64) float64 {
	var above, below float64
	for i, term := range lanczosTerms {
		if x >= 5 {
			// Powers of 1/x can't overflow.
			above, below = above/x+term[0], below/x+term[1]
			continue
		}
		term = lanczosTerms[len(lanczosTerms)-1-i]
		above, below = float64(above*x)+term[0], float64(below*x)+term[1]
	}
	return above / below
}

// sinOfHalfTurns is sin(πx), for x >= 0.
func sinOfHalfTurns(x float64) float64 {
	x = math.Mod(x, 2)
	quadrant := math.Round(2 * x)
	angle := float64(math.Pi * (x - quadrant/2))
	switch quadrant {
	case 1:
		return Cos(angle)
	case 2:
		return -Sin(angle)
	case 3:
		return -Cos(angle)
	}
	return Sin(angle)
}

// IsGammaPole reports whether x is zero or a negative integer.
func IsGammaPole(x float64) bool { return x <= 0 && x == math.Trunc(x) && IsFinite(x) }

// Gamma is Γ(x).
func Gamma(x float64) float64 {
	const lastExactFactorial, outOfRange = 22, 200
	size := math.Abs(x)
	switch {
	case !IsFinite(x) || IsGammaPole(x) || x > outOfRange:
		return math.Gamma(x)
	case x < -outOfRange:
		return math.Copysign(0, -sinOfHalfTurns(size))
	case size < nearPole:
		return 1 / x
	case x == math.Trunc(x) && x-1 <= lastExactFactorial:
		product := 1.0
		for factor := 2.0; factor < x; factor++ {
			product *= factor
		}
		return product
	}
	base := Sum(size, lanczosShift-0.5)
	// The power magnifies what was lost in rounding its base.
	correction := -base.Low * lanczosShift / base.High
	// A large power is applied in two halves, lest it overflow alone.
	parts := 1
	if size >= 140 {
		parts = 2
	}
	power := Pow(base.High, (size-0.5)/float64(parts))
	if x > 0 {
		result := lanczosRatio(size) / Exp(base.High)
		for result += float64(correction * result); parts > 0; parts-- {
			result *= power
		}
		return result
	}
	// Γ(-x) Γ(x) = -π / (x sin(πx))
	result := -math.Pi / sinOfHalfTurns(size) / size * Exp(base.High) / lanczosRatio(size)
	for result -= float64(correction * result); parts > 0; parts-- {
		result /= power
	}
	return result
}

// Lgamma is the logarithm of |Γ(x)|.
func Lgamma(x float64) float64 {
	size := math.Abs(x)
	switch {
	case !IsFinite(x) || IsGammaPole(x) || x == 1 || x == 2:
		logarithm, _ := math.Lgamma(x)
		return math.Abs(logarithm)
	case size < nearPole:
		return -Log(size)
	}
	ofSize := Log(lanczosRatio(size)) - lanczosShift + float64((size-0.5)*(Log(size+lanczosShift-0.5)-1))
	if x > 0 {
		return ofSize
	}
	return Log(math.Pi) - Log(math.Abs(sinOfHalfTurns(size))) - Log(size) - ofSize
}
