package math

import (
	"math"
	"math/big"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

// addRepresentation adds the functions that round floats, take them apart and put them together.
func addRepresentation(m *o.Module) {
	m.Func("floor(x, /)", func(t *o.Thread, a []o.Value) o.Value { return Floor(t, a[0]) })
	m.Func("ceil(x, /)", func(t *o.Thread, a []o.Value) o.Value { return rounded(t, a[0], "__ceil__", math.Ceil) })
	m.Func("trunc(x, /)", func(t *o.Thread, a []o.Value) o.Value {
		result := t.CallSpecial(a[0], "__trunc__")
		if result == nil {
			panic(o.TypeError.Errorf("type %s doesn't define __trunc__ method", o.TypeName(a[0])))
		}
		return result
	})
	m.Func("isnan(x, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(math.IsNaN(t.Real(a[0]))) })
	m.Func("isinf(x, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(math.IsInf(t.Real(a[0]), 0)) })
	m.Func("isfinite(x, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(libm.IsFinite(t.Real(a[0]))) })
	m.Func("frexp(x, /)", func(t *o.Thread, a []o.Value) o.Value {
		fraction, exponent := math.Frexp(t.Real(a[0]))
		return o.NewTuple(o.Float(fraction), o.Int(exponent))
	})
	m.Func("modf(x, /)", func(t *o.Thread, a []o.Value) o.Value {
		whole, fraction := math.Modf(t.Real(a[0]))
		if math.IsInf(whole, 0) {
			fraction = math.Copysign(0, whole)
		}
		return o.NewTuple(o.Float(fraction), o.Float(whole))
	})
	m.Func("ldexp(x, i, /)", func(t *o.Thread, a []o.Value) o.Value {
		x := t.Real(a[0])
		if o.AsInt(a[1]) == nil {
			panic(o.TypeError.Errorf("Expected an int as second argument to ldexp."))
		}
		return t.Float(Checked(math.Ldexp(x, min(max(t.ClampedIndex(a[1]), math.MinInt16), math.MaxInt16)), x))
	})
	m.Func("nextafter(x, y, /, *, steps=None)", nextAfter)
}

// Floor is math.floor(v).
func Floor(t *o.Thread, v o.Value) o.Value { return rounded(t, v, "__floor__", math.Floor) }

func rounded(t *o.Thread, v o.Value, method string, round func(float64) float64) o.Value {
	if _, isExact := v.(o.Float); !isExact {
		if result := t.CallSpecial(v, method); result != nil {
			return result
		}
	}
	return numbers.Truncate(round(t.Real(v)))
}

func ulp(x float64) float64 {
	switch x = math.Abs(x); {
	case !libm.IsFinite(x):
		return x
	case x == math.MaxFloat64:
		return x - math.Nextafter(x, 0)
	}
	return math.Nextafter(x, math.Inf(1)) - x
}

// rank numbers the floats in order, with both zeros at 0.
func rank(x float64) *big.Int {
	position := new(big.Int).SetUint64(math.Float64bits(math.Abs(x)))
	if x < 0 {
		position.Neg(position)
	}
	return position
}

func nextAfter(t *o.Thread, a []o.Value) o.Value {
	from, to, steps := t.Real(a[0]), t.Real(a[1]), big.NewInt(1)
	if a[2] != o.None {
		steps.Set(o.BigOf(t.IndexValue(a[2])))
	}
	position := rank(from)
	switch distance := new(big.Int).Sub(rank(to), position); {
	case steps.Sign() < 0:
		panic(o.ValueError.Errorf("steps must be a non-negative integer"))
	case steps.Sign() == 0 || math.IsNaN(from):
		return o.Float(from)
	case math.IsNaN(to) || distance.CmpAbs(steps) <= 0:
		return o.Float(to)
	case distance.Sign() < 0:
		steps.Neg(steps)
	}
	reached := position.Add(position, steps).Int64()
	if reached != 0 {
		from = float64(reached)
	}
	return o.Float(math.Copysign(math.Float64frombits(uint64(max(reached, -reached))), from))
}
