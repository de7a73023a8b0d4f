package numbers

import (
	"fmt"
	"math"
	"math/big"
	"strconv"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/formatspec"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
)

func defineFloat(c *o.Class) {
	o.VariadicConstructor(c, newFloat)
	c.SetShortcut(o.OfOne(func(t *o.Thread, v o.Value) o.Value { return newFloat(t, c, []o.Value{v}, nil) }))
	for _, op := range []o.Operator{o.Add, o.Sub, o.Mul, o.TrueDiv, o.FloorDiv, o.Mod, o.DivMod} {
		o.DefineOperator(c, op, func(t *o.Thread, left, right o.Value) o.Value { return floatBinary(t, op, left, right) })
	}
	DefinePower(c, floatPower)
	o.DefineComparisons(c, compareFloat)
	defineFormat(c, formatspec.Float)
	method := func(name string, run func(t *o.Thread, f float64) o.Value) {
		o.Method(c, name+"()", func(t *o.Thread, self o.Float, _ []o.Value) o.Value { return run(t, float64(self)) })
	}
	for _, name := range []string{"__pos__", "__float__", "conjugate"} {
		o.Method(c, name+"()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Unwrap(self) })
	}
	o.Getter(c, "real", func(_ *o.Thread, self o.Value) o.Value { return o.Unwrap(self) })
	o.Getter(c, "imag", func(*o.Thread, o.Value) o.Value { return o.Float(0) })
	method("__repr__", func(_ *o.Thread, f float64) o.Value { return o.NewStr(formatspec.FloatRepr(f)) })
	o.Method(c, "__hash__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		if math.IsNaN(t.Real(self)) {
			return t.InvokeMember(o.ObjectClass.Lookup("__hash__"), self, nil, nil)
		}
		return o.Int(t.Hash(o.Unwrap(self)))
	})
	method("__bool__", func(_ *o.Thread, f float64) o.Value { return o.Bool(f != 0) })
	method("__neg__", func(t *o.Thread, f float64) o.Value { return t.Float(-f) })
	method("__abs__", func(t *o.Thread, f float64) o.Value { return t.Float(math.Abs(f)) })
	method("__int__", func(_ *o.Thread, f float64) o.Value { return Truncate(f) })
	method("__trunc__", func(_ *o.Thread, f float64) o.Value { return Truncate(f) })
	method("__floor__", func(_ *o.Thread, f float64) o.Value { return Truncate(math.Floor(f)) })
	method("__ceil__", func(_ *o.Thread, f float64) o.Value { return Truncate(math.Ceil(f)) })
	method("__getnewargs__", func(_ *o.Thread, f float64) o.Value { return o.NewTuple(o.Float(f)) })
	method("is_integer", func(_ *o.Thread, f float64) o.Value { return o.Bool(libm.IsFinite(f) && f == math.Trunc(f)) })
	method("hex", func(_ *o.Thread, f float64) o.Value { return o.NewStr(hexOf(f)) })
	method("as_integer_ratio", func(_ *o.Thread, f float64) o.Value {
		numerator, denominator := Ratio(f)
		return o.NewTuple(o.NewBigInt(numerator), o.NewBigInt(denominator))
	})
	o.Method(c, "__round__(ndigits=None, /)", func(t *o.Thread, self o.Float, a []o.Value) o.Value {
		if a[0] == o.None {
			return Truncate(math.RoundToEven(float64(self)))
		}
		return t.Float(roundFloat(t, float64(self), t.ClampedIndex(t.IndexValue(a[0]))))
	})
	o.ClassMethod(c, "fromhex(string, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		text, ok := o.As[*o.Str](a[0])
		if !ok {
			panic(o.TypeError.Errorf("bad argument type for built-in operation"))
		}
		return asInstance(t, class, o.Float(parseHexFloat(text.String())))
	})
	o.ClassMethod(c, "__getformat__(typestr, /)", func(_ *o.Thread, _ *o.Class, a []o.Value) o.Value {
		if kind := o.Text(a[0], "__getformat__() argument"); kind != "double" && kind != "float" {
			panic(o.ValueError.Errorf("__getformat__() argument 1 must be 'double' or 'float'"))
		}
		return o.NewStr("IEEE, little-endian")
	})
}

// newFloat leaves keywords to a subclass's __init__.
func newFloat(t *o.Thread, class *o.Class, args []o.Value, names []string) o.Value {
	switch args = args[:len(args)-len(names)]; {
	case len(names) > 0 && class.Inherits("__init__", o.FloatClass):
		panic(o.TypeError.Errorf("float() takes no keyword arguments"))
	case len(args) > 1:
		panic(o.TypeError.Errorf("float expected at most 1 argument, got %d", len(args)))
	case len(args) == 0:
		return o.Float(0)
	case o.ClassOf(args[0]) == o.FloatClass:
		return args[0]
	}
	return t.Float(ToFloat(t, args[0]))
}

// ToFloat is float(v).
func ToFloat(t *o.Thread, v o.Value) float64 {
	if _, isSubclass := v.(*o.Instance); isSubclass && o.IsInstance(v, o.FloatClass) {
		// Real would read the value itself, past a __float__ that the subclass defines.
		result := t.CallSpecial(v, "__float__")
		if !o.IsInstance(result, o.FloatClass) {
			panic(o.TypeError.Errorf("%s.__float__ returned non-float (type %s)", o.TypeName(v), o.TypeName(result)))
		}
		return t.Real(result)
	}
	if o.ClassOf(v).Lookup("__float__") != nil || o.HasIndex(v) {
		return t.Real(v)
	}
	text, ok := numeralOf(t, v)
	if !ok {
		panic(o.TypeError.Errorf("float() argument must be a string or a real number, not '%s'", o.TypeName(v)))
	}
	f, ok := ParseFloat(text)
	if !ok {
		panic(o.ValueError.Errorf("could not convert string to float: %s", t.Repr(v)))
	}
	return f
}

// Truncate is int(f).
func Truncate(f float64) o.Value {
	switch {
	case math.Abs(f) < 1<<63:
		return o.Int(f)
	case math.IsNaN(f):
		panic(o.ValueError.Errorf("cannot convert float NaN to integer"))
	case math.IsInf(f, 0):
		panic(o.OverflowError.Errorf("cannot convert float infinity to integer"))
	}
	n, _ := big.NewFloat(f).Int(nil)
	return o.NewBigInt(n)
}

// Ratio is f.as_integer_ratio().
func Ratio(f float64) (numerator, denominator *big.Int) {
	switch {
	case math.IsNaN(f):
		panic(o.ValueError.Errorf("cannot convert NaN to integer ratio"))
	case math.IsInf(f, 0):
		panic(o.OverflowError.Errorf("cannot convert Infinity to integer ratio"))
	case f == math.Trunc(f):
		return o.BigOf(Truncate(f)), big.NewInt(1)
	}
	fraction, exponent := math.Frexp(f)
	numerator = big.NewInt(int64(fraction * (1 << 53)))
	zeros := numerator.TrailingZeroBits()
	return numerator.Rsh(numerator, zeros), new(big.Int).Lsh(big.NewInt(1), uint(53-exponent)-zeros)
}

func hexOf(f float64) string {
	if !libm.IsFinite(f) {
		return formatspec.FloatRepr(f)
	}
	sign, encoded := "", math.Float64bits(math.Abs(f))
	if math.Signbit(f) {
		sign = "-"
	}
	if f == 0 {
		return sign + "0x0.0p+0"
	}
	biased := int(encoded >> 52)
	return fmt.Sprintf("%s0x%d.%013xp%+d", sign, min(biased, 1), encoded&(1<<52-1), max(biased, 1)-1023)
}

func roundFloat(t *o.Thread, f float64, digits int) float64 {
	// Past these, rounding changes no float, or makes every one zero.
	const mostDigits, leastDigits = 323, -308
	var text string
	switch {
	case !libm.IsFinite(f) || digits > mostDigits:
		return f
	case digits < leastDigits:
		return math.Copysign(0, f)
	case digits >= 0:
		text = strconv.FormatFloat(f, 'f', digits, 64)
	default:
		numerator, denominator := Ratio(f)
		text = fmt.Sprintf("%de%d", NearestQuotient(numerator, Multiply(t, denominator, PowerOfTen(t, -digits))), -digits)
	}
	rounded, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(o.OverflowError.Errorf("rounded value too large to represent"))
	}
	return math.Copysign(rounded, f)
}

func compareFloat(_ *o.Thread, op o.Comparison, self o.Float, other o.Value) o.Value {
	if f, ok := o.As[o.Float](other); ok {
		return o.Bool(o.Holds(op, self, f))
	}
	switch integer := o.AsInt(other); {
	case integer == nil:
		return o.NotImplemented
	case !libm.IsFinite(float64(self)):
		return o.Bool(o.Holds(op, self, 0))
	default:
		return o.Bool(o.Holds(op, big.NewFloat(float64(self)).Cmp(new(big.Float).SetInt(o.BigOf(integer))), 0))
	}
}

// operand reads a float or an int, without running a subclass's methods.
func operand(t *o.Thread, v o.Value) (f float64, ok bool) {
	if f, ok := o.As[o.Float](v); ok {
		return float64(f), true
	}
	if integer := o.AsInt(v); integer != nil {
		return t.Real(integer), true
	}
	return 0, false
}

func floatBinary(t *o.Thread, op o.Operator, left, right o.Value) o.Value {
	x, isLeftNumber := operand(t, left)
	y, isRightNumber := operand(t, right)
	switch {
	case !isLeftNumber || !isRightNumber:
		return o.NotImplemented
	case op == o.Add:
		return t.Float(x + y)
	case op == o.Sub:
		return t.Float(x - y)
	case op == o.Mul:
		return t.Float(x * y)
	case y == 0:
		panic(o.ZeroDivisionError.Errorf("float %s", map[o.Operator]string{
			o.TrueDiv: "division by zero", o.FloorDiv: "floor division by zero", o.Mod: "modulo by zero", o.DivMod: "divmod()",
		}[op]))
	case op == o.TrueDiv:
		return t.Float(x / y)
	}
	quotient, remainder := FloatDivMod(x, y)
	return divisionPart(op, t.Float(quotient), t.Float(remainder))
}

// FloatDivMod is divmod, for a y that isn't zero.
func FloatDivMod(x, y float64) (quotient, remainder float64) {
	remainder = math.Mod(x, y)
	nearlyWhole := (x - remainder) / y
	if remainder != 0 && (remainder < 0) != (y < 0) {
		remainder, nearlyWhole = remainder+y, nearlyWhole-1
	}
	if quotient = math.Floor(nearlyWhole); nearlyWhole-quotient > 0.5 {
		quotient++
	}
	return math.Copysign(quotient, x/y), math.Copysign(remainder, y)
}

func floatPower(t *o.Thread, base, exponent, modulus o.Value) o.Value {
	if modulus != o.None {
		panic(modulusNeedsIntegers())
	}
	x, isBaseNumber := operand(t, base)
	y, isExponentNumber := operand(t, exponent)
	if !isBaseNumber || !isExponentNumber {
		return o.NotImplemented
	}
	power := libm.Pow(x, y)
	switch {
	case libm.IsFinite(power) || !libm.IsFinite(x) || !libm.IsFinite(y):
		return t.Float(power)
	case x == 0:
		panic(o.ZeroDivisionError.Errorf("0.0 cannot be raised to a negative power"))
	case math.IsNaN(power):
		return o.Complex(complexPower(complex(x, 0), complex(y, 0)))
	}
	const erange = 34
	panic(o.OverflowError.New(o.Int(erange), o.NewStr("Numerical result out of range")))
}
