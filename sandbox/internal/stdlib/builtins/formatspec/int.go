package formatspec

import (
	"strconv"
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// DefaultDigitLimit is CPython's.
const DefaultDigitLimit = 4300

type digitLimit struct{ overDefault int }

// DigitLimit is the most digits in a conversion between int and decimal text, or 0 for any number.
func DigitLimit(t *o.Thread) int { return DefaultDigitLimit + o.State[digitLimit](t).overDefault }

// SetDigitLimit sets that.
func SetDigitLimit(t *o.Thread, limit int) {
	o.State[digitLimit](t).overDefault = limit - DefaultDigitLimit
}

// IntDigits writes the magnitude of an Int or a *BigInt in base 2, 8, 10 or 16, in lower case.
func IntDigits(t *o.Thread, integer o.Value, base int) (digits string, isNegative bool) {
	if small, ok := integer.(o.Int); ok {
		return strings.CutPrefix(strconv.FormatInt(int64(small), base), "-")
	}
	large, limit := o.BigOf(integer), DigitLimit(t)
	isLimited := base == 10 && limit > 0
	// A decimal digit holds less than four bits, so the first test spares converting a huge number.
	isTooLong := isLimited && large.BitLen() > 4*limit
	if !isTooLong {
		digits, isNegative = strings.CutPrefix(large.Text(base), "-")
		isTooLong = isLimited && len(digits) > limit
	}
	if isTooLong {
		panic(o.ValueError.Errorf("Exceeds the limit (%d digits) for integer string conversion; "+
			"use sys.set_int_max_str_digits() to increase the limit", limit))
	}
	return digits, isNegative
}

// IntRepr is the repr of an Int or a *BigInt.
func IntRepr(t *o.Thread, integer o.Value) string {
	digits, isNegative := IntDigits(t, integer, 10)
	if isNegative {
		return "-" + digits
	}
	return digits
}

// Int is int.__format__, for any instance of int.
func Int(t *o.Thread, value o.Value, spec string) string {
	if spec == "" {
		return t.Str(value)
	}
	s, integer := Parse(spec, value, 'd', '>'), o.AsInt(value)
	switch {
	case strings.ContainsRune("eEfFgG%", s.Type):
		return s.Float(t, t.Real(value))
	case !strings.ContainsRune("bcdoxXn", s.Type):
		panic(s.UnknownType(value))
	case s.Precision >= 0:
		panic(o.ValueError.Errorf("Precision not allowed in integer format specifier"))
	case s.HasNoNegativeZero:
		panic(o.ValueError.Errorf("Negative zero coercion (z) not allowed in integer format specifier"))
	case s.Type == 'c':
		return s.character(t, integer)
	}
	base, prefix := 10, ""
	switch s.Type {
	case 'b':
		base = 2
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
	}
	if s.IsAlternate && base != 10 {
		prefix = "0" + string(s.Type)
	}
	digits, isNegative := IntDigits(t, integer, base)
	if s.Type == 'X' {
		digits = strings.ToUpper(digits)
	}
	return s.Number(t, isNegative, prefix, digits, "")
}

func (s Spec) character(t *o.Thread, integer o.Value) string {
	code, isSmall := integer.(o.Int)
	switch {
	case s.Sign != 0:
		panic(o.ValueError.Errorf("Sign not allowed with integer format specifier 'c'"))
	case s.IsAlternate:
		panic(o.ValueError.Errorf("Alternate form (#) not allowed with integer format specifier 'c'"))
	case !isSmall:
		panic(o.OverflowError.Errorf("Python int too large to convert to C long"))
	case code < 0 || code > unicode.MaxRune:
		panic(o.OverflowError.Errorf("%%c arg not in range(0x110000)"))
	}
	return s.Pad(t, wtf8.String(rune(code)))
}
