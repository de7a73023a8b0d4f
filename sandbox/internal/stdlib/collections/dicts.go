package collections

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

const factoryField = "default_factory"

func factoryOf(self o.Value) o.Value { return o.OrNone(o.AttributesOf(self).Field(factoryField)) }

func defineDefaultDict(c *o.Class) {
	o.Fields(c, factoryField)
	o.VariadicMethod(c, "__init__", func(t *o.Thread, self o.Value, args []o.Value, names []string) o.Value {
		factory := o.None
		if len(args) > len(names) {
			if factory, args = args[0], args[1:]; factory != o.None && !o.IsCallable(factory) {
				panic(o.TypeError.Errorf("first argument must be callable or None"))
			}
		}
		o.AttributesOf(self).SetField(factoryField, factory)
		containers.UpdateDict(t, containers.DictOf(self), "dict", args, names)
		return o.None
	})
	o.Method(c, "__missing__(key, /)", func(t *o.Thread, self o.Value, a []o.Value) (value o.Value) {
		switch factory := factoryOf(self); factory {
		case o.None:
			panic(o.MissingKey(o.Unwrap(self), a[0]))
		case o.IntClass:
			value = o.Int(0)
		case o.ListClass:
			value = o.NewList(nil)
		case o.SetClass:
			value = o.NewSet()
		default:
			value = t.Call(factory)
		}
		t.SetItem(self, a[0], value)
		return value
	})
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		content, factory := containers.ReprDict(t, containers.DictOf(self)), factoryOf(self)
		// A factory may be a method of this very dict, or guard its own repr.
		shown := t.ReprOnce(self, "...", func() string { return t.Repr(factory) })
		return o.NewStr(o.ClassOf(self).Name + "(" + shown.String() + ", " + content.String() + ")")
	})
	like := func(t *o.Thread, self, content o.Value) o.Value {
		return t.Call(o.ClassOf(self), factoryOf(self), content)
	}
	for _, signature := range []string{"copy()", "__copy__()"} {
		o.Method(c, signature, func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return like(t, self, self) })
	}
	defineMerge(c, like, func(t *o.Thread, self, other o.Value) { containers.DictOf(self).Update(t, other) })
	o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		if factory := factoryOf(self); factory != o.None {
			return reduceMapping(t, self, o.NewTuple(factory), o.None)
		}
		return reduceMapping(t, self, o.EmptyTuple, o.None)
	})
}

// defineMerge defines | for a subclass of dict. like makes a dict of self's kind with the given content.
func defineMerge(c *o.Class, like func(t *o.Thread, self, content o.Value) o.Value, update func(t *o.Thread, self, other o.Value)) {
	o.DefineOperator(c, o.Or, func(t *o.Thread, left, right o.Value) o.Value {
		if !o.IsInstance(left, o.DictClass) || !o.IsInstance(right, o.DictClass) {
			return o.NotImplemented
		}
		self := left
		if !o.IsInstance(left, c) {
			self = right
		}
		merged := like(t, self, left)
		if !o.IsInstance(merged, o.DictClass) {
			panic(o.TypeError.Errorf("%s() returned %s, not a dict", o.TypeName(self), o.TypeName(merged)))
		}
		update(t, merged, right)
		return merged
	})
}

var (
	orderedIteratorClass = o.NewIteratorClass("odict_iterator").Final()
	orderedIterators     = [3]*o.Class{orderedIteratorClass, orderedIteratorClass, orderedIteratorClass}
	orderedViews         = &containers.Views{
		Classes: [3]*o.Class{
			o.NewClass("odict_keys", containers.DictKeysClass).Final(),
			o.NewClass("odict_values", containers.DictValuesClass).Final(),
			o.NewClass("odict_items", containers.DictItemsClass).Final(),
		},
		Forward: orderedIterators, Backward: orderedIterators,
		Resized: "OrderedDict mutated during iteration", Rekeyed: "OrderedDict mutated during iteration",
	}
)

// updateOrdered goes through __setitem__, which a subclass may override.
func updateOrdered(t *o.Thread, self, source o.Value) {
	set := func(key, value o.Value) { t.SetItem(self, key, value) }
	if _, isDict := source.(*o.Dict); isDict {
		t.EachPair(source, set)
		return
	}
	// Unlike dict, it asks a subclass of dict for its keys and values too.
	if keys := t.LookupAttr(source, "keys"); keys != nil {
		for _, key := range t.Collect(t.Call(keys)) {
			t.Tick()
			set(key, t.GetItem(source, key))
		}
		return
	}
	if t.LookupAttr(source, "items") != nil {
		source = t.CallMethod(source, "items")
	}
	for item := range t.Each(source) {
		if !o.IsIterable(item) {
			t.Iter(item)
		}
		pair := t.Items(item)
		switch len(pair) {
		case 0:
			panic(o.ValueError.Errorf("need more than 0 values to unpack"))
		case 1:
			panic(o.ValueError.Errorf("need more than 1 value to unpack"))
		}
		pair = t.Unpack(o.TupleOf(pair), 2)
		set(pair[0], pair[1])
	}
}

func defineOrderedUpdate(c *o.Class, name, tooMany string) {
	o.VariadicMethod(c, name, func(t *o.Thread, self o.Value, args []o.Value, names []string) o.Value {
		sources, keywords := o.SplitKeywords(args, names)
		if len(sources) > 1 {
			panic(o.TypeError.Errorf(tooMany, len(sources)))
		}
		if len(sources) == 1 {
			updateOrdered(t, self, sources[0])
		}
		if keywords != nil {
			updateOrdered(t, self, keywords)
		}
		return o.None
	})
}

func compareOrdered(t *o.Thread, op o.Comparison, d *o.Dict, v o.Value) o.Value {
	other, ok := o.As[*o.Dict](v)
	if !ok || op > o.Ne {
		return o.NotImplemented
	}
	isEqual := d.Equals(t, other)
	if isEqual && o.IsInstance(v, OrderedDictClass) {
		isEqual = t.Equal(o.NewList(t.Collect(d)), o.NewList(t.Collect(other)))
	}
	return o.Bool(isEqual == (op == o.Eq))
}

func defineOrderedDict(c *o.Class) {
	o.DictAttribute(c)
	orderedViews.Define(c)
	defineOrderedUpdate(c, "__init__", "expected at most 1 arguments, got %d")
	defineOrderedUpdate(c, "update", "update() takes at most 1 positional argument (%d given)")
	o.DefineComparisons(c, compareOrdered)
	defineMerge(c, func(t *o.Thread, self, content o.Value) o.Value { return t.Call(o.ClassOf(self), content) }, updateOrdered)
	o.Method(c, "__ior__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		updateOrdered(t, self, a[0])
		return self
	})
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return t.ReprOnce(self, "...", func() string {
			if t.Len(self) == 0 {
				return o.ClassOf(self).Name + "()"
			}
			return o.ClassOf(self).Name + "(" + t.Repr(t.Call(o.DictClass, self)) + ")"
		})
	})
	o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return reduceMapping(t, self, o.EmptyTuple, t.CallMethod(self, "__getstate__"))
	})
	o.ClassMethod(c, "fromkeys(iterable, value=None)", containers.FromKeys)
	o.Method(c, "copy()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		copied := t.Call(o.ClassOf(self))
		for _, key := range t.Collect(containers.DictOf(self)) {
			t.Tick()
			t.SetItem(copied, key, t.GetItem(self, key))
		}
		return copied
	})
	o.Method(c, "pop(key, default=?)", func(t *o.Thread, d *o.Dict, a []o.Value) o.Value { return containers.PopKey(t, d, a[0], a[1]) })
	o.Method(c, "setdefault(key, default=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if t.Contains(self, a[0]) {
			return t.GetItem(self, a[0])
		}
		t.SetItem(self, a[0], a[1])
		return a[1]
	})
	o.Method(c, "popitem(last=True)", func(t *o.Thread, d *o.Dict, a []o.Value) o.Value {
		key, value := d.PopEnd(t.Truth(a[0]))
		if key == nil {
			panic(o.KeyError.Errorf("dictionary is empty"))
		}
		return o.NewTuple(key, value)
	})
	o.Method(c, "move_to_end(key, last=True)", func(t *o.Thread, d *o.Dict, a []o.Value) o.Value {
		isLast := t.Truth(a[1])
		end, _, _ := d.Next(0)
		if isLast {
			end, _, _ = d.Previous(math.MaxInt)
		}
		// A key that is already there stays put, which no iterator takes for a change.
		if (end == nil || !o.Is(end, a[0])) && d.MoveToEnd(t, a[0], isLast) == nil {
			panic(o.MissingKey(d, a[0]))
		}
		return o.None
	})
}
