// Package decimal is Python's decimal module.
package decimal

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
	tower "github.com/periscope/periscope/sandbox/internal/stdlib/numbers"
)

// Class is Decimal.
var Class = o.NewClass("decimal.Decimal")

func init() {
	o.RegisterModule("decimal", load)
	Class.Define(define)
	contextClass.Define(defineContext)
	managerClass.Define(defineManager)
	signalDictClass.Define(defineSignalDict)
}

// leastExponent is MIN_ETINY.
const leastExponent = -2*maxExponent + 1

func load(t *o.Thread, m *o.Module) {
	m.Classes(Class, contextClass, exceptionClass)
	m.Classes(conditionClasses[:]...)
	addContexts(t, m)
	for _, rounding := range roundings {
		m.Set(roundingName(rounding), o.NewStr(roundingName(rounding)))
	}
	m.Set("MAX_PREC", o.Int(maxExponent))
	m.Set("MAX_EMAX", o.Int(maxExponent))
	m.Set("MIN_EMIN", o.Int(-maxExponent))
	m.Set("MIN_ETINY", o.Int(leastExponent))
	m.Set("HAVE_THREADS", o.True)
	m.Set("HAVE_CONTEXTVAR", o.False)
	m.Set("DecimalTuple", t.Invoke(t.GetAttr(t.Env.Import("collections"), "namedtuple"), nil,
		[]o.Value{o.NewStr("DecimalTuple"), o.NewStr("sign digits exponent"), o.NewStr(m.Name)}, []string{"module"}))
}

func define(c *o.Class) {
	o.Constructor(c, "Decimal(value='0', context=None)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		return contextOf(t, a[1]).run(t, func(c *calculation) o.Value {
			d := c.convert(a[0], true)
			if d.exponent < leastExponent || d.adjusted() > maxExponent {
				return c.fail(invalidOperation)
			}
			return d
		})
	})
	o.ClassMethod(c, "from_float(f, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value { return t.Call(class, fromNumber(t, a[0])) })
	defineOperations(c)
	defineOperators(c)
	defineConversions(c)
	o.DefineComparisons(c, compare)
	for _, signature := range []string{"conjugate()", "__copy__()", "__deepcopy__(memo, /)"} {
		o.Method(c, signature, o.ReturnSelf)
	}
	o.Getter(c, "real", func(_ *o.Thread, self o.Value) o.Value { return self })
	o.Getter(c, "imag", func(*o.Thread, o.Value) o.Value { return fromInt(0) })
	o.Method(c, "adjusted()", func(_ *o.Thread, d *Decimal, _ []o.Value) o.Value {
		if !d.isFinite() {
			return o.Int(0)
		}
		return o.Int(d.adjusted())
	})
	o.Method(c, "__hash__()", func(t *o.Thread, d *Decimal, _ []o.Value) o.Value {
		switch {
		case d.isSignalling():
			panic(o.TypeError.Errorf("Cannot hash a signaling NaN value"))
		case d.isNaN():
			return t.ID(d)
		}
		return o.Int(d.hash(t))
	})
}

func defineConversions(c *o.Class) {
	text := func(t *o.Thread, d *Decimal) string { return d.text(t, current(t).capitals, false) }
	o.Method(c, "__str__()", func(t *o.Thread, d *Decimal, _ []o.Value) o.Value { return o.NewStr(text(t, d)) })
	o.Method(c, "__repr__()", func(t *o.Thread, d *Decimal, _ []o.Value) o.Value { return o.NewStr("Decimal('" + text(t, d) + "')") })
	o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(self), o.NewTuple(o.NewStr(text(t, requireOperands(self)[0]))))
	})
	o.Method(c, "__format__(format_spec, /)", func(t *o.Thread, d *Decimal, a []o.Value) o.Value {
		spec, ok := o.As[*o.Str](a[0])
		if !ok {
			panic(o.TypeError.Errorf("format arg must be str"))
		}
		return o.NewStr(current(t).begin(t).format(d, spec.String()))
	})
	o.Method(c, "__bool__()", func(_ *o.Thread, d *Decimal, _ []o.Value) o.Value { return o.Bool(!d.isZero()) })
	o.Method(c, "__complex__()", func(_ *o.Thread, d *Decimal, _ []o.Value) o.Value { return o.Complex(complex(d.float(), 0)) })
	o.Method(c, "__float__()", func(_ *o.Thread, d *Decimal, _ []o.Value) o.Value { return o.Float(d.float()) })
	integral := func(name string, rounding apd.Rounder) {
		o.Method(c, name+"()", func(t *o.Thread, d *Decimal, _ []o.Value) o.Value { return d.toInt(t, rounding) })
	}
	integral("__int__", apd.RoundDown)
	integral("__trunc__", apd.RoundDown)
	integral("__floor__", apd.RoundFloor)
	integral("__ceil__", apd.RoundCeiling)
	o.Method(c, "__round__(ndigits=?, /)", func(t *o.Thread, d *Decimal, a []o.Value) o.Value {
		if a[0] == nil {
			return d.toInt(t, apd.RoundHalfEven)
		}
		if o.AsInt(a[0]) == nil {
			panic(o.TypeError.Errorf("optional arg must be an integer"))
		}
		return current(t).run(t, func(c *calculation) o.Value { return c.quantize(d, zero(false, -t.Index(a[0]))) })
	})
	o.Method(c, "as_integer_ratio()", func(t *o.Thread, d *Decimal, _ []o.Value) o.Value {
		d.requireFinite("integer ratio")
		numerator, denominator, _ := aligned(t, d, fromInt(1))
		divisor := numbers.GCD(t, numerator, denominator)
		numerator = finite(d.isNegative, new(big.Int).Quo(numerator, divisor), 0).signedCoefficient()
		return o.NewTuple(o.NewBigInt(numerator), o.NewBigInt(new(big.Int).Quo(denominator, divisor)))
	})
	o.Method(c, "as_tuple()", asTuple)
}

func (d *Decimal) requireFinite(target string) {
	switch {
	case d.isNaN():
		panic(o.ValueError.Errorf("cannot convert NaN to %s", target))
	case d.isInfinite():
		panic(o.OverflowError.Errorf("cannot convert Infinity to %s", target))
	}
}

func (d *Decimal) toInt(t *o.Thread, rounding apd.Rounder) o.Value {
	d.requireFinite("integer")
	return o.NewBigInt(d.integer(t, rounding))
}

func (d *Decimal) float() float64 {
	size := math.Inf(1)
	switch {
	case d.isSignalling():
		panic(o.ValueError.Errorf("cannot convert signaling NaN to float"))
	case d.isNaN():
		size = numbers.NaN()
	case d.isFinite():
		// The only error is that of a result out of range, which comes with infinity.
		size, _ = strconv.ParseFloat(fmt.Sprintf("0.%de%d", d.coefficient, d.adjusted()+1), 64)
	}
	if d.isNegative {
		return -size
	}
	return size
}

// formLetters stands for each apd.Form in the exponent of a DecimalTuple.
var formLetters = [...]string{apd.Infinite: "F", apd.NaNSignaling: "N", apd.NaN: "n"}

func asTuple(t *o.Thread, d *Decimal, _ []o.Value) o.Value {
	var digits []o.Value
	if !d.isNaN() || d.coefficient.Sign() != 0 {
		t.Reserve(d.digits(), o.ValueSize)
		for _, digit := range d.coefficient.String() {
			digits = append(digits, o.Int(digit-'0'))
		}
	}
	exponent := o.Value(o.Int(d.exponent))
	if !d.isFinite() {
		exponent = o.NewStr(formLetters[d.form])
	}
	return t.Call(t.GetAttr(t.Env.Import("decimal"), "DecimalTuple"), o.AsInt(o.Bool(d.isNegative)), o.TupleOf(digits), exponent)
}

func fromNumber(t *o.Thread, v o.Value) *Decimal {
	if f, ok := o.As[o.Float](v); ok {
		return fromFloat(t, float64(f))
	}
	if o.AsInt(v) == nil {
		panic(o.TypeError.Errorf("argument must be int or float"))
	}
	return operand(v)
}

// convert is exact. If isLenient, text may have underscores, and spaces around it.
func (c *calculation) convert(v o.Value, isLenient bool) *Decimal {
	switch native := o.Unwrap(v).(type) {
	case *o.Str:
		if d := parseShort(native.String()); d != nil {
			return d
		}
		text := numbers.ASCIINumeral(c.t, native.String())
		if isLenient {
			return c.parse(strings.ReplaceAll(text, "_", ""))
		}
		if len(text) != native.Len() {
			return c.fail(conversionSyntax)
		}
		return c.parse(text)
	case o.Float:
		c.met |= floatOperation
		return fromFloat(c.t, float64(native))
	case *o.Tuple, *o.List:
		return c.parse(tupleText(c.t, c.t.Collect(native)))
	}
	return requireOperands(v)[0]
}

func tupleText(t *o.Thread, parts []o.Value) string {
	if len(parts) != 3 {
		panic(o.ValueError.Errorf("argument must be a sequence of length 3"))
	}
	sign, ok := o.AsInt(parts[0]).(o.Int)
	if !ok || sign != 0 && sign != 1 {
		panic(o.ValueError.Errorf("sign must be an integer with the value 0 or 1"))
	}
	if !o.IsInstance(parts[1], o.TupleClass) && !o.IsInstance(parts[1], o.ListClass) {
		panic(o.ValueError.Errorf("coefficient must be a tuple of digits"))
	}
	digits := []byte{'0'}
	for item := range t.Each(o.Unwrap(parts[1])) {
		digit, ok := o.AsInt(item).(o.Int)
		if !ok || digit < 0 || digit > 9 {
			panic(o.ValueError.Errorf("coefficient must be a tuple of digits"))
		}
		digits = append(digits, '0'+byte(digit))
	}
	prefix := "+-"[sign : sign+1]
	letter, isText := o.As[*o.Str](parts[2])
	switch {
	case o.AsInt(parts[2]) != nil:
		return fmt.Sprintf("%s%se%d", prefix, digits, t.Index(parts[2]))
	case !isText:
		panic(o.ValueError.Errorf("exponent must be an integer"))
	case letter.String() == formLetters[apd.Infinite]:
		return prefix + "inf"
	case letter.String() == formLetters[apd.NaN]:
		return prefix + "nan" + string(digits)
	case letter.String() == formLetters[apd.NaNSignaling]:
		return prefix + "snan" + string(digits)
	}
	panic(o.ValueError.Errorf("string argument in the third position must be 'F', 'n' or 'N'"))
}

func compare(t *o.Thread, op o.Comparison, a *Decimal, other o.Value) o.Value {
	x, b, isEquality := current(t), operand(other), op == o.Eq || op == o.Ne
	switch f, isFloat := o.As[o.Float](numbers.RealToCompare(op, other)); {
	case isFloat:
		if x.flags |= floatOperation; !isEquality {
			x.signal(floatOperation)
		}
		b = fromFloat(t, float64(f))
	case b != nil:
	case abc.IsInstance(t, other, tower.Rational):
		terms := requireOperands(t.GetAttr(other, "numerator"), t.GetAttr(other, "denominator"))
		if b = terms[0]; a.isFinite() {
			a = x.begin(t).exactProduct(a, terms[1])
		}
	default:
		return o.NotImplemented
	}
	if !a.isNaN() && !b.isNaN() {
		return o.Bool(o.Holds(op, order(t, a, b), 0))
	}
	if !isEquality || a.isSignalling() || b.isSignalling() {
		x.signal(invalidOperation)
	}
	return o.Bool(op == o.Ne)
}
