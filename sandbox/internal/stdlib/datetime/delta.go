package datetime

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var deltaClass = o.NewClass("datetime.timedelta")

const (
	second  = 1_000_000
	fullDay = 86400 * second
	maxDays = 999_999_999
)

// delta is a timedelta: whole days, and less than a day of microseconds.
type delta struct{ days, micros int }

func (*delta) Type() *o.Type { return deltaClass.AsType() }

func floorDivide(a, b int) (quotient, remainder int) {
	if quotient, remainder = a/b, a%b; remainder < 0 {
		return quotient - 1, remainder + b
	}
	return quotient, remainder
}

func newDelta(days, micros int) *delta {
	carry, micros := floorDivide(micros, fullDay)
	if days += carry; days < math.MinInt32 || days > math.MaxInt32 {
		panic(o.OverflowError.Errorf("Python int too large to convert to C int"))
	} else if days < -maxDays || days > maxDays {
		panic(o.OverflowError.Errorf("days=%d; must have magnitude <= %d", days, maxDays))
	}
	return &delta{days, micros}
}

// Seconds returns a timedelta.
func Seconds(count int) o.Value { return newDelta(0, count*second) }

// deltaOf takes a Python int of microseconds.
func deltaOf(t *o.Thread, micros o.Value) *delta {
	if small, ok := micros.(o.Int); ok {
		return newDelta(0, int(small))
	}
	return newDelta(t.ClampedIndex(t.Binary(o.FloorDiv, micros, o.Int(fullDay))), t.Index(t.Binary(o.Mod, micros, o.Int(fullDay))))
}

// total is the length in microseconds, as a Python int.
func (d *delta) total(t *o.Thread) o.Value {
	return t.Binary(o.Add, t.Binary(o.Mul, o.Int(d.days), o.Int(fullDay)), o.Int(d.micros))
}

// offset is the length in microseconds of a delta that is known to be short.
func (d *delta) offset() int { return d.days*fullDay + d.micros }

func (d *delta) isUnderADay() bool { return d.days == 0 || d.days == -1 && d.micros > 0 }

func (d *delta) negated() *delta { return newDelta(-d.days, -d.micros) }

func wholeFloat(t *o.Thread, f float64) o.Value { return t.Call(o.IntClass, o.Float(f)) }

// constructDelta keeps whole microseconds exact, and rounds what is left over once, half to even.
func constructDelta(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
	total, leftover := o.Value(o.Int(0)), 0.0
	add := func(count o.Value, unit int) { total = t.Binary(o.Add, total, t.Binary(o.Mul, count, o.Int(unit))) }
	for _, unit := range [...]struct {
		name         string
		slot, micros int
	}{
		{"microseconds", 2, 1}, {"milliseconds", 3, 1000}, {"seconds", 1, second}, {"minutes", 4, 60 * second},
		{"hours", 5, 3600 * second}, {"days", 0, fullDay}, {"weeks", 6, 7 * fullDay},
	} {
		if count := o.AsInt(a[unit.slot]); count != nil {
			add(count, unit.micros)
			continue
		}
		f, ok := o.As[o.Float](a[unit.slot])
		if !ok {
			panic(o.TypeError.Errorf("unsupported type for timedelta %s component: %s", unit.name, o.TypeName(a[unit.slot])))
		}
		whole, fraction := math.Modf(float64(f))
		add(wholeFloat(t, whole), unit.micros)
		whole, fraction = math.Modf(fraction * float64(unit.micros))
		add(o.Int(whole), 1)
		leftover += fraction
	}
	rounded := math.Round(leftover)
	if math.Abs(rounded-leftover) == 0.5 {
		odd := float64(t.Index(t.Binary(o.Mod, total, o.Int(2))))
		rounded = math.RoundToEven(leftover+odd) - odd
	}
	add(o.Int(rounded), 1)
	return deltaOf(t, total)
}

// ratioOf returns an int or a float as a fraction, or nils.
func ratioOf(t *o.Thread, v o.Value) (numerator, denominator o.Value) {
	if f, ok := o.As[o.Float](v); ok {
		ratio := t.Unpack(t.CallMethod(f, "as_integer_ratio"), 2)
		return ratio[0], ratio[1]
	}
	return o.AsInt(v), o.Int(1)
}

// scaled rounds half to even.
func (d *delta) scaled(t *o.Thread, numerator, denominator o.Value) *delta {
	parts := t.Unpack(t.Binary(o.DivMod, t.Binary(o.Mul, d.total(t), numerator), denominator), 2)
	order := new(big.Int).Lsh(o.BigOf(parts[1]), 1).CmpAbs(o.BigOf(denominator))
	if order > 0 || order == 0 && o.BigOf(parts[0]).Bit(0) == 1 {
		return deltaOf(t, t.Binary(o.Add, parts[0], o.Int(1)))
	}
	return deltaOf(t, parts[0])
}

func (d *delta) withDelta(t *o.Thread, op o.Operator, other *delta) o.Value {
	switch op {
	case o.Add:
		return newDelta(d.days+other.days, d.micros+other.micros)
	case o.Sub:
		return newDelta(d.days-other.days, d.micros-other.micros)
	case o.TrueDiv, o.FloorDiv:
		return t.Binary(op, d.total(t), other.total(t))
	case o.Mod:
		return deltaOf(t, t.Binary(op, d.total(t), other.total(t)))
	case o.DivMod:
		return o.NewTuple(d.withDelta(t, o.FloorDiv, other), d.withDelta(t, o.Mod, other))
	default:
		return o.NotImplemented
	}
}

func deltaArithmetic(t *o.Thread, op o.Operator, left, right o.Value) o.Value {
	if op == o.Mul && !o.IsInstance(left, deltaClass) {
		left, right = right, left
	}
	d, ok := o.As[*delta](left)
	if !ok {
		return o.NotImplemented
	}
	if other, ok := o.As[*delta](right); ok {
		return d.withDelta(t, op, other)
	}
	if op == o.FloorDiv && o.AsInt(right) != nil {
		return deltaOf(t, t.Binary(op, d.total(t), o.AsInt(right)))
	}
	if op != o.Mul && op != o.TrueDiv {
		return o.NotImplemented
	}
	numerator, denominator := ratioOf(t, right)
	if numerator == nil {
		return o.NotImplemented
	} else if op == o.TrueDiv {
		return d.scaled(t, denominator, numerator)
	}
	return d.scaled(t, numerator, denominator)
}

func (d *delta) parts() *o.Tuple { return integers(d.days, d.micros/second, d.micros%second) }

func (d *delta) String() string {
	text := strings.TrimPrefix(clockAt(d.micros).iso("auto"), "0")
	switch d.days {
	case 0:
		return text
	case 1, -1:
		return fmt.Sprintf("%d day, %s", d.days, text)
	}
	return fmt.Sprintf("%d days, %s", d.days, text)
}

func defineDelta(c *o.Class) {
	names := []string{"days", "seconds", "microseconds"}
	o.Constructor(c, "__new__(days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0)", constructDelta)
	c.Set("min", &delta{-maxDays, 0})
	c.Set("max", &delta{maxDays, fullDay - 1})
	c.Set("resolution", &delta{0, 1})
	for i, name := range names {
		o.Getter(c, name, func(_ *o.Thread, d *delta) o.Value { return d.parts().Items[i] })
	}
	for _, op := range []o.Operator{o.Add, o.Sub, o.Mul, o.TrueDiv, o.FloorDiv, o.Mod, o.DivMod} {
		o.DefineOperator(c, op, func(t *o.Thread, left, right o.Value) o.Value { return deltaArithmetic(t, op, left, right) })
	}
	o.DefineComparisons(c, func(_ *o.Thread, op o.Comparison, d *delta, v o.Value) o.Value {
		other, ok := o.As[*delta](v)
		if !ok {
			return o.NotImplemented
		}
		return o.Bool(o.Holds(op, cmp.Or(cmp.Compare(d.days, other.days), cmp.Compare(d.micros, other.micros)), 0))
	})
	query(c, "__hash__", func(t *o.Thread, d *delta) o.Value { return o.Int(t.Hash(d.parts())) })
	selfMethod(c, "__reduce__()", func(_ *o.Thread, self o.Value, d *delta, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(self), d.parts())
	})
	query(c, "__bool__", func(_ *o.Thread, d *delta) o.Value { return o.Bool(*d != delta{}) })
	query(c, "__neg__", func(_ *o.Thread, d *delta) o.Value { return d.negated() })
	query(c, "__pos__", func(_ *o.Thread, d *delta) o.Value { return d })
	query(c, "__abs__", func(_ *o.Thread, d *delta) o.Value {
		if d.days < 0 {
			return d.negated()
		}
		return d
	})
	query(c, "total_seconds", func(t *o.Thread, d *delta) o.Value { return t.Binary(o.TrueDiv, d.total(t), o.Int(second)) })
	query(c, "__str__", func(_ *o.Thread, d *delta) o.Value { return o.NewStr(d.String()) })
	defineRepr(c, func(t *o.Thread, d *delta) string {
		var shown []string
		for i, part := range d.parts().Items {
			if t.Truth(part) {
				shown = append(shown, names[i]+"="+t.Repr(part))
			}
		}
		return cmp.Or(strings.Join(shown, ", "), "0")
	})
}
