package dataclasses

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func (b *builder) method(signature string, run func(t *o.Thread, self o.Value, a []o.Value) o.Value) *o.Builtin {
	method := o.NewMethod("def "+signature, run)
	method.QualName, method.Module = b.class.QualName+"."+method.Name, b.class.ModuleName()
	return method
}

// assignment is what __init__ does for one field or InitVar.
type assignment struct {
	attribute o.AttributeCache
	// slot is that of the argument, or -1 if __init__ takes none for it.
	slot int
	// fallback and factory may be nil.
	fallback, factory o.Value
	isInitVar         bool
}

func (s *assignment) value(t *o.Thread, a []o.Value) o.Value {
	if s.slot >= 0 && a[s.slot] != nil && a[s.slot] != fromFactory {
		return a[s.slot]
	}
	if s.factory != nil {
		return t.Call(s.factory)
	}
	return s.fallback
}

// initParameters returns the parameters of __init__ in order, their declaration, and what inspect.signature shows of them.
func (b *builder) initParameters() (parameters []*field, declaration string, traits map[string]o.Value) {
	t := b.t
	positional := b.filter(b.all, func(f *field) bool { return t.Truth(f.init) && !t.Truth(f.kwOnly) })
	parameters = append(positional, b.filter(b.all, func(f *field) bool { return t.Truth(f.init) && t.Truth(f.kwOnly) })...)
	var parts []string
	var defaults []o.Value
	annotations, keywordDefaults := o.NewDict(), o.NewDict()
	for i, f := range parameters {
		if i == len(positional) {
			parts = append(parts, "*")
		}
		part, shown := t.Str(f.name), f.fallback
		if strings.ContainsAny(part, "=,*/'\"") {
			panic(o.TypeError.Errorf("Field names must be valid identifiers: %s", t.Repr(f.name)))
		}
		if f.factory != missing {
			shown = fromFactory
		}
		switch {
		case f.hasDefault() && i < len(positional):
			part, defaults = part+"=?", append(defaults, shown)
		case f.hasDefault():
			part += "=?"
			keywordDefaults.Set(t, f.name, shown)
		case i < len(positional) && len(defaults) > 0:
			panic(o.TypeError.Errorf("non-default argument %s follows default argument %s", t.Repr(f.name), t.Repr(parameters[i-1].name)))
		}
		parts = append(parts, part)
		annotations.Set(t, f.name, f.annotation)
	}
	annotations.SetString("return", o.None)
	traits = map[string]o.Value{"__annotations__": annotations, "__defaults__": o.None, "__kwdefaults__": o.None}
	if len(defaults) > 0 {
		traits["__defaults__"] = o.TupleOf(defaults)
	}
	if keywordDefaults.Len() > 0 {
		traits["__kwdefaults__"] = keywordDefaults
	}
	return parameters, strings.Join(parts, ", "), traits
}

func (b *builder) assignments(parameters []*field) (assignments []assignment) {
	for _, f := range b.all {
		b.t.Tick()
		s := assignment{slot: slices.Index(parameters, f), isInitVar: f.role == initVar}
		s.attribute.Name = b.t.Intern(b.t.Str(f.name))
		if f.factory != missing {
			s.factory = f.factory
		} else if f.fallback != missing && (s.slot >= 0 || s.isInitVar || b.wants("slots")) {
			// Otherwise the class's attribute serves as the default.
			s.fallback = f.fallback
		}
		assignments = append(assignments, s)
	}
	return assignments
}

func (b *builder) initMethod() *o.Builtin {
	parameters, declaration, traits := b.initParameters()
	assignments, isFrozen, hasPostInit := b.assignments(parameters), b.wants("frozen"), b.class.Lookup("__post_init__") != nil
	method := b.method("__init__("+declaration+")", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		var initVars []o.Value
		for i := range assignments {
			s := &assignments[i]
			switch value := s.value(t, a); {
			case value == nil:
			case s.isInitVar:
				initVars = append(initVars, value)
			case isFrozen:
				t.SetGenericAttr(self, s.attribute.Name.String(), value)
			default:
				s.attribute.Set(t, self, value)
			}
		}
		if hasPostInit {
			t.CallMethod(self, "__post_init__", initVars...)
		}
		return o.None
	})
	method.Traits = traits
	return method
}

// reader reads some of an instance's fields.
type reader []o.AttributeCache

func (b *builder) readerOf(isIncluded func(*field) o.Value) (r reader) {
	for _, f := range b.fields {
		if b.t.Truth(isIncluded(f)) {
			r = append(r, o.AttributeCache{Name: b.t.Intern(b.t.Str(f.name))})
		}
	}
	return r
}

func (r reader) tuple(t *o.Thread, instance o.Value) *o.Tuple {
	values := o.MakeTuple(len(r))
	for i := range r {
		values.Items[i] = r[i].Get(t, instance)
	}
	return values
}

func (b *builder) reprMethod() *o.Builtin {
	shown := b.readerOf(func(f *field) o.Value { return f.repr })
	return b.method("__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return t.ReprOnce(self, "...", func() string {
			text := t.NewBuilder()
			text.Add(o.ClassOf(self).QualName + "(")
			for i := range shown {
				if i > 0 {
					text.Add(", ")
				}
				text.Add(shown[i].Name.String() + "=")
				text.Add(t.Repr(shown[i].Get(t, self)))
			}
			text.AddByte(')')
			return text.String()
		})
	})
}

func (b *builder) equalityMethod(compared reader) *o.Builtin {
	return b.method("__eq__(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if o.ClassOf(a[0]) != o.ClassOf(self) {
			return o.NotImplemented
		}
		result := o.True
		for i := 0; i < len(compared) && !o.Is(self, a[0]) && t.Truth(result); i++ {
			result = t.Compare(o.Eq, compared[i].Get(t, self), compared[i].Get(t, a[0]))
		}
		return result
	})
}

func (b *builder) orderMethod(op o.Comparison, compared reader) *o.Builtin {
	return b.method(op.Method()+"(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if o.ClassOf(a[0]) != o.ClassOf(self) {
			return o.NotImplemented
		}
		// This is how tuples compare, without making any.
		for i := range compared {
			if left, right := compared[i].Get(t, self), compared[i].Get(t, a[0]); !t.Equal(left, right) {
				return t.Compare(op, left, right)
			}
		}
		return o.Bool(o.Holds(op, 0, 0))
	})
}

func (b *builder) hashMethod() *o.Builtin {
	hashed := b.readerOf(func(f *field) o.Value {
		if o.IsNone(f.hash) {
			return f.compare
		}
		return f.hash
	})
	return b.method("__hash__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.Int(t.Hash(hashed.tuple(t, self))) })
}

// frozenMethod guards every attribute of the class's own instances, and only the fields of a plain subclass's.
func (b *builder) frozenMethod(signature, verb string) *o.Builtin {
	names := namesOf(b.fields)
	name, _, _ := strings.Cut(signature, "(")
	return b.method(signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if o.ClassOf(self) == b.class || t.Contains(names, a[0]) {
			panic(frozenInstanceError.Errorf("cannot %s field %s", verb, t.Repr(a[0])))
		}
		return t.CallMethod(o.NewSuper(b.class, self), name, a...)
	})
}

// addStateMethods lets copy restore the slots of a frozen instance.
func (b *builder) addStateMethods() {
	b.offer("__getstate__", b.method("__getstate__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		state := o.NewList(nil)
		for _, f := range fieldsOf(t, self) {
			state.Append(t, f.of(t, self))
		}
		return state
	}))
	b.offer("__setstate__", b.method("__setstate__(state)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		fields, values := fieldsOf(t, self), t.Collect(a[0])
		for i := range min(len(fields), len(values)) {
			t.SetGenericAttr(self, t.Str(fields[i].name), values[i])
		}
		return o.None
	}))
}
