package dataclasses

import (
	"fmt"
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/typing"
)

var (
	fieldClass   = o.NewClass("dataclasses.Field").Final()
	initVarClass = o.NewClass("dataclasses.InitVar").Plain()
	roleClass    = o.NewClass("dataclasses._FIELD_BASE").Final()
	factoryClass = o.NewClass("dataclasses._HAS_DEFAULT_FACTORY_CLASS").Final()
	missingClass = o.NewClass("dataclasses._MISSING_TYPE").Final()
	kwOnlyClass  = o.NewClass("dataclasses._KW_ONLY_TYPE").Final()
)

// marker is a value that is known by its identity.
type marker struct {
	class *o.Class
	repr  string
}

func (m *marker) Type() *o.Type { return m.class.AsType() }

var (
	missing     o.Value = &marker{class: missingClass}
	kwOnly      o.Value = &marker{class: kwOnlyClass}
	fromFactory o.Value = &marker{factoryClass, "<factory>"}

	// The roles of an annotated name.
	plainField o.Value = &marker{roleClass, "_FIELD"}
	classVar   o.Value = &marker{roleClass, "_FIELD_CLASSVAR"}
	initVar    o.Value = &marker{roleClass, "_FIELD_INITVAR"}
)

// field is a Field. Its attributes hold whatever the snippet gave, so the flags are any values.
type field struct {
	name, annotation, fallback, factory, init, repr, hash, compare, metadata, kwOnly, role o.Value
}

func (*field) Type() *o.Type { return fieldClass.AsType() }

var fieldAttributes = [...]string{"name", "type", "default", "default_factory", "init", "repr", "hash", "compare", "metadata", "kw_only", "_field_type"}

func (f *field) attributes() [len(fieldAttributes)]*o.Value {
	return [...]*o.Value{&f.name, &f.annotation, &f.fallback, &f.factory, &f.init, &f.repr, &f.hash, &f.compare, &f.metadata, &f.kwOnly, &f.role}
}

func orMissing(v o.Value) o.Value {
	if v == nil {
		return missing
	}
	return v
}

func (f *field) hasDefault() bool { return f.fallback != missing || f.factory != missing }

// newField is field(), with its arguments in the order of fieldAttributes.
func newField(t *o.Thread, a []o.Value) o.Value {
	fallback, defaultFactory, inInit, inRepr, inHash, inCompare := a[0], a[1], a[2], a[3], a[4], a[5]
	metadata, kwOnly := a[6], a[7]
	f := &field{o.None, o.None, orMissing(fallback), orMissing(defaultFactory), inInit, inRepr, inHash, inCompare, metadata, orMissing(kwOnly), o.None}
	if f.fallback != missing && f.factory != missing {
		panic(o.ValueError.Errorf("cannot specify both default and default_factory"))
	}
	if o.IsNone(f.metadata) {
		f.metadata = o.NewDict()
	}
	f.metadata = t.Call(o.MappingProxyClass, f.metadata)
	return f
}

// declareField makes the field for an annotated name of a class.
func declareField(t *o.Thread, class *o.Class, name, annotation, isKeywordOnly o.Value) *field {
	text := t.Str(name)
	if !t.Truth(t.CallMethod(o.NewStr(text), "isidentifier")) {
		panic(o.TypeError.Errorf("Field names must be valid identifiers: %s", t.Repr(name)))
	}
	fallback := orMissing(t.LookupAttr(class, text))
	f, ok := fallback.(*field)
	if !ok {
		if o.ClassOf(fallback) == o.MemberDescriptorClass {
			fallback = missing
		}
		f = &field{
			fallback: fallback, factory: missing, init: o.True, repr: o.True, hash: o.None, compare: o.True,
			metadata: &o.MappingProxy{Mapping: o.NewDict()}, kwOnly: missing,
		}
	}
	f.name, f.annotation, f.role = name, annotation, roleOf(meaningOf(t, annotation))
	switch {
	case f.role != plainField && f.factory != missing:
		panic(o.TypeError.Errorf("field %s cannot have a default factory", text))
	case f.role == classVar && f.kwOnly != missing:
		panic(o.TypeError.Errorf("field %s is a ClassVar but specifies kw_only", text))
	case f.role == plainField && o.IsNone(o.ClassOf(f.fallback).Lookup("__hash__")):
		panic(o.ValueError.Errorf("mutable default %s for field %s is not allowed: use default_factory", t.Repr(o.ClassOf(f.fallback)), text))
	case f.role != classVar && f.kwOnly == missing:
		f.kwOnly = isKeywordOnly
	}
	return f
}

func roleOf(annotation o.Value) o.Value {
	switch {
	case typing.IsClassVar(annotation):
		return classVar
	case o.Is(annotation, initVarClass) || o.ClassOf(annotation) == initVarClass:
		return initVar
	}
	return plainField
}

// meaningOf looks up the name that a textual annotation starts with, as "typing.ClassVar" in "typing.ClassVar[int]".
// Any other annotation means itself.
func meaningOf(t *o.Thread, annotation o.Value) o.Value {
	text, ok := o.As[*o.Str](annotation)
	if !ok || t.Frame == nil {
		return annotation
	}
	path := text.String()
	if end := strings.IndexFunc(path, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_. ", r)
	}); end >= 0 {
		path = path[:end]
	}
	first, second, isDotted := strings.Cut(path, ".")
	found := t.Frame.Code.Globals.GetString(strings.TrimSpace(first))
	if module, isModule := found.(*o.Module); isModule && isDotted {
		found = module.Get(strings.TrimSpace(second))
	}
	return o.OrNone(found)
}

func defineField(c *o.Class) {
	generics.Subscriptable(c)
	for i, name := range fieldAttributes {
		o.Property(c, name, func(_ *o.Thread, f *field) o.Value { return *f.attributes()[i] },
			func(_ *o.Thread, f *field, v o.Value) { *f.attributes()[i] = o.OrNone(v) })
	}
	o.Method(c, "__repr__()", func(t *o.Thread, f *field, _ []o.Value) o.Value {
		return t.ReprOnce(f, "...", func() string { return describe(t, "Field", f, fieldAttributes[:]) })
	})
	o.Method(c, "__set_name__(owner, name, /)", func(t *o.Thread, f *field, a []o.Value) o.Value {
		return o.OrNone(t.CallSpecial(f.fallback, "__set_name__", a...))
	})
}

// describe is the repr of a Field or of a class's options.
func describe(t *o.Thread, label string, v o.Value, attributes []string) string {
	return label + "(" + generics.Join(t, o.NewStrList(attributes).Items, ",", func(t *o.Thread, name o.Value) string {
		return t.Str(name) + "=" + t.Repr(t.GetAttr(v, t.Str(name)))
	}) + ")"
}

func defineInitVar(c *o.Class) {
	o.Fields(c, "type")
	o.Method(c, "def __init__(type)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.SetAttr(self, "type", a[0])
		return o.None
	})
	o.ClassMethod(c, "__class_getitem__(type, /)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return t.Call(c, a[0]) })
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		inner := t.GetAttr(self, "type")
		if class, ok := inner.(*o.Class); ok {
			return o.NewStr(fmt.Sprintf("dataclasses.InitVar[%s]", class.Name))
		}
		return o.NewStr(fmt.Sprintf("dataclasses.InitVar[%s]", t.Repr(inner)))
	})
}

func init() {
	fieldClass.Define(defineField)
	initVarClass.Define(defineInitVar)
	for _, class := range []*o.Class{roleClass, factoryClass} {
		class.Define(func(c *o.Class) {
			o.Method(c, "__repr__()", func(_ *o.Thread, m *marker, _ []o.Value) o.Value { return o.NewStr(m.repr) })
		})
	}
}
