package builtins

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/periscope/periscope/facts/view"
)

// maxDepth ends the encoding of a value that holds itself. Snippets can't take deeper data either.
const maxDepth = 1000

// Marshal writes a value as a snippet receives it. It differs from encoding/json where Python
// would notice: a whole float keeps its ".0", and a nil slice or map is empty rather than None.
func Marshal[T any](value T) (json.RawMessage, error) { return marshal(value, false) }

func marshal[T any](value T, keepsBytes bool) (json.RawMessage, error) {
	e := &encoder{keepsBytes: keepsBytes}
	e.leaves = json.NewEncoder(&e.out)
	e.leaves.SetEscapeHTML(false)
	err := e.value(reflect.ValueOf(&value).Elem(), 0)
	return e.out.Bytes(), err
}

type encoder struct {
	out    bytes.Buffer
	leaves *json.Encoder
	// keepsBytes writes a byte that isn't UTF-8 as a lone surrogate, not as U+FFFD.
	keepsBytes bool
}

func (e *encoder) value(v reflect.Value, depth int) error {
	if depth > maxDepth {
		return errors.New("the result holds itself, or is nested too deeply")
	}
	switch kind := v.Kind(); {
	case kind == reflect.Pointer || kind == reflect.Interface:
		if v.IsNil() {
			e.out.WriteString("null")
			return nil
		}
		return e.value(v.Elem(), depth+1)
	case v.Type() == reflect.TypeFor[string]() && e.plainText(v.String()):
		return nil
	case v.Type() == reflect.TypeFor[int]():
		e.out.Write(strconv.AppendInt(e.out.AvailableBuffer(), v.Int(), 10))
		return nil
	case marshalsJSON(v.Type()) || marshalsText(v.Type()):
		addressable := reflect.New(v.Type())
		addressable.Elem().Set(v)
		return e.leaf(addressable)
	case kind == reflect.Struct:
		return e.record(v, depth)
	case kind == reflect.Map:
		return e.dict(v, depth)
	case pythonKind(v.Type()) == "list":
		return e.list(v, depth)
	case kind == reflect.String && e.keepsBytes && !utf8.ValidString(v.String()):
		e.out.Write(view.Text(v.String()).AppendJSON(nil))
		return nil
	}
	start := e.out.Len()
	if err := e.leaf(v); err != nil {
		return err
	}
	if v.CanFloat() && !bytes.ContainsAny(e.out.Bytes()[start:], ".e") {
		e.out.WriteString(".0")
	}
	return nil
}

// plainText writes a text that needs no escape, as most do, or else nothing.
func (e *encoder) plainText(text string) (isWritten bool) {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			return false
		}
	}
	e.out.WriteByte('"')
	e.out.WriteString(text)
	e.out.WriteByte('"')
	return true
}

func (e *encoder) leaf(v reflect.Value) error {
	if err := e.leaves.Encode(v.Interface()); err != nil {
		return err
	}
	e.out.Truncate(e.out.Len() - len("\n"))
	return nil
}

func (e *encoder) list(v reflect.Value, depth int) error {
	e.out.WriteByte('[')
	for i := range v.Len() {
		if i > 0 {
			e.out.WriteByte(',')
		}
		if err := e.value(v.Index(i), depth+1); err != nil {
			return err
		}
	}
	e.out.WriteByte(']')
	return nil
}

func (e *encoder) record(v reflect.Value, depth int) error {
	e.out.WriteByte('{')
	start := e.out.Len()
	for _, f := range fieldsOf(v.Type()) {
		// The error means a nil embedded pointer, whose fields are absent.
		member, err := v.FieldByIndexErr(f.index)
		if err != nil || f.isOptional && isEmpty(member) {
			continue
		}
		if err := e.entry(start, f.name, member, depth); err != nil {
			return err
		}
	}
	e.out.WriteByte('}')
	return nil
}

func (e *encoder) dict(v reflect.Value, depth int) error {
	members := make(map[string]reflect.Value, v.Len())
	for key, member := range v.Seq2() {
		name, err := keyText(key)
		if err != nil {
			return err
		}
		members[name] = member
	}
	e.out.WriteByte('{')
	start := e.out.Len()
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if err := e.entry(start, name, members[name], depth); err != nil {
			return err
		}
	}
	e.out.WriteByte('}')
	return nil
}

func (e *encoder) entry(start int, name string, member reflect.Value, depth int) error {
	if e.out.Len() > start {
		e.out.WriteByte(',')
	}
	if !e.plainText(name) {
		if err := e.leaf(reflect.ValueOf(name)); err != nil {
			return err
		}
	}
	e.out.WriteByte(':')
	return e.value(member, depth+1)
}

func keyText(key reflect.Value) (string, error) {
	text, err := json.Marshal(key.Interface())
	if err != nil || key.CanInt() && text[0] != '"' || key.CanUint() && text[0] != '"' {
		return string(text), err
	}
	var name string
	if json.Unmarshal(text, &name) != nil {
		return "", errors.New("a map's keys must be strings or integers, not " + key.Type().String())
	}
	return name, nil
}

func isEmpty(v reflect.Value) bool {
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Map {
		return v.Len() == 0
	}
	return v.IsZero()
}
