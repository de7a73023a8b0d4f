package builtins

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// field is a struct field as a snippet sees it: a key of a result, or a parameter.
type field struct {
	name  string
	index []int
	typ   reflect.Type
	// isOptional is set by omitempty or omitzero: the key may be absent, the parameter left out.
	isOptional bool
	// fallback is the default tag: the JSON that stands in for a parameter that was left out.
	fallback string
	// embedded is the struct that lends this field, or nil.
	embedded reflect.Type
	// isBehindPointer is set when that struct is embedded by pointer, so that a nil takes the key away.
	isBehindPointer bool
}

// knownFields maps a reflect.Type to its []field.
var knownFields sync.Map

// fieldsOf lists a struct's fields in order, named by their json tags. Callers share the list.
func fieldsOf(t reflect.Type) []field {
	fields, isKnown := knownFields.Load(t)
	if !isKnown {
		fields, _ = knownFields.LoadOrStore(t, readFields(t))
	}
	return fields.([]field)
}

func readFields(t reflect.Type) []field {
	fields := make([]field, 0, t.NumField())
	for i := range t.NumField() {
		f := t.Field(i)
		tag := f.Tag.Get("json")
		name, flags, _ := strings.Cut(tag, ",")
		inner := pointee(f.Type)
		switch {
		case tag == "-":
		case f.Anonymous && name == "" && inner.Kind() == reflect.Struct:
			if inner == t {
				continue
			}
			for _, lent := range fieldsOf(inner) {
				lent.index, lent.embedded = append([]int{i}, lent.index...), inner
				lent.isBehindPointer = lent.isBehindPointer || inner != f.Type
				fields = append(fields, lent)
			}
		case f.IsExported():
			if name == "" {
				name = f.Name
			}
			fallback := f.Tag.Get("default")
			isOptional := fallback != "" || strings.Contains(flags, "omitempty") || strings.Contains(flags, "omitzero")
			fields = append(fields, field{name: name, index: []int{i}, typ: f.Type, isOptional: isOptional, fallback: fallback})
		}
	}
	// As in Go, a struct's own field hides one that it embeds.
	return slices.DeleteFunc(slices.Clone(fields), func(f field) bool {
		return f.embedded != nil && slices.ContainsFunc(fields, func(g field) bool { return g.name == f.name && len(g.index) < len(f.index) })
	})
}

func (f field) mayBeAbsent() bool { return f.isOptional || f.isBehindPointer }

func fieldNames(fields []field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	return names
}

func pointee(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

func marshalsJSON(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]())
}

func marshalsText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

// pythonKind names the Python type that carries a Go type, or gives "" when any may.
func pythonKind(t reflect.Type) string {
	t = pointee(t)
	if marshalsText(t) {
		return "str"
	}
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return "bool"
	case kind >= reflect.Int && kind <= reflect.Uintptr:
		return "int"
	case kind == reflect.Float32 || kind == reflect.Float64:
		return "float"
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && marshalsJSON(t):
		return ""
	case kind == reflect.String, kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return "str"
	case kind == reflect.Slice || kind == reflect.Array:
		return "list"
	case kind == reflect.Struct || kind == reflect.Map:
		return "dict"
	}
	return ""
}
