// Package fractions is Python's fractions module.
package fractions

import (
	"math/big"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
	"github.com/periscope/periscope/sandbox/internal/stdlib/decimal"
	tower "github.com/periscope/periscope/sandbox/internal/stdlib/numbers"
)

// Class is Fraction.
var Class = o.NewClass("fractions.Fraction", tower.Rational)

func init() {
	o.RegisterModule("fractions", func(_ *o.Thread, m *o.Module) { m.Classes(Class) })
	Class.Define(define)
}

func define(c *o.Class) {
	o.Constructor(c, "def __new__(numerator=0, denominator=None)", construct)
	defineConverter(c, "from_float(f)", o.FloatClass, "floats")
	defineConverter(c, "from_decimal(dec)", decimal.Class, "Decimals")
	defineArithmetic(c)
	for _, prefix := range []string{"", "_"} {
		o.Getter(c, prefix+"numerator", func(_ *o.Thread, f *Fraction) o.Value { return o.NewBigInt(f.Numerator) })
		o.Getter(c, prefix+"denominator", func(_ *o.Thread, f *Fraction) o.Value { return o.NewBigInt(f.Denominator) })
	}
	method := func(name string, run func(t *o.Thread, f *Fraction) o.Value) {
		o.Method(c, "def "+name+"()", func(t *o.Thread, f *Fraction, _ []o.Value) o.Value { return run(t, f) })
	}
	for _, name := range []string{"__int__", "__trunc__"} {
		method(name, func(_ *o.Thread, f *Fraction) o.Value { return o.NewBigInt(quotient(f.Numerator, f.Denominator)) })
	}
	method("__floor__", func(_ *o.Thread, f *Fraction) o.Value { return o.NewBigInt(f.floor()) })
	method("__ceil__", func(t *o.Thread, f *Fraction) o.Value { return t.Negate(o.NewBigInt(f.Negated().floor())) })
	method("__float__", func(_ *o.Thread, f *Fraction) o.Value { return o.Float(f.Float()) })
	method("__bool__", func(_ *o.Thread, f *Fraction) o.Value { return o.Bool(f.Numerator.Sign() != 0) })
	method("__pos__", func(_ *o.Thread, f *Fraction) o.Value { return f })
	method("__neg__", func(_ *o.Thread, f *Fraction) o.Value { return f.Negated() })
	method("__abs__", func(_ *o.Thread, f *Fraction) o.Value { return f.abs() })
	method("__hash__", func(t *o.Thread, f *Fraction) o.Value { return o.Int(f.hash(t)) })
	method("__str__", func(t *o.Thread, f *Fraction) o.Value { return o.NewStr(format(t, f, "-")) })
	method("is_integer", func(_ *o.Thread, f *Fraction) o.Value { return o.Bool(f.IsWhole()) })
	method("as_integer_ratio", func(_ *o.Thread, f *Fraction) o.Value { return termsOf(f) })
	o.Method(c, "def __repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr(o.ClassOf(self).Name + t.Repr(termsOf(self)))
	})
	o.Method(c, "def __reduce__()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(self), termsOf(self))
	})
	o.Method(c, "def __copy__()", copyOf)
	o.Method(c, "def __deepcopy__(memo)", copyOf)
	o.Method(c, "def __format__(format_spec, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return o.NewStr(format(t, self, o.Text(a[0], "__format__() argument")))
	})
	o.Method(c, "def __round__(ndigits=None)", func(t *o.Thread, f *Fraction, a []o.Value) o.Value {
		if a[0] == o.None {
			return o.NewBigInt(f.nearest())
		}
		places := t.Index(a[0])
		return Whole(f.shifted(t, places).nearest()).shifted(t, -places)
	})
	o.Method(c, "def limit_denominator(max_denominator=1000000)", func(t *o.Thread, f *Fraction, a []o.Value) o.Value {
		if t.Test(o.Lt, a[0], o.Int(1)) {
			panic(o.ValueError.Errorf("max_denominator should be at least 1"))
		}
		return f.limited(t, o.BigOf(numbers.ToInt(t, a[0])))
	})
	abc.Finish(c)
}

func native(self o.Value) *Fraction {
	f, ok := o.As[*Fraction](self)
	if !ok {
		panic(o.TypeError.Errorf("'%s' object was not made by Fraction.__new__()", o.TypeName(self)))
	}
	return f
}

func termsOf(self o.Value) *o.Tuple {
	f := native(self)
	return o.NewTuple(o.NewBigInt(f.Numerator), o.NewBigInt(f.Denominator))
}

func copyOf(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	if o.ClassOf(self) == Class {
		return self
	}
	return t.Call(o.ClassOf(self), termsOf(self).Items...)
}

// exact returns an int or a Fraction as a Fraction, or else nil.
func exact(v o.Value) *Fraction {
	if integer := o.AsInt(v); integer != nil {
		return Whole(o.BigOf(integer))
	}
	f, _ := o.As[*Fraction](v)
	return f
}

// rational is exact for any numbers.Rational.
func rational(t *o.Thread, v o.Value) *Fraction {
	if f := exact(v); f != nil || o.ClassOf(v) == o.FloatClass || !abc.IsInstance(t, v, tower.Rational) {
		return f
	}
	return FromTerms(t, t.GetAttr(v, "numerator"), t.GetAttr(v, "denominator"))
}

// FromTerms is New for Python's integers.
func FromTerms(t *o.Thread, numerator, denominator o.Value) *Fraction {
	return New(t, o.BigOf(t.IndexValue(numerator)), o.BigOf(t.IndexValue(denominator)))
}

// FromRatioMethod asks a number for its as_integer_ratio().
func FromRatioMethod(t *o.Thread, v o.Value) *Fraction {
	terms := t.Unpack(t.CallMethod(v, "as_integer_ratio"), 2)
	return FromTerms(t, terms[0], terms[1])
}

func construct(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
	f := rational(t, a[0])
	if a[1] != o.None {
		g := rational(t, a[1])
		if f == nil || g == nil {
			panic(o.TypeError.Errorf("both arguments should be Rational instances"))
		}
		numerator, denominator := f.crossed(t, g)
		return New(t, numerator, denominator)
	}
	text, isText := o.As[*o.Str](a[0])
	switch {
	case f != nil:
		return f
	case o.IsInstance(a[0], o.FloatClass) || o.IsInstance(a[0], decimal.Class):
		return FromRatioMethod(t, a[0])
	case !isText:
		panic(o.TypeError.Errorf("argument should be a string or a Rational instance"))
	}
	if f = parse(t, numbers.ASCIINumeral(t, text.String())); f == nil {
		panic(o.ValueError.Errorf("Invalid literal for Fraction: %s", t.Repr(a[0])))
	}
	return f
}

func defineConverter(c *o.Class, signature string, source *o.Class, plural string) {
	name, _, _ := strings.Cut(signature, "(")
	o.ClassMethod(c, "def "+signature, func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		if o.AsInt(a[0]) == nil && !o.IsInstance(a[0], source) {
			panic(o.TypeError.Errorf("%s.%s() only takes %s, not %s (%s)", class.Name, name, plural, t.Repr(a[0]), o.ClassOf(a[0]).Name))
		}
		f := FromRatioMethod(t, a[0])
		if class != Class {
			return o.NewInstance(class, f)
		}
		return f
	})
}

// unsigned reads decimal digits with underscores between them, or returns nil.
func unsigned(t *o.Thread, text string) *big.Int {
	if strings.Trim(text, "0123456789_") == "" {
		if n := numbers.ParseInt(t, text, 10); n != nil {
			return o.BigOf(n)
		}
	}
	return nil
}

// parse returns nil for text that is no fraction.
func parse(t *o.Thread, text string) *Fraction {
	text, isNegative := numbers.CutSign(text)
	withSign := func(n *big.Int) *big.Int {
		if isNegative {
			return new(big.Int).Neg(n)
		}
		return n
	}
	if above, below, isRatio := strings.Cut(text, "/"); isRatio {
		numerator, denominator := unsigned(t, strings.TrimRight(above, " \t\n\v\f\r")), unsigned(t, strings.TrimSpace(below))
		if numerator == nil || denominator == nil {
			return nil
		}
		return New(t, withSign(numerator), denominator)
	}
	text, ok := numbers.WithoutUnderscores(strings.ToLower(text), 10)
	mantissa, exponent, hasExponent := strings.Cut(text, "e")
	whole, decimals, _ := strings.Cut(mantissa, ".")
	if !hasExponent {
		exponent = "0"
	}
	digits, places := unsigned(t, whole+decimals), numbers.ParseInt(t, exponent, 10)
	if !ok || digits == nil || places == nil {
		return nil
	}
	return Whole(withSign(digits)).shifted(t, t.Index(places)).shifted(t, -len(decimals))
}

func defineArithmetic(c *o.Class) {
	for _, op := range []o.Operator{o.Add, o.Sub, o.Mul, o.TrueDiv, o.FloorDiv, o.Mod, o.DivMod} {
		o.DefineOperator(c, op, func(t *o.Thread, left, right o.Value) o.Value {
			f, g := rational(t, left), exact(right)
			switch {
			case f != nil && g != nil:
				return apply(t, op, f, g)
			case f == nil && abc.IsInstance(t, left, tower.Real):
				return t.Binary(op, o.Float(t.Real(left)), o.Float(t.Real(right)))
			case o.IsInstance(right, o.FloatClass):
				return t.Binary(op, o.Float(t.Real(left)), right)
			case op <= o.TrueDiv && o.IsInstance(right, o.ComplexClass):
				return t.Binary(op, o.Complex(numbers.ToComplex(t, left)), right)
			case op <= o.TrueDiv && f == nil && abc.IsInstance(t, left, tower.Complex):
				return t.Binary(op, o.Complex(numbers.ToComplex(t, left)), o.Complex(numbers.ToComplex(t, right)))
			}
			return o.NotImplemented
		})
	}
	o.Method(c, "def __pow__(b)", func(t *o.Thread, f *Fraction, a []o.Value) o.Value { return power(t, f, a[0]) })
	o.Method(c, "def __rpow__(a)", func(t *o.Thread, f *Fraction, a []o.Value) o.Value {
		if base := rational(t, a[0]); base != nil && (!f.IsWhole() || f.Numerator.Sign() < 0) {
			return power(t, base, f)
		}
		if f.IsWhole() {
			return t.Binary(o.Pow, a[0], o.NewBigInt(f.Numerator))
		}
		return t.Binary(o.Pow, a[0], o.Float(f.Float()))
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, f *Fraction, other o.Value) o.Value {
		other = numbers.RealToCompare(op, other)
		g := rational(t, other)
		if x, isFloat := o.As[o.Float](other); isFloat {
			if !libm.IsFinite(float64(x)) {
				return o.Bool(o.Holds(op, 0, x))
			}
			g = FromFloat(float64(x))
		}
		if g == nil {
			return o.NotImplemented
		}
		return o.Bool(o.Holds(op, f.compare(t, g), 0))
	})
}

func apply(t *o.Thread, op o.Operator, f, g *Fraction) o.Value {
	switch op {
	case o.Add:
		return f.Add(t, g)
	case o.Sub:
		return f.Add(t, g.Negated())
	case o.Mul:
		return f.Mul(t, g)
	case o.TrueDiv:
		return f.Div(t, g)
	}
	left, right := f.crossed(t, g)
	result := t.Binary(op, o.NewBigInt(left), o.NewBigInt(right))
	remainder := func(crossed o.Value) o.Value {
		return New(t, o.BigOf(crossed), numbers.Multiply(t, f.Denominator, g.Denominator))
	}
	if pair, isPair := result.(*o.Tuple); isPair {
		return o.NewTuple(pair.Items[0], remainder(pair.Items[1]))
	}
	if op == o.Mod {
		return remainder(result)
	}
	return result
}

func power(t *o.Thread, base *Fraction, exponent o.Value) o.Value {
	switch g := rational(t, exponent); {
	case g != nil && g.IsWhole():
		return base.power(t, g.Numerator)
	case g != nil:
		exponent = o.Float(g.Float())
	case !o.IsInstance(exponent, o.FloatClass) && !o.IsInstance(exponent, o.ComplexClass):
		return o.NotImplemented
	}
	return t.Binary(o.Pow, o.Float(base.Float()), exponent)
}
