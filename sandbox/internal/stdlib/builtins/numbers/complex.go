package numbers

import (
	"math"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/formatspec"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
)

// imaginaryHashFactor is sys.hash_info.imag.
const imaginaryHashFactor = 1000003

func defineComplex(c *o.Class) {
	o.Constructor(c, "complex(real=?, imag=?)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return newComplex(t, a[0], a[1]) })
	defineComplexOperators(c)
	defineFormat(c, formatspec.Complex)
	o.Getter(c, "real", func(_ *o.Thread, z o.Complex) o.Value { return o.Float(real(z)) })
	o.Getter(c, "imag", func(_ *o.Thread, z o.Complex) o.Value { return o.Float(imag(z)) })
	method := func(name string, run func(x, y float64) o.Value) {
		o.Method(c, name+"()", func(_ *o.Thread, z o.Complex, _ []o.Value) o.Value { return run(real(z), imag(z)) })
	}
	for _, name := range []string{"__pos__", "__complex__"} {
		o.Method(c, name+"()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Unwrap(self) })
	}
	method("__neg__", func(x, y float64) o.Value { return o.Complex(complex(-x, -y)) })
	method("conjugate", func(x, y float64) o.Value { return o.Complex(complex(x, -y)) })
	method("__bool__", func(x, y float64) o.Value { return o.Bool(x != 0 || y != 0) })
	method("__getnewargs__", func(x, y float64) o.Value { return o.NewTuple(o.Float(x), o.Float(y)) })
	o.Method(c, "__reduce_ex__(protocol, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if o.ClassOf(self) != c {
			return t.InvokeMember(o.ObjectClass.Lookup("__reduce_ex__"), self, a, nil)
		}
		return o.NewTuple(c, t.CallMethod(self, "__getnewargs__"))
	})
	method("__repr__", func(x, y float64) o.Value { return o.NewStr(formatspec.ComplexRepr(complex(x, y))) })
	method("__abs__", func(x, y float64) o.Value {
		size := libm.Hypot(x, y)
		if math.IsInf(size, 0) && libm.IsFinite(x) && libm.IsFinite(y) {
			panic(o.OverflowError.Errorf("absolute value too large"))
		}
		return o.Float(size)
	})
	o.Method(c, "__hash__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		z := o.Unwrap(self).(o.Complex)
		if math.IsNaN(real(z)) || math.IsNaN(imag(z)) {
			return t.InvokeMember(o.ObjectClass.Lookup("__hash__"), self, nil, nil)
		}
		if hash := t.Hash(o.Float(real(z))) + imaginaryHashFactor*t.Hash(o.Float(imag(z))); hash != -1 {
			return o.Int(hash)
		}
		return o.Int(-2)
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, z o.Complex, other o.Value) o.Value {
		if op != o.Eq && op != o.Ne {
			return o.NotImplemented
		}
		if w, ok := o.As[o.Complex](other); ok {
			return o.Bool((z == w) == (op == o.Eq))
		}
		isEqual := compareFloat(t, o.Eq, o.Float(real(z)), other)
		if isEqual == o.NotImplemented {
			return isEqual
		}
		return o.Bool((isEqual == o.True && imag(z) == 0) == (op == o.Eq))
	})
}

// ToComplex reads a complex argument: a complex, anything with __complex__, or a real number.
func ToComplex(t *o.Thread, v o.Value) complex128 {
	if z, ok := o.As[o.Complex](v); ok {
		return complex128(z)
	}
	if z, ok := convertToComplex(t, v); ok {
		return z
	}
	return complex(t.Real(v), 0)
}

func convertToComplex(t *o.Thread, v o.Value) (z complex128, hasMethod bool) {
	result := t.CallSpecial(v, "__complex__")
	converted, ok := o.As[o.Complex](result)
	if result != nil && !ok {
		panic(o.TypeError.Errorf("__complex__ returned non-complex (type %s)", o.TypeName(result)))
	}
	return complex128(converted), ok
}

func isReal(v o.Value) bool { return o.ClassOf(v).Lookup("__float__") != nil || o.HasIndex(v) }

// newComplex adds only the parts that exist, so that a negative zero keeps its sign.
func newComplex(t *o.Thread, first, second o.Value) o.Value {
	if first == nil {
		first = o.Int(0)
	} else if second == nil && o.ClassOf(first) == o.ComplexClass {
		return first
	}
	if text, ok := o.As[*o.Str](first); ok {
		if second != nil {
			panic(o.TypeError.Errorf("complex() can't take second arg if first is a string"))
		}
		return o.Complex(parseComplex(t, text))
	}
	if second != nil && o.IsInstance(second, o.StrClass) {
		panic(o.TypeError.Errorf("complex() second arg can't be a string"))
	}
	z, isFirstComplex := convertToComplex(t, first)
	w, isSecondComplex := o.As[o.Complex](second)
	switch {
	case !isFirstComplex && !isReal(first):
		panic(o.TypeError.Errorf("complex() first argument must be a string or a number, not '%s'", o.TypeName(first)))
	case second != nil && !isSecondComplex && !isReal(second):
		panic(o.TypeError.Errorf("complex() second argument must be a number, not '%s'", o.TypeName(second)))
	case !isFirstComplex:
		z = complex(ToFloat(t, first), 0)
	}
	if second == nil {
		return o.Complex(z)
	}
	x, y := real(z)-imag(w), real(w)
	if !isSecondComplex {
		y = ToFloat(t, second)
	}
	if isFirstComplex {
		y += imag(z)
	}
	return o.Complex(complex(x, y))
}

func parseComplex(t *o.Thread, source *o.Str) complex128 {
	text := ASCIINumeral(t, source.String())
	if _, ok := WithoutUnderscores(text, 10); !ok {
		panic(o.ValueError.Errorf("could not convert string to complex: %s", t.Repr(source)))
	}
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		text = strings.Trim(text[1:len(text)-1], asciiSpace)
	}
	first, second := text, "0"
	if strings.HasSuffix(text, "j") || strings.HasSuffix(text, "J") {
		first, second = splitParts(text[:len(text)-1])
	}
	x, isFirstValid := ParseFloat(first)
	y, isSecondValid := ParseFloat(second)
	if !isFirstValid || !isSecondValid {
		panic(o.ValueError.Errorf("complex() arg is a malformed string"))
	}
	return complex(x, y)
}

// splitParts cuts at the last sign that doesn't belong to an exponent, and fills in what is only implied.
func splitParts(text string) (realPart, imaginaryPart string) {
	realPart, imaginaryPart = "0", text
	for at := len(text) - 1; at > 0; at-- {
		if (text[at] == '+' || text[at] == '-') && text[at-1]|0x20 != 'e' {
			realPart, imaginaryPart = text[:at], text[at:]
			break
		}
	}
	if digits, _ := CutSign(imaginaryPart); digits == "" {
		imaginaryPart += "1"
	}
	return realPart, imaginaryPart
}

// RealToCompare returns the float that a complex with no imaginary part equals, if op asks about equality; else v.
func RealToCompare(op o.Comparison, v o.Value) o.Value {
	if z, ok := o.As[o.Complex](v); ok && imag(z) == 0 && (op == o.Eq || op == o.Ne) {
		return o.Float(real(z))
	}
	return v
}
