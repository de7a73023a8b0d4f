package copyreg

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Every object can say how to make it again, by __reduce_ex__.
func init() {
	o.ObjectClass.Define(func(c *o.Class) {
		o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return reduceObject(t, self) })
		o.Method(c, "__reduce_ex__(protocol, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			protocol := t.Index(a[0])
			if !o.ClassOf(self).Inherits("__reduce__", c) {
				return t.CallMethod(self, "__reduce__")
			}
			if protocol < 2 {
				if recipe := reduceWithoutNew(t, self); recipe != nil {
					return recipe
				}
			}
			return reduceObject(t, self)
		})
	})
	for _, class := range []*o.Class{o.BuiltinClass, o.MethodDescriptorClass, o.MethodClass} {
		class.Define(func(c *o.Class) { o.Method(c, "__reduce__()", reduceNamed) })
	}
	for _, class := range []*o.Class{o.EllipsisClass, o.NotImplementedClass} {
		class.Define(func(c *o.Class) {
			o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.NewStr(t.Repr(self)) })
		})
	}
}

// newArguments returns what __new__ needs to make the object again, or nils if its class doesn't say.
func newArguments(t *o.Thread, v o.Value) (*o.Tuple, *o.Dict) {
	if result := t.CallSpecial(v, "__getnewargs_ex__"); result != nil {
		pair, ok := o.As[*o.Tuple](result)
		if !ok {
			panic(o.TypeError.Errorf("__getnewargs_ex__ should return a tuple, not '%s'", o.TypeName(result)))
		}
		if len(pair.Items) != 2 {
			panic(o.ValueError.Errorf("__getnewargs_ex__ should return a tuple of len 2, not %d", len(pair.Items)))
		}
		args, isTuple := o.As[*o.Tuple](pair.Items[0])
		keywords, isDict := o.As[*o.Dict](pair.Items[1])
		if !isTuple {
			panic(o.TypeError.Errorf("first item of the tuple returned by __getnewargs_ex__ must be a tuple, not '%s'", o.TypeName(pair.Items[0])))
		}
		if !isDict {
			panic(o.TypeError.Errorf("second item of the tuple returned by __getnewargs_ex__ must be a dict, not '%s'", o.TypeName(pair.Items[1])))
		}
		return args, keywords
	}
	result := t.CallSpecial(v, "__getnewargs__")
	args, ok := o.As[*o.Tuple](result)
	if result != nil && !ok {
		panic(o.TypeError.Errorf("__getnewargs__ should return a tuple, not '%s'", o.TypeName(result)))
	}
	return args, nil
}

// nativeFields holds what a native class keeps in an instance, which __getstate__ doesn't show.
func nativeFields(v o.Value) *o.Dict {
	fields := o.NewDict()
	if attributes := o.AttributesOf(v); attributes != nil {
		for _, name := range attributes.FieldNames() {
			if !slices.ContainsFunc(o.ClassOf(v).MRO, func(c *o.Class) bool { return c.IsHeap() && isSlot(c.Own(name)) }) {
				fields.SetString(name, attributes.Field(name))
			}
		}
	}
	return fields
}

func isSlot(member o.Value) bool {
	return member != nil && o.ClassOf(member) == o.MemberDescriptorClass
}

// reduceCreation returns a function, with its arguments, that makes the object again but for its state and items.
func reduceCreation(t *o.Thread, v o.Value) (maker o.Value, args *o.Tuple) {
	class := o.ClassOf(v)
	args, keywords := newArguments(t, v)
	if args == nil {
		switch o.Unwrap(v).(type) {
		case *o.Instance, *o.List, *o.Dict:
			args = o.EmptyTuple
		default:
			panic(cannotReduce(v))
		}
	}
	if keywords == nil {
		keywords = o.NewDict()
	}
	switch fields := nativeFields(v); {
	case fields.Len() > 0:
		return function(t, "_new_with_fields"), o.NewTuple(class, args, keywords, fields)
	case keywords.Len() > 0:
		return function(t, "__newobj_ex__"), o.NewTuple(class, args, keywords)
	}
	return function(t, "__newobj__"), o.TupleOf(append([]o.Value{class}, args.Items...))
}

func cannotReduce(v o.Value) *o.Exception {
	if _, isIterator := o.As[o.Iterator](v); isIterator && o.ClassOf(v).Name != "generator" {
		// CPython can take most native iterators apart.
		return o.Unsupported("copying or pickling a '" + o.TypeName(v) + "' object")
	}
	return o.TypeError.Errorf("cannot pickle '%s' object", o.TypeName(v))
}

// reduceWithoutNew is the reduction for protocols 0 and 1, which can't call __new__. It is nil where the later one must do.
func reduceWithoutNew(t *o.Thread, v o.Value) o.Value {
	base, content := o.ObjectClass, o.None
	switch native := o.Unwrap(v).(type) {
	case *o.Instance:
	case o.Int, *o.BigInt, o.Float, *o.Str, o.Bytes, *o.Tuple, *o.List, *o.Dict:
		base, content = o.ClassOf(native), t.Call(o.ClassOf(native), native)
	default:
		return nil
	}
	if nativeFields(v).Len() > 0 || slices.ContainsFunc(o.ClassOf(v).MRO, func(c *o.Class) bool {
		return !c.IsHeap() && c != base && c.Own("__new__") != nil && c != o.ObjectClass
	}) {
		return nil
	}
	if class := o.ClassOf(v); class.Inherits("__getstate__", o.ObjectClass) && t.Truth(o.OrNone(class.Lookup("__slots__"))) {
		panic(o.TypeError.Errorf("a class that defines __slots__ without defining __getstate__ cannot be pickled"))
	}
	recipe := []o.Value{function(t, "_reconstructor"), o.NewTuple(o.ClassOf(v), base, content)}
	if state := t.CallMethod(v, "__getstate__"); t.Truth(state) {
		recipe = append(recipe, state)
	}
	return o.TupleOf(recipe)
}

// reduceNamed is the __reduce__ of functions and methods, which are found again by name.
func reduceNamed(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	name, getAttribute := t.GetAttr(self, "__name__"), t.GetAttr(t.Env.Import("builtins"), "getattr")
	if bound, ok := self.(*o.BoundMethod); ok {
		return o.NewTuple(getAttribute, o.NewTuple(bound.Self, name))
	}
	if native, ok := self.(*o.Builtin); ok && native.Owner() != nil {
		return o.NewTuple(getAttribute, o.NewTuple(native.Owner(), name))
	}
	return t.GetAttr(self, "__qualname__")
}

func reduceObject(t *o.Thread, v o.Value) o.Value {
	maker, args := reduceCreation(t, v)
	state, items, pairs := t.CallMethod(v, "__getstate__"), o.None, o.None
	switch o.Unwrap(v).(type) {
	case *o.List:
		items = t.IterValue(v)
	case *o.Dict:
		pairs = t.IterValue(t.CallMethod(v, "items"))
	}
	return o.NewTuple(maker, args, state, items, pairs)
}
