// Package functools is Python's functools module.
package functools

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var (
	keyWrapperClass     = o.NewClass("functools.KeyWrapper").Final()
	cachedPropertyClass = o.NewClass("functools.cached_property").Plain().WithDict()
)

func init() {
	o.RegisterModule("functools", load)
	keyWrapperClass.Define(defineKeyWrapper)
	cachedPropertyClass.Define(defineCachedProperty)
}

func load(_ *o.Thread, m *o.Module) {
	m.Classes(partialClass, partialMethodClass, cachedPropertyClass, dispatchMethodClass)
	m.Set("WRAPPER_ASSIGNMENTS", wrapperAssignments())
	m.Set("WRAPPER_UPDATES", wrapperUpdates())
	update := m.Func("def update_wrapper(wrapper, wrapped, assigned=?, updated=?)", func(t *o.Thread, a []o.Value) o.Value {
		wrapper, wrapped, assigned, updated := a[0], a[1], a[2], a[3]
		return updateWrapper(t, wrapper, wrapped, assigned, updated)
	})
	m.Func("def wraps(wrapped, assigned=?, updated=?)", func(_ *o.Thread, a []o.Value) o.Value {
		keywords := o.NewDict()
		for i, name := range []string{"wrapped", "assigned", "updated"} {
			if a[i] != nil {
				keywords.SetString(name, a[i])
			}
		}
		return &partial{function: update, args: o.EmptyTuple, keywords: keywords}
	})
	m.Func("reduce(function, iterable, initial=?, /)", reduce)
	m.Func("cmp_to_key(mycmp)", func(_ *o.Thread, a []o.Value) o.Value { return &keyWrapper{compare: a[0]} })
	m.Func("def total_ordering(cls)", totalOrdering)
	m.Func("def singledispatch(func)", func(t *o.Thread, a []o.Value) o.Value { return newDispatcher(t, a[0]) })
	loadCaches(m)
}

func wrapperAssignments() *o.Tuple {
	return o.TupleOf(o.NewStrList([]string{"__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__"}).Items)
}

func wrapperUpdates() *o.Tuple { return o.NewTuple(o.NewStr("__dict__")) }

// updateWrapper returns wrapper. assigned and updated may be nil, for their defaults.
func updateWrapper(t *o.Thread, wrapper, wrapped, assigned, updated o.Value) o.Value {
	if assigned == nil {
		assigned = wrapperAssignments()
	}
	if updated == nil {
		updated = wrapperUpdates()
	}
	for item := range t.Each(assigned) {
		name := o.Text(item, "attribute name")
		if value := t.LookupAttr(wrapped, name); value != nil {
			t.SetAttr(wrapper, name, value)
		}
	}
	for item := range t.Each(updated) {
		name := o.Text(item, "attribute name")
		update := t.GetAttr(t.GetAttr(wrapper, name), "update")
		if more := t.LookupAttr(wrapped, name); more != nil {
			t.Call(update, more)
		}
	}
	t.SetAttr(wrapper, "__wrapped__", wrapped)
	return wrapper
}

func reduce(t *o.Thread, a []o.Value) o.Value {
	var source o.Iterator
	if t.Catch(o.TypeError, func() { source = t.Iter(a[1]) }) != nil {
		panic(o.TypeError.Errorf("reduce() arg 2 must support iteration"))
	}
	total := a[2]
	for item := source.Next(t); item != nil; item = source.Next(t) {
		if t.Tick(); total != nil {
			item = t.Call(a[0], total, item)
		}
		total = item
	}
	if total == nil {
		panic(o.TypeError.Errorf("reduce() of empty iterable with no initial value"))
	}
	return total
}

// keyWrapper is what cmp_to_key returns, and, with an item, what that returns.
type keyWrapper struct{ compare, item o.Value }

func (*keyWrapper) Type() *o.Type { return keyWrapperClass.AsType() }

func defineKeyWrapper(c *o.Class) {
	o.Method(c, "__call__(obj)", func(_ *o.Thread, k *keyWrapper, a []o.Value) o.Value { return &keyWrapper{k.compare, a[0]} })
	o.Property(c, "obj", func(_ *o.Thread, k *keyWrapper) o.Value { return o.OrNone(k.item) },
		func(_ *o.Thread, k *keyWrapper, item o.Value) { k.item = item })
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, k *keyWrapper, v o.Value) o.Value {
		other, ok := v.(*keyWrapper)
		if !ok {
			panic(o.TypeError.Errorf("other argument must be K instance"))
		}
		if k.item == nil || other.item == nil {
			panic(o.AttributeError.Errorf("object"))
		}
		return t.Compare(op, t.Call(k.compare, k.item, other.item), o.Int(0))
	})
}

func totalOrdering(t *o.Thread, a []o.Value) o.Value {
	class := a[0]
	var defined, missing []o.Comparison
	for op := o.Lt; op <= o.Ge; op++ {
		if o.Is(t.LookupAttr(class, op.Method()), o.ObjectClass.Lookup(op.Method())) {
			missing = append(missing, op)
		} else {
			defined = append(defined, op)
		}
	}
	if len(defined) == 0 {
		panic(o.ValueError.Errorf("must define at least one ordering operation: < > <= >="))
	}
	for _, op := range missing {
		t.SetAttr(class, op.Method(), deriveComparison(op, defined[0]))
	}
	return class
}

// deriveComparison answers op by root, and by equality where root leaves two cases open.
func deriveComparison(op, root o.Comparison) o.Value {
	return o.NewMethod("def "+op.Method()+"(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		answer := t.CallMethod(o.ClassOf(self), root.Method(), self, a[0])
		if answer == o.NotImplemented {
			return answer
		}
		holds := t.Truth(answer)
		// unequal is the sign of self - other that the answer allows, if they differ.
		unequal := 1
		if o.Holds(root, -1, 0) == holds {
			unequal = -1
		}
		ifEqual, ifUnequal := o.Holds(op, 0, 0), o.Holds(op, unequal, 0)
		switch {
		case o.Holds(root, 0, 0) != holds || ifEqual == ifUnequal:
			return o.Bool(ifUnequal)
		case ifEqual:
			return t.Compare(o.Eq, self, a[0])
		}
		return t.Compare(o.Ne, self, a[0])
	})
}

func defineCachedProperty(c *o.Class) {
	o.DictAttribute(c)
	generics.Subscriptable(c)
	o.Method(c, "def __init__(func)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.SetAttr(self, "func", a[0])
		t.SetAttr(self, "attrname", o.None)
		t.SetAttr(self, "__doc__", t.GetAttr(a[0], "__doc__"))
		t.SetAttr(self, "__module__", o.OrNone(t.LookupAttr(a[0], "__module__")))
		return o.None
	})
	o.Method(c, "def __set_name__(owner, name)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if name := t.GetAttr(self, "attrname"); name != o.None && !t.Equal(name, a[1]) {
			panic(o.TypeError.Errorf("Cannot assign the same cached_property to two different names (%s and %s).", t.Repr(name), t.Repr(a[1])))
		}
		t.SetAttr(self, "attrname", a[1])
		return o.None
	})
	o.Method(c, "def __get__(instance, owner=None)", getCached)
}

func getCached(t *o.Thread, self o.Value, a []o.Value) o.Value {
	instance, name := a[0], t.GetAttr(self, "attrname")
	if instance == o.None {
		return self
	}
	if name == o.None {
		panic(o.TypeError.Errorf("Cannot use cached_property instance without calling __set_name__ on it."))
	}
	attributes := t.LookupAttr(instance, "__dict__")
	if attributes == nil {
		panic(o.TypeError.Errorf("No '__dict__' attribute on '%s' instance to cache %s property.", o.ClassOf(instance).Name, t.Repr(name)))
	}
	if t.Contains(attributes, name) {
		return t.GetItem(attributes, name)
	}
	value := t.Call(t.GetAttr(self, "func"), instance)
	if t.Catch(o.TypeError, func() { t.SetItem(attributes, name, value) }) != nil {
		panic(o.TypeError.Errorf("The '__dict__' attribute on '%s' instance does not support item assignment for caching %s property.",
			o.ClassOf(instance).Name, t.Repr(name)))
	}
	return value
}
