// Package tomllib is Python's tomllib module. BurntSushi/toml reads the values; the outline adds
// the order of keys, and the rules of TOML 1.0 that the library relaxes.
package tomllib

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var decodeErrorClass = o.NewClass("tomllib.TOMLDecodeError", o.ValueError)

func init() { o.RegisterModule("tomllib", load) }

func load(_ *o.Thread, m *o.Module) {
	m.Classes(decodeErrorClass)
	m.Func("def loads(s, /, *, parse_float=?)", func(t *o.Thread, a []o.Value) o.Value { return loads(t, a[0], a[1]) })
	m.Func("def load(fp, /, *, parse_float=?)", func(t *o.Thread, a []o.Value) o.Value {
		content := t.CallMethod(a[0], "read")
		if t.LookupAttr(content, "decode") == nil {
			panic(o.TypeError.Errorf("File must be opened in binary mode, e.g. use `open('foo.toml', 'rb')`"))
		}
		return loads(t, t.CallMethod(content, "decode"), a[1])
	})
}

// document is TOML text.
type document string

func (d document) fault(offset int, format string, args ...any) *o.Exception {
	where := "end of document"
	if offset < len(d) {
		before := string(d[:max(offset, 0)])
		column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
		where = fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, column)
	}
	return decodeErrorClass.Errorf("%s (at %s)", strings.ToValidUTF8(fmt.Sprintf(format, args...), "?"), where)
}

func loads(t *o.Thread, source, parseFloat o.Value) o.Value {
	text := t.Str(t.CallMethod(source, "replace", o.NewStr("\r\n"), o.NewStr("\n")))
	b := builder{t: t, outline: outlineOf(t, document(text)), parseFloat: parseFloat}
	var values map[string]any
	meta, err := toml.Decode(text, &values)
	if parseError, ok := errors.AsType[toml.ParseError](err); ok {
		if strings.Contains(parseError.Message, "is out of range for") {
			panic(o.Unsupported("a TOML number beyond 64 bits"))
		}
		panic(b.document.fault(parseError.Position.Start, "%s", parseError.Message))
	} else if err != nil {
		panic(b.document.fault(0, "%v", err))
	}
	if b.paths = meta.Keys(); len(b.paths) != len(b.keys) {
		panic(b.document.fault(0, "Invalid statement"))
	}
	return b.build(values)
}

// builder makes dicts in the order of the document, from the library's maps.
type builder struct {
	*outline
	t *o.Thread
	// paths runs parallel to the outline's keys. Both shrink as they are used.
	paths        []toml.Key
	inlineTables int
	parseFloat   o.Value
}

// table is a dict being filled.
type table struct {
	dict   *o.Dict
	values map[string]any
	// children holds the tables that may still grow: for an array of tables, its last.
	children map[string]*table
	// isDeclared is set by a header, isDotted by a dotted key.
	isDeclared, isDotted bool
}

func newTable(values map[string]any) *table {
	return &table{dict: o.NewDict(), values: values, children: map[string]*table{}}
}

func (b *builder) nextKey() (key, toml.Key) {
	b.t.Tick()
	k, path := b.keys[0], b.paths[0]
	b.keys, b.paths = b.keys[1:], b.paths[1:]
	return k, path[max(0, len(path)-k.parts):]
}

func (b *builder) build(values map[string]any) o.Value {
	root := newTable(values)
	for current := root; len(b.keys) > 0; {
		if k, path := b.nextKey(); k.brackets == 0 {
			b.assign(current, k, path)
		} else {
			current = b.declare(root, k, path)
		}
	}
	return root.dict
}

func (b *builder) overwriting(k key) *o.Exception {
	return b.document.fault(k.end, "Cannot overwrite a value")
}

func (b *builder) child(parent *table, name string, k key) *table {
	if parent.children[name] == nil {
		values, ok := parent.values[name].(map[string]any)
		if !ok || parent.dict.GetString(name) != nil {
			panic(b.overwriting(k))
		}
		parent.children[name] = newTable(values)
		parent.dict.SetString(name, parent.children[name].dict)
	}
	return parent.children[name]
}

func (b *builder) declare(parent *table, k key, path toml.Key) *table {
	for _, name := range path[:len(path)-1] {
		parent = b.child(parent, name, k)
	}
	name := path[len(path)-1]
	if k.brackets == 1 {
		declared := b.child(parent, name, k)
		if declared.isDeclared || declared.isDotted {
			panic(b.document.fault(k.end, "Cannot declare %s twice", b.t.Repr(o.TupleOf(o.NewStrList(path).Items))))
		}
		declared.isDeclared = true
		return declared
	}
	elements, _ := parent.values[name].([]map[string]any)
	list, ok := parent.dict.SetDefault(b.t, o.NewStr(name), o.NewList(nil)).(*o.List)
	if !ok || len(list.Items) >= len(elements) {
		panic(b.overwriting(k))
	}
	added := newTable(elements[len(list.Items)])
	added.isDeclared, parent.children[name] = true, added
	list.Append(b.t, added.dict)
	return added
}

func (b *builder) assign(parent *table, k key, path toml.Key) {
	for _, name := range path[:len(path)-1] {
		if parent = b.child(parent, name, k); parent.isDeclared {
			panic(b.overwriting(k))
		}
		parent.isDotted = true
	}
	name := path[len(path)-1]
	if parent.dict.GetString(name) != nil {
		panic(b.overwriting(k))
	}
	parent.dict.SetString(name, b.convert(parent.values[name], k))
}

// convert recurses no deeper than the outline allows.
func (b *builder) convert(value any, k key) o.Value {
	b.t.Tick()
	switch value := value.(type) {
	case string:
		return o.NewStr(value)
	case bool:
		return o.Bool(value)
	case int64:
		return o.Int(value)
	case float64:
		return b.float(value)
	case time.Time:
		return b.moment(value)
	case []any:
		list := o.NewList(nil)
		for _, item := range value {
			list.Append(b.t, b.convert(item, k))
		}
		return list
	case map[string]any:
		b.inlineTables++
		inline, number := newTable(value), b.inlineTables
		for len(b.keys) > 0 && b.keys[0].owner == number {
			inner, path := b.nextKey()
			b.assign(inline, inner, path)
		}
		if inline.dict.Len() == len(value) {
			return inline.dict
		}
	}
	// The library has let a later statement change this value.
	panic(b.overwriting(k))
}

func (b *builder) float(value float64) o.Value {
	if b.parseFloat == nil || len(b.floats) == 0 {
		return o.Float(value)
	}
	literal := b.floats[0]
	b.floats = b.floats[1:]
	result := b.t.Call(b.parseFloat, o.NewStr(literal))
	if o.IsInstance(result, o.DictClass) || o.IsInstance(result, o.ListClass) {
		panic(o.ValueError.Errorf("parse_float must not return dicts or lists"))
	}
	return result
}

// moment tells the kinds apart by the zones that the library gives them.
func (b *builder) moment(value time.Time) o.Value {
	t, module := b.t, b.t.Env.Import("datetime")
	fields := o.ValuesOf([]o.Int{
		o.Int(value.Year()), o.Int(value.Month()), o.Int(value.Day()),
		o.Int(value.Hour()), o.Int(value.Minute()), o.Int(value.Second()), o.Int(value.Nanosecond() / 1000),
	})
	switch zone, offset := value.Zone(); zone {
	case "date-local":
		return t.CallMethod(module, "date", fields[:3]...)
	case "time-local":
		return t.CallMethod(module, "time", fields[3:]...)
	case "datetime-local":
	default:
		fields = append(fields, t.CallMethod(module, "timezone", t.CallMethod(module, "timedelta", o.Int(0), o.Int(offset))))
	}
	return t.CallMethod(module, "datetime", fields...)
}
