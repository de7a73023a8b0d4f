package decimal

import (
	"fmt"
	"math"
	"math/big"

	"github.com/cockroachdb/apd/v3"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

// guardDigits covers the 19 digits that an exponent can take from a logarithm, and leaves enough to round correctly.
const guardDigits = 32

// mostSeriesDigits is the precision up to which apd's series end within the time of one uninterruptible step.
const mostSeriesDigits = 1000

// working returns a calculation with more digits, no traps and the widest range, for intermediate results.
func (c *calculation) working() *calculation {
	return &calculation{t: c.t, settings: settings{
		precision: c.precision + guardDigits, rounding: apd.RoundHalfEven, emin: -2 * maxExponent, emax: 2 * maxExponent,
	}}
}

// series applies apd's Exp or Ln to a number of moderate size.
func (c *calculation) series(apply func(*apd.Context, *apd.Decimal, *apd.Decimal) (apd.Condition, error), d *Decimal) *Decimal {
	if c.precision > mostSeriesDigits+guardDigits {
		panic(o.Unsupported(fmt.Sprintf("exp, ln, log10 or a fractional power of a Decimal with prec over %d", mostSeriesDigits)))
	}
	c.t.Tick()
	d, _ = d.rescaled(c.t, max(d.exponent, -2*c.precision), apd.RoundHalfEven)
	var result apd.Decimal
	operand := apd.NewWithBigInt(new(apd.BigInt).SetMathBigInt(d.signedCoefficient()), int32(d.exponent))
	if _, err := apply(apd.BaseContext.WithPrecision(uint32(c.precision)), &result, operand); err != nil {
		panic(o.ArithmeticError.Errorf("cannot compute this Decimal: %v", err))
	}
	return finite(result.Negative, result.Coeff.MathBigInt(), int(result.Exponent))
}

func (c *calculation) lnOfTen() *Decimal { return c.series((*apd.Context).Ln, fromInt(10)) }

// roughLn takes a positive, finite number.
func (c *calculation) roughLn(a *Decimal) *Decimal {
	if gap := c.subtract(a, fromInt(1)); gap.adjusted() < -c.precision {
		return gap
	}
	// Splitting a number just below 1 would cancel digits.
	tens := a.adjusted()
	if tens == 0 || tens == -1 {
		return c.series((*apd.Context).Ln, a)
	}
	return c.add(c.series((*apd.Context).Ln, a.shifted(-tens)), c.multiply(fromInt(tens), c.lnOfTen()))
}

// roughExp takes a finite number.
func (c *calculation) roughExp(a *Decimal) *Decimal {
	if order(c.t, a.abs(), fromInt(5*maxExponent)) > 0 {
		return fromInt(1).shifted(3 * maxExponent * a.sign())
	}
	tens := new(big.Int)
	if a.adjusted() > 0 {
		ln10 := c.lnOfTen()
		tens = c.divide(a, ln10).integer(c.t, apd.RoundHalfEven)
		a = c.subtract(a, c.exactProduct(fromBig(tens), ln10))
	}
	return c.series((*apd.Context).Exp, a).shifted(int(tens.Int64()))
}

// fitRough rounds a result that is known to be inexact, even if its guard digits came out as zeros.
func (c *calculation) fitRough(d *Decimal) *Decimal {
	d, _ = d.rescaled(c.t, min(d.exponent, d.adjusted()-c.precision), c.rounding)
	c.met |= inexact
	return c.fit(d)
}

func (c *calculation) exp(a *Decimal) *Decimal {
	switch {
	case a.isZero():
		return fromInt(1)
	case a.isInfinite() && a.isNegative:
		return fromInt(0)
	case !a.isFinite():
		return c.plus(a)
	}
	c.rounding = apd.RoundHalfEven
	return c.fitRough(c.working().roughExp(a))
}

// unusualLogarithm returns nil for a positive, finite number other than 1.
func (c *calculation) unusualLogarithm(a *Decimal) *Decimal {
	switch c.rounding = apd.RoundHalfEven; {
	case a.isNaN():
		return c.nan(a)
	case a.isZero():
		return special(apd.Infinite, true)
	case a.isNegative:
		return c.fail(invalidOperation)
	case a.isInfinite():
		return a
	case order(c.t, a, fromInt(1)) == 0:
		return fromInt(0)
	}
	return nil
}

func (c *calculation) ln(a *Decimal) *Decimal {
	if unusual := c.unusualLogarithm(a); unusual != nil {
		return unusual
	}
	return c.fitRough(c.working().roughLn(a))
}

func (c *calculation) log10(a *Decimal) *Decimal {
	if unusual := c.unusualLogarithm(a); unusual != nil {
		return unusual
	}
	if order(c.t, a, fromInt(1).shifted(a.adjusted())) == 0 {
		return c.fit(fromInt(a.adjusted()))
	}
	w := c.working()
	return c.fitRough(w.divide(w.roughLn(a), w.lnOfTen()))
}

func (c *calculation) power(base, exponent *Decimal) *Decimal {
	if nan := c.nan(base, exponent); nan != nil {
		return nan
	}
	isWhole := exponent.isFinite() && exponent.isWhole(c.t)
	isNegative := base.isNegative && isWhole && exponent.exponent <= 0 && exponent.integer(c.t, apd.RoundDown).Bit(0) == 1
	growth := order(c.t, base.abs(), fromInt(1)) * exponent.sign()
	switch {
	case base.isZero() && exponent.isZero() || base.sign() < 0 && !isWhole:
		return c.fail(invalidOperation)
	case exponent.isZero():
		return fromInt(1)
	case growth == 0 && !isWhole:
		return c.fitRough(fromInt(1))
	case (base.isZero() || base.isInfinite() || exponent.isInfinite()) && growth > 0:
		return special(apd.Infinite, isNegative)
	case base.isZero() || base.isInfinite() || exponent.isInfinite():
		return zero(isNegative, 0)
	case growth == 0 && exponent.isNegative:
		return fromInt(1).withSign(isNegative)
	case isWhole && exponent.adjusted() < 18:
		return c.wholePower(base.abs(), exponent.integer(c.t, apd.RoundDown), isNegative)
	case growth == 0:
		return c.wholePower(base.abs(), big.NewInt(math.MaxInt64), isNegative)
	}
	w := c.working()
	return c.fitRough(w.roughExp(w.multiply(exponent, w.roughLn(base.abs()))).withSign(isNegative))
}

func (c *calculation) wholePower(base *Decimal, exponent *big.Int, isNegative bool) *Decimal {
	w := c.working()
	if exponent.Sign() < 0 {
		base, exponent = w.divide(fromInt(1), base), new(big.Int).Neg(exponent)
	}
	result := fromInt(1)
	for bit := exponent.BitLen() - 1; bit >= 0; bit-- {
		if result = w.multiply(result, result); exponent.Bit(bit) == 1 {
			result = w.multiply(result, base)
		}
	}
	switch result = result.withSign(isNegative); {
	case result.isInfinite():
		return c.overflow(isNegative)
	case result.isZero():
		return c.fitRough(finite(isNegative, big.NewInt(1), result.exponent))
	case w.met&inexact != 0:
		return c.fitRough(result)
	}
	return c.fit(result)
}

func (c *calculation) modularPower(base, exponent, modulus *Decimal) *Decimal {
	if nan := c.nan(base, exponent, modulus); nan != nil {
		return nan
	}
	var sizes [3]*big.Int
	for i, d := range []*Decimal{base, exponent, modulus} {
		if !d.isFinite() || !d.isWhole(c.t) {
			return c.fail(invalidOperation)
		}
		sizes[i] = d.abs().integer(c.t, apd.RoundDown)
	}
	if exponent.sign() < 0 || modulus.isZero() || modulus.adjusted() >= c.precision || base.isZero() && exponent.isZero() {
		return c.fail(invalidOperation)
	}
	return finite(base.isNegative && sizes[1].Bit(0) == 1, numbers.ModularPower(c.t, sizes[0], sizes[1], sizes[2]), 0)
}
