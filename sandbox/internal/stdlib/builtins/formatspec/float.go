package formatspec

import (
	"math"
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// FloatRepr is repr(f).
func FloatRepr(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	case size >= 1e16 || size < 1e-4 && f != 0:
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', -1, 64) + ".0"
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// Float is float.__format__, for any instance of float.
func Float(t *o.Thread, value o.Value, spec string) string {
	if spec == "" {
		return t.Str(value)
	}
	s := Parse(spec, value, 0, '>')
	if !strings.ContainsRune("\x00eEfFgGn%", s.Type) {
		panic(s.UnknownType(value))
	}
	return s.Float(t, t.Real(value))
}

// Float formats f. The spec's type must be one of eEfFgGn%, or 0.
func (s Spec) Float(t *o.Thread, f float64) string {
	if s.Precision > math.MaxInt32 {
		panic(o.ValueError.Errorf("precision too big"))
	}
	verb, suffix := byte(s.Type), ""
	switch verb {
	case '%':
		verb, suffix, f = 'f', "%", f*100
	case 'n':
		verb = 'g'
	}
	text, isNegative := FloatDigits(t, f, verb, s.Precision, s.IsAlternate)
	if s.HasNoNegativeZero && !math.IsInf(f, 0) && !strings.ContainsAny(text, "123456789") {
		isNegative = false
	}
	tail := strings.TrimLeft(text, "0123456789")
	return s.Number(t, isNegative, "", text[:len(text)-len(tail)], tail+suffix)
}

// FloatDigits writes the magnitude of f by one of the verbs eEfFgG, or by 0 for a spec with no type.
// A negative precision is the default.
func FloatDigits(t *o.Thread, f float64, verb byte, precision int, isAlternate bool) (text string, isNegative bool) {
	isNegative, f = math.Signbit(f) && !math.IsNaN(f), math.Abs(f)
	if precision < 0 && verb != 0 {
		precision = 6
	}
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		text, isAlternate = FloatRepr(f), false
	case precision < 0:
		text = FloatRepr(f)
	case verb == 'e' || verb == 'E':
		text = exactly(t, f, 'e', precision)
	case verb == 'f' || verb == 'F':
		text = exactly(t, f, 'f', precision)
	default:
		text = general(t, f, max(precision, 1), isAlternate, verb == 0)
	}
	if isAlternate && !strings.Contains(text, ".") {
		mantissa, exponent := splitExponent(text)
		text = mantissa + "." + exponent
	}
	if verb == 'E' || verb == 'F' || verb == 'G' {
		text = strings.ToUpper(text)
	}
	return text, isNegative
}

// mostExactDigits is more digits than any float has: the rest are zeros.
const mostExactDigits = 1100

func exactly(t *o.Thread, f float64, verb byte, precision int) string {
	text := strconv.FormatFloat(f, verb, min(precision, mostExactDigits), 64)
	if precision <= mostExactDigits {
		return text
	}
	t.Reserve(precision, 1)
	mantissa, exponent := splitExponent(text)
	return mantissa + strings.Repeat("0", precision-mostExactDigits) + exponent
}

func splitExponent(text string) (mantissa, exponent string) {
	if at := strings.IndexByte(text, 'e'); at >= 0 {
		return text[:at], text[at:]
	}
	return text, ""
}

// general is the verb g. With needsFraction, fixed notation always has a digit after the point.
func general(t *o.Thread, f float64, precision int, keepsZeros, needsFraction bool) string {
	if !keepsZeros {
		precision = min(precision, mostExactDigits)
	}
	mantissa, exponent := splitExponent(exactly(t, f, 'e', precision-1))
	power, _ := strconv.Atoi(exponent[1:])
	if power >= -4 && power < precision && (!needsFraction || power < precision-1) {
		mantissa, exponent = exactly(t, f, 'f', precision-1-power), ""
	}
	if !keepsZeros && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if needsFraction && exponent == "" && !strings.Contains(mantissa, ".") {
		return mantissa + ".0"
	}
	return mantissa + exponent
}
