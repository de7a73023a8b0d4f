package copy

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Every object can say how to make it again, by __reduce_ex__. Only copy asks.
func init() {
	o.ObjectClass.Define(func(c *o.Class) {
		o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return reduceObject(t, self) })
		o.Method(c, "__reduce_ex__(protocol, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			if t.Index(a[0]); !o.ClassOf(self).Inherits("__reduce__", c) {
				return t.CallMethod(self, "__reduce__")
			}
			return reduceObject(t, self)
		})
	})
}

// immutableClasses names the native classes of other modules whose values never change, and hold nothing that does.
var immutableClasses = []string{
	"datetime.date", "datetime.datetime", "datetime.time", "datetime.timedelta", "datetime.timezone",
	"typing.TypeVar", "typing.TypeVarTuple", "typing.ParamSpec", "typing.TypeAliasType",
	"typing.ForwardRef", "typing._SpecialForm", "typing._SpecialGenericAlias", "typing.NewType", "types.UnionType",
}

func isImmutable(class *o.Class) bool {
	return slices.ContainsFunc(class.MRO, func(base *o.Class) bool {
		return !base.IsHeap() && slices.Contains(immutableClasses, base.FullName())
	})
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

// makers holds an interpreter's functions that reductions name.
type makers struct{ newObject *o.Builtin }

func newObjectFunction(t *o.Thread) o.Value {
	state := o.State[makers](t)
	if state.newObject == nil {
		state.newObject = o.NewFunc("def __newobj__(cls, *args)", func(t *o.Thread, a []o.Value) o.Value {
			return t.Invoke(t.GetAttr(a[0], "__new__"), a[0], t.Items(a[1]), nil)
		})
	}
	return state.newObject
}

// reduceCreation returns a function, with its arguments, that makes the object again but for its state and items.
func reduceCreation(t *o.Thread, v o.Value) (function o.Value, args *o.Tuple) {
	class, native := o.ClassOf(v), o.Unwrap(v)
	args, keywords := newArguments(t, v)
	if args == nil {
		switch native.(type) {
		case *o.Instance, *o.List, *o.Dict:
			args = o.EmptyTuple
		default:
			if _, isSubclass := v.(*o.Instance); !isSubclass || !isImmutable(class) {
				panic(cannotCopy(v))
			}
			return o.NewFunc("_rewrap()", func(*o.Thread, []o.Value) o.Value { return o.NewInstance(class, native) }), o.EmptyTuple
		}
	}
	fields := nativeFields(v)
	if fields.Len() == 0 && (keywords == nil || keywords.Len() == 0) {
		return newObjectFunction(t), o.TupleOf(append([]o.Value{class}, args.Items...))
	}
	if keywords == nil {
		keywords = o.NewDict()
	}
	return o.NewFunc("def __newobj_ex__(cls, args, kwargs, fields)", newWithFields), o.NewTuple(class, args, keywords, fields)
}

func newWithFields(t *o.Thread, a []o.Value) o.Value {
	keywords := o.NewDict()
	keywords.Update(t, a[2])
	made := t.CallWith(t.GetAttr(a[0], "__new__"), append([]o.Value{a[0]}, t.Collect(a[1])...), keywords)
	if attributes := o.AttributesOf(made); attributes != nil && o.IsInstance(a[3], o.DictClass) {
		t.EachPair(a[3], func(name, value o.Value) { attributes.SetField(t.Str(name), value) })
	}
	return made
}

func cannotCopy(v o.Value) *o.Exception {
	// CPython copies none of these either.
	switch o.ClassOf(v).Name {
	case "generator", "coroutine", "async_generator", "module", "mappingproxy", "traceback", "frame", "cell", "classmethod",
		"staticmethod", "dict_keys", "dict_values", "dict_items", "odict_keys", "odict_values", "odict_items":
		return o.TypeError.Errorf("cannot pickle '%s' object", o.TypeName(v))
	}
	return o.Unsupported("copying a '" + o.TypeName(v) + "' object")
}

func reduceObject(t *o.Thread, v o.Value) o.Value {
	function, args := reduceCreation(t, v)
	state, items, pairs := t.CallMethod(v, "__getstate__"), o.None, o.None
	switch o.Unwrap(v).(type) {
	case *o.List:
		items = t.IterValue(v)
	case *o.Dict:
		pairs = t.IterValue(t.CallMethod(v, "items"))
	}
	return o.NewTuple(function, args, state, items, pairs)
}
