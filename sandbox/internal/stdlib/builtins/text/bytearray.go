package text

import (
	"bytes"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func defineByteArray(c *o.Class) {
	byteArrayKind.defineBinary(c, byteArrayIteratorClass)
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &o.ByteArray{} })
	change := func(signature string, run func(t *o.Thread, b *o.ByteArray, a []o.Value)) {
		o.Method(c, signature, func(t *o.Thread, b *o.ByteArray, a []o.Value) o.Value {
			run(t, b, a)
			return o.None
		})
	}
	change("__init__(source=?, encoding=?, errors=?)", func(t *o.Thread, b *o.ByteArray, a []o.Value) {
		b.Data = nil
		b.Data = []byte(byteArrayKind.construct(t, a))
	})
	change("__setitem__(key, value, /)", setBytes)
	change("__delitem__(key, /)", func(t *o.Thread, b *o.ByteArray, a []o.Value) { deleteBytes(t, b, a[0]) })
	change("append(item, /)", func(t *o.Thread, b *o.ByteArray, a []o.Value) { extend(t, b, string([]byte{byteValue(t, a[0])})) })
	change("clear()", func(_ *o.Thread, b *o.ByteArray, _ []o.Value) { b.Data = nil })
	change("reverse()", func(_ *o.Thread, b *o.ByteArray, _ []o.Value) { slices.Reverse(b.Data) })
	change("extend(iterable_of_ints, /)", func(t *o.Thread, b *o.ByteArray, a []o.Value) {
		if s, isStr := o.As[*o.Str](a[0]); isStr && s.Len() > 0 {
			panic(o.TypeError.Errorf("expected iterable of integers; got: 'str'"))
		} else if !o.IsIterable(a[0]) {
			panic(o.TypeError.Errorf("can't extend bytearray with %s", o.TypeName(a[0])))
		}
		extend(t, b, byteArrayKind.collect(t, a[0]))
	})
	change("insert(index, item, /)", func(t *o.Thread, b *o.ByteArray, a []o.Value) {
		index, value := t.Index(a[0]), byteValue(t, a[1])
		if index < 0 {
			index = max(index+len(b.Data), 0)
		}
		t.Reserve(len(b.Data)+1, 1)
		b.Data = slices.Insert(b.Data, min(index, len(b.Data)), value)
	})
	change("remove(value, /)", func(t *o.Thread, b *o.ByteArray, a []o.Value) {
		value := byteValue(t, a[0])
		index := bytes.IndexByte(b.Data, value)
		if index < 0 {
			panic(o.ValueError.Errorf("value not found in bytearray"))
		}
		cut(b, index, index+1)
	})
	o.Method(c, "pop(index=-1, /)", popByte)
	o.Method(c, "copy()", func(_ *o.Thread, b *o.ByteArray, _ []o.Value) o.Value { return byteArrayKind.new(o.TextOf(b.Data)) })
	o.Method(c, "__iadd__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		more, ok := byteArrayKind.operand(a[0])
		if !ok {
			panic(cannotConcat(self, a[0]))
		}
		extend(t, o.Unwrap(self).(*o.ByteArray), more)
		return self
	})
	o.Method(c, "__imul__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		o.Unwrap(self).(*o.ByteArray).Data = []byte(byteArrayKind.repeat(t, self, a[0]))
		return self
	})
	for _, name := range []string{"__repr__()", "__str__()"} {
		o.Method(c, name, func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			return o.NewStr(o.ClassOf(self).Name + "(b" + byteArrayKind.quote(t, content(self)) + ")")
		})
	}
	for _, signature := range []string{"__reduce__()", "__reduce_ex__(proto=0, /)"} {
		o.Method(c, signature, func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			return o.NewTuple(o.ClassOf(self), o.NewTuple(o.Bytes(o.BytesLike(self))), t.CallMethod(self, "__getstate__"))
		})
	}
}

func extend(t *o.Thread, b *o.ByteArray, more string) {
	if size := len(b.Data) + len(more); size > cap(b.Data) {
		t.Reserve(size, 1)
	}
	b.Data = append(b.Data, more...)
}

// cut moves nothing when it takes from the front, so that a bytearray can serve as a queue.
func cut(b *o.ByteArray, start, stop int) {
	if start == 0 {
		b.Data = b.Data[stop:]
	} else {
		b.Data = slices.Delete(b.Data, start, stop)
	}
}

func popByte(t *o.Thread, b *o.ByteArray, a []o.Value) o.Value {
	index := t.Index(a[0])
	if len(b.Data) == 0 {
		panic(o.IndexError.Errorf("pop from empty bytearray"))
	}
	if index < 0 {
		index += len(b.Data)
	}
	if index < 0 || index >= len(b.Data) {
		panic(o.IndexError.Errorf("pop index out of range"))
	}
	value := b.Data[index]
	cut(b, index, index+1)
	return o.Int(value)
}

func setBytes(t *o.Thread, b *o.ByteArray, a []o.Value) {
	slice, isSlice := a[0].(*o.Slice)
	if !isSlice {
		var value byte
		if o.HasIndex(a[0]) {
			value = byteValue(t, a[1])
		}
		index := byteArrayKind.position(t, b, a[0])
		b.Data[index] = value
		return
	}
	bounds := slice.Unpack(t)
	if o.HasIndex(a[1]) || o.IsInstance(a[1], o.FloatClass) || o.IsInstance(a[1], o.StrClass) {
		panic(o.TypeError.Errorf("can assign only bytes, buffers, or iterables of ints in range(0, 256)"))
	}
	data := byteArrayKind.construct(t, []o.Value{a[1], nil, nil})
	switch bounds = bounds.Adjust(len(b.Data)); {
	case data == "":
		deleteWithin(b, bounds)
	case bounds.Step == 1:
		t.Reserve(len(b.Data)-bounds.Count+len(data), 1)
		b.Data = slices.Replace(b.Data, bounds.Start, bounds.Start+bounds.Count, []byte(data)...)
	case len(data) != bounds.Count:
		panic(o.ValueError.Errorf("attempt to assign bytes of size %d to extended slice of size %d", len(data), bounds.Count))
	default:
		for i := range bounds.Count {
			b.Data[bounds.Start+i*bounds.Step] = data[i]
		}
	}
}

func deleteBytes(t *o.Thread, b *o.ByteArray, key o.Value) {
	if slice, ok := key.(*o.Slice); ok {
		bounds := slice.Unpack(t)
		deleteWithin(b, bounds.Adjust(len(b.Data)))
		return
	}
	index := byteArrayKind.position(t, b, key)
	cut(b, index, index+1)
}

func deleteWithin(b *o.ByteArray, bounds o.Bounds) {
	if bounds.Count == 0 {
		return
	}
	first, step := bounds.Start, bounds.Step
	if step < 0 {
		first, step = first+(bounds.Count-1)*step, -step
	}
	if step == 1 {
		cut(b, first, first+bounds.Count)
		return
	}
	kept := b.Data[:first]
	for i := range bounds.Count - 1 {
		kept = append(kept, b.Data[first+i*step+1:first+(i+1)*step]...)
	}
	b.Data = append(kept, b.Data[first+(bounds.Count-1)*step+1:]...)
}
