package formatspec

import (
	"strconv"
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// MaxDigits is CPython's default limit on converting between int and decimal text.
const MaxDigits = 4300

// IntDigits writes the magnitude of an Int or a *BigInt in base 2, 8, 10 or 16, in lower case.
func IntDigits(integer o.Value, base int) (digits string, isNegative bool) {
	if small, ok := integer.(o.Int); ok {
		return strings.CutPrefix(strconv.FormatInt(int64(small), base), "-")
	}
	large := o.BigOf(integer)
	// A decimal digit holds less than four bits, so the first test spares converting a huge number.
	isTooLong := base == 10 && large.BitLen() > 4*MaxDigits
	if !isTooLong {
		digits, isNegative = strings.CutPrefix(large.Text(base), "-")
		isTooLong = base == 10 && len(digits) > MaxDigits
	}
	if isTooLong {
		panic(o.ValueError.Errorf("Exceeds the limit (%d digits) for integer string conversion; "+
			"use sys.set_int_max_str_digits() to increase the limit", MaxDigits))
	}
	return digits, isNegative
}

// IntRepr is the repr of an Int or a *BigInt.
func IntRepr(integer o.Value) string {
	digits, isNegative := IntDigits(integer, 10)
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
	digits, isNegative := IntDigits(integer, base)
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
