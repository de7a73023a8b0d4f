package decimal

import (
	"cmp"
	"math/big"

	"github.com/cockroachdb/apd/v3"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

// calculation is one operation of the General Decimal Arithmetic specification, with the conditions it has met.
type calculation struct {
	settings
	t   *o.Thread
	met condition
}

func (c *calculation) fail(reason condition) *Decimal {
	c.met |= reason
	return special(apd.NaN, false)
}

// nan returns the result if any operand is NaN, or else nil.
func (c *calculation) nan(operands ...*Decimal) (result *Decimal) {
	for _, d := range operands {
		if d.isSignalling() {
			c.met |= invalidOperation
			return c.fit(&Decimal{apd.NaN, d.isNegative, d.coefficient, 0})
		}
		if d.isNaN() && result == nil {
			result = c.fit(d)
		}
	}
	return result
}

// fit rounds an exact result to the context's precision and range.
func (c *calculation) fit(d *Decimal) *Decimal {
	c.t.Tick()
	digits := d.digits()
	switch room := c.precision - c.clamp; {
	case d.isNaN() && digits > room:
		return &Decimal{d.form, d.isNegative, new(big.Int).Mod(d.coefficient, numbers.PowerOfTen(c.t, room)), 0}
	case !d.isFinite():
		return d
	case d.isZero():
		return c.clamped(d, min(max(d.exponent, c.tiny()), c.largestExponent()))
	}
	isSubnormal := d.exponent+digits-1 < c.emin
	if isSubnormal {
		c.met |= subnormal
	}
	if least := max(d.exponent+digits-c.precision, c.tiny()); d.exponent < least {
		d = c.round(d, least)
		if isSubnormal && c.met&inexact != 0 {
			c.met |= underflow
		}
		if d.isZero() {
			c.met |= clamped
		}
		if d.digits() > c.precision {
			d = c.round(d, least+1)
		}
	}
	if d.adjusted() > c.emax {
		return c.overflow(d.isNegative)
	}
	return c.clamped(d, min(d.exponent, c.largestExponent()))
}

func (c *calculation) clamped(d *Decimal, exponent int) *Decimal {
	if exponent != d.exponent {
		c.met |= clamped
		d, _ = d.rescaled(c.t, exponent, c.rounding)
	}
	return d
}

func (c *calculation) round(d *Decimal, exponent int) *Decimal {
	result, isInexact := d.rescaled(c.t, exponent, c.rounding)
	if exponent > d.exponent && !d.isZero() {
		c.met |= rounded
	}
	if isInexact {
		c.met |= inexact
	}
	return result
}

func (c *calculation) overflow(isNegative bool) *Decimal {
	c.met |= overflow | inexact | rounded
	if c.rounding.ShouldAddOne(apd.NewBigInt(9), isNegative, 1) {
		return special(apd.Infinite, isNegative)
	}
	return c.largest(isNegative)
}

func (c *calculation) largest(isNegative bool) *Decimal {
	return finite(isNegative, new(big.Int).Sub(numbers.PowerOfTen(c.t, c.precision), big.NewInt(1)), c.top())
}

func (c *calculation) plus(a *Decimal) *Decimal { return c.add(a, zero(false, a.exponent)) }

func (c *calculation) minus(a *Decimal) *Decimal { return c.subtract(zero(false, a.exponent), a) }

func (c *calculation) abs(a *Decimal) *Decimal {
	if a.isNegative {
		return c.minus(a)
	}
	return c.plus(a)
}

func (c *calculation) subtract(a, b *Decimal) *Decimal {
	if b.isNaN() {
		return c.nan(a, b)
	}
	return c.add(a, b.negated())
}

func (c *calculation) add(a, b *Decimal) *Decimal {
	switch nan := c.nan(a, b); {
	case nan != nil:
		return nan
	case a.isInfinite() && b.isInfinite() && a.isNegative != b.isNegative:
		return c.fail(invalidOperation)
	case a.isInfinite():
		return a
	case b.isInfinite():
		return b
	case a.exponent < b.exponent:
		a, b = b, a
	}
	// All that matters of an operand far below the digits kept is its sign, and whether it is zero.
	if floor := min(a.exponent-1, a.adjusted()-c.precision-1); !a.isZero() && b.adjusted() < floor {
		b = finite(b.isNegative, big.NewInt(int64(b.coefficient.Sign())), floor)
	}
	x, y, exponent := aligned(c.t, a, b)
	if a.isNegative == b.isNegative {
		if x.IsInt64() && y.IsInt64() {
			return c.fit(short(a.isNegative, x.Uint64()+y.Uint64(), exponent))
		}
		return c.fit(finite(a.isNegative, new(big.Int).Add(x, y), exponent))
	}
	gap := new(big.Int).Sub(x, y)
	if gap.Sign() == 0 {
		return c.fit(zero(c.rounding == apd.RoundFloor, exponent))
	}
	isNegative := a.isNegative != (gap.Sign() < 0)
	return c.fit(finite(isNegative, gap.Abs(gap), exponent))
}

func (c *calculation) multiply(a, b *Decimal) *Decimal { return c.fit(c.exactProduct(a, b)) }

func (c *calculation) exactProduct(a, b *Decimal) *Decimal {
	switch nan := c.nan(a, b); {
	case nan != nil:
		return nan
	case a.isFinite() && b.isFinite():
		if a.coefficient.BitLen()+b.coefficient.BitLen() <= 64 {
			return short(a.isNegative != b.isNegative, a.coefficient.Uint64()*b.coefficient.Uint64(), a.exponent+b.exponent)
		}
		return finite(a.isNegative != b.isNegative, numbers.Multiply(c.t, a.coefficient, b.coefficient), a.exponent+b.exponent)
	case a.isZero() || b.isZero():
		return c.fail(invalidOperation)
	}
	return special(apd.Infinite, a.isNegative != b.isNegative)
}

// unusualQuotient returns nil unless an operand is NaN, a is infinite or b is zero.
func (c *calculation) unusualQuotient(a, b *Decimal) *Decimal {
	switch nan := c.nan(a, b); {
	case nan != nil:
		return nan
	case a.isInfinite() && b.isInfinite():
		return c.fail(invalidOperation)
	case a.isZero() && b.isZero():
		return c.fail(divisionUndefined)
	case a.isFinite() && b.isZero():
		c.met |= divisionByZero
	case a.isFinite():
		return nil
	}
	return special(apd.Infinite, a.isNegative != b.isNegative)
}

// approximate fits a quotient or a root. truncate gives at least count digits of it. If it is exact at
// all, exactWithin digits hold it: trying those first lets such results work at a huge precision.
func (c *calculation) approximate(idealExponent, exactWithin int, truncate func(count int) (result *Decimal, isExact bool)) *Decimal {
	result, isExact := truncate(min(exactWithin, c.precision+1))
	if isExact {
		return c.fit(result.stripped(c.t, idealExponent))
	}
	if exactWithin <= c.precision {
		result, _ = truncate(c.precision + 1)
	}
	return c.fit(c.withRest(result))
}

// withRest appends a digit that stands for those left out.
func (c *calculation) withRest(d *Decimal) *Decimal {
	longer := numbers.Multiply(c.t, d.coefficient, numbers.PowerOfTen(c.t, 1))
	return finite(d.isNegative, longer.Add(longer, numbers.PowerOfTen(c.t, 0)), d.exponent-1)
}

func (c *calculation) divide(a, b *Decimal) *Decimal {
	isNegative, ideal := a.isNegative != b.isNegative, a.exponent-b.exponent
	switch unusual := c.unusualQuotient(a, b); {
	case unusual != nil:
		return unusual
	case b.isInfinite():
		c.met |= clamped
		return zero(isNegative, c.tiny())
	case a.isZero():
		return c.fit(zero(isNegative, ideal))
	}
	return c.approximate(ideal, a.digits()+4*b.digits(), func(count int) (*Decimal, bool) {
		shift := max(count+b.digits()-a.digits(), 0)
		quotient, rest := numbers.FloorDivide(timesPowerOfTen(c.t, a.coefficient, shift), b.coefficient)
		return finite(isNegative, quotient, ideal-shift), rest.Sign() == 0
	})
}

func (c *calculation) sqrt(a *Decimal) *Decimal {
	ideal := a.exponent >> 1
	switch nan := c.nan(a); {
	case nan != nil:
		return nan
	case a.isZero():
		return c.fit(zero(a.isNegative, ideal))
	case a.isNegative:
		return c.fail(invalidOperation)
	case a.isInfinite():
		return a
	}
	c.rounding = apd.RoundHalfEven
	return c.approximate(ideal, a.digits(), func(count int) (*Decimal, bool) {
		shift := max(count-a.digits()/2, 0)
		square := timesPowerOfTen(c.t, a.coefficient, 2*shift+a.exponent&1)
		root := numbers.SquareRoot(c.t, square)
		return finite(false, root, ideal-shift), new(big.Int).Mul(root, root).Cmp(square) == 0
	})
}

// split divides a finite a to a whole quotient, truncated or else nearest. The remainder is not fitted yet.
func (c *calculation) split(a, b *Decimal, isToNearest bool) (quotient, remainder *Decimal) {
	isNegative := a.isNegative != b.isNegative
	if b.isInfinite() {
		return zero(isNegative, 0), a
	}
	switch gap := a.adjusted() - b.adjusted(); {
	case a.isZero() || gap < -1:
		remainder, _ = a.rescaled(c.t, min(a.exponent, b.exponent), c.rounding)
		return zero(isNegative, 0), remainder
	case gap <= c.precision:
		x, y, exponent := aligned(c.t, a, b)
		whole := new(big.Int).Quo(x, y)
		if isToNearest {
			whole = numbers.NearestQuotient(x, y)
		}
		rest := fromBig(new(big.Int).Sub(x, numbers.Multiply(c.t, whole, y)))
		if quotient = finite(isNegative, whole, 0); quotient.digits() <= c.precision {
			return quotient, finite(a.isNegative != rest.isNegative, rest.coefficient, exponent)
		}
	}
	return c.fail(divisionImpossible), c.fail(divisionImpossible)
}

func (c *calculation) divideInt(a, b *Decimal) *Decimal {
	if unusual := c.unusualQuotient(a, b); unusual != nil {
		return unusual
	}
	quotient, _ := c.split(a, b, false)
	return c.fit(quotient)
}

func (c *calculation) remainder(a, b *Decimal) *Decimal { return c.rest(a, b, false) }

func (c *calculation) remainderNear(a, b *Decimal) *Decimal { return c.rest(a, b, true) }

func (c *calculation) rest(a, b *Decimal, isToNearest bool) *Decimal {
	switch nan := c.nan(a, b); {
	case nan != nil:
		return nan
	case a.isZero() && b.isZero():
		return c.fail(divisionUndefined)
	case a.isInfinite() || b.isZero():
		return c.fail(invalidOperation)
	}
	_, remainder := c.split(a, b, isToNearest)
	return c.fit(remainder)
}

func (c *calculation) quantize(a, model *Decimal) *Decimal {
	exponent := model.exponent
	switch nan := c.nan(a, model); {
	case nan != nil:
		return nan
	case a.isInfinite() && model.isInfinite():
		return a
	case a.form != model.form || exponent < c.tiny() || exponent > c.emax || !a.isZero() && a.adjusted()-exponent >= c.precision:
		return c.fail(invalidOperation)
	}
	trial := calculation{settings: c.settings, t: c.t}
	result := trial.round(a, exponent)
	if result.digits() > c.precision || result.adjusted() > c.emax {
		return c.fail(invalidOperation)
	}
	result = c.fit(result)
	c.met |= trial.met
	return result
}

func (c *calculation) toIntegralExact(a *Decimal) *Decimal {
	if !a.isFinite() {
		return c.plus(a)
	}
	return c.round(a, max(a.exponent, 0))
}

func (c *calculation) toIntegral(a *Decimal) *Decimal {
	result := c.toIntegralExact(a)
	c.met &^= inexact | rounded
	return result
}

func (c *calculation) normalize(a *Decimal) *Decimal {
	if !a.isFinite() {
		return c.plus(a)
	}
	if a = c.fit(a); a.isZero() {
		return zero(a.isNegative, 0)
	}
	return a.stripped(c.t, c.largestExponent())
}

func (c *calculation) compare(a, b *Decimal) *Decimal {
	if nan := c.nan(a, b); nan != nil {
		return nan
	}
	return fromInt(order(c.t, a, b))
}

func (c *calculation) compareSignal(a, b *Decimal) *Decimal {
	if a.isNaN() || b.isNaN() {
		c.met |= invalidOperation
	}
	return c.compare(a, b)
}

// extreme makes max (direction 1) or min (-1), which pass over a quiet NaN.
func extreme(direction int, isByMagnitude bool) func(c *calculation, a, b *Decimal) *Decimal {
	return func(c *calculation, a, b *Decimal) *Decimal {
		switch {
		case a.form == apd.NaN && !b.isNaN():
			return c.fit(b)
		case b.form == apd.NaN && !a.isNaN():
			return c.fit(a)
		case a.isNaN() || b.isNaN():
			return c.nan(a, b)
		}
		byMagnitude := 0
		if isByMagnitude {
			byMagnitude = order(c.t, a.abs(), b.abs())
		}
		if cmp.Or(byMagnitude, totalOrder(c.t, a, b)) == -direction {
			return c.fit(b)
		}
		return c.fit(a)
	}
}

func (c *calculation) scaleb(a, places *Decimal) *Decimal {
	switch nan := c.nan(a, places); {
	case nan != nil:
		return nan
	case !places.isFinite() || places.exponent != 0 || order(c.t, places.abs(), fromInt(2*(c.emax+c.precision))) > 0:
		return c.fail(invalidOperation)
	case a.isInfinite():
		return a
	}
	return c.fit(a.shifted(int(places.signedCoefficient().Int64())))
}

func (c *calculation) logb(a *Decimal) *Decimal {
	switch {
	case !a.isFinite():
		return c.abs(a)
	case a.isZero():
		c.met |= divisionByZero
		return special(apd.Infinite, true)
	}
	return c.fit(fromInt(a.adjusted()))
}

// next makes next_plus or next_minus.
func next(isDownward bool) func(c *calculation, a *Decimal) *Decimal {
	return func(c *calculation, a *Decimal) *Decimal {
		if a.isNaN() {
			return c.nan(a)
		}
		if a.isInfinite() && a.isNegative != isDownward {
			return c.largest(a.isNegative)
		}
		quiet := calculation{settings: c.settings, t: c.t}
		if quiet.rounding = apd.RoundCeiling; isDownward {
			quiet.rounding = apd.RoundFloor
		}
		if fitted := quiet.fit(a); quiet.met&inexact != 0 {
			return fitted
		}
		return quiet.add(a, finite(isDownward, big.NewInt(1), c.tiny()-1))
	}
}
