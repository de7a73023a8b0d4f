package decimal

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/formatspec"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

func parseDigits(t *o.Thread, digits string) *big.Int {
	if len(digits) > 0 && len(digits) < 20 {
		small, _ := strconv.ParseUint(digits, 10, 64) // So few digits always fit.
		return new(big.Int).SetUint64(small)
	}
	return numbers.ParseDigits(t, digits, 10)
}

// parseShort reads a few digits with at most a sign and a point, or returns nil.
func parseShort(text string) *Decimal {
	text, isNegative := numbers.CutSign(text)
	if len(text) > 19 || text == "" || text == "." {
		return nil
	}
	coefficient, exponent, hasPoint := uint64(0), 0, false
	for i := range len(text) {
		switch c := text[i]; {
		case c-'0' < 10:
			coefficient = coefficient*10 + uint64(c-'0')
		case c != '.' || hasPoint:
			return nil
		default:
			exponent, hasPoint = i+1-len(text), true
		}
	}
	return short(isNegative, coefficient, exponent)
}

// parse reads trimmed ASCII exactly.
func (c *calculation) parse(text string) *Decimal {
	text, isNegative := numbers.CutSign(strings.ToLower(text))
	if text == "inf" || text == "infinity" {
		return special(apd.Infinite, isNegative)
	}
	if payload, ok := strings.CutPrefix(strings.TrimPrefix(text, "s"), "nan"); ok && isDigits(payload) {
		form := apd.NaN
		if text[0] == 's' {
			form = apd.NaNSignaling
		}
		return &Decimal{form, isNegative, parseDigits(c.t, payload), 0}
	}
	mantissa, suffix, hasExponent := strings.Cut(text, "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	exponent, err := strconv.Atoi(suffix)
	if whole+fraction == "" || !isDigits(whole+fraction) || hasExponent && errors.Is(err, strconv.ErrSyntax) {
		return c.fail(conversionSyntax)
	}
	// Every context treats all exponents beyond these alike.
	return finite(isNegative, parseDigits(c.t, whole+fraction), min(max(exponent, -3*maxExponent), 3*maxExponent)-len(fraction))
}

func (d *Decimal) specialName() string {
	if d.isInfinite() {
		return "Infinity"
	}
	name := "NaN" + strings.TrimLeft(d.coefficient.String(), "0")
	if d.isSignalling() {
		return "s" + name
	}
	return name
}

// placePoint puts the point after some of the digits, with zeros where there are too few.
func placePoint(t *o.Thread, digits string, point int) (whole, fraction string) {
	t.Reserve(max(point, -point), 1)
	switch {
	case point <= 0:
		return "0", "." + strings.Repeat("0", -point) + digits
	case point >= len(digits):
		return digits + strings.Repeat("0", point-len(digits)), ""
	}
	return digits[:point], "." + digits[point:]
}

// isPlain reports whether str() writes d without an exponent.
func (d *Decimal) isPlain() bool { return d.exponent <= 0 && d.adjusted() >= -6 }

// text is to_sci_string or to_eng_string.
func (d *Decimal) text(t *o.Thread, capitals int, isEngineering bool) string {
	sign := ""
	if d.isNegative {
		sign = "-"
	}
	if !d.isFinite() {
		return sign + d.specialName()
	}
	power := d.adjusted()
	switch excess := (power%3 + 3) % 3; {
	case d.isPlain():
		power = 0
	case isEngineering && d.isZero():
		power += (3 - excess) % 3
	case isEngineering:
		power -= excess
	}
	whole, fraction := placePoint(t, d.coefficient.String(), d.adjusted()+1-power)
	if power != 0 {
		fraction += fmt.Sprintf("%c%+d", "eE"[capitals], power)
	}
	return sign + whole + fraction
}

func parseSpec(text string) (s formatspec.Spec, isZeroPadded bool) {
	rest := formatspec.Scanner(text)
	s.Fill, s.Align, _ = rest.Alignment()
	s.Sign = rest.Take("+- ")
	s.HasNoNegativeZero = rest.Take("z") != 0
	s.IsAlternate = rest.Take("#") != 0
	isZeroPadded = rest.Take("0") != 0
	s.Width, s.Grouping, s.Precision = rest.Count(), rest.Take(","), -1
	hasPrecision := rest.Take(".") != 0
	if hasPrecision {
		s.Precision = rest.Count()
	}
	s.Type = rune(rest.Take("eEfFgGn%"))
	if rest != "" || hasPrecision && (s.Precision < 0 || s.Precision > maxExponent) || isZeroPadded && s.Align != 0 || s.Type == 'n' && s.Grouping != 0 {
		panic(o.ValueError.Errorf("invalid format string"))
	}
	s.Align = cmp.Or(s.Align, '>')
	return s, isZeroPadded
}

func (c *calculation) format(d *Decimal, spec string) string {
	s, isZeroPadded := parseSpec(spec)
	suffix := ""
	if s.Type == '%' {
		suffix = "%"
	}
	if !d.isFinite() {
		return s.Number(c.t, d.isNegative, "", "", d.specialName()+suffix)
	}
	if isZeroPadded {
		s.Fill, s.Align, s.GroupsPadding = '0', '=', true
	}
	d, hasExponent := c.roundForFormat(d, s)
	power := 0
	if hasExponent {
		letter := 'e'
		if s.Type == 'E' || s.Type == 'G' || s.Type == 0 && c.capitals == 1 {
			letter = 'E'
		}
		if power = d.adjusted(); d.isZero() && (s.Type == 'e' || s.Type == 'E') {
			power += max(s.Precision, 0)
		}
		suffix = fmt.Sprintf("%c%+d", letter, power)
	}
	whole, fraction := placePoint(c.t, d.coefficient.String(), d.adjusted()+1-power)
	if fraction == "" && s.IsAlternate {
		fraction = "."
	}
	return s.Number(c.t, d.isNegative && !(d.isZero() && s.HasNoNegativeZero), "", whole, fraction+suffix)
}

func (c *calculation) roundForFormat(d *Decimal, s formatspec.Spec) (result *Decimal, hasExponent bool) {
	significant := func(count int) *Decimal {
		// The second rounding drops the zero that a carry leaves over.
		once := c.round(d, d.adjusted()+1-count)
		return c.round(once, once.adjusted()+1-count)
	}
	switch s.Type {
	case 'e', 'E':
		if s.Precision >= 0 && !d.isZero() {
			d = significant(s.Precision + 1)
		}
		return d, true
	case '%':
		d = d.shifted(2)
		fallthrough
	case 'f', 'F':
		if s.Precision >= 0 {
			return c.round(d, -s.Precision), false
		}
		if d.isZero() {
			return zero(d.isNegative, min(d.exponent, 0)), false
		}
		return d, false
	}
	if count := max(s.Precision, 1); s.Precision >= 0 && d.digits() > count {
		d = significant(count)
	}
	return d, !d.isPlain()
}
