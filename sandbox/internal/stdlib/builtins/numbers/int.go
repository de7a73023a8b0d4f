// Package numbers gives int, bool, float and complex their constructors and methods.
package numbers

import (
	"math/big"
	"math/bits"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/formatspec"
)

func init() {
	o.IntClass.Define(defineInt)
	o.BoolClass.Define(defineBool)
	o.FloatClass.Define(defineFloat)
	o.ComplexClass.Define(defineComplex)
}

// intMethod defines a method whose self is an Int or a *BigInt.
func intMethod(c *o.Class, signature string, run func(t *o.Thread, self o.Value, a []o.Value) o.Value) {
	o.Method(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value { return run(t, o.AsInt(self), a) })
}

func defineInt(c *o.Class) {
	o.Constructor(c, "int(x=?, /, base=?)", newInt)
	c.SetShortcut(o.OfOne(ToInt))
	defineIntOperators(c)
	defineByteConversions(c)
	for _, name := range []string{"__pos__", "__int__", "__index__", "__trunc__", "__floor__", "__ceil__", "conjugate"} {
		intMethod(c, name+"()", o.ReturnSelf)
	}
	for _, name := range []string{"real", "numerator"} {
		o.Getter(c, name, func(_ *o.Thread, self o.Value) o.Value { return o.AsInt(self) })
	}
	o.Getter(c, "imag", func(*o.Thread, o.Value) o.Value { return o.Int(0) })
	o.Getter(c, "denominator", func(*o.Thread, o.Value) o.Value { return o.Int(1) })
	intMethod(c, "__repr__()", func(t *o.Thread, n o.Value, _ []o.Value) o.Value { return o.NewStr(formatspec.IntRepr(t, n)) })
	intMethod(c, "__hash__()", func(t *o.Thread, n o.Value, _ []o.Value) o.Value { return o.Int(t.Hash(n)) })
	intMethod(c, "__bool__()", func(_ *o.Thread, n o.Value, _ []o.Value) o.Value { return o.Bool(n != o.Int(0)) })
	intMethod(c, "__float__()", func(t *o.Thread, n o.Value, _ []o.Value) o.Value { return t.Float(t.Real(n)) })
	intMethod(c, "__getnewargs__()", func(_ *o.Thread, n o.Value, _ []o.Value) o.Value { return o.NewTuple(n) })
	intMethod(c, "__round__(ndigits=?, /)", roundInt)
	intMethod(c, "is_integer()", func(*o.Thread, o.Value, []o.Value) o.Value { return o.True })
	intMethod(c, "as_integer_ratio()", func(_ *o.Thread, n o.Value, _ []o.Value) o.Value { return o.NewTuple(n, o.Int(1)) })
	intMethod(c, "bit_length()", func(_ *o.Thread, n o.Value, _ []o.Value) o.Value { return o.Int(o.BigOf(n).BitLen()) })
	intMethod(c, "bit_count()", func(_ *o.Thread, n o.Value, _ []o.Value) o.Value {
		count := 0
		for _, word := range o.BigOf(n).Bits() {
			count += bits.OnesCount(uint(word))
		}
		return o.Int(count)
	})
	defineFormat(c, formatspec.Int)
}

func defineFormat(c *o.Class, format func(t *o.Thread, value o.Value, spec string) string) {
	o.Method(c, "__format__(format_spec, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return o.NewStr(format(t, self, o.Text(a[0], "__format__() argument")))
	})
}

func defineBool(c *o.Class) {
	o.Constructor(c, "bool(x=False, /)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return o.Bool(t.Truth(a[0])) })
	c.SetShortcut(o.OfOne(func(t *o.Thread, v o.Value) o.Value { return o.Bool(t.Truth(v)) }))
	o.Method(c, "__repr__()", func(_ *o.Thread, self o.Bool, _ []o.Value) o.Value {
		if self {
			return o.NewStr("True")
		}
		return o.NewStr("False")
	})
	for _, op := range []o.Operator{o.And, o.Or, o.Xor} {
		o.DefineOperator(c, op, func(t *o.Thread, left, right o.Value) o.Value {
			result := intBinary(t, op, left, right)
			if o.ClassOf(left) == o.ClassOf(right) {
				return o.Bool(result == o.Int(1))
			}
			return result
		})
	}
}

func newInt(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
	switch {
	case a[0] == nil && a[1] == nil:
		return o.Int(0)
	case a[0] == nil:
		panic(o.TypeError.Errorf("int() missing string argument"))
	case a[1] == nil:
		return ToInt(t, a[0])
	}
	base := t.ClampedIndex(t.IndexValue(a[1]))
	if base != 0 && (base < 2 || base > 36) {
		panic(o.ValueError.Errorf("int() base must be >= 2 and <= 36, or 0"))
	}
	if integer := intFromText(t, a[0], base); integer != nil {
		return integer
	}
	panic(o.TypeError.Errorf("int() can't convert non-string with explicit base"))
}

// ToInt is int(v).
func ToInt(t *o.Thread, v o.Value) o.Value {
	switch v := v.(type) {
	case o.Int, *o.BigInt:
		return v
	case o.Float:
		return Truncate(float64(v))
	case *o.Str:
		return intFromText(t, v, 10)
	}
	if result := t.CallSpecial(v, "__int__"); result != nil {
		if o.AsInt(result) == nil {
			panic(o.TypeError.Errorf("__int__ returned non-int (type %s)", o.TypeName(result)))
		}
		return o.AsInt(result)
	}
	if o.HasIndex(v) {
		return t.IndexValue(v)
	}
	if result := t.CallSpecial(v, "__trunc__"); result != nil {
		if !o.HasIndex(result) {
			panic(o.TypeError.Errorf("__trunc__ returned non-Integral (type %s)", o.TypeName(result)))
		}
		return t.IndexValue(result)
	}
	if integer := intFromText(t, v, 10); integer != nil {
		return integer
	}
	panic(o.TypeError.Errorf("int() argument must be a string, a bytes-like object or a real number, not '%s'", o.TypeName(v)))
}

func roundInt(t *o.Thread, self o.Value, a []o.Value) o.Value {
	if a[0] == nil {
		return self
	}
	digits, n := t.ClampedIndex(t.IndexValue(a[0])), o.BigOf(self)
	switch {
	case digits >= 0:
		return self
	case digits < -n.BitLen()/3-1:
		return o.Int(0)
	}
	unit := PowerOfTen(t, -digits)
	return o.NewBigInt(Multiply(t, NearestQuotient(n, unit), unit))
}

func defineIntOperators(c *o.Class) {
	for _, op := range []o.Operator{o.Add, o.Sub, o.Mul, o.TrueDiv, o.FloorDiv, o.Mod, o.DivMod, o.LShift, o.RShift, o.And, o.Or, o.Xor} {
		o.DefineOperator(c, op, func(t *o.Thread, left, right o.Value) o.Value { return intBinary(t, op, left, right) })
	}
	DefinePower(c, intPower)
	o.DefineComparisons(c, func(_ *o.Thread, op o.Comparison, self, other o.Value) o.Value {
		if other = o.AsInt(other); other == nil {
			return o.NotImplemented
		}
		return o.Bool(o.Holds(op, o.BigOf(o.AsInt(self)).Cmp(o.BigOf(other)), 0))
	})
	unary := func(name string, apply func(result, x *big.Int) *big.Int) {
		intMethod(c, name+"()", func(_ *o.Thread, n o.Value, _ []o.Value) o.Value {
			return o.NewBigInt(apply(new(big.Int), o.BigOf(n)))
		})
	}
	unary("__neg__", (*big.Int).Neg)
	unary("__invert__", (*big.Int).Not)
	intMethod(c, "__abs__()", func(t *o.Thread, n o.Value, _ []o.Value) o.Value {
		if Sign(n) < 0 {
			return t.Negate(n)
		}
		return n
	})
}

// Sign is -1, 0 or 1, for an Int or a *BigInt.
func Sign(integer o.Value) int {
	if small, ok := integer.(o.Int); ok {
		return int(min(max(small, -1), 1))
	}
	return o.BigOf(integer).Sign()
}

// DefinePower defines __pow__ and __rpow__, which take a modulus or None.
func DefinePower(c *o.Class, power func(t *o.Thread, base, exponent, modulus o.Value) o.Value) {
	o.Method(c, "__pow__(value, mod=None, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return power(t, self, a[0], a[1]) })
	o.Method(c, "__rpow__(value, mod=None, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return power(t, a[0], self, a[1]) })
}

func intBinary(t *o.Thread, op o.Operator, left, right o.Value) o.Value {
	if left, right = o.AsInt(left), o.AsInt(right); left == nil || right == nil {
		return o.NotImplemented
	}
	t.Tick()
	switch op {
	case o.TrueDiv, o.FloorDiv, o.Mod, o.DivMod:
		return divideInts(t, op, left, right)
	case o.LShift, o.RShift:
		return shift(t, op, o.BigOf(left), right)
	}
	x, y, result := o.BigOf(left), o.BigOf(right), newResult()
	switch op {
	case o.Add:
		result.Add(x, y)
	case o.Sub:
		result.Sub(x, y)
	case o.Mul:
		multiplyInto(result, x, y)
	case o.And:
		result.And(x, y)
	case o.Or:
		result.Or(x, y)
	default:
		result.Xor(x, y)
	}
	return o.NewBigInt(result)
}

func divideInts(t *o.Thread, op o.Operator, left, right o.Value) o.Value {
	switch isByZero := right == o.Int(0); {
	case isByZero && op == o.TrueDiv:
		panic(o.ZeroDivisionError.Errorf("division by zero"))
	case isByZero && op == o.Mod:
		panic(o.ZeroDivisionError.Errorf("integer modulo by zero"))
	case isByZero:
		panic(o.ZeroDivisionError.Errorf("integer division or modulo by zero"))
	case op == o.TrueDiv:
		return t.Float(TrueDivide(o.BigOf(left), o.BigOf(right)))
	}
	var quotient, remainder o.Value
	x, _ := left.(o.Int)
	if y, _ := right.(o.Int); x > 0 && y > 0 {
		quotient, remainder = t.Int(int64(x/y)), t.Int(int64(x%y))
	} else {
		q, r := FloorDivide(o.BigOf(left), o.BigOf(right))
		quotient, remainder = o.NewBigInt(q), o.NewBigInt(r)
	}
	return divisionPart(op, quotient, remainder)
}

func divisionPart(op o.Operator, quotient, remainder o.Value) o.Value {
	switch op {
	case o.FloorDiv:
		return quotient
	case o.Mod:
		return remainder
	}
	return o.NewTuple(quotient, remainder)
}

func shift(t *o.Thread, op o.Operator, x *big.Int, by o.Value) o.Value {
	count := min(t.ClampedIndex(by), 2*o.MaxIntBits)
	switch {
	case count < 0:
		panic(o.ValueError.Errorf("negative shift count"))
	case op == o.RShift || x.Sign() == 0:
		return o.NewBigInt(newResult().Rsh(x, uint(count)))
	}
	o.CheckIntBits(int64(x.BitLen() + count))
	return o.NewBigInt(newResult().Lsh(x, uint(count)))
}

func intPower(t *o.Thread, base, exponent, modulus o.Value) o.Value {
	x, y := o.AsInt(base), o.AsInt(exponent)
	if modulus != o.None {
		if o.IsInstance(exponent, o.FloatClass) || o.IsInstance(modulus, o.FloatClass) {
			panic(modulusNeedsIntegers())
		}
		if modulus = o.AsInt(modulus); x == nil || y == nil || modulus == nil {
			return o.NotImplemented
		}
		return o.NewBigInt(ModularPower(t, o.BigOf(x), o.BigOf(y), o.BigOf(modulus)))
	}
	switch {
	case x == nil || y == nil:
		return o.NotImplemented
	case Sign(y) < 0:
		return floatPower(t, x, y, o.None)
	}
	smallBase, isBaseSmall := x.(o.Int)
	if smallExponent, ok := y.(o.Int); ok && isBaseSmall {
		if power, fits := smallPower(int64(smallBase), int64(smallExponent)); fits {
			return t.Int(power)
		}
	}
	return o.NewBigInt(Power(t, o.BigOf(x), o.BigOf(y)))
}

func modulusNeedsIntegers() *o.Exception {
	return o.TypeError.Errorf("pow() 3rd argument not allowed unless all arguments are integers")
}
