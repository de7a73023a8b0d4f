package numbers

import (
	"math"
	"math/cmplx"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
)

func defineComplexOperators(c *o.Class) {
	for op, apply := range []func(z, w complex128) complex128{
		o.Add: func(z, w complex128) complex128 { return z + w },
		o.Sub: func(z, w complex128) complex128 { return z - w },
		o.Mul: multiplyComplex, o.TrueDiv: DivideComplex,
	} {
		if apply != nil {
			o.DefineOperator(c, o.Operator(op), func(t *o.Thread, left, right o.Value) o.Value { return complexBinary(t, left, right, apply) })
		}
	}
	DefinePower(c, func(t *o.Thread, base, exponent, modulus o.Value) o.Value {
		return complexBinary(t, base, exponent, func(z, w complex128) complex128 {
			if modulus != o.None {
				panic(o.ValueError.Errorf("complex modulo"))
			}
			return complexPower(z, w)
		})
	})
}

func complexBinary(t *o.Thread, left, right o.Value, apply func(z, w complex128) complex128) o.Value {
	var operands [2]complex128
	for i, v := range [...]o.Value{left, right} {
		if z, ok := o.As[o.Complex](v); ok {
			operands[i] = complex128(z)
		} else if x, ok := operand(t, v); ok {
			operands[i] = complex(x, 0)
		} else {
			return o.NotImplemented
		}
	}
	return o.Complex(apply(operands[0], operands[1]))
}

// multiplyComplex rounds each product, which Go's operator doesn't on processors that fuse.
func multiplyComplex(z, w complex128) complex128 {
	return complex(float64(real(z)*real(w))-float64(imag(z)*imag(w)), float64(real(z)*imag(w))+float64(imag(z)*real(w)))
}

// DivideComplex is z / w, by Smith's method. Go's operator would turn some NaNs into infinities.
func DivideComplex(z, w complex128) complex128 {
	if w == 0 {
		panic(o.ZeroDivisionError.Errorf("complex division by zero"))
	}
	x, y := real(z), imag(z)
	if math.Abs(real(w)) >= math.Abs(imag(w)) {
		slope := imag(w) / real(w)
		scale := real(w) + float64(imag(w)*slope)
		return complex((x+float64(y*slope))/scale, (y-float64(x*slope))/scale)
	}
	slope := real(w) / imag(w)
	scale := imag(w) + float64(real(w)*slope)
	return complex((float64(x*slope)+y)/scale, (float64(y*slope)-x)/scale)
}

// mostMultiplied is the largest whole exponent for which Python multiplies: 1j ** 100 is exact, and 1j ** 101 isn't.
const mostMultiplied = 100

func complexPower(base, exponent complex128) (power complex128) {
	toNegativePower := func() *o.Exception { return o.ZeroDivisionError.Errorf("0.0 to a negative or complex power") }
	switch x, y := real(exponent), imag(exponent); {
	case y == 0 && x == math.Trunc(x) && math.Abs(x) <= mostMultiplied:
		power = 1
		for count := int(math.Abs(x)); count > 0; base, count = multiplyComplex(base, base), count/2 {
			if count%2 == 1 {
				power = multiplyComplex(power, base)
			}
		}
		if x < 0 && power == 0 {
			panic(toNegativePower())
		} else if x < 0 {
			power = DivideComplex(1, power)
		}
	case base == 0 && (x < 0 || y != 0):
		panic(toNegativePower())
	case base != 0:
		radius, angle := libm.Hypot(real(base), imag(base)), libm.Atan2(imag(base), real(base))
		size, turn := libm.Pow(radius, x), float64(angle*x)
		if y != 0 {
			size, turn = size/libm.Exp(angle*y), turn+float64(y*libm.Log(radius))
		}
		power = complex(size*libm.Cos(turn), size*libm.Sin(turn))
	}
	if cmplx.IsInf(power) {
		panic(o.OverflowError.Errorf("complex exponentiation"))
	}
	return power
}
