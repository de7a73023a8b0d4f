package numbers

import (
	"bytes"
	"math/big"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func defineByteConversions(c *o.Class) {
	intMethod(c, "to_bytes(length=1, byteorder='big', *, signed=False)", toBytes)
	o.ClassMethod(c, "from_bytes(bytes, byteorder='big', *, signed=False)", fromBytes)
}

func isLittleEndian(order o.Value, function string) bool {
	text := o.Text(order, function+"() argument 'byteorder'")
	if text != "little" && text != "big" {
		panic(o.ValueError.Errorf("byteorder must be either 'little' or 'big'"))
	}
	return text == "little"
}

func complement(data []byte) {
	for i := range data {
		data[i] = ^data[i]
	}
}

func toBytes(t *o.Thread, self o.Value, a []o.Value) o.Value {
	n, length, isLittle, isSigned := o.BigOf(self), t.Index(a[0]), isLittleEndian(a[1], "to_bytes"), t.Truth(a[2])
	isNegative := n.Sign() < 0
	switch {
	case length < 0:
		panic(o.ValueError.Errorf("length argument must be non-negative"))
	case isNegative && !isSigned:
		panic(o.OverflowError.Errorf("can't convert negative int to unsigned"))
	case isNegative:
		n = new(big.Int).Not(n)
	}
	t.Reserve(length, 1)
	if n.BitLen() > 8*length || isSigned && length > 0 && n.BitLen() == 8*length {
		panic(o.OverflowError.Errorf("int too big to convert"))
	}
	data := n.FillBytes(make([]byte, length))
	if isNegative {
		complement(data)
	}
	if isLittle {
		slices.Reverse(data)
	}
	return o.Bytes(data)
}

func fromBytes(t *o.Thread, class *o.Class, a []o.Value) o.Value {
	isLittle, isSigned := isLittleEndian(a[1], "from_bytes"), t.Truth(a[2])
	source := a[0]
	if o.ClassOf(source).Lookup("__bytes__") == nil && (!o.IsIterable(source) || o.IsInstance(source, o.StrClass)) {
		panic(o.TypeError.Errorf("cannot convert '%s' object to bytes", o.TypeName(source)))
	}
	if o.ClassOf(source) != o.BytesClass {
		source = t.Call(o.BytesClass, source)
	}
	data := []byte(o.BytesLike(source))
	if isLittle {
		slices.Reverse(data)
	}
	isNegative := isSigned && len(data) > 0 && data[0] >= 0x80
	if isNegative {
		complement(data)
	}
	data = bytes.TrimLeft(data, "\x00")
	o.CheckIntBits(8 * int64(len(data)))
	n := new(big.Int).SetBytes(data)
	if isNegative {
		n.Not(n)
	}
	return asInstance(t, class, o.NewBigInt(n))
}

// asInstance ends an alternative constructor, which calls a subclass with the plain value.
func asInstance(t *o.Thread, class *o.Class, plain o.Value) o.Value {
	if o.ClassOf(plain) == class {
		return plain
	}
	return t.Call(class, plain)
}
