package statistics

import (
	"math"
	"math/big"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
	"github.com/periscope/periscope/sandbox/internal/stdlib/decimal"
	"github.com/periscope/periscope/sandbox/internal/stdlib/fractions"
)

// exactSum adds numbers of any kind without rounding, and works out the class of the result.
type exactSum struct {
	t     *o.Thread
	class *o.Class
	count int
	// The total is kept over a common denominator, unreduced, since most terms' denominators divide it.
	numerator, denominator *big.Int
	// nonFinite is the sum of the infinities and NaNs, or nil.
	nonFinite o.Value
}

func newSum(t *o.Thread) *exactSum {
	return &exactSum{t: t, class: o.IntClass, numerator: new(big.Int), denominator: big.NewInt(1)}
}

// ratioOf returns nil for infinity and NaN.
func ratioOf(t *o.Thread, v o.Value) (ratio *fractions.Fraction) {
	switch native := o.Unwrap(v).(type) {
	case o.Int, *o.BigInt, o.Bool:
		return fractions.Whole(o.BigOf(o.AsInt(v)))
	case o.Float:
		if libm.IsFinite(float64(native)) {
			return fractions.FromFloat(float64(native))
		}
		return nil
	case *decimal.Decimal:
		if !t.Truth(t.CallMethod(native, "is_finite")) {
			return nil
		}
	}
	if t.LookupAttr(v, "as_integer_ratio") != nil {
		return fractions.FromRatioMethod(t, v)
	}
	numerator, denominator := t.LookupAttr(v, "numerator"), t.LookupAttr(v, "denominator")
	if numerator == nil || denominator == nil {
		panic(o.TypeError.Errorf("can't convert type '%s' to numerator/denominator", o.ClassOf(v).Name))
	}
	return fractions.FromTerms(t, numerator, denominator)
}

// add returns v as a ratio, or nil if it is not finite.
func (s *exactSum) add(v o.Value) *fractions.Fraction {
	ratio := ratioOf(s.t, v)
	s.count++
	s.class = commonClass(s.class, o.ClassOf(v))
	switch {
	case ratio != nil:
		s.addRatio(ratio.Numerator, ratio.Denominator)
	case s.nonFinite == nil:
		s.nonFinite = v
	default:
		s.nonFinite = s.t.Binary(o.Add, s.nonFinite, v)
	}
	return ratio
}

func (s *exactSum) addRatio(numerator, denominator *big.Int) {
	scale, rest := numbers.FloorDivide(s.denominator, denominator)
	if rest.Sign() != 0 {
		growth := new(big.Int).Quo(denominator, numbers.GCD(s.t, denominator, rest))
		s.numerator, s.denominator = numbers.Multiply(s.t, s.numerator, growth), numbers.Multiply(s.t, s.denominator, growth)
		scale.Quo(s.denominator, denominator)
	}
	s.numerator.Add(s.numerator, numbers.Multiply(s.t, numerator, scale))
}

// total is a Fraction, unless some term was not finite.
func (s *exactSum) total() o.Value {
	if s.nonFinite != nil {
		return s.nonFinite
	}
	return fractions.New(s.t, new(big.Int).Set(s.numerator), s.denominator)
}

func commonClass(a, b *o.Class) *o.Class {
	switch {
	case a == b || b == o.IntClass || b == o.BoolClass:
		return a
	case a == o.IntClass || b.IsSubclass(a):
		return b
	case a.IsSubclass(b):
		return a
	case a.IsSubclass(o.IntClass) || a.IsSubclass(fractions.Class) && b.IsSubclass(o.FloatClass):
		return b
	case b.IsSubclass(o.IntClass) || a.IsSubclass(o.FloatClass) && b.IsSubclass(fractions.Class):
		return a
	}
	panic(o.TypeError.Errorf("don't know how to coerce %s and %s", a.Name, b.Name))
}

// convert gives an exact result the class of the data. Integers that don't divide evenly give a float.
func convert(t *o.Thread, v o.Value, class *o.Class) o.Value {
	ratio, isRatio := v.(*fractions.Fraction)
	switch {
	case isRatio && class.IsSubclass(decimal.Class):
		return t.Binary(o.TrueDiv, t.Call(class, o.NewBigInt(ratio.Numerator)), t.Call(class, o.NewBigInt(ratio.Denominator)))
	case class.IsSubclass(o.IntClass) && (!isRatio || !ratio.IsWhole()):
		class = o.FloatClass
	}
	return t.Call(class, v)
}

func divide(t *o.Thread, v o.Value, count int) o.Value { return t.Binary(o.TrueDiv, v, o.Int(count)) }

func mean(t *o.Thread, a []o.Value) o.Value {
	sum := newSum(t)
	for v := range t.Each(a[0]) {
		sum.add(v)
	}
	if sum.count == 0 {
		panic(errorClass.Errorf("mean requires at least one data point"))
	}
	return convert(t, divide(t, sum.total(), sum.count), sum.class)
}

// squaredDeviations sums them about a centre, or about the mean if that is None.
func squaredDeviations(t *o.Thread, data, centre o.Value) (deviations o.Value, sum *exactSum) {
	sum, squares := newSum(t), newSum(t)
	for v := range t.Each(data) {
		if centre != o.None {
			gap := t.Binary(o.Sub, v, centre)
			sum.add(t.Binary(o.Mul, gap, gap))
		} else if ratio := sum.add(v); ratio != nil {
			squares.addRatio(numbers.Multiply(t, ratio.Numerator, ratio.Numerator), numbers.Multiply(t, ratio.Denominator, ratio.Denominator))
		}
	}
	total := sum.total()
	if centre != o.None || sum.nonFinite != nil || sum.count == 0 {
		return total, sum
	}
	return t.Binary(o.Sub, squares.total(), divide(t, t.Binary(o.Mul, total, total), sum.count)), sum
}

// meanSquare is the exact variance. lost is 1 for a sample, and 0 for a population.
func meanSquare(t *o.Thread, name string, data, centre o.Value, lost int) (variance o.Value, sum *exactSum) {
	deviations, sum := squaredDeviations(t, data, centre)
	if sum.count <= lost {
		panic(errorClass.Errorf("%s requires at least %s", name, [...]string{"one data point", "two data points"}[lost]))
	}
	return divide(t, deviations, sum.count-lost), sum
}

func addSpread(m *o.Module, prefix, centre string, lost int) {
	m.Func("def "+prefix+"variance(data, "+centre+"=None)", func(t *o.Thread, a []o.Value) o.Value {
		variance, sum := meanSquare(t, prefix+"variance", a[0], a[1], lost)
		return convert(t, variance, sum.class)
	})
	m.Func("def "+prefix+"stdev(data, "+centre+"=None)", func(t *o.Thread, a []o.Value) o.Value {
		variance, sum := meanSquare(t, prefix+"stdev", a[0], a[1], lost)
		if sum.class.IsSubclass(decimal.Class) {
			return decimalRoot(t, variance)
		}
		return o.Float(floatRoot(t, variance))
	})
}

func termsOf(t *o.Thread, ratio o.Value) (numerator, denominator *big.Int) {
	f := fractions.FromTerms(t, t.GetAttr(ratio, "numerator"), t.GetAttr(ratio, "denominator"))
	if f.Numerator.Sign() < 0 {
		panic(o.ValueError.Errorf("isqrt() argument must be nonnegative"))
	}
	return f.Numerator, f.Denominator
}

// floatRoot is the correctly rounded square root of a Fraction.
func floatRoot(t *o.Thread, ratio o.Value) float64 {
	numerator, denominator := termsOf(t, ratio)
	shift := uint(max(64+(denominator.BitLen()-numerator.BitLen())/2, 0))
	square, rest := numbers.FloorDivide(new(big.Int).Lsh(numerator, 2*shift), denominator)
	root := numbers.SquareRoot(t, square)
	// The last bit stands for those left out.
	if rest.Sign() != 0 || new(big.Int).Mul(root, root).Cmp(square) != 0 {
		root.SetBit(root, 0, 1)
	}
	return numbers.TrueDivide(root, new(big.Int).Lsh(big.NewInt(1), shift))
}

// decimalRoot is floatRoot for Decimals. Rounding the quotient first can put the root off by one place.
func decimalRoot(t *o.Thread, ratio o.Value) o.Value {
	if numerator, _ := termsOf(t, ratio); numerator.Sign() == 0 {
		return t.Call(decimal.Class, o.NewStr("0.0"))
	}
	root := t.CallMethod(convert(t, ratio, decimal.Class), "sqrt")
	for beyond, step := range map[o.Comparison]string{o.Gt: "next_plus", o.Lt: "next_minus"} {
		neighbour := t.CallMethod(root, step)
		midpoint := divide(t, fractions.FromRatioMethod(t, root).Add(t, fractions.FromRatioMethod(t, neighbour)), 2)
		if t.Test(beyond, ratio, t.Binary(o.Mul, midpoint, midpoint)) {
			return neighbour
		}
	}
	return root
}

// rootOfProduct is the correctly rounded square root of x * y.
func rootOfProduct(t *o.Thread, x, y float64) float64 {
	if !libm.IsFinite(x) || !libm.IsFinite(y) {
		return math.Sqrt(x * y)
	}
	return floatRoot(t, fractions.FromFloat(x).Mul(t, fractions.FromFloat(y)))
}
