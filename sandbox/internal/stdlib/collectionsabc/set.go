package collectionsabc

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

func init() {
	Set.Define(defineSet)
	MutableSet.Define(defineMutableSet)
}

func defineSet(c *o.Class) {
	for _, op := range []o.Comparison{o.Le, o.Lt, o.Gt, o.Ge, o.Eq} {
		mixin(c, op.Method()+"(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			if !t.IsInstance(a[0], Set) {
				return o.NotImplemented
			}
			return o.Bool(o.Holds(op, t.Len(self), t.Len(a[0])) && compareMembers(t, op, self, a[0]))
		})
	}
	o.ClassMethod(c, "def _from_iterable(it)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value { return t.Call(class, a[0]) })
	mixin(c, "isdisjoint(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return o.Bool(isEach(t, a[0], self, false))
	})
	mixin(c, "_hash()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.Int(t.Hash(generics.FrozenSet(t, t.Collect(self))))
	})
	for _, prefix := range []string{"__", "__r"} {
		defineSetOperator(c, prefix+"and__", func(t *o.Thread, self, other o.Value) o.Value {
			return fromIterable(t, self, those(t, other, self, true))
		})
		defineSetOperator(c, prefix+"or__", func(t *o.Thread, self, other o.Value) o.Value {
			both := o.NewList(t.Collect(self))
			for item := range t.Each(other) {
				both.Append(t, item)
			}
			return fromIterable(t, self, generate(t, both, unchanged))
		})
		defineSetOperator(c, prefix+"xor__", func(t *o.Thread, self, other o.Value) o.Value {
			other = asSet(t, self, other)
			return t.Binary(o.Or, t.Binary(o.Sub, self, other), t.Binary(o.Sub, other, self))
		})
	}
	defineSetOperator(c, "__sub__", func(t *o.Thread, self, other o.Value) o.Value {
		return fromIterable(t, self, those(t, self, asSet(t, self, other), false))
	})
	defineSetOperator(c, "__rsub__", func(t *o.Thread, self, other o.Value) o.Value {
		return fromIterable(t, self, those(t, asSet(t, self, other), self, false))
	})
	abc.Finish(c, "__contains__", "__iter__", "__len__")
}

// compareMembers is the part of a comparison that the lengths leave open.
func compareMembers(t *o.Thread, op o.Comparison, self, other o.Value) bool {
	switch op {
	case o.Le:
		return isEach(t, self, other, true)
	case o.Ge:
		return isEach(t, other, self, true)
	case o.Gt:
		return t.Truth(t.CallMethod(self, "__ge__", other))
	}
	return t.Truth(t.CallMethod(self, "__le__", other))
}

// isEach reports whether every item is in container, or whether none is.
func isEach(t *o.Thread, items, container o.Value, isIn bool) bool {
	for item := range t.Each(items) {
		if t.Contains(container, item) != isIn {
			return false
		}
	}
	return true
}

// those yields the items that are in container, or those that aren't.
func those(t *o.Thread, items, container o.Value, isIn bool) o.Value {
	return generate(t, items, func(item o.Value) o.Value {
		if t.Contains(container, item) != isIn {
			return nil
		}
		return item
	})
}

func defineSetOperator(c *o.Class, name string, apply func(t *o.Thread, self, other o.Value) o.Value) {
	mixin(c, name+"(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !t.IsInstance(a[0], Iterable) {
			return o.NotImplemented
		}
		return apply(t, self, a[0])
	})
}

func fromIterable(t *o.Thread, self, items o.Value) o.Value {
	return t.CallMethod(self, "_from_iterable", items)
}

func asSet(t *o.Thread, self, other o.Value) o.Value {
	if t.IsInstance(other, Set) {
		return other
	}
	return fromIterable(t, self, other)
}

func defineMutableSet(c *o.Class) {
	abstract(c, "add(value)", raising(o.NotImplementedError))
	abstract(c, "discard(value)", raising(o.NotImplementedError))
	mixin(c, "remove(value)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !t.Contains(self, a[0]) {
			panic(o.KeyError.New(a[0]))
		}
		t.CallMethod(self, "discard", a[0])
		return o.None
	})
	mixin(c, "pop()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		item := firstKey(t, self)
		t.CallMethod(self, "discard", item)
		return item
	})
	drain(c, "pop", o.KeyError)
	mixin(c, "__ior__(it)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return callForEach(t, self, "add", a[0]) })
	mixin(c, "__iand__(it)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return callForEach(t, self, "discard", t.Binary(o.Sub, self, a[0]))
	})
	mixin(c, "__isub__(it)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if o.Is(self, a[0]) {
			t.CallMethod(self, "clear")
			return self
		}
		return callForEach(t, self, "discard", a[0])
	})
	mixin(c, "__ixor__(it)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if o.Is(self, a[0]) {
			t.CallMethod(self, "clear")
			return self
		}
		for item := range t.Each(asSet(t, self, a[0])) {
			if t.Contains(self, item) {
				t.CallMethod(self, "discard", item)
			} else {
				t.CallMethod(self, "add", item)
			}
		}
		return self
	})
	abc.Finish(c, "__contains__", "__iter__", "__len__", "add", "discard")
}

func firstKey(t *o.Thread, container o.Value) o.Value {
	key := t.Iter(container).Next(t)
	if key == nil {
		empty := o.KeyError.New()
		empty.SuppressContext = true
		panic(empty)
	}
	return key
}

// callForEach calls a method of self with each item, and returns self.
func callForEach(t *o.Thread, self o.Value, name string, items o.Value) o.Value {
	for item := range t.Each(items) {
		t.CallMethod(self, name, item)
	}
	return self
}
