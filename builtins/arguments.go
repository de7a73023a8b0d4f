package builtins

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// optionsName is the parameter that takes a binding's options as one dict.
const optionsName = "opts"

func raise(kind, message string) error { return &sandbox.Exception{Type: kind, Message: message} }

func (b *Binding) typeError(problem string) error { return raise("TypeError", b.name+"() "+problem) }

// unpack checks a call's arguments and stores them in the struct target.
// Every builtin goes through it, so that their errors read alike.
func (b *Binding) unpack(call sandbox.Call, target reflect.Value) error {
	given, err := b.byName(call)
	if err != nil {
		return err
	}
	for _, f := range slices.Concat(b.params, b.options) {
		raw, isGiven := given[f.name]
		isOptional := f.isOptional || slices.Contains(fieldNames(b.options), f.name)
		switch {
		case isOptional && (!isGiven || kindOf(raw) == "NoneType"):
			if raw = json.RawMessage(f.fallback); f.fallback == "" {
				continue
			}
		case !isGiven:
			return b.typeError(fmt.Sprintf("missing required argument '%s'; call it as %s", f.name, b.signature()))
		}
		if err := b.store(f, raw, target); err != nil {
			return err
		}
	}
	return nil
}

// byName gathers positional arguments, keywords and the dict of options under their names.
func (b *Binding) byName(call sandbox.Call) (map[string]json.RawMessage, error) {
	var args []json.RawMessage
	given := map[string]json.RawMessage{}
	if json.Unmarshal(call.Args, &args) != nil || kindOf(call.Keywords) != "NoneType" && json.Unmarshal(call.Keywords, &given) != nil {
		return nil, b.typeError("takes only None, bool, int, float, str, list and dict")
	}
	positions := fieldNames(b.params)
	if len(b.options) > 0 {
		positions = append(positions, optionsName)
	}
	if len(args) > len(positions) {
		if len(positions) == 0 {
			return nil, b.typeError(fmt.Sprintf("takes no arguments (%d given)", len(args)))
		}
		return nil, b.typeError(fmt.Sprintf("got too many positional arguments (%d); call it as %s", len(args), b.signature()))
	}
	add := func(name string, raw json.RawMessage) error {
		if _, isTaken := given[name]; isTaken {
			return b.typeError(fmt.Sprintf("got multiple values for argument '%s'", name))
		}
		given[name] = raw
		return nil
	}
	for i, raw := range args {
		if err := add(positions[i], raw); err != nil {
			return nil, err
		}
	}
	if raw, isGiven := given[optionsName]; isGiven && len(b.options) > 0 {
		delete(given, optionsName)
		var options map[string]json.RawMessage
		if json.Unmarshal(raw, &options) != nil {
			return nil, b.typeError(fmt.Sprintf("options must be a dict or keywords, not %s%s", kindOf(raw), b.goodNames()))
		}
		for _, name := range slices.Sorted(maps.Keys(options)) {
			if err := add(name, options[name]); err != nil {
				return nil, err
			}
		}
	}
	known := fieldNames(slices.Concat(b.params, b.options))
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(known, name) {
			return nil, b.typeError(fmt.Sprintf("got an unexpected keyword argument '%s'%s", name, b.goodNames()))
		}
	}
	return given, nil
}

func (b *Binding) goodNames() string {
	switch {
	case len(b.options) > 0:
		return "; its options are " + strings.Join(fieldNames(b.options), ", ")
	case len(b.params) > 0:
		return "; its parameters are " + strings.Join(fieldNames(b.params), ", ")
	}
	return "; it takes no arguments"
}

func (b *Binding) store(f field, raw json.RawMessage, target reflect.Value) error {
	want, got := pythonKind(f.typ), kindOf(raw)
	fits := want == "" || f.typ == reflect.TypeFor[oneOrMore]() || want == got || want == "float" && got == "int" || got == "NoneType" && f.typ.Kind() == reflect.Pointer
	if !fits {
		return b.typeError(fmt.Sprintf("argument '%s' must be %s, not %s", f.name, want, got))
	}
	if f.typ == reflect.TypeFor[oneOrMore]() {
		return b.storeOneOrMore(f, raw, target)
	}
	if text := view.Text(""); b.keepsBytes() && got == "str" && pointee(f.typ).Kind() == reflect.String && text.UnmarshalJSON(raw) == nil {
		slot := target.FieldByIndex(f.index)
		if slot.Kind() == reflect.Pointer {
			slot.Set(reflect.New(f.typ.Elem()))
		}
		reflect.Indirect(slot).SetString(string(text))
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	decoder.UseNumber()
	err := decoder.Decode(target.FieldByIndex(f.index).Addr().Interface())
	var mismatch *json.UnmarshalTypeError
	switch {
	case err == nil:
		makeNumbersExact(target.FieldByIndex(f.index))
		return nil
	case want == "int" || want == "float":
		return raise("ValueError", fmt.Sprintf("%s() argument '%s' is out of range", b.name, f.name))
	case errors.As(err, &mismatch):
		place := strings.TrimSuffix(f.name+"."+mismatch.Field, ".")
		return b.typeError(fmt.Sprintf("argument '%s' holds a wrong value (%s) where %s belongs", place, mismatch.Value, pythonKind(mismatch.Type)))
	}
	return raise("ValueError", fmt.Sprintf("%s() argument '%s': %s", b.name, f.name, strings.TrimPrefix(err.Error(), "json: ")))
}

// oneOrMore is a parameter that takes a str, or a list of them.
type oneOrMore []string

func (b *Binding) storeOneOrMore(f field, raw json.RawMessage, target reflect.Value) error {
	items := []json.RawMessage{raw}
	if kindOf(raw) == "list" {
		items = nil
		_ = json.Unmarshal(raw, &items) // byName has parsed it.
	}
	texts := oneOrMore{}
	for _, item := range items {
		var text view.Text
		if kindOf(item) != "str" || text.UnmarshalJSON(item) != nil {
			return b.typeError(fmt.Sprintf("argument '%s' must be str or a list of str, not %s", f.name, kindOf(item)))
		}
		texts = append(texts, string(text))
	}
	target.FieldByIndex(f.index).Set(reflect.ValueOf(texts))
	return nil
}

// kindOf names the Python type of a JSON value.
func kindOf(raw json.RawMessage) string {
	raw = bytes.TrimSpace(raw)
	if len(raw) == 0 {
		return "NoneType"
	}
	switch raw[0] {
	case 'n':
		return "NoneType"
	case 't', 'f':
		return "bool"
	case '"':
		return "str"
	case '[':
		return "list"
	case '{':
		return "dict"
	}
	if bytes.ContainsAny(raw, ".eE") {
		return "float"
	}
	return "int"
}
