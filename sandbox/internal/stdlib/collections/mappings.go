package collections

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

func mapsOf(t *o.Thread, self o.Value) []o.Value { return t.Collect(t.GetAttr(self, "maps")) }
func firstMap(t *o.Thread, self o.Value) o.Value { return t.GetItem(t.GetAttr(self, "maps"), zero) }

func laterMaps(t *o.Thread, self o.Value) []o.Value {
	maps := mapsOf(t, self)
	return maps[min(1, len(maps)):]
}

// chainKeys has the keys of all the maps, those of the last one first.
func chainKeys(t *o.Thread, self o.Value) *o.Dict {
	keys := o.NewDict()
	for _, mapping := range slices.Backward(mapsOf(t, self)) {
		for key := range t.Each(mapping) {
			keys.Set(t, key, o.None)
		}
	}
	return keys
}

func getChained(t *o.Thread, self o.Value, a []o.Value) (value o.Value) {
	for mapping := range t.Each(t.GetAttr(self, "maps")) {
		if dict, ok := mapping.(*o.Dict); ok {
			value = dict.Get(t, a[0])
		} else {
			t.Catch(o.KeyError, func() { value = t.GetItem(mapping, a[0]) })
		}
		if value != nil {
			return value
		}
	}
	return t.CallMethod(self, "__missing__", a[0])
}

// getIfContained is a get that leaves __missing__ alone.
func getIfContained(t *o.Thread, self o.Value, a []o.Value) o.Value {
	if t.Contains(self, a[0]) {
		return t.GetItem(self, a[0])
	}
	return a[1]
}

func defineChainMap(c *o.Class) {
	o.DictAttribute(c)
	procedure(c, "__init__(*maps)", func(t *o.Thread, self o.Value, a []o.Value) {
		maps := t.Collect(a[0])
		if len(maps) == 0 {
			maps = []o.Value{o.NewDict()}
		}
		t.SetAttr(self, "maps", o.NewList(maps))
	})
	def(c, "__missing__(key)", func(_ *o.Thread, _ o.Value, a []o.Value) o.Value { panic(o.KeyError.New(a[0])) })
	def(c, "__getitem__(key)", getChained)
	def(c, "get(key, default=None)", getIfContained)
	def(c, "__len__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Int(chainKeys(t, self).Len()) })
	def(c, "__iter__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.IterValue(chainKeys(t, self)) })
	def(c, "__bool__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.Bool(slices.ContainsFunc(mapsOf(t, self), t.Truth))
	})
	def(c, "__contains__(key)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return o.Bool(slices.ContainsFunc(mapsOf(t, self), func(mapping o.Value) bool { return t.Contains(mapping, a[0]) }))
	})
	def(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return t.ReprOnce(self, "...", func() string { return containers.ReprItems(t, o.ClassOf(self).Name+"(", t.GetAttr(self, "maps"), ")") })
	})
	o.ClassMethod(c, "def fromkeys(iterable, value=None, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		return t.Call(class, containers.FromKeys(t, o.DictClass, a))
	})
	for _, signature := range []string{"copy()", "__copy__()"} {
		def(c, signature, func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			return t.Invoke(o.ClassOf(self), t.CallMethod(firstMap(t, self), "copy"), laterMaps(t, self), nil)
		})
	}
	def(c, "new_child(m=None, **kwargs)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		child := a[0]
		if o.IsNone(child) {
			child = a[1]
		} else if t.Truth(a[1]) {
			t.CallMethod(child, "update", a[1])
		}
		return t.Invoke(o.ClassOf(self), child, mapsOf(t, self), nil)
	})
	c.Set("parents", o.NewProperty(o.NewMethod("def parents()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return t.Call(o.ClassOf(self), laterMaps(t, self)...)
	})))
	defineChainMapChanges(c)
}

func defineChainMapChanges(c *o.Class) {
	// inFirst runs a removal on the first map. key is nil when it names none.
	inFirst := func(t *o.Thread, key o.Value, remove func() o.Value) (result o.Value) {
		missing := t.Catch(o.KeyError, func() { result = remove() })
		if missing == nil {
			return result
		}
		e := o.KeyError.Errorf("No keys found in the first mapping.")
		if key != nil {
			e = o.KeyError.Errorf("Key not found in the first mapping: %s", t.Repr(key))
		}
		e.Context = missing
		panic(e.Again())
	}
	procedure(c, "__setitem__(key, value)", func(t *o.Thread, self o.Value, a []o.Value) { t.SetItem(firstMap(t, self), a[0], a[1]) })
	procedure(c, "clear()", func(t *o.Thread, self o.Value, _ []o.Value) { t.CallMethod(firstMap(t, self), "clear") })
	def(c, "__delitem__(key)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return inFirst(t, a[0], func() o.Value {
			t.DelItem(firstMap(t, self), a[0])
			return o.None
		})
	})
	def(c, "popitem()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return inFirst(t, nil, func() o.Value { return t.CallMethod(firstMap(t, self), "popitem") })
	})
	def(c, "pop(key, *args)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return inFirst(t, a[0], func() o.Value { return t.Invoke(t.GetAttr(firstMap(t, self), "pop"), a[0], t.Items(a[1]), nil) })
	})
	def(c, "__ior__(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.CallMethod(firstMap(t, self), "update", a[0])
		return self
	})
	def(c, "__or__(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !isMapping(t, a[0]) {
			return o.NotImplemented
		}
		merged := t.CallMethod(self, "copy")
		t.CallMethod(firstMap(t, merged), "update", a[0])
		return merged
	})
	def(c, "__ror__(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !isMapping(t, a[0]) {
			return o.NotImplemented
		}
		merged := o.NewDict()
		for _, mapping := range slices.Backward(append(mapsOf(t, self), a[0])) {
			merged.Update(t, mapping)
		}
		return t.Call(o.ClassOf(self), merged)
	})
}

func defineUserDict(c *o.Class) {
	defineWrapper(c)
	procedure(c, "__init__(dict=None, /, **kwargs)", func(t *o.Thread, self o.Value, a []o.Value) {
		if t.SetAttr(self, "data", o.NewDict()); !o.IsNone(a[0]) {
			t.CallMethod(self, "update", a[0])
		}
		if t.Truth(a[1]) {
			t.CallMethod(self, "update", a[1])
		}
	})
	defineItemChanges(c)
	def(c, "__getitem__(key)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if data := dataOf(t, self); t.Contains(data, a[0]) {
			return t.GetItem(data, a[0])
		}
		if value := t.CallSpecial(self, "__missing__", a[0]); value != nil {
			return value
		}
		panic(o.KeyError.New(a[0]))
	})
	def(c, "__iter__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.IterValue(dataOf(t, self)) })
	def(c, "get(key, default=None)", getIfContained)
	o.DefineOperator(c, o.Or, func(t *o.Thread, left, right o.Value) o.Value {
		self := left
		if !o.IsInstance(left, c) {
			self = right
		}
		for _, operand := range []o.Value{left, right} {
			if !o.IsInstance(operand, c) && !o.IsInstance(operand, o.DictClass) {
				return o.NotImplemented
			}
		}
		return t.Call(o.ClassOf(self), t.Binary(o.Or, unwrap(t, c, left), unwrap(t, c, right)))
	})
	defineInPlace(c, "__ior__", o.Or, func(t *o.Thread, other o.Value) o.Value { return unwrap(t, c, other) })
	def(c, "__copy__()", copyWrapper)
	def(c, "copy()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		// A subclass's __setitem__ sees every item again.
		copied := copyWrapper(t, self, nil)
		if o.ClassOf(self) != c {
			t.SetAttr(copied, "data", o.NewDict())
			t.CallMethod(copied, "update", self)
		}
		return copied
	})
	o.ClassMethod(c, "def fromkeys(iterable, value=None)", containers.FromKeys)
}
