// Package dataclasses is Python's dataclasses module. The methods that it adds to a class are Go closures.
package dataclasses

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var frozenInstanceError = o.NewClass("dataclasses.FrozenInstanceError", o.AttributeError)

func init() { o.RegisterModule("dataclasses", load) }

func load(_ *o.Thread, m *o.Module) {
	m.Classes(fieldClass, initVarClass, frozenInstanceError, missingClass)
	m.Set("MISSING", missing)
	m.Set("KW_ONLY", kwOnly)
	m.Func("def dataclass(cls=None, /, *, "+optionParameters+")", func(t *o.Thread, a []o.Value) o.Value {
		chosen := options(a[1:])
		if !o.IsNone(a[0]) {
			return process(t, a[0], chosen)
		}
		return o.NewFunc("def wrap(cls)", func(t *o.Thread, a []o.Value) o.Value { return process(t, a[0], chosen) })
	})
	m.Func("def field(*, default=?, default_factory=?, init=True, repr=True, hash=None, compare=True, metadata=None, kw_only=?)", newField)
	m.Func("def fields(class_or_instance)", func(t *o.Thread, a []o.Value) o.Value { return o.TupleOf(o.ValuesOf(fieldsOf(t, a[0]))) })
	m.Func("def is_dataclass(obj)", func(_ *o.Thread, a []o.Value) o.Value {
		class, isClass := a[0].(*o.Class)
		return o.Bool(isClass && class.Lookup(fieldsAttribute) != nil || isInstance(a[0]))
	})
	m.Func("def asdict(obj, *, dict_factory=?)", func(t *o.Thread, a []o.Value) o.Value {
		return converter{t: t, factory: a[1], isToDict: true}.convert(requireInstance("asdict", a[0]))
	})
	m.Func("def astuple(obj, *, tuple_factory=?)", func(t *o.Thread, a []o.Value) o.Value {
		return converter{t: t, factory: a[1]}.convert(requireInstance("astuple", a[0]))
	})
	m.Func("def replace(obj, /, **changes)", func(t *o.Thread, a []o.Value) o.Value {
		return replace(t, requireInstance("replace", a[0]), a[1].(*o.Dict))
	})
	m.Func("def make_dataclass(cls_name, fields, *, bases=(), namespace=None, module=None, "+optionParameters+")", makeDataclass)
}

func isInstance(v o.Value) bool { return o.ClassOf(v).Lookup(fieldsAttribute) != nil }

func requireInstance(function string, v o.Value) o.Value {
	if !isInstance(v) {
		panic(o.TypeError.Errorf("%s() should be called on dataclass instances", function))
	}
	return v
}

// fieldsIn lists the values of a __dataclass_fields__.
func fieldsIn(t *o.Thread, byName o.Value) (fields []*field) {
	t.EachPair(byName, func(_, value o.Value) {
		f, ok := value.(*field)
		if !ok {
			panic(o.AttributeError.Errorf("'%s' object has no attribute '_field_type'", o.TypeName(value)))
		}
		fields = append(fields, f)
	})
	return fields
}

// fieldsOf is fields(v).
func fieldsOf(t *o.Thread, v o.Value) []*field {
	byName := t.LookupAttr(v, fieldsAttribute)
	if byName == nil {
		panic(o.TypeError.Errorf("must be called with a dataclass type or instance"))
	}
	return slices.DeleteFunc(fieldsIn(t, byName), func(f *field) bool { return f.role != plainField })
}

// of returns the field's value in an instance.
func (f *field) of(t *o.Thread, instance o.Value) o.Value { return t.GetAttr(instance, t.Str(f.name)) }

func replace(t *o.Thread, instance o.Value, changes *o.Dict) o.Value {
	for _, f := range fieldsIn(t, t.GetAttr(instance, fieldsAttribute)) {
		switch isChanged := changes.Get(t, f.name) != nil; {
		case f.role == classVar:
		case !t.Truth(f.init):
			if isChanged {
				panic(o.TypeError.Errorf("field %s is declared with init=False, it cannot be specified with replace()", t.Str(f.name)))
			}
		case isChanged:
		case f.role == initVar && f.fallback == missing:
			panic(o.TypeError.Errorf("InitVar %s must be specified with replace()", t.Repr(f.name)))
		default:
			changes.Set(t, f.name, f.of(t, instance))
		}
	}
	return t.CallWith(o.ClassOf(instance), nil, changes)
}

func makeDataclass(t *o.Thread, a []o.Value) o.Value {
	clsName, fields, bases, givenNamespace, module := a[0], a[1], a[2], a[3], a[4]
	annotations, members := o.NewDict(), o.NewDict()
	if !o.IsNone(givenNamespace) {
		members.Update(t, givenNamespace)
	}
	for item := range t.Each(fields) {
		parts := []o.Value{item, o.NewStr("typing.Any")}
		if !o.IsInstance(item, o.StrClass) {
			parts = t.Collect(item)
		}
		switch {
		case len(parts) != 2 && len(parts) != 3:
			panic(o.TypeError.Errorf("Invalid field: %s", t.Repr(item)))
		case !o.IsInstance(parts[0], o.StrClass) || !t.Truth(t.CallMethod(parts[0], "isidentifier")):
			panic(o.TypeError.Errorf("Field names must be valid identifiers: %s", t.Repr(parts[0])))
		case t.Truth(t.CallMethod(t.Env.Import("keyword"), "iskeyword", parts[0])):
			panic(o.TypeError.Errorf("Field names must not be keywords: %s", t.Repr(parts[0])))
		case annotations.Get(t, parts[0]) != nil:
			panic(o.TypeError.Errorf("Field name duplicated: %s", t.Repr(parts[0])))
		case len(parts) == 3:
			members.Set(t, parts[0], parts[2])
		}
		annotations.Set(t, parts[0], parts[1])
	}
	members.SetString("__annotations__", annotations)
	if !o.IsNone(module) {
		members.SetString("__module__", module)
	}
	class := t.BuildClass(o.Text(clsName, "type.__new__() argument 1"), t.Collect(bases), nil, func(namespace o.Value) {
		t.CallMethod(namespace, "update", members)
	})
	return process(t, class, options(a[5:]))
}
