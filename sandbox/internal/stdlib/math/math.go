// Package math is Python's math module.
package math

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

func init() { o.RegisterModule("math", load) }

func load(_ *o.Thread, m *o.Module) {
	m.Set("pi", o.Float(math.Pi))
	m.Set("e", o.Float(math.E))
	m.Set("tau", o.Float(2*math.Pi))
	m.Set("inf", o.Float(math.Inf(1)))
	m.Set("nan", o.Float(numbers.NaN()))
	addElementary(m)
	addRepresentation(m)
	addIntegral(m)
	addReductions(m)
}

func domainError() *o.Exception { return o.ValueError.Errorf("math domain error") }

func rangeError() *o.Exception { return o.OverflowError.Errorf("math range error") }

// Checked returns the result of a function of x, unless it shows that x was out of the domain or the range.
func Checked(result, x float64) float64 {
	switch {
	case math.IsNaN(result) && !math.IsNaN(x):
		panic(domainError())
	case math.IsInf(result, 0) && libm.IsFinite(x):
		panic(rangeError())
	}
	return result
}

// withPoles makes the poles of a function domain errors.
func withPoles(function func(float64) float64, isPole func(float64) bool) func(float64) float64 {
	return func(x float64) float64 {
		if isPole(x) {
			panic(domainError())
		}
		return function(x)
	}
}

func addElementary(m *o.Module) {
	for _, function := range []struct {
		name  string
		apply func(float64) float64
	}{
		{"sqrt", math.Sqrt}, {"cbrt", libm.Cbrt}, {"exp", libm.Exp}, {"exp2", libm.Exp2}, {"expm1", math.Expm1},
		{"sin", libm.Sin}, {"cos", libm.Cos}, {"tan", libm.Tan}, {"asin", libm.Asin}, {"acos", libm.Acos}, {"atan", libm.Atan},
		{"sinh", libm.Sinh}, {"cosh", libm.Cosh}, {"tanh", libm.Tanh}, {"asinh", libm.Asinh}, {"acosh", libm.Acosh},
		{"erf", math.Erf}, {"erfc", math.Erfc}, {"fabs", math.Abs}, {"ulp", ulp},
		{"atanh", withPoles(math.Atanh, func(x float64) bool { return math.Abs(x) == 1 })},
		{"log1p", withPoles(math.Log1p, func(x float64) bool { return x == -1 })},
		{"gamma", withPoles(libm.Gamma, libm.IsGammaPole)}, {"lgamma", withPoles(libm.Lgamma, libm.IsGammaPole)},
	} {
		m.Func(function.name+"(x, /)", func(t *o.Thread, a []o.Value) o.Value {
			x := t.Real(a[0])
			return t.Float(Checked(function.apply(x), x))
		})
	}
	m.Func("degrees(x, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Float(t.Real(a[0]) * (180 / math.Pi)) })
	m.Func("radians(x, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Float(t.Real(a[0]) * (math.Pi / 180)) })
	m.Func("log2(x, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Float(logarithm(t, a[0], libm.Log2)) })
	m.Func("log10(x, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Float(logarithm(t, a[0], libm.Log10)) })
	m.Func("log(x, base=?, /)", func(t *o.Thread, a []o.Value) o.Value {
		natural := t.Float(Log(t, a[0]))
		if a[1] == nil {
			return natural
		}
		return t.Binary(o.TrueDiv, natural, t.Float(Log(t, a[1])))
	})
	addBinary(m, "atan2", libm.Atan2)
	addBinary(m, "copysign", math.Copysign)
	addBinary(m, "fmod", math.Mod)
	addBinary(m, "remainder", math.Remainder)
	addBinary(m, "pow", func(x, y float64) float64 {
		if x == 0 && y < 0 && libm.IsFinite(y) {
			panic(domainError())
		}
		return libm.Pow(x, y)
	})
	m.Func("fma(x, y, z, /)", fma)
	m.Func("isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)", isClose)
}

func addBinary(m *o.Module, name string, apply func(x, y float64) float64) {
	m.Func(name+"(x, y, /)", func(t *o.Thread, a []o.Value) o.Value {
		x, y := t.Real(a[0]), t.Real(a[1])
		return t.Float(Checked(apply(x, y), leastOrdinary(x, y)))
	})
}

// leastOrdinary is NaN if any argument is, or else infinite if any is.
func leastOrdinary(arguments ...float64) (size float64) {
	for _, x := range arguments {
		if math.IsNaN(x) {
			return x
		}
		size = max(size, math.Abs(x))
	}
	return size
}

// Log is math.log(v).
func Log(t *o.Thread, v o.Value) float64 { return logarithm(t, v, libm.Log) }

// logarithm also takes the integers that are too large for a float.
func logarithm(t *o.Thread, v o.Value, log func(float64) float64) float64 {
	var x float64
	if large, ok := o.As[*o.BigInt](v); ok {
		fraction, exponent := numbers.Frexp(large.Big())
		if x = math.Ldexp(fraction, exponent); math.IsInf(x, 1) {
			return log(fraction) + float64(log(2)*float64(exponent))
		}
	} else {
		x = t.Real(v)
	}
	if x <= 0 {
		panic(domainError())
	}
	return log(x)
}

func fma(t *o.Thread, a []o.Value) o.Value {
	x, y, z := t.Real(a[0]), t.Real(a[1]), t.Real(a[2])
	result, worst := math.FMA(x, y, z), leastOrdinary(x, y, z)
	switch {
	case math.IsNaN(result) && !math.IsNaN(worst):
		panic(o.ValueError.Errorf("invalid operation in fma"))
	case math.IsInf(result, 0) && libm.IsFinite(worst):
		panic(o.OverflowError.Errorf("overflow in fma"))
	}
	return t.Float(result)
}

func isClose(t *o.Thread, a []o.Value) o.Value {
	x, y, relative, absolute := t.Real(a[0]), t.Real(a[1]), t.Real(a[2]), t.Real(a[3])
	if relative < 0 || absolute < 0 {
		panic(o.ValueError.Errorf("tolerances must be non-negative"))
	}
	gap := math.Abs(x - y)
	return o.Bool(x == y || libm.IsFinite(x) && libm.IsFinite(y) && (gap <= relative*max(math.Abs(x), math.Abs(y)) || gap <= absolute))
}
