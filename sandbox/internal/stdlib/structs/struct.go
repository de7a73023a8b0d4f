// Package structs is Python's struct module.
package structs

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	errorClass    = o.NewClass("struct.error", o.ExceptionClass)
	structClass   = o.NewClass("_struct.Struct")
	iteratorClass = o.NewIteratorClass("_struct.unpack_iterator")
)

func init() {
	o.RegisterModule("struct", load)
	structClass.Define(defineStruct)
}

// operation is a method of Struct, and a function that takes the format first.
type operation struct {
	signature string
	run       func(t *o.Thread, l *layout, a []o.Value) o.Value
}

func operations() []operation {
	return []operation{
		{"pack(*values)", func(t *o.Thread, l *layout, a []o.Value) o.Value { return o.Bytes(l.pack(t, "pack", t.Items(a[0]))) }},
		{"pack_into(*arguments)", packInto},
		{"unpack(buffer, /)", unpack},
		{"unpack_from(buffer, offset=0)", unpackFrom},
		{"iter_unpack(buffer, /)", iterUnpack},
	}
}

func load(_ *o.Thread, m *o.Module) {
	m.Classes(errorClass, structClass)
	m.Func("calcsize(format, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Int(parse(t, a[0]).size) })
	for _, op := range operations() {
		format := "(format, /, "
		if strings.Contains(op.signature, "*") {
			format = "(format=?, /, "
		}
		m.Func(strings.Replace(op.signature, "(", format, 1), func(t *o.Thread, a []o.Value) o.Value {
			if a[0] == nil {
				panic(o.TypeError.Errorf("missing format argument"))
			}
			return op.run(t, recall(t, a[0]), a[1:])
		})
	}
}

func defineStruct(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &layout{} })
	o.Method(c, "__init__(format)", func(t *o.Thread, l *layout, a []o.Value) o.Value {
		*l = *parse(t, a[0])
		return o.None
	})
	for _, op := range operations() {
		// The work is on a copy, since a callback could run __init__ again.
		o.Method(c, op.signature, func(t *o.Thread, l *layout, a []o.Value) o.Value { return op.run(t, new(*l), a) })
	}
	o.Getter(c, "format", func(_ *o.Thread, l *layout) o.Value { return o.NewStr(l.format) })
	o.Getter(c, "size", func(_ *o.Thread, l *layout) o.Value { return o.Int(l.size) })
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr(o.ClassOf(self).Name + "(" + t.Repr(t.GetAttr(self, "format")) + ")")
	})
}

// buffer doesn't copy a Buffer, so that unpacking it bit by bit takes linear time.
func buffer(v o.Value) string {
	if lender, ok := o.As[o.Buffer](v); ok {
		data, _ := lender.Memory()
		return o.TextOf(data)
	}
	return o.BytesLike(v)
}

func unpack(t *o.Thread, l *layout, a []o.Value) o.Value {
	data := buffer(a[0])
	if len(data) != l.size {
		panic(errorClass.Errorf("unpack requires a buffer of %d bytes", l.size))
	}
	return l.unpack(t, data)
}

// access words the errors of reading or writing at an offset.
type access struct{ function, verb, lack string }

func (a access) resolve(size, offset, length int) int {
	switch {
	case offset < 0 && offset+size > 0:
		panic(errorClass.Errorf("%s to %s %d bytes at offset %d", a.lack, a.verb, size, offset))
	case offset < -length:
		panic(errorClass.Errorf("offset %d out of range for %d-byte buffer", offset, length))
	case offset < 0:
		return offset + length
	case length-offset < size:
		panic(errorClass.Errorf("%s requires a buffer of at least %d bytes for %sing %d bytes at offset %d (actual buffer size is %d)",
			a.function, uint64(size)+uint64(offset), a.verb, size, offset, length))
	}
	return offset
}

func unpackFrom(t *o.Thread, l *layout, a []o.Value) o.Value {
	offset, data := t.Index(a[1]), buffer(a[0])
	return l.unpack(t, data[access{"unpack_from", "unpack", "not enough data"}.resolve(l.size, offset, len(data)):])
}

func packInto(t *o.Thread, l *layout, a []o.Value) o.Value {
	arguments := t.Items(a[0])
	if len(arguments) < 2 {
		panic(errorClass.Errorf("pack_into expected %s argument", [...]string{"buffer", "offset"}[len(arguments)]))
	}
	offset, packed := t.Index(arguments[1]), l.pack(t, "pack_into", arguments[2:])
	target := o.WritableBytes(arguments[0], "argument")
	copy(target[access{"pack_into", "pack", "no space"}.resolve(l.size, offset, len(target)):], packed)
	return o.None
}

func iterUnpack(t *o.Thread, l *layout, a []o.Value) o.Value {
	if l.size == 0 {
		panic(errorClass.Errorf("cannot iteratively unpack with a struct of length 0"))
	}
	data := buffer(a[0])
	if len(data)%l.size != 0 {
		panic(errorClass.Errorf("iterative unpacking requires a buffer of a multiple of %d bytes", l.size))
	}
	return o.NewIterator(iteratorClass, func() o.Value {
		if data == "" {
			return nil
		}
		record := l.unpack(t, data)
		data = data[l.size:]
		return record
	})
}
