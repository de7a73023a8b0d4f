package decimal

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

// operation is something that Context offers, and perhaps Decimal too.
type operation struct {
	name string
	// parameters are those of Decimal's method, or "" if it has none of this name.
	parameters string
	arity      int
	apply      func(c *calculation, operands []*Decimal) o.Value
}

const (
	noMethod     = ""
	bare         = "()"
	withContext  = "(context=None)"
	withOther    = "(other, context=None)"
	withRounding = "(rounding=None, context=None)"
)

func unary[T o.Value](name, parameters string, apply func(*calculation, *Decimal) T) operation {
	return operation{name, parameters, 1, func(c *calculation, d []*Decimal) o.Value { return apply(c, d[0]) }}
}

func binary[T o.Value](name, parameters string, apply func(*calculation, *Decimal, *Decimal) T) operation {
	return operation{name, parameters, 2, func(c *calculation, d []*Decimal) o.Value { return apply(c, d[0], d[1]) }}
}

func predicate(name string, holds func(*Decimal) bool) operation {
	return unary(name, bare, func(_ *calculation, d *Decimal) o.Bool { return o.Bool(holds(d)) })
}

func (c *calculation) divmod(a, b *Decimal) *o.Tuple {
	return o.NewTuple(c.divideInt(a, b), c.remainder(a, b))
}

func (c *calculation) kind(d *Decimal) string {
	switch {
	case d.isSignalling():
		return "sNaN"
	case d.isNaN():
		return "NaN"
	case d.isInfinite():
		return "Infinity"
	case d.isZero():
		return "Zero"
	case d.adjusted() < c.emin:
		return "Subnormal"
	}
	return "Normal"
}

func (c *calculation) numberClass(d *Decimal) *o.Str {
	switch {
	case d.isNaN():
		return o.NewStr(c.kind(d))
	case d.isNegative:
		return o.NewStr("-" + c.kind(d))
	}
	return o.NewStr("+" + c.kind(d))
}

func operations() []operation {
	type c = calculation
	same := func(_ *c, d *Decimal) *Decimal { return d }
	return []operation{
		unary("abs", noMethod, (*c).abs), unary("plus", noMethod, (*c).plus), unary("minus", noMethod, (*c).minus),
		binary("add", noMethod, (*c).add), binary("subtract", noMethod, (*c).subtract), binary("multiply", noMethod, (*c).multiply),
		binary("divide", noMethod, (*c).divide), binary("divide_int", noMethod, (*c).divideInt),
		binary("remainder", noMethod, (*c).remainder), binary("divmod", noMethod, (*c).divmod),
		unary("exp", withContext, (*c).exp), unary("ln", withContext, (*c).ln), unary("log10", withContext, (*c).log10),
		unary("logb", withContext, (*c).logb), unary("sqrt", withContext, (*c).sqrt), unary("normalize", withContext, (*c).normalize),
		unary("next_plus", withContext, next(false)), unary("next_minus", withContext, next(true)),
		unary("to_integral", withRounding, (*c).toIntegral), unary("to_integral_value", withRounding, (*c).toIntegral),
		unary("to_integral_exact", withRounding, (*c).toIntegralExact),
		binary("quantize", "(exp, rounding=None, context=None)", (*c).quantize),
		binary("compare", withOther, (*c).compare), binary("compare_signal", withOther, (*c).compareSignal),
		binary("compare_total", withOther, func(c *c, a, b *Decimal) *Decimal { return fromInt(totalOrder(c.t, a, b)) }),
		binary("compare_total_mag", withOther, func(c *c, a, b *Decimal) *Decimal { return fromInt(totalOrder(c.t, a.abs(), b.abs())) }),
		binary("max", withOther, extreme(1, false)), binary("max_mag", withOther, extreme(1, true)),
		binary("min", withOther, extreme(-1, false)), binary("min_mag", withOther, extreme(-1, true)),
		binary("remainder_near", withOther, (*c).remainderNear), binary("scaleb", withOther, (*c).scaleb),
		binary("copy_sign", withOther, func(_ *c, a, b *Decimal) *Decimal { return a.withSign(b.isNegative) }),
		binary("same_quantum", withOther, func(_ *c, a, b *Decimal) o.Bool {
			return o.Bool(a.isNaN() && b.isNaN() || a.form == b.form && a.exponent == b.exponent)
		}),
		{"fma", "(other, third, context=None)", 3, func(c *c, d []*Decimal) o.Value { return c.add(c.exactProduct(d[0], d[1]), d[2]) }},
		unary("canonical", bare, same), unary("copy_decimal", noMethod, same),
		unary("copy_abs", bare, func(_ *c, d *Decimal) *Decimal { return d.abs() }),
		unary("copy_negate", bare, func(_ *c, d *Decimal) *Decimal { return d.negated() }),
		unary("to_sci_string", noMethod, func(c *c, d *Decimal) *o.Str { return o.NewStr(d.text(c.t, c.capitals, false)) }),
		unary("to_eng_string", withContext, func(c *c, d *Decimal) *o.Str { return o.NewStr(d.text(c.t, c.capitals, true)) }),
		unary("number_class", withContext, (*c).numberClass),
		unary("is_normal", withContext, func(c *c, d *Decimal) o.Bool { return c.kind(d) == "Normal" }),
		unary("is_subnormal", withContext, func(c *c, d *Decimal) o.Bool { return c.kind(d) == "Subnormal" }),
		predicate("is_finite", (*Decimal).isFinite), predicate("is_infinite", (*Decimal).isInfinite),
		predicate("is_nan", (*Decimal).isNaN), predicate("is_snan", (*Decimal).isSignalling), predicate("is_zero", (*Decimal).isZero),
		predicate("is_qnan", func(d *Decimal) bool { return d.isNaN() && !d.isSignalling() }),
		predicate("is_signed", func(d *Decimal) bool { return d.isNegative }),
		predicate("is_canonical", func(*Decimal) bool { return true }),
	}
}

// defineShared adds what is the same on Decimal and Context.
func defineShared(c *o.Class) {
	o.Method(c, "radix()", func(*o.Thread, o.Value, []o.Value) o.Value { return fromInt(10) })
	for _, name := range []string{"logical_and", "logical_or", "logical_xor", "logical_invert", "rotate", "shift", "next_toward"} {
		o.VariadicMethod(c, name, func(*o.Thread, o.Value, []o.Value, []string) o.Value {
			panic(o.Unsupported(c.MessageName() + "." + name))
		})
	}
}

// operand returns a Decimal or an int as a Decimal, or else nil.
func operand(v o.Value) *Decimal {
	switch v := v.(type) {
	case *Decimal:
		return v
	case o.Int:
		return fromInt(int(v))
	}
	if integer := o.AsInt(v); integer != nil {
		return fromBig(o.BigOf(integer))
	}
	d, _ := o.As[*Decimal](v)
	return d
}

func inconvertible(v o.Value) *o.Exception {
	return o.TypeError.Errorf("conversion from %s to Decimal is not supported", o.TypeName(v))
}

func requireOperands(values ...o.Value) []*Decimal {
	operands := make([]*Decimal, len(values))
	for i, v := range values {
		if operands[i] = operand(v); operands[i] == nil {
			panic(inconvertible(v))
		}
	}
	return operands
}

func defineContextOperations(class *o.Class) {
	for _, op := range operations() {
		parameters := strings.Join([]string{"a", "b", "c"}[:op.arity], ", ")
		o.Method(class, op.name+"("+parameters+", /)", func(t *o.Thread, x *context, a []o.Value) o.Value {
			return x.run(t, func(c *calculation) o.Value { return op.apply(c, requireOperands(a...)) })
		})
	}
	o.Method(class, "power(a, b, modulo=None)", func(t *o.Thread, x *context, a []o.Value) o.Value { return x.power(t, a[0], a[1], a[2]) })
	defineShared(class)
}

func (x *context) power(t *o.Thread, base, exponent, modulus o.Value) o.Value {
	return x.run(t, func(c *calculation) o.Value {
		d := requireOperands(base, exponent)
		if modulus == o.None {
			return c.power(d[0], d[1])
		}
		return c.modularPower(d[0], d[1], requireOperands(modulus)[0])
	})
}

func defineOperations(class *o.Class) {
	for _, op := range operations() {
		if op.parameters == noMethod {
			continue
		}
		o.Method(class, op.name+op.parameters, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			others, options := a[:op.arity-1], a[op.arity-1:]
			given := o.None
			if len(options) > 0 {
				given = options[len(options)-1]
			}
			return contextOf(t, given).run(t, func(c *calculation) o.Value {
				if len(options) == 2 && options[0] != o.None {
					c.rounding = roundingOf(options[0])
				}
				return op.apply(c, requireOperands(append(append(make([]o.Value, 0, 3), self), others...)...))
			})
		})
	}
	defineShared(class)
}

func defineOperator[T o.Value](class *o.Class, op o.Operator, apply func(*calculation, *Decimal, *Decimal) T) {
	o.DefineOperator(class, op, func(t *o.Thread, left, right o.Value) o.Value {
		a, b := operand(left), operand(right)
		if a == nil || b == nil {
			return o.NotImplemented
		}
		return current(t).run(t, func(c *calculation) o.Value { return apply(c, a, b) })
	})
}

func defineOperators(class *o.Class) {
	type c = calculation
	defineOperator(class, o.Add, (*c).add)
	defineOperator(class, o.Sub, (*c).subtract)
	defineOperator(class, o.Mul, (*c).multiply)
	defineOperator(class, o.TrueDiv, (*c).divide)
	defineOperator(class, o.FloorDiv, (*c).divideInt)
	defineOperator(class, o.Mod, (*c).remainder)
	defineOperator(class, o.DivMod, (*c).divmod)
	numbers.DefinePower(class, func(t *o.Thread, base, exponent, modulus o.Value) o.Value {
		if operand(base) == nil || operand(exponent) == nil || modulus != o.None && operand(modulus) == nil {
			return o.NotImplemented
		}
		return current(t).power(t, base, exponent, modulus)
	})
	for _, op := range []operation{unary("__pos__", bare, (*c).plus), unary("__neg__", bare, (*c).minus), unary("__abs__", bare, (*c).abs)} {
		o.Method(class, op.name+op.parameters, func(t *o.Thread, d *Decimal, _ []o.Value) o.Value {
			return current(t).run(t, func(c *c) o.Value { return op.apply(c, []*Decimal{d}) })
		})
	}
}
