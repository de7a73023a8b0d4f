package collectionsabc

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
)

func init() {
	Mapping.Define(defineMapping)
	MutableMapping.Define(defineMutableMapping)
	MappingView.Define(defineMappingView)
	KeysView.Define(func(c *o.Class) {
		defineView(c, func(_ *o.Thread, _, key o.Value) o.Value { return key },
			func(t *o.Thread, self, key o.Value) bool { return t.Contains(viewed(t, self), key) })
	})
	ItemsView.Define(func(c *o.Class) {
		defineView(c, func(t *o.Thread, mapping, key o.Value) o.Value { return o.NewTuple(key, t.GetItem(mapping, key)) },
			func(t *o.Thread, self, item o.Value) bool {
				pair := t.Unpack(item, 2)
				key, wanted := pair[0], pair[1]
				found := find(t, viewed(t, self), key)
				return found != nil && t.Equal(found, wanted)
			})
	})
	ValuesView.Define(func(c *o.Class) { defineView(c, (*o.Thread).GetItem, hasItem) })
}

// find is mapping[key], or nil in place of KeyError.
func find(t *o.Thread, mapping, key o.Value) (value o.Value) {
	t.Catch(o.KeyError, func() { value = t.GetItem(mapping, key) })
	return value
}

func defineMapping(c *o.Class) {
	abstract(c, "__getitem__(key)", raising(o.KeyError))
	mixin(c, "get(key, default=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if value := find(t, self, a[0]); value != nil {
			return value
		}
		return a[1]
	})
	mixin(c, "__contains__(key)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return o.Bool(find(t, self, a[0]) != nil) })
	mixin(c, "keys()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.Call(KeysView, self) })
	mixin(c, "items()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.Call(ItemsView, self) })
	mixin(c, "values()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.Call(ValuesView, self) })
	mixin(c, "__eq__(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !t.IsInstance(a[0], Mapping) {
			return o.NotImplemented
		}
		left, right := o.NewDict(), o.NewDict()
		left.Update(t, t.CallMethod(self, "items"))
		right.Update(t, t.CallMethod(a[0], "items"))
		return t.Compare(o.Eq, left, right)
	})
	c.Set("__reversed__", o.None)
	abc.Finish(c, "__getitem__", "__iter__", "__len__")
}

func defineMutableMapping(c *o.Class) {
	abstract(c, "__setitem__(key, value)", raising(o.KeyError))
	abstract(c, "__delitem__(key)", raising(o.KeyError))
	mixin(c, "pop(key, default=?)", func(t *o.Thread, self o.Value, a []o.Value) (value o.Value) {
		if missing := t.Catch(o.KeyError, func() { value = t.GetItem(self, a[0]) }); missing != nil {
			if a[1] == nil {
				panic(missing.Again())
			}
			return a[1]
		}
		t.DelItem(self, a[0])
		return value
	})
	mixin(c, "popitem()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		key := firstKey(t, self)
		item := o.NewTuple(key, t.GetItem(self, key))
		t.DelItem(self, key)
		return item
	})
	drain(c, "popitem", o.KeyError)
	mixin(c, "update(other=(), /, **kwds)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		update(t, self, a[0])
		update(t, self, a[1])
		return o.None
	})
	mixin(c, "setdefault(key, default=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if value := find(t, self, a[0]); value != nil {
			return value
		}
		t.SetItem(self, a[0], a[1])
		return a[1]
	})
	abc.Finish(c, "__delitem__", "__getitem__", "__iter__", "__len__", "__setitem__")
}

func update(t *o.Thread, self, source o.Value) {
	keys := source
	if !t.IsInstance(source, Mapping) {
		listKeys := t.LookupAttr(source, "keys")
		if listKeys == nil {
			for item := range t.Each(source) {
				pair := t.Unpack(item, 2)
				t.SetItem(self, pair[0], pair[1])
			}
			return
		}
		keys = t.Call(listKeys)
	}
	for key := range t.Each(keys) {
		t.SetItem(self, key, t.GetItem(source, key))
	}
}

func viewed(t *o.Thread, view o.Value) o.Value { return t.GetAttr(view, "_mapping") }

func defineMappingView(c *o.Class) {
	o.Fields(c, "_mapping")
	mixin(c, "__init__(mapping)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.SetAttr(self, "_mapping", a[0])
		return o.None
	})
	mixin(c, "__len__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Int(t.Len(viewed(t, self))) })
	mixin(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr(o.ClassOf(self).Name + "(" + t.Repr(viewed(t, self)) + ")")
	})
	abc.Finish(c)
}

func defineView(c *o.Class, itemAt func(t *o.Thread, mapping, key o.Value) o.Value, contains func(t *o.Thread, self, item o.Value) bool) {
	mixin(c, "__iter__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		mapping := viewed(t, self)
		return generate(t, mapping, func(key o.Value) o.Value { return itemAt(t, mapping, key) })
	})
	mixin(c, "__contains__(item)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return o.Bool(contains(t, self, a[0])) })
	if c.IsSubclass(Set) {
		o.ClassMethod(c, "def _from_iterable(it)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return t.Call(o.SetClass, a[0]) })
	}
	abc.Finish(c)
}
