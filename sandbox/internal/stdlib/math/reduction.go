package math

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
)

func addReductions(m *o.Module) {
	m.Func("fsum(seq, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Float(Fsum(t, a[0])) })
	m.Func("sumprod(p, q, /)", func(t *o.Thread, a []o.Value) o.Value { return SumOfProducts(t, a[0], a[1]) })
	m.Func("prod(iterable, /, *, start=1)", func(t *o.Thread, a []o.Value) o.Value {
		product := a[1]
		for factor := range t.Each(a[0]) {
			product = t.Binary(o.Mul, product, factor)
		}
		return product
	})
	m.Func("hypot(*coordinates)", func(t *o.Thread, a []o.Value) o.Value {
		return t.Float(libm.Hypot(reals(t, t.Collect(a[0]))...))
	})
	m.Func("dist(p, q, /)", func(t *o.Thread, a []o.Value) o.Value {
		p, q := t.Collect(a[0]), t.Collect(a[1])
		if len(p) != len(q) {
			panic(o.ValueError.Errorf("both points must have the same number of dimensions"))
		}
		gaps := reals(t, p)
		for i, x := range reals(t, q) {
			gaps[i] -= x
		}
		return t.Float(libm.Hypot(gaps...))
	})
}

func reals(t *o.Thread, values []o.Value) []float64 {
	floats := make([]float64, len(values))
	for i, v := range values {
		t.Tick()
		floats[i] = t.Real(v)
	}
	return floats
}

// Sum adds floats without rounding, as parts that don't overlap (Shewchuk, 1997). The zero value is 0.
type Sum struct {
	// parts grow in size. There are at most a few dozen.
	parts                 []float64
	nonFinite, infinities float64
}

// Add adds x. It raises OverflowError if the running total leaves the range of floats.
func (s *Sum) Add(x float64) {
	if !s.tryAdd(x) {
		panic(o.OverflowError.Errorf("intermediate overflow in fsum"))
	}
}

func (s *Sum) tryAdd(x float64) bool {
	if !libm.IsFinite(x) {
		if s.nonFinite, s.parts = s.nonFinite+x, nil; !math.IsNaN(x) {
			s.infinities += x
		}
		return true
	}
	kept := s.parts[:0]
	for _, part := range s.parts {
		if math.Abs(part) > math.Abs(x) {
			x, part = part, x
		}
		high := x + part
		if low := part - (high - x); low != 0 {
			kept = append(kept, low)
		}
		x = high
	}
	if s.parts = kept; x != 0 {
		s.parts = append(kept, x)
	}
	return libm.IsFinite(x)
}

// Total rounds the sum once.
func (s *Sum) Total() float64 {
	switch {
	case math.IsNaN(s.infinities):
		panic(o.ValueError.Errorf("-inf + inf in fsum"))
	case s.nonFinite != 0:
		return s.nonFinite
	}
	var total libm.Wide
	next := len(s.parts) - 1
	for ; next >= 0 && total.Low == 0; next-- {
		total = libm.Sum(total.High, s.parts[next])
	}
	// What looked like a tie is past it, if the smaller parts lean the same way.
	if next >= 0 && (total.Low < 0) == (s.parts[next] < 0) {
		if beyond := total.High + 2*total.Low; beyond-total.High == 2*total.Low {
			return beyond
		}
	}
	return total.High
}

// Fsum is math.fsum(iterable).
func Fsum(t *o.Thread, iterable o.Value) float64 {
	var sum Sum
	for v := range t.Each(iterable) {
		sum.Add(t.Real(v))
	}
	return sum.Total()
}

// SumOfProducts is math.sumprod(p, q). As in CPython, a leading run of products of ints, and then
// one of products with floats, are summed exactly; the rest goes by the ordinary operators.
func SumOfProducts(t *o.Thread, p, q o.Value) o.Value {
	lefts, rights := t.Iter(p), t.Iter(q)
	next := func() (x, y o.Value) {
		t.Tick()
		if x, y = lefts.Next(t), rights.Next(t); (x == nil) != (y == nil) {
			panic(o.ValueError.Errorf("Inputs are not the same length"))
		}
		return x, y
	}
	total := o.Value(o.Int(0))
	x, y := next()
	for ; x != nil && o.ClassOf(x) == o.IntClass && o.ClassOf(y) == o.IntClass; x, y = next() {
		total = t.Binary(o.Add, total, t.Binary(o.Mul, x, y))
	}
	var exact Sum
	var rough float64
	hasFloats := false
	for ; x != nil; x, y = next() {
		product, ok := floatProduct(t, x, y)
		// Stopping well short of overflow leaves that to the ordinary operators.
		if rough += product.High; !ok || !(math.Abs(rough) < math.MaxFloat64/2) {
			break
		}
		hasFloats = exact.tryAdd(product.Low) && exact.tryAdd(product.High)
	}
	if hasFloats {
		total = t.Binary(o.Add, total, o.Float(exact.Total()))
	}
	for ; x != nil; x, y = next() {
		total = t.Binary(o.Add, total, t.Binary(o.Mul, x, y))
	}
	return total
}

// floatProduct multiplies a plain float by a plain number.
func floatProduct(t *o.Thread, x, y o.Value) (product libm.Wide, ok bool) {
	if o.ClassOf(x) != o.FloatClass {
		x, y = y, x
	}
	if class := o.ClassOf(y); o.ClassOf(x) != o.FloatClass || class != o.FloatClass && class != o.IntClass && class != o.BoolClass {
		return product, false
	}
	return libm.Product(t.Real(x), t.Real(y)), true
}
