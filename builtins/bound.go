package builtins

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/periscope/periscope/sandbox"
)

// Bind gives a call's arguments by name, less those that only say what leaving them out would. So all the ways to
// write one call give the same. It fails for arguments that don't fit, and for the tools of a group.
func (t *Table) Bind(call sandbox.Call) (arguments map[string]json.RawMessage, fits bool) {
	b := t.find(call.Name)
	switch {
	case b == nil || b.group != nil:
		return nil, false
	case b.schema != nil:
		object, err := b.schema.bind(b, call)
		fits = err == nil && json.Unmarshal(object, &arguments) == nil
		return arguments, fits
	}
	arguments, err := b.byName(call)
	if err != nil {
		return nil, false
	}
	for i, f := range slices.Concat(b.params, b.options) {
		if raw, isGiven := arguments[f.name]; isGiven && (f.isOptional || i >= len(b.params)) && f.isDefault(raw) {
			delete(arguments, f.name)
		}
	}
	return arguments, true
}

func (f field) isDefault(raw json.RawMessage) bool {
	switch {
	case kindOf(raw) == "NoneType":
		return true
	case f.fallback != "":
		return string(raw) == f.fallback
	}
	kind := f.typ.Kind()
	return kind == reflect.Bool && string(raw) == "false" || kind == reflect.String && string(raw) == `""` ||
		kind >= reflect.Int && kind <= reflect.Float64 && string(raw) == "0"
}

func (t *Table) find(name string) *Binding {
	if at := slices.IndexFunc(t.granted, func(b Binding) bool { return b.name == name }); at >= 0 {
		return &t.granted[at]
	}
	return nil
}

// IsSearch reports whether a granted builtin has the name, and comes with the search capability.
func (t *Table) IsSearch(name string) bool {
	b := t.find(name)
	return b != nil && b.capability == Search
}

// Extras describes the functions that no capability brings. They have no Start.
func (t *Table) Extras() (functions []sandbox.Function) {
	for i, b := range t.granted {
		if b.capability == "" {
			functions = append(functions, sandbox.Function{Name: b.name, Doc: t.helps[i], Kind: b.kind})
		}
	}
	return functions
}
