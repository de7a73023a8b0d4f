package decimal

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/cockroachdb/apd/v3"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

// Decimal is coefficient * 10^exponent, and is never changed. It is no apd.Decimal, whose
// exponents end at 100,000, well short of the default context's.
type Decimal struct {
	form       apd.Form
	isNegative bool
	// coefficient is never negative. It is the payload of a NaN.
	coefficient *big.Int
	exponent    int
}

func (*Decimal) Type() *o.Type { return Class.AsType() }

func finite(isNegative bool, coefficient *big.Int, exponent int) *Decimal {
	o.CheckIntBits(int64(coefficient.BitLen()))
	return &Decimal{apd.Finite, isNegative, coefficient, exponent}
}

func special(form apd.Form, isNegative bool) *Decimal {
	return &Decimal{form, isNegative, new(big.Int), 0}
}

func zero(isNegative bool, exponent int) *Decimal { return finite(isNegative, new(big.Int), exponent) }

func fromBig(n *big.Int) *Decimal { return finite(n.Sign() < 0, new(big.Int).Abs(n), 0) }

func fromInt(n int) *Decimal {
	if n < 0 {
		return short(true, -uint64(n), 0)
	}
	return short(false, uint64(n), 0)
}

// short is finite for a coefficient of one word. It takes one allocation, not three.
func short(isNegative bool, coefficient uint64, exponent int) *Decimal {
	block := new(struct {
		Decimal
		number big.Int
		words  [64 / bits.UintSize]big.Word
	})
	block.Decimal = Decimal{apd.Finite, isNegative, block.number.SetBits(block.words[:0]).SetUint64(coefficient), exponent}
	return &block.Decimal
}

// word returns the coefficient of a finite number, if it fits in 63 bits.
func (d *Decimal) word() (coefficient uint64, ok bool) {
	return d.coefficient.Uint64(), d.isFinite() && d.coefficient.IsInt64()
}

func fromFloat(t *o.Thread, f float64) *Decimal {
	switch {
	case math.IsNaN(f):
		return special(apd.NaN, false)
	case math.IsInf(f, 0):
		return special(apd.Infinite, f < 0)
	}
	numerator, denominator := numbers.Ratio(math.Abs(f))
	twos := denominator.BitLen() - 1
	fives := numbers.Power(t, big.NewInt(5), big.NewInt(int64(twos)))
	return finite(math.Signbit(f), numbers.Multiply(t, numerator, fives), -twos)
}

func (d *Decimal) isFinite() bool     { return d.form == apd.Finite }
func (d *Decimal) isInfinite() bool   { return d.form == apd.Infinite }
func (d *Decimal) isSignalling() bool { return d.form == apd.NaNSignaling }
func (d *Decimal) isNaN() bool        { return d.form == apd.NaN || d.isSignalling() }
func (d *Decimal) isZero() bool       { return d.isFinite() && d.coefficient.Sign() == 0 }

func (d *Decimal) withSign(isNegative bool) *Decimal {
	return &Decimal{d.form, isNegative, d.coefficient, d.exponent}
}

func (d *Decimal) negated() *Decimal { return d.withSign(!d.isNegative) }

func (d *Decimal) abs() *Decimal { return d.withSign(false) }

// shifted is a finite d * 10^places.
func (d *Decimal) shifted(places int) *Decimal {
	return finite(d.isNegative, d.coefficient, d.exponent+places)
}

func (d *Decimal) signedCoefficient() *big.Int {
	if d.isNegative {
		return new(big.Int).Neg(d.coefficient)
	}
	return d.coefficient
}

func (d *Decimal) sign() int {
	switch {
	case d.isZero():
		return 0
	case d.isNegative:
		return -1
	}
	return 1
}

// digits counts exactly only near a power of ten, since for a large number that takes a large power.
func (d *Decimal) digits() int {
	if count, isShort := numbers.CountDigits(d.coefficient); isShort {
		return count
	}
	fraction, twos := numbers.Frexp(d.coefficient)
	if tens := math.Log10(fraction) + float64(twos)*(math.Ln2/math.Ln10); math.Abs(tens-math.Round(tens)) > 1e-6 {
		return int(tens) + 1
	}
	return int(apd.NumDigits(new(apd.BigInt).SetMathBigInt(d.coefficient)))
}

// adjusted is the power of ten of the first digit.
func (d *Decimal) adjusted() int { return d.exponent + d.digits() - 1 }

func timesPowerOfTen(t *o.Thread, n *big.Int, places int) *big.Int {
	if places == 0 || n.Sign() == 0 {
		return n
	}
	return numbers.Multiply(t, n, numbers.PowerOfTen(t, places))
}

// rescaled gives a finite d another exponent, by adding zeros or rounding.
func (d *Decimal) rescaled(t *o.Thread, exponent int, rounding apd.Rounder) (result *Decimal, isInexact bool) {
	dropped := exponent - d.exponent
	if dropped <= 0 || d.isZero() {
		return finite(d.isNegative, timesPowerOfTen(t, d.coefficient, -dropped), exponent), false
	}
	unit := numbers.PowerOfTen(t, min(dropped, d.digits()+1))
	if coefficient, ok := d.word(); ok && unit.IsInt64() {
		kept, rest := coefficient/unit.Uint64(), coefficient%unit.Uint64()
		if rest != 0 && rounding.ShouldAddOne(new(apd.BigInt).SetUint64(kept), d.isNegative, cmp.Compare(2*rest, unit.Uint64())) {
			kept++
		}
		return short(d.isNegative, kept, exponent), rest != 0
	}
	kept, rest := numbers.FloorDivide(d.coefficient, unit)
	isInexact = rest.Sign() != 0
	if isInexact && rounding.ShouldAddOne(new(apd.BigInt).SetMathBigInt(kept), d.isNegative, rest.Lsh(rest, 1).Cmp(unit)) {
		kept.Add(kept, big.NewInt(1))
	}
	return finite(d.isNegative, kept, exponent), isInexact
}

// stripped drops trailing zeros of a number that isn't zero, as far as an exponent.
func (d *Decimal) stripped(t *o.Thread, exponent int) *Decimal {
	// Each zero is also a factor of two, which bounds their count.
	for step := int(d.coefficient.TrailingZeroBits()); step > 0 && d.exponent < exponent; {
		step = min(step, exponent-d.exponent, d.digits())
		if shorter, isInexact := d.rescaled(t, d.exponent+step, apd.RoundDown); isInexact {
			step /= 2
		} else {
			d = shorter
		}
	}
	return d
}

func (d *Decimal) isWhole(t *o.Thread) bool {
	_, isInexact := d.rescaled(t, max(d.exponent, 0), apd.RoundDown)
	return !isInexact
}

// integer rounds a finite d.
func (d *Decimal) integer(t *o.Thread, rounding apd.Rounder) *big.Int {
	whole, _ := d.rescaled(t, 0, rounding)
	return whole.signedCoefficient()
}

// aligned returns the coefficients of two finite numbers at the smaller of their exponents.
func aligned(t *o.Thread, a, b *Decimal) (x, y *big.Int, exponent int) {
	exponent = min(a.exponent, b.exponent)
	return timesPowerOfTen(t, a.coefficient, a.exponent-exponent), timesPowerOfTen(t, b.coefficient, b.exponent-exponent), exponent
}

// order compares two values that aren't NaN.
func order(t *o.Thread, a, b *Decimal) int {
	switch {
	case a.sign() != b.sign() || a.isZero():
		return cmp.Compare(a.sign(), b.sign())
	case a.isInfinite() || b.isInfinite():
		return a.sign() * cmp.Compare(a.form, b.form)
	case a.exponent != b.exponent && a.adjusted() != b.adjusted():
		return a.sign() * cmp.Compare(a.adjusted(), b.adjusted())
	}
	x, y, _ := aligned(t, a, b)
	return a.sign() * x.Cmp(y)
}

// totalOrder tells all representations apart: 1.0 comes before 1, and NaNs after infinity.
func totalOrder(t *o.Thread, a, b *Decimal) int {
	sign := 1
	if a.isNegative {
		sign = -1
	}
	switch {
	case a.isNegative != b.isNegative:
		return sign
	case !a.isFinite() || !b.isFinite():
		return sign * cmp.Or(cmp.Compare(a.form, b.form), a.coefficient.Cmp(b.coefficient))
	}
	return cmp.Or(order(t, a, b), sign*cmp.Compare(a.exponent, b.exponent))
}

// hash agrees with that of an equal int, float or Fraction.
func (d *Decimal) hash(t *o.Thread) int64 {
	if d.isInfinite() {
		return t.Hash(o.Float(math.Inf(d.sign())))
	}
	modulus := big.NewInt(o.HashModulus)
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(d.exponent)), modulus)
	return t.Hash(o.NewBigInt(scale.Rem(scale.Mul(scale, d.signedCoefficient()), modulus)))
}
