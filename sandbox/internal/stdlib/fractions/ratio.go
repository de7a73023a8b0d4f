package fractions

import (
	"math/big"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

// Fraction is in lowest terms, with a positive denominator, and is never changed.
// It is no big.Rat, whose reduction can't be interrupted.
type Fraction struct{ Numerator, Denominator *big.Int }

func (*Fraction) Type() *o.Type { return Class.AsType() }

// Whole returns n as a fraction.
func Whole(n *big.Int) *Fraction { return &Fraction{n, big.NewInt(1)} }

// New reduces a ratio. It raises ZeroDivisionError.
func New(t *o.Thread, numerator, denominator *big.Int) *Fraction {
	if denominator.Sign() == 0 {
		panic(o.ZeroDivisionError.Errorf("Fraction(%s, 0)", t.Repr(o.NewBigInt(numerator))))
	}
	divisor := numbers.GCD(t, numerator, denominator)
	if denominator.Sign() < 0 {
		divisor.Neg(divisor)
	}
	return &Fraction{quotient(numerator, divisor), quotient(denominator, divisor)}
}

// FromFloat is exact. It raises for infinity and NaN.
func FromFloat(f float64) *Fraction {
	numerator, denominator := numbers.Ratio(f)
	return &Fraction{numerator, denominator}
}

func quotient(x, y *big.Int) *big.Int { return new(big.Int).Quo(x, y) }

// IsWhole reports whether the denominator is 1.
func (f *Fraction) IsWhole() bool { return f.Denominator.BitLen() == 1 }

// Float is the nearest float. It raises OverflowError.
func (f *Fraction) Float() float64 { return numbers.TrueDivide(f.Numerator, f.Denominator) }

// Negated is -f.
func (f *Fraction) Negated() *Fraction {
	return &Fraction{new(big.Int).Neg(f.Numerator), f.Denominator}
}

func (f *Fraction) abs() *Fraction { return &Fraction{new(big.Int).Abs(f.Numerator), f.Denominator} }

// Add is f + g. Only a factor that the denominators share can cancel, which keeps the divisors to find small.
func (f *Fraction) Add(t *o.Thread, g *Fraction) *Fraction {
	shared := numbers.GCD(t, f.Denominator, g.Denominator)
	onlyF := quotient(f.Denominator, shared)
	sum := numbers.Multiply(t, f.Numerator, quotient(g.Denominator, shared))
	sum.Add(sum, numbers.Multiply(t, g.Numerator, onlyF))
	cancelled := numbers.GCD(t, sum, shared)
	return &Fraction{sum.Quo(sum, cancelled), numbers.Multiply(t, onlyF, quotient(g.Denominator, cancelled))}
}

// Mul is f * g.
func (f *Fraction) Mul(t *o.Thread, g *Fraction) *Fraction {
	left, right := New(t, f.Numerator, g.Denominator), New(t, g.Numerator, f.Denominator)
	return &Fraction{numbers.Multiply(t, left.Numerator, right.Numerator), numbers.Multiply(t, left.Denominator, right.Denominator)}
}

// Div is f / g.
func (f *Fraction) Div(t *o.Thread, g *Fraction) *Fraction { return f.Mul(t, g.reciprocal()) }

func (f *Fraction) reciprocal() *Fraction {
	switch f.Numerator.Sign() {
	case 0:
		panic(o.ZeroDivisionError.Errorf("Fraction(1, 0)"))
	case 1:
		return &Fraction{f.Denominator, f.Numerator}
	}
	return &Fraction{new(big.Int).Neg(f.Denominator), new(big.Int).Neg(f.Numerator)}
}

// crossed returns the numerators of f and g over the product of their denominators.
func (f *Fraction) crossed(t *o.Thread, g *Fraction) (left, right *big.Int) {
	return numbers.Multiply(t, f.Numerator, g.Denominator), numbers.Multiply(t, g.Numerator, f.Denominator)
}

func (f *Fraction) compare(t *o.Thread, g *Fraction) int {
	left, right := f.crossed(t, g)
	return left.Cmp(right)
}

func (f *Fraction) power(t *o.Thread, exponent *big.Int) *Fraction {
	if exponent.Sign() < 0 {
		f, exponent = f.reciprocal(), new(big.Int).Neg(exponent)
	}
	return &Fraction{numbers.Power(t, f.Numerator, exponent), numbers.Power(t, f.Denominator, exponent)}
}

// shifted is f * 10^places.
func (f *Fraction) shifted(t *o.Thread, places int) *Fraction {
	return f.Mul(t, Whole(big.NewInt(10)).power(t, big.NewInt(int64(places))))
}

func (f *Fraction) floor() *big.Int { return new(big.Int).Div(f.Numerator, f.Denominator) }

func (f *Fraction) nearest() *big.Int { return numbers.NearestQuotient(f.Numerator, f.Denominator) }

// limited is the nearest fraction whose denominator is at most limit. That is the last convergent
// of the continued fraction that fits, or the best semiconvergent after it.
func (f *Fraction) limited(t *o.Thread, limit *big.Int) *Fraction {
	if f.Denominator.Cmp(limit) <= 0 {
		return f
	}
	older, newer := Whole(new(big.Int)), &Fraction{big.NewInt(1), new(big.Int)}
	advance := func(term *big.Int) *Fraction {
		numerator, denominator := numbers.Multiply(t, term, newer.Numerator), numbers.Multiply(t, term, newer.Denominator)
		return &Fraction{numerator.Add(numerator, older.Numerator), denominator.Add(denominator, older.Denominator)}
	}
	for x, y := f.Numerator, f.Denominator; ; {
		term, rest := numbers.FloorDivide(x, y)
		next := advance(term)
		if next.Denominator.Cmp(limit) > 0 {
			break
		}
		older, newer, x, y = newer, next, y, rest
	}
	between := advance(quotient(new(big.Int).Sub(limit, older.Denominator), newer.Denominator))
	if between.Add(t, f.Negated()).abs().compare(t, newer.Add(t, f.Negated()).abs()) < 0 {
		return between
	}
	return newer
}

// hash agrees with that of an equal int, float or Decimal.
func (f *Fraction) hash(t *o.Thread) int64 {
	const infinityHash = 314159
	modulus := big.NewInt(o.HashModulus)
	inverse := new(big.Int).ModInverse(new(big.Int).Mod(f.Denominator, modulus), modulus)
	if inverse == nil {
		return infinityHash * int64(f.Numerator.Sign())
	}
	return t.Hash(o.NewBigInt(inverse.Rem(inverse.Mul(inverse, f.Numerator), modulus)))
}
