package array

import (
	"bytes"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/memory"
)

var iteratorClass = o.NewIteratorClass("array.arrayiterator")

func define(c *o.Class) {
	o.VariadicConstructor(c, construct)
	memory.DefineExport(c)
	generics.Subscriptable(c)
	defineChanges(c)
	defineSearches(c)
	defineOperators(c)
	o.Getter(c, "typecode", func(_ *o.Thread, r *array) o.Value { return r.typeCode() })
	o.Getter(c, "itemsize", func(_ *o.Thread, r *array) o.Value { return o.Int(r.format.Size()) })
	o.Method(c, "__len__()", func(_ *o.Thread, r *array, _ []o.Value) o.Value { return o.Int(r.ItemCount()) })
	o.Method(c, "__getitem__(key, /)", func(t *o.Thread, r *array, a []o.Value) o.Value { return r.get(t, a[0]) })
	o.Method(c, "__iter__()", func(t *o.Thread, r *array, _ []o.Value) o.Value {
		next := 0
		return o.NewIterator(iteratorClass, func() o.Value {
			if next >= r.ItemCount() {
				r = &array{format: r.format}
				return nil
			}
			next++
			return r.at(t, next-1)
		})
	})
	o.Method(c, "tolist()", func(t *o.Thread, r *array, _ []o.Value) o.Value { return r.list(t) })
	o.Method(c, "tobytes()", func(_ *o.Thread, r *array, _ []o.Value) o.Value { return o.Bytes(r.data) })
	o.Method(c, "tounicode()", func(t *o.Thread, r *array, _ []o.Value) o.Value { return r.ofText("tounicode").text(t) })
	o.Method(c, "buffer_info()", func(t *o.Thread, r *array, _ []o.Value) o.Value { return o.NewTuple(t.ID(r), o.Int(r.ItemCount())) })
	for _, signature := range []string{"__copy__()", "__deepcopy__(memo, /)"} {
		o.Method(c, signature, func(_ *o.Thread, r *array, _ []o.Value) o.Value { return &array{r.format, slices.Clone(r.data)} })
	}
	o.Method(c, "__reduce_ex__(protocol, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		const firstWithBytes = 3
		r, state := native(self), o.OrNone(t.LookupAttr(self, "__dict__"))
		if t.Index(a[0]) < firstWithBytes {
			return o.NewTuple(o.ClassOf(self), o.NewTuple(r.typeCode(), r.list(t)), state)
		}
		args := o.NewTuple(o.ClassOf(self), r.typeCode(), o.Int(machineCode(r.format)), o.Bytes(r.data))
		return o.NewTuple(t.GetAttr(t.Env.Import("array"), "_array_reconstructor"), args, state)
	})
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		r, items := native(self), ""
		if len(r.data) > 0 && r.format.IsText() {
			items = ", " + t.Repr(r.text(t))
		} else if len(r.data) > 0 {
			items = ", " + t.Repr(r.list(t))
		}
		return o.NewStr(o.ClassOf(self).Name + "(" + t.Repr(r.typeCode()) + items + ")")
	})
}

func native(self o.Value) *array { return o.Unwrap(self).(*array) }

func (r *array) ofText(method string) *array {
	if !r.format.IsText() {
		panic(o.ValueError.Errorf("%s() may only be called on unicode type arrays ('u' or 'w')", method))
	}
	return r
}

func defineChanges(c *o.Class) {
	change := func(signature string, run func(t *o.Thread, r *array, a []o.Value)) {
		o.Method(c, signature, func(t *o.Thread, r *array, a []o.Value) o.Value {
			run(t, r, a)
			return o.None
		})
	}
	change("__setitem__(key, value, /)", func(t *o.Thread, r *array, a []o.Value) { r.set(t, a[0], a[1]) })
	change("__delitem__(key, /)", func(t *o.Thread, r *array, a []o.Value) { r.delete(t, a[0]) })
	change("append(v, /)", func(t *o.Thread, r *array, a []o.Value) { r.add(t, r.encode(t, a[0], new([8]byte))) })
	change("extend(bb, /)", func(t *o.Thread, r *array, a []o.Value) { r.extend(t, a[0]) })
	change("insert(i, v, /)", func(t *o.Thread, r *array, a []o.Value) {
		item := r.encode(t, a[1], new([8]byte))
		index := min(containers.SearchBound(t, o.Int(t.Index(a[0])), r.ItemCount), r.ItemCount())
		r.replace(t, index, index, item)
	})
	change("clear()", func(_ *o.Thread, r *array, _ []o.Value) { r.data = nil })
	change("byteswap()", func(_ *o.Thread, r *array, _ []o.Value) { r.swapBytes() })
	change("reverse()", func(_ *o.Thread, r *array, _ []o.Value) {
		slices.Reverse(r.data)
		r.swapBytes()
	})
	change("remove(v, /)", func(t *o.Thread, r *array, a []o.Value) {
		index := r.find(t, a[0], 0, r.ItemCount())
		if index < 0 {
			panic(o.ValueError.Errorf("array.remove(x): x not in array"))
		}
		r.delete(t, o.Int(index))
	})
	change("frombytes(buffer, /)", func(t *o.Thread, r *array, a []o.Value) { r.addBytes(t, a[0]) })
	change("fromunicode(ustr, /)", func(t *o.Thread, r *array, a []o.Value) {
		r.ofText("fromunicode").addEach(t, o.NewStr(o.Text(a[0], "fromunicode() argument")))
	})
	change("fromlist(list, /)", func(t *o.Thread, r *array, a []o.Value) {
		if !o.IsInstance(a[0], o.ListClass) {
			panic(o.TypeError.Errorf("arg must be list"))
		}
		checked := &array{format: r.format}
		checked.addEach(t, a[0])
		r.add(t, checked.data)
	})
	change("tofile(f, /)", func(t *o.Thread, r *array, a []o.Value) { t.CallMethod(a[0], "write", o.Bytes(r.data)) })
	change("fromfile(f, n, /)", func(t *o.Thread, r *array, a []o.Value) {
		count := t.Index(a[1])
		if count < 0 {
			panic(o.ValueError.Errorf("negative count"))
		}
		t.Reserve(count, r.format.Size())
		data := t.CallMethod(a[0], "read", o.Int(count*r.format.Size()))
		if r.addBytes(t, data); t.Len(data) != count*r.format.Size() {
			panic(o.EOFError.Errorf("read() didn't return enough bytes"))
		}
	})
	o.Method(c, "pop(i=-1, /)", func(t *o.Thread, r *array, a []o.Value) o.Value {
		if len(r.data) == 0 {
			panic(o.IndexError.Errorf("pop from empty array"))
		}
		index := r.position(t, t.IndexValue(a[0]), "pop index")
		item := r.at(t, index)
		r.replace(t, index, index+1, nil)
		return item
	})
}

func (r *array) extend(t *o.Thread, items o.Value) {
	switch other, isArray := o.As[*array](items); {
	case !isArray:
		r.addEach(t, items)
	case other.format != r.format:
		panic(o.TypeError.Errorf("can only extend with array of same kind"))
	default:
		r.add(t, other.data)
	}
}

func (r *array) find(t *o.Thread, wanted o.Value, start, stop int) int {
	for i := start; i < min(stop, r.ItemCount()); i++ {
		if t.Tick(); t.Test(o.Eq, r.at(t, i), wanted) {
			return i
		}
	}
	return -1
}

func defineSearches(c *o.Class) {
	o.Method(c, "__contains__(key, /)", func(t *o.Thread, r *array, a []o.Value) o.Value {
		return o.Bool(r.find(t, a[0], 0, r.ItemCount()) >= 0)
	})
	o.Method(c, "count(v, /)", func(t *o.Thread, r *array, a []o.Value) o.Value { return o.Int(containers.Count(t, r, a[0])) })
	o.Method(c, "index(v, start=0, stop=9223372036854775807, /)", func(t *o.Thread, r *array, a []o.Value) o.Value {
		index := r.find(t, a[0], containers.SearchBound(t, a[1], r.ItemCount), containers.SearchBound(t, a[2], r.ItemCount))
		if index < 0 {
			panic(o.ValueError.Errorf("array.index(x): x not in array"))
		}
		return o.Int(index)
	})
}

func (r *array) repeated(t *o.Thread, times o.Value) []byte {
	count := containers.RepeatCount(t, times)
	t.Reserve(count, len(r.data))
	return bytes.Repeat(r.data, count)
}

func defineOperators(c *o.Class) {
	o.Method(c, "__add__(value, /)", func(t *o.Thread, r *array, a []o.Value) o.Value {
		more := r.sameKind(a[0], `can only append array (not "%s") to array`)
		t.Reserve(len(r.data)+len(more), 1)
		return &array{r.format, slices.Concat(r.data, more)}
	})
	o.Method(c, "__iadd__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !o.IsInstance(a[0], class) {
			panic(o.TypeError.Errorf(`can only extend array with array (not "%s")`, o.TypeName(a[0])))
		}
		native(self).extend(t, a[0])
		return self
	})
	for _, name := range []string{"__mul__", "__rmul__"} {
		o.Method(c, name+"(value, /)", func(t *o.Thread, r *array, a []o.Value) o.Value { return &array{r.format, r.repeated(t, a[0])} })
	}
	o.Method(c, "__imul__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		native(self).data = native(self).repeated(t, a[0])
		return self
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, r *array, value o.Value) o.Value {
		other, ok := o.As[*array](value)
		if !ok {
			return o.NotImplemented
		}
		for i := range min(r.ItemCount(), other.ItemCount()) {
			t.Tick()
			if x, y := r.at(t, i), other.at(t, i); !t.Test(o.Eq, x, y) {
				return t.Compare(op, x, y)
			}
		}
		return o.Bool(o.Holds(op, r.ItemCount(), other.ItemCount()))
	})
}
