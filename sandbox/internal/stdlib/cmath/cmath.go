// Package cmath is Python's cmath module.
package cmath

import (
	"math"
	"math/cmplx"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

func init() { o.RegisterModule("cmath", load) }

// function takes and gives the two parts of a number.
type function func(x, y float64) (u, v float64)

// turned makes a circular function from its hyperbolic twin: -i f(iz).
func turned(f function) function {
	return func(x, y float64) (float64, float64) {
		u, v := f(-y, x)
		return v, -u
	}
}

func domainError() *o.Exception { return o.ValueError.Errorf("math domain error") }
func rangeError() *o.Exception  { return o.OverflowError.Errorf("math range error") }

func isFinite(z complex128) bool { return libm.IsFinite(real(z)) && libm.IsFinite(imag(z)) }
func hasNaN(z complex128) bool   { return math.IsNaN(real(z)) || math.IsNaN(imag(z)) }

// apply raises where a number has no image, or a finite one has an infinite image.
func (f function) apply(z complex128) complex128 {
	result := complex(f(real(z), imag(z)))
	switch {
	case hasNaN(result) && !hasNaN(z):
		panic(domainError())
	case isFinite(z) && !isFinite(result):
		panic(rangeError())
	}
	return result
}

func load(_ *o.Thread, m *o.Module) {
	m.Set("pi", o.Float(math.Pi))
	m.Set("e", o.Float(math.E))
	m.Set("tau", o.Float(2*math.Pi))
	m.Set("inf", o.Float(math.Inf(1)))
	m.Set("nan", o.Float(numbers.NaN()))
	m.Set("infj", o.Complex(complex(0, math.Inf(1))))
	m.Set("nanj", o.Complex(complex(0, numbers.NaN())))
	unary := func(name string, run func(z complex128) o.Value) {
		m.Func(name+"(z, /)", func(t *o.Thread, a []o.Value) o.Value { return run(numbers.ToComplex(t, a[0])) })
	}
	for _, named := range []struct {
		name string
		function
	}{
		{"sqrt", sqrt}, {"exp", exp}, {"log10", log10},
		{"sinh", sinh}, {"cosh", cosh}, {"tanh", tanh}, {"asinh", asinh}, {"acosh", acosh}, {"atanh", atanh},
		{"sin", turned(sinh)}, {"cos", cos}, {"tan", turned(tanh)}, {"asin", turned(asinh)}, {"acos", acos}, {"atan", turned(atanh)},
	} {
		unary(named.name, func(z complex128) o.Value { return o.Complex(named.apply(z)) })
	}
	unary("isfinite", func(z complex128) o.Value { return o.Bool(isFinite(z)) })
	unary("isinf", func(z complex128) o.Value { return o.Bool(cmplx.IsInf(z)) })
	unary("isnan", func(z complex128) o.Value { return o.Bool(hasNaN(z)) })
	unary("phase", func(z complex128) o.Value { return o.Float(libm.Atan2(imag(z), real(z))) })
	unary("polar", func(z complex128) o.Value {
		if isFinite(z) && math.IsInf(size(z), 0) {
			panic(rangeError())
		}
		return o.NewTuple(o.Float(size(z)), o.Float(libm.Atan2(imag(z), real(z))))
	})
	m.Func("rect(r, phi, /)", func(t *o.Thread, a []o.Value) o.Value {
		return o.Complex(function(rect).apply(complex(t.Real(a[0]), t.Real(a[1]))))
	})
	m.Func("log(z, base=?, /)", func(t *o.Thread, a []o.Value) o.Value {
		result := function(log).apply(numbers.ToComplex(t, a[0]))
		if a[1] == nil {
			return o.Complex(result)
		}
		ofBase := function(log).apply(numbers.ToComplex(t, a[1]))
		if ofBase == 0 {
			panic(domainError())
		}
		return o.Complex(numbers.DivideComplex(result, ofBase))
	})
	m.Func("isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)", isClose)
}

func size(z complex128) float64 { return libm.Hypot(real(z), imag(z)) }

func isClose(t *o.Thread, a []o.Value) o.Value {
	first, second, relTol, absTol := a[0], a[1], a[2], a[3]
	z, w, relative, absolute := numbers.ToComplex(t, first), numbers.ToComplex(t, second), t.Real(relTol), t.Real(absTol)
	if relative < 0 || absolute < 0 {
		panic(o.ValueError.Errorf("tolerances must be non-negative"))
	}
	if z == w || !isFinite(z) || !isFinite(w) {
		return o.Bool(z == w)
	}
	return o.Bool(size(z-w) <= relative*max(size(z), size(w)) || size(z-w) <= absolute)
}
