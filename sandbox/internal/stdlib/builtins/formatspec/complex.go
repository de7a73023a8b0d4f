package formatspec

import (
	"math"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func isPlusZero(f float64) bool { return f == 0 && !math.Signbit(f) }

// ComplexRepr is repr(z).
func ComplexRepr(z complex128) string {
	imaginary := strings.TrimSuffix(FloatRepr(imag(z)), ".0") + "j"
	if isPlusZero(real(z)) {
		return imaginary
	}
	if imaginary[0] != '-' {
		imaginary = "+" + imaginary
	}
	return "(" + strings.TrimSuffix(FloatRepr(real(z)), ".0") + imaginary + ")"
}

// Complex is complex.__format__, for any instance of complex.
func Complex(t *o.Thread, value o.Value, spec string) string {
	if spec == "" {
		return t.Str(value)
	}
	whole, z := Parse(spec, value, 0, '>'), o.Unwrap(value).(o.Complex)
	switch {
	case !strings.ContainsRune("\x00eEfFgGn", whole.Type):
		panic(whole.UnknownType(value))
	case whole.Fill == '0':
		panic(o.ValueError.Errorf("Zero padding is not allowed in complex format specifier"))
	case whole.Align == '=':
		panic(o.ValueError.Errorf("'=' alignment flag is not allowed in complex format specifier"))
	}
	part := func(f float64, sign byte) string {
		s := whole
		s.Width, s.Sign = -1, sign
		if s.Type == 0 && s.Precision >= 0 {
			s.Type = 'g'
		}
		text := s.Float(t, f)
		if s.Type != 0 || !strings.HasSuffix(text, ".0") {
			return text
		}
		if s.IsAlternate {
			return strings.TrimSuffix(text, "0")
		}
		return strings.TrimSuffix(text, ".0")
	}
	if whole.Type == 0 && isPlusZero(real(z)) {
		return whole.Pad(t, part(imag(z), whole.Sign)+"j")
	}
	text := part(real(z), whole.Sign) + part(imag(z), '+') + "j"
	if whole.Type == 0 {
		text = "(" + text + ")"
	}
	return whole.Pad(t, text)
}
