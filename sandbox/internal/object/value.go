package object

import (
	"math/big"

	"github.com/go-python/gpython/py"
)

// Value is a Python value. Go's nil is never one: it means absent, or the end of an iteration.
// A Go type becomes a Value with a Type method that returns its class's AsType.
type Value = py.Object

// Type is a Class as the VM sees it.
type Type = py.Type

// TypeName names v's class as error messages do.
func TypeName(v Value) string { return ClassOf(v).MessageName() }

// The classes of the plain values.
var (
	NoneClass           = NewClass("NoneType").Final()
	NotImplementedClass = NewClass("NotImplementedType").Final()
	EllipsisClass       = NewClass("ellipsis").Final()
	IntClass            = NewClass("int")
	BoolClass           = NewClass("bool", IntClass).Final()
	FloatClass          = NewClass("float")
	ComplexClass        = NewClass("complex")
	BytesClass          = NewClass("bytes").Sequence()
	ByteArrayClass      = NewClass("bytearray").Sequence()
)

type (
	noneType           struct{}
	notImplementedType struct{}
	ellipsisType       struct{}

	// Bool is a bool.
	Bool bool
	// Int is an int that fits in 64 bits.
	Int int64
	// BigInt is an int that doesn't. NewBigInt makes one; it is never changed.
	BigInt big.Int
	// Float is a float.
	Float float64
	// Complex is a complex.
	Complex complex128
	// Bytes is a bytes.
	Bytes string
	// ByteArray is a bytearray.
	ByteArray struct{ Data []byte }
)

// The singletons.
var (
	None           Value = noneType{}
	NotImplemented Value = notImplementedType{}
	Ellipsis       Value = ellipsisType{}
	True           Value = Bool(true)
	False          Value = Bool(false)
)

func (noneType) Type() *Type           { return NoneClass.AsType() }
func (notImplementedType) Type() *Type { return NotImplementedClass.AsType() }
func (ellipsisType) Type() *Type       { return EllipsisClass.AsType() }
func (Bool) Type() *Type               { return BoolClass.AsType() }
func (Int) Type() *Type                { return IntClass.AsType() }
func (*BigInt) Type() *Type            { return IntClass.AsType() }
func (Float) Type() *Type              { return FloatClass.AsType() }
func (Complex) Type() *Type            { return ComplexClass.AsType() }
func (Bytes) Type() *Type              { return BytesClass.AsType() }
func (*ByteArray) Type() *Type         { return ByteArrayClass.AsType() }

// MaxIntBits caps integers, because math/big can't be interrupted.
const MaxIntBits = 4 << 20

// CheckIntBits raises OverflowError if an integer of that size is over the cap. Call it before the work.
func CheckIntBits(bits int64) {
	if bits > MaxIntBits {
		panic(OverflowError.Errorf("integer is too large: the sandbox's limit is %d bits", MaxIntBits))
	}
}

// NewBigInt takes n over, and returns an Int when it fits.
func NewBigInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	CheckIntBits(int64(n.BitLen()))
	return (*BigInt)(n)
}

// Big returns the number, which must not be changed.
func (b *BigInt) Big() *big.Int { return (*big.Int)(b) }

// IsNone reports whether v is None, or an optional argument that was left out.
func IsNone(v Value) bool {
	_, isNone := v.(noneType)
	return isNone || v == nil
}

// OrNone turns an absent value into None.
func OrNone(v Value) Value {
	if v == nil {
		return None
	}
	return v
}

// Is is Python's "is". Equal small integers are one object; so is a NaN with itself, but with no other.
func Is(a, b Value) bool {
	x, y := wordsOf(a), wordsOf(b)
	return x.table == y.table && (x.data == y.data || isSameScalar(a, b))
}

func isSameScalar(a, b Value) bool {
	switch a.(type) {
	case Int, Bool, Bytes, noneType, notImplementedType, ellipsisType:
		return a == b
	}
	return false
}

// Instance is an object of a class written in Python, or of any subclass of a native class.
type Instance struct {
	Attributes
	class *Class
	// Payload is the native value inside an instance of a subclass of int, dict and so on.
	Payload Value
}

// NewInstance returns an instance of class, without running __new__ or __init__. payload may be nil.
func NewInstance(class *Class, payload Value) *Instance {
	return &Instance{class: class, Payload: payload}
}

func (i *Instance) Type() *Type { return i.class.AsType() }

// Unwrap returns the native value inside an instance of a subclass, or else v.
func Unwrap(v Value) Value {
	if instance, ok := v.(*Instance); ok && instance.Payload != nil {
		return instance.Payload
	}
	return v
}

// As is isinstance for a native type: it sees through subclasses, where v.(T) is an exact check.
func As[T Value](v Value) (T, bool) {
	native, ok := Unwrap(v).(T)
	return native, ok
}

func init() {
	for _, singleton := range []struct {
		value Value
		repr  string
	}{{None, "None"}, {NotImplemented, "NotImplemented"}, {Ellipsis, "Ellipsis"}} {
		ClassOf(singleton.value).Define(func(c *Class) {
			Constructor(c, c.Name+"()", func(*Thread, *Class, []Value) Value { return singleton.value })
			Method(c, "__repr__()", func(*Thread, Value, []Value) Value { return NewStr(singleton.repr) })
		})
	}
	NoneClass.Define(func(c *Class) {
		Method(c, "__bool__()", func(*Thread, Value, []Value) Value { return False })
	})
}
