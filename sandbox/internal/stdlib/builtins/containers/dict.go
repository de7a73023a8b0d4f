package containers

import o "github.com/periscope/periscope/sandbox/internal/object"

func init() {
	o.DictClass.Define(defineDict)
	o.MappingProxyClass.Define(defineMappingProxy)
}

// DictOf returns the dict that a dict's method was called on, or on a subclass's instance of.
func DictOf(self o.Value) *o.Dict { return o.Unwrap(self).(*o.Dict) }

// ReprDict is dict's repr, whatever the subclass.
func ReprDict(t *o.Thread, d *o.Dict) *o.Str {
	return t.ReprOnce(d, "{...}", func() string {
		text, separator := t.NewBuilder(), ""
		text.Add("{")
		for key, value, next := d.Next(0); key != nil; key, value, next = d.Next(next) {
			t.Tick()
			text.Add(separator)
			text.Add(t.Repr(key))
			text.Add(": ")
			text.Add(t.Repr(value))
			separator = ", "
		}
		text.Add("}")
		return text.String()
	})
}

// UpdateDict is dict.update, with its arguments as a variadic method gets them.
func UpdateDict(t *o.Thread, d *o.Dict, function string, args []o.Value, names []string) {
	count := len(args) - len(names)
	if source := optionalArgument(function, args[:count]); source != nil {
		d.Update(t, source)
	}
	for i, name := range names {
		d.Set(t, t.Intern(name), args[count+i])
	}
}

// copyDict honours a subclass that iterates in its own way.
func copyDict(t *o.Thread, self o.Value) *o.Dict {
	if _, isExact := self.(*o.Dict); isExact || o.ClassOf(self).Inherits("__iter__", o.DictClass) {
		return DictOf(self).Copy()
	}
	copied := o.NewDict()
	copied.Update(t, self)
	return copied
}

func getDictItem(t *o.Thread, self o.Value, a []o.Value) o.Value {
	if value := DictOf(self).Get(t, a[0]); value != nil {
		return value
	}
	if value := t.CallSpecial(self, "__missing__", a[0]); value != nil {
		return value
	}
	panic(o.MissingKey(DictOf(self), a[0]))
}

func defineDict(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return o.NewDict() })
	for method, function := range map[string]string{"__init__": "dict", "update": "update"} {
		o.VariadicMethod(c, method, func(t *o.Thread, d *o.Dict, args []o.Value, names []string) o.Value {
			UpdateDict(t, d, function, args, names)
			return o.None
		})
	}
	o.Method(c, "__repr__()", func(t *o.Thread, d *o.Dict, _ []o.Value) o.Value { return ReprDict(t, d) })
	o.Method(c, "__len__()", func(t *o.Thread, d *o.Dict, _ []o.Value) o.Value { return t.Int(int64(d.Len())) })
	o.Method(c, "__contains__(key, /)", func(t *o.Thread, d *o.Dict, a []o.Value) o.Value { return o.Bool(d.Get(t, a[0]) != nil) })
	o.Method(c, "__getitem__(key, /)", getDictItem)
	o.Method(c, "__setitem__(key, value, /)", func(t *o.Thread, d *o.Dict, a []o.Value) o.Value {
		d.Set(t, a[0], a[1])
		return o.None
	})
	o.Method(c, "__delitem__(key, /)", func(t *o.Thread, d *o.Dict, a []o.Value) o.Value {
		if d.Delete(t, a[0]) == nil {
			panic(o.MissingKey(d, a[0]))
		}
		return o.None
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, d *o.Dict, v o.Value) o.Value {
		if other, ok := o.As[*o.Dict](v); ok && op <= o.Ne {
			return o.Bool(d.Equals(t, other) == (op == o.Eq))
		}
		return o.NotImplemented
	})
	o.DefineOperator(c, o.Or, func(t *o.Thread, left, right o.Value) o.Value {
		if !o.IsInstance(left, c) || !o.IsInstance(right, c) {
			return o.NotImplemented
		}
		merged := copyDict(t, left)
		merged.Update(t, right)
		return merged
	})
	o.Method(c, "__ior__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		DictOf(self).Update(t, a[0])
		return self
	})
	dictViews.Define(c)
	defineDictMethods(c)
}

// PopKey is dict.pop. fallback may be nil.
func PopKey(t *o.Thread, d *o.Dict, key, fallback o.Value) o.Value {
	if value := d.Delete(t, key); value != nil {
		return value
	}
	if fallback == nil {
		panic(o.MissingKey(d, key))
	}
	return fallback
}

// FromKeys is dict.fromkeys.
func FromKeys(t *o.Thread, class *o.Class, a []o.Value) o.Value {
	mapping := t.Call(class)
	for key := range t.Each(a[0]) {
		t.SetItem(mapping, key, a[1])
	}
	return mapping
}

func defineDictMethods(c *o.Class) {
	o.ClassMethod(c, "fromkeys(iterable, value=None, /)", FromKeys)
	o.Method(c, "get(key, default=None, /)", func(t *o.Thread, d *o.Dict, a []o.Value) o.Value {
		if value := d.Get(t, a[0]); value != nil {
			return value
		}
		return a[1]
	}).WithShortcut(func(t *o.Thread, self, key, fallback o.Value) o.Value {
		d, ok := self.(*o.Dict)
		if !ok {
			return nil
		}
		if value := d.Get(t, key); value != nil {
			return value
		}
		return o.OrNone(fallback)
	})
	o.Method(c, "setdefault(key, default=None, /)", func(t *o.Thread, d *o.Dict, a []o.Value) o.Value {
		return d.SetDefault(t, a[0], a[1])
	})
	o.Method(c, "pop(key, default=?, /)", func(t *o.Thread, d *o.Dict, a []o.Value) o.Value { return PopKey(t, d, a[0], a[1]) })
	o.Method(c, "popitem()", func(_ *o.Thread, d *o.Dict, _ []o.Value) o.Value {
		if d.Len() == 0 {
			panic(o.KeyError.Errorf("popitem(): dictionary is empty"))
		}
		return o.NewTuple(d.PopEnd(true))
	})
	o.Method(c, "clear()", func(_ *o.Thread, d *o.Dict, _ []o.Value) o.Value {
		d.Clear()
		return o.None
	})
	o.Method(c, "copy()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return copyDict(t, self) })
}

func defineMappingProxy(c *o.Class) {
	o.Constructor(c, "mappingproxy(mapping)", func(_ *o.Thread, _ *o.Class, a []o.Value) o.Value {
		if o.ClassOf(a[0]).Lookup("__getitem__") == nil || o.IsInstance(a[0], o.ListClass) || o.IsInstance(a[0], o.TupleClass) {
			panic(o.TypeError.Errorf("mappingproxy() argument must be a mapping, not %s", o.TypeName(a[0])))
		}
		return &o.MappingProxy{Mapping: a[0]}
	})
	forward := func(signature string, run func(t *o.Thread, mapping o.Value, a []o.Value) o.Value) {
		o.Method(c, signature, func(t *o.Thread, p *o.MappingProxy, a []o.Value) o.Value { return run(t, p.Mapping, a) })
	}
	for _, name := range []string{"keys", "values", "items", "copy", "__reversed__"} {
		forward(name+"()", func(t *o.Thread, m o.Value, _ []o.Value) o.Value { return t.CallMethod(m, name) })
	}
	forward("get(key, default=None, /)", func(t *o.Thread, m o.Value, a []o.Value) o.Value { return t.CallMethod(m, "get", a...) })
	forward("__getitem__(key, /)", func(t *o.Thread, m o.Value, a []o.Value) o.Value { return t.GetItem(m, a[0]) })
	forward("__contains__(key, /)", func(t *o.Thread, m o.Value, a []o.Value) o.Value { return o.Bool(t.Contains(m, a[0])) })
	forward("__len__()", func(t *o.Thread, m o.Value, _ []o.Value) o.Value { return o.Int(t.Len(m)) })
	forward("__iter__()", func(t *o.Thread, m o.Value, _ []o.Value) o.Value { return t.IterValue(m) })
	forward("__hash__()", func(t *o.Thread, m o.Value, _ []o.Value) o.Value { return o.Int(t.Hash(m)) })
	forward("__str__()", func(t *o.Thread, m o.Value, _ []o.Value) o.Value { return t.StrValue(m) })
	forward("__repr__()", func(t *o.Thread, m o.Value, _ []o.Value) o.Value { return o.NewStr("mappingproxy(" + t.Repr(m) + ")") })
	forward("__ior__(value, /)", func(*o.Thread, o.Value, []o.Value) o.Value {
		panic(o.TypeError.Errorf("'|=' is not supported by mappingproxy; use '|' instead"))
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, p *o.MappingProxy, other o.Value) o.Value {
		return t.Compare(op, p.Mapping, other)
	})
	o.DefineOperator(c, o.Or, func(t *o.Thread, left, right o.Value) o.Value {
		return t.Binary(o.Or, unproxied(left), unproxied(right))
	})
}

func unproxied(v o.Value) o.Value {
	if proxy, ok := v.(*o.MappingProxy); ok {
		return proxy.Mapping
	}
	return v
}
