package fractions

import (
	"fmt"
	"math/big"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/formatspec"
)

// parseSpec is stricter than that of floats about zeros, and about what goes without a type.
func parseSpec(text string) (s formatspec.Spec, ok bool) {
	rest := formatspec.Scanner(text)
	s.Fill, s.Align, _ = rest.Alignment()
	s.Sign = rest.Take("+- ")
	s.HasNoNegativeZero = rest.Take("z") != 0
	s.IsAlternate = rest.Take("#") != 0
	isZeroPadded := len(rest) > 1 && formatspec.DigitValue(rune(rest[1])) >= 0 && rest.Take("0") != 0
	if rest.Take("0") == 0 {
		s.Width = rest.Count()
	}
	s.Grouping = rest.Take(",_")
	hasPrecision := rest.Take(".") != 0
	if s.Precision = 6; hasPrecision && rest.Take("0") != 0 {
		s.Precision = 0
	} else if hasPrecision {
		s.Precision = rest.Count()
	}
	s.Type = rune(rest.Take("eEfFgG%"))
	ok = rest == "" && s.Precision >= 0 && (!isZeroPadded || s.Align == 0) &&
		(s.Type != 0 || !isZeroPadded && !hasPrecision && !s.HasNoNegativeZero)
	if isZeroPadded {
		s.Fill, s.Align, s.GroupsPadding = '0', '=', true
	} else if s.Align == 0 {
		s.Align = '>'
	}
	return s, ok
}

func digitsOf(t *o.Thread, n *big.Int) string {
	digits, _ := formatspec.IntDigits(t, o.NewBigInt(n), 10)
	return digits
}

func format(t *o.Thread, self o.Value, spec string) string {
	s, ok := parseSpec(spec)
	if !ok {
		panic(o.ValueError.Errorf("Invalid format specifier %s for object of type '%s'", t.Repr(o.NewStr(spec)), o.TypeName(self)))
	}
	f := native(self)
	isNegative := f.Numerator.Sign() < 0
	if s.Type != 0 {
		o.CheckIntBits(int64(s.Precision))
		whole, tail := decimalParts(t, f.abs(), s)
		isZero := strings.Trim(whole+tail, "0.%") == ""
		return s.Number(t, isNegative && !(isZero && s.HasNoNegativeZero), "", whole, tail)
	}
	grouped := func(n *big.Int) string {
		if s.Grouping == 0 {
			return digitsOf(t, n)
		}
		return formatspec.Group(t, digitsOf(t, n), s.Grouping, 3, 0)
	}
	text := grouped(f.Numerator)
	if !f.IsWhole() || s.IsAlternate {
		text += "/" + grouped(f.Denominator)
	}
	return s.Number(t, isNegative, "", "", text)
}

// decimalParts writes a magnitude as its digits before the point, and all that follows them.
func decimalParts(t *o.Thread, f *Fraction, s formatspec.Spec) (whole, tail string) {
	var digits, suffix string
	decimals, isGeneral := s.Precision, s.Type == 'g' || s.Type == 'G'
	switch s.Type {
	case '%':
		digits, suffix = digitsOf(t, f.shifted(t, decimals+2).nearest()), "%"
	case 'f', 'F':
		digits = digitsOf(t, f.shifted(t, decimals).nearest())
	default:
		if isGeneral {
			decimals = max(decimals-1, 0)
		}
		var power int
		if digits, power = significant(t, f, decimals+1); isGeneral && power >= -4 && power <= decimals {
			decimals -= power
		} else if suffix = fmt.Sprintf("e%+03d", power); s.Type == 'E' || s.Type == 'G' {
			suffix = strings.ToUpper(suffix)
		}
	}
	digits = strings.Repeat("0", max(decimals+1-len(digits), 0)) + digits
	whole, tail = digits[:len(digits)-decimals], digits[len(digits)-decimals:]
	if isGeneral && !s.IsAlternate {
		tail = strings.TrimRight(tail, "0")
	}
	if tail != "" || s.IsAlternate {
		tail = "." + tail
	}
	return whole, tail + suffix
}

// significant rounds a magnitude to some digits, and gives the power of ten of the first.
func significant(t *o.Thread, f *Fraction, count int) (digits string, power int) {
	if f.Numerator.Sign() == 0 {
		return "0", 0
	}
	power = len(digitsOf(t, f.Numerator)) - len(digitsOf(t, f.Denominator))
	if f.shifted(t, -power).floor().Sign() == 0 {
		power--
	}
	if digits = digitsOf(t, f.shifted(t, count-1-power).nearest()); len(digits) > count {
		power++
	}
	return digits[:count], power
}
