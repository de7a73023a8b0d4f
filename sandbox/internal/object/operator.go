package object

import (
	"math"
	"math/bits"
)

// Operator is a binary operator.
type Operator uint8

// The binary operators, in the order of package syntax.
const (
	Add Operator = iota
	Sub
	Mul
	MatMul
	TrueDiv
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	And
	Or
	Xor
	DivMod
)

var operators = [...]struct{ symbol, method, reflected, inPlace string }{
	Add:      {"+", "__add__", "__radd__", "__iadd__"},
	Sub:      {"-", "__sub__", "__rsub__", "__isub__"},
	Mul:      {"*", "__mul__", "__rmul__", "__imul__"},
	MatMul:   {"@", "__matmul__", "__rmatmul__", "__imatmul__"},
	TrueDiv:  {"/", "__truediv__", "__rtruediv__", "__itruediv__"},
	FloorDiv: {"//", "__floordiv__", "__rfloordiv__", "__ifloordiv__"},
	Mod:      {"%", "__mod__", "__rmod__", "__imod__"},
	Pow:      {"**", "__pow__", "__rpow__", "__ipow__"},
	LShift:   {"<<", "__lshift__", "__rlshift__", "__ilshift__"},
	RShift:   {">>", "__rshift__", "__rrshift__", "__irshift__"},
	And:      {"&", "__and__", "__rand__", "__iand__"},
	Or:       {"|", "__or__", "__ror__", "__ior__"},
	Xor:      {"^", "__xor__", "__rxor__", "__ixor__"},
	DivMod:   {"divmod()", "__divmod__", "__rdivmod__", ""},
}

// Method names the operator's special method, such as __add__.
func (op Operator) Method() string { return operators[op].method }

// DefineOperator defines an operator's method and its reflection. apply gets the operands in the
// order written, so either may be the foreign one; it returns NotImplemented for those it doesn't take.
func DefineOperator(c *Class, op Operator, apply func(t *Thread, left, right Value) Value) {
	Method(c, operators[op].method+"(value, /)", func(t *Thread, self Value, a []Value) Value { return apply(t, self, a[0]) })
	Method(c, operators[op].reflected+"(value, /)", func(t *Thread, self Value, a []Value) Value { return apply(t, a[0], self) })
}

// Binary is "a op b".
func (t *Thread) Binary(op Operator, a, b Value) Value {
	if result := t.quickBinary(op, a, b); result != nil {
		return result
	}
	if result := t.dispatchBinary(op, a, b); result != NotImplemented {
		return result
	}
	symbol := operators[op].symbol
	if op == Pow {
		symbol = "** or pow()"
	}
	panic(unsupportedOperands(symbol, a, b))
}

// InPlace is "a op= b".
func (t *Thread) InPlace(op Operator, a, b Value) Value {
	if result := t.quickBinary(op, a, b); result != nil {
		return result
	}
	left := ClassOf(a)
	if method := left.Lookup(operators[op].inPlace); method != nil {
		// A builtin sequence grows only if the other operand's reflected method declines.
		if right := ClassOf(b); left.isSequence && !right.isSequence {
			if reflected := right.Lookup(operators[op].reflected); !isSequenceMethod(reflected) {
				if result := t.applyMethod(reflected, b, a); result != NotImplemented {
					return result
				}
			}
		}
		if result := t.applyMethod(method, a, b); result != NotImplemented {
			return result
		}
	}
	if result := t.dispatchBinary(op, a, b); result != NotImplemented {
		return result
	}
	panic(unsupportedOperands(operators[op].symbol+"=", a, b))
}

func unsupportedOperands(symbol string, a, b Value) *Exception {
	return TypeError.Errorf("unsupported operand type(s) for %s: '%s' and '%s'", symbol, TypeName(a), TypeName(b))
}

// quickBinary does the commonest cases, on exact immutable types. It returns nil for all others, errors included.
func (t *Thread) quickBinary(op Operator, a, b Value) Value {
	switch x := a.(type) {
	case Int:
		switch y := b.(type) {
		case Int:
			return t.QuickInt(op, int64(x), int64(y))
		case Bool:
			return t.QuickInt(op, int64(x), y.Int())
		case Float:
			return t.quickFloat(op, float64(x), float64(y))
		}
	case Float:
		switch y := b.(type) {
		case Float:
			return t.quickFloat(op, float64(x), float64(y))
		case Int:
			return t.quickFloat(op, float64(x), float64(y))
		}
	case *Str:
		if y, ok := b.(*Str); ok && op == Add {
			return t.Concat(x, y)
		}
	}
	return nil
}

// QuickInt is Binary for the commonest operands. It returns nil where it would overflow or fail.
func (t *Thread) QuickInt(op Operator, x, y int64) Value {
	const exactInFloat = 1 << 53
	switch op {
	case Add:
		if sum := x + y; (sum > x) == (y > 0) {
			return t.Int(sum)
		}
	case Sub:
		if difference := x - y; (difference < x) == (y > 0) {
			return t.Int(difference)
		}
	case Mul:
		if high, low := bits.Mul64(magnitude(x), magnitude(y)); high == 0 && int64(low) >= 0 {
			return t.Int(x * y)
		}
	case TrueDiv:
		if y != 0 && magnitude(x) <= exactInFloat && magnitude(y) <= exactInFloat {
			return t.Float(float64(x) / float64(y))
		}
	case FloorDiv, Mod:
		if y > 0 || y < -1 {
			quotient, remainder := x/y, x%y
			if remainder != 0 && (remainder < 0) != (y < 0) {
				quotient, remainder = quotient-1, remainder+y
			}
			if op == Mod {
				return t.Int(remainder)
			}
			return t.Int(quotient)
		}
	case Pow:
		if uint64(y) < 64 && bits.Len64(magnitude(x))*int(y) < 63 {
			power := int64(1)
			for range y {
				power *= x
			}
			return t.Int(power)
		}
	case LShift:
		if uint64(y) < 63 && x<<y>>y == x {
			return t.Int(x << y)
		}
	case RShift:
		if y >= 0 {
			return t.Int(x >> y)
		}
	case And:
		return t.Int(x & y)
	case Or:
		return t.Int(x | y)
	case Xor:
		return t.Int(x ^ y)
	}
	return nil
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

func (t *Thread) quickFloat(op Operator, x, y float64) Value {
	switch {
	case op == Add:
		return t.Float(x + y)
	case op == Sub:
		return t.Float(x - y)
	case op == Mul:
		return t.Float(x * y)
	case op == TrueDiv && y != 0:
		return t.Float(x / y)
	}
	return nil
}

func (t *Thread) applyMethod(method, self, other Value) Value {
	if method == nil {
		return NotImplemented
	}
	return t.InvokeMember(method, self, []Value{other}, nil)
}

func (t *Thread) dispatchBinary(op Operator, a, b Value) Value {
	left, right := ClassOf(a), ClassOf(b)
	forward := left.Lookup(operators[op].method)
	if left == right {
		return t.applyMethod(forward, a, b)
	}
	name := operators[op].reflected
	reflected := right.Lookup(name)
	isReflectedFirst := reflected != nil && (right.IsSubclass(left) && !right.Inherits(name, left) ||
		op <= Mul && isSequenceMethod(forward) && !isSequenceMethod(reflected))
	if isReflectedFirst {
		if result := t.applyMethod(reflected, b, a); result != NotImplemented {
			return result
		}
		reflected = nil
	}
	if result := t.applyMethod(forward, a, b); result != NotImplemented {
		return result
	}
	return t.applyMethod(reflected, b, a)
}

func isSequenceMethod(method Value) bool {
	owner := ownerOf(method)
	return owner != nil && owner.isSequence
}

// Negate is -v.
func (t *Thread) Negate(v Value) Value {
	switch v := v.(type) {
	case Int:
		if v != -v {
			return t.Int(int64(-v))
		}
	case Float:
		return t.Float(float64(-v))
	}
	return t.unary(v, "__neg__", "unary -")
}

// Plus is +v.
func (t *Thread) Plus(v Value) Value { return t.unary(v, "__pos__", "unary +") }

// Invert is ~v.
func (t *Thread) Invert(v Value) Value {
	if n, ok := v.(Int); ok {
		return t.Int(int64(^n))
	}
	return t.unary(v, "__invert__", "unary ~")
}

// Abs is abs(v).
func (t *Thread) Abs(v Value) Value {
	switch n := v.(type) {
	case Int:
		if n < 0 {
			return t.Negate(v)
		}
		return v
	case Float:
		return t.Float(math.Abs(float64(n)))
	}
	return t.unary(v, "__abs__", "abs()")
}

func (t *Thread) unary(v Value, method, symbol string) Value {
	result := t.CallSpecial(v, method)
	if result == nil {
		panic(TypeError.Errorf("bad operand type for %s: '%s'", symbol, TypeName(v)))
	}
	return result
}
