package memory

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
)

var iteratorClass = o.NewIteratorClass("memory_iterator")

func init() {
	ViewClass.Define(defineView)
	o.BytesClass.Define(DefineExport)
	o.ByteArrayClass.Define(DefineExport)
}

// DefineExport gives __buffer__ to a class whose values a memoryview can show.
func DefineExport(c *o.Class) {
	o.Method(c, "__buffer__(flags, /)", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value { return viewOf(self) })
}

func defineView(c *o.Class) {
	o.Constructor(c, "memoryview(object)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return newView(t, a[0]) })
	DefineExport(c)
	defineProperties(c)
	defineIdentity(c)
	method := func(signature string, run func(t *o.Thread, v *view, a []o.Value) o.Value) {
		o.Method(c, signature, func(t *o.Thread, v *view, a []o.Value) o.Value { return run(t, v.live(), a) })
	}
	method("__getitem__(key, /)", func(t *o.Thread, v *view, a []o.Value) o.Value { return v.get(t, a[0]) })
	method("__setitem__(key, value, /)", func(t *o.Thread, v *view, a []o.Value) o.Value {
		v.set(t, a[0], a[1])
		return o.None
	})
	method("__delitem__(key, /)", func(*o.Thread, *view, []o.Value) o.Value { panic(o.TypeError.Errorf("cannot delete memory")) })
	method("__len__()", func(_ *o.Thread, v *view, _ []o.Value) o.Value {
		if len(v.shape) == 0 {
			panic(o.TypeError.Errorf("0-dim memory has no length"))
		}
		return o.Int(v.shape[0])
	})
	method("__iter__()", func(t *o.Thread, v *view, _ []o.Value) o.Value {
		next, count := 0, t.Len(v)
		return o.NewIterator(iteratorClass, func() o.Value {
			if next == count {
				return nil
			}
			next++
			return v.get(t, t.Int(int64(next-1)))
		})
	})
	method("tolist()", func(t *o.Thread, v *view, _ []o.Value) o.Value { return v.list(t, 0, v.start) })
	method("tobytes(order='C')", func(t *o.Thread, v *view, a []o.Value) o.Value {
		if a[0] != o.None {
			if order := o.Text(a[0], "tobytes() argument 'order'"); order == "F" {
				return o.Bytes(v.columns(t))
			} else if order != "C" && order != "A" {
				panic(o.ValueError.Errorf("order must be 'C', 'F' or 'A'"))
			}
		}
		return o.Bytes(o.BytesLike(v))
	})
	o.VariadicMethod(c, "hex", func(t *o.Thread, v *view, args []o.Value, names []string) o.Value {
		return t.Invoke(o.BytesClass.Lookup("hex"), o.Bytes(o.BytesLike(v)), args, names)
	})
	method("cast(format, shape=?)", func(t *o.Thread, v *view, a []o.Value) o.Value {
		return v.cast(t, o.Text(a[0], "cast() argument 'format'"), a[1])
	})
	method("toreadonly()", func(_ *o.Thread, v *view, _ []o.Value) o.Value {
		frozen := v.clone()
		frozen.isReadOnly = true
		return frozen
	})
	method("__enter__()", func(_ *o.Thread, v *view, _ []o.Value) o.Value { return v })
	for _, signature := range []string{"release()", "__exit__(*exc_info)"} {
		o.Method(c, signature, func(_ *o.Thread, v *view, _ []o.Value) o.Value {
			v.isReleased, v.owner = true, nil
			return o.None
		})
	}
}

func defineProperties(c *o.Class) {
	getter := func(name string, get func(v *view) o.Value) {
		o.Getter(c, name, func(_ *o.Thread, v *view) o.Value { return get(v.live()) })
	}
	byDimension := func(name string, get func(v *view, dimension int) int) {
		getter(name, func(v *view) o.Value {
			tuple := o.MakeTuple(len(v.shape))
			for i := range tuple.Items {
				tuple.Items[i] = o.Int(get(v, i))
			}
			return tuple
		})
	}
	byDimension("shape", func(v *view, dimension int) int { return v.shape[dimension] })
	byDimension("strides", (*view).strideOf)
	getter("obj", func(v *view) o.Value { return v.owner })
	getter("nbytes", func(v *view) o.Value { return o.Int(v.sizeFrom(0)) })
	getter("readonly", func(v *view) o.Value { return o.Bool(v.isReadOnly) })
	getter("format", func(v *view) o.Value { return o.NewStr(v.format) })
	getter("itemsize", func(v *view) o.Value { return o.Int(v.item().Size()) })
	getter("ndim", func(v *view) o.Value { return o.Int(len(v.shape)) })
	getter("suboffsets", func(*view) o.Value { return o.EmptyTuple })
	getter("contiguous", func(v *view) o.Value { return o.Bool(v.isContiguous()) })
	getter("c_contiguous", func(v *view) o.Value { return o.Bool(v.isContiguous()) })
	getter("f_contiguous", func(v *view) o.Value { return o.Bool(v.isColumnMajor()) })
}

func defineIdentity(c *o.Class) {
	o.Method(c, "__repr__()", func(t *o.Thread, v *view, _ []o.Value) o.Value {
		if v.isReleased {
			return o.NewStr("<released memory at " + t.Address(v) + ">")
		}
		return o.NewStr("<memory at " + t.Address(v) + ">")
	})
	o.Method(c, "__hash__()", func(t *o.Thread, v *view, _ []o.Value) o.Value {
		switch {
		case !v.live().isReadOnly:
			panic(o.ValueError.Errorf("cannot hash writable memoryview object"))
		case !v.item().isByte():
			panic(o.ValueError.Errorf("memoryview: hashing is restricted to formats 'B', 'b' or 'c'"))
		}
		t.Hash(v.owner) // An owner that can change is unhashable.
		return o.Int(t.Hash(o.Bytes(o.BytesLike(v))))
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, v *view, other o.Value) o.Value {
		_, isBuffer := o.As[o.Buffer](other)
		switch twin, isView := other.(*view); {
		case op != o.Eq && op != o.Ne:
			return o.NotImplemented
		case v.isReleased || isView && twin.isReleased:
			return o.Bool((v == twin) == (op == o.Eq))
		case !isBuffer && !o.IsInstance(other, o.BytesClass):
			return o.NotImplemented
		}
		return o.Bool(v.equals(t, viewOf(other)) == (op == o.Eq))
	})
}
