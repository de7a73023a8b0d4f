package stringmod

import (
	"strconv"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/text"
)

var (
	formatterClass     = o.NewClass("string.Formatter").Plain().WithDict()
	fieldIteratorClass = o.NewIteratorClass("formatteriterator")
)

// formatting is one call of vformat. Each step goes through a method that a subclass may replace.
type formatting struct {
	formatter, args, keywords o.Value
	used                      *o.Set
	nextAutomatic             int
	isManual                  bool
}

func (f *formatting) number(t *o.Thread, name o.Value) o.Value {
	isAutomatic := t.Equal(name, o.EmptyStr)
	isManual := !isAutomatic && t.Truth(t.CallMethod(name, "isdigit"))
	if isAutomatic && f.isManual || isManual && f.nextAutomatic > 0 {
		panic(o.ValueError.Errorf("cannot switch from manual field specification to automatic field numbering"))
	}
	if f.isManual = f.isManual || isManual; isAutomatic {
		name = o.NewStr(strconv.Itoa(f.nextAutomatic))
		f.nextAutomatic++
	}
	return name
}

func (f *formatting) expand(t *o.Thread, format o.Value, levels int) o.Value {
	if levels < 0 {
		panic(o.ValueError.Errorf("Max string recursion exceeded"))
	}
	parts := o.NewList(nil)
	for field := range t.Each(t.CallMethod(f.formatter, "parse", format)) {
		items := t.Unpack(field, 4)
		literal, name, spec, conversion := items[0], items[1], items[2], items[3]
		if t.Truth(literal) {
			parts.Append(t, literal)
		}
		if o.IsNone(name) {
			continue
		}
		found := t.Unpack(t.CallMethod(f.formatter, "get_field", f.number(t, name), f.args, f.keywords), 2)
		value := found[0]
		f.used.Add(t, found[1])
		value = t.CallMethod(f.formatter, "convert_field", value, conversion)
		parts.Append(t, t.CallMethod(f.formatter, "format_field", value, f.expand(t, spec, levels-1)))
	}
	return t.CallMethod(o.EmptyStr, "join", parts)
}

func requireStr(v o.Value) string {
	s, ok := o.As[*o.Str](v)
	if !ok {
		panic(o.TypeError.Errorf("expected str, got %s", o.TypeName(v)))
	}
	return s.String()
}

func parse(_ *o.Thread, _ o.Value, a []o.Value) o.Value {
	rest := requireStr(a[0])
	return o.NewIterator(fieldIteratorClass, func() o.Value {
		if rest == "" {
			return nil
		}
		var field text.Field
		field, rest = text.NextField(rest)
		parts := o.NewTuple(o.NewStr(field.Literal), o.None, o.None, o.None)
		if field.IsPresent {
			parts.Items[1], parts.Items[2] = o.NewStr(field.Name), o.NewStr(field.Spec)
		}
		if field.Conversion != 0 {
			parts.Items[3] = o.RuneStr(field.Conversion)
		}
		return parts
	})
}

func convertField(t *o.Thread, _ o.Value, a []o.Value) o.Value {
	if o.IsNone(a[1]) {
		return a[0]
	}
	if s, ok := o.As[*o.Str](a[1]); ok && len(s.String()) == 1 {
		if converted := text.Convert(t, a[0], rune(s.String()[0])); converted != nil {
			return converted
		}
	}
	panic(o.ValueError.Errorf("Unknown conversion specifier %s", t.Str(a[1])))
}

func defineFormatter(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def format(format_string, /, *args, **kwargs)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return t.CallMethod(self, "vformat", a...)
	})
	o.Method(c, "def vformat(format_string, args, kwargs)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		f := formatting{formatter: self, args: a[1], keywords: a[2], used: o.NewSet()}
		result := f.expand(t, a[0], 2)
		t.CallMethod(self, "check_unused_args", f.used, f.args, f.keywords)
		return result
	})
	o.Method(c, "def parse(format_string)", parse)
	o.Method(c, "def get_field(field_name, args, kwargs)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		head, path := text.CutFieldName(requireStr(a[0]))
		key := text.FieldKey(head)
		return o.NewTuple(text.FollowPath(t, t.CallMethod(self, "get_value", key, a[1], a[2]), path), key)
	})
	o.Method(c, "def get_value(key, args, kwargs)", func(t *o.Thread, _ o.Value, a []o.Value) o.Value {
		if o.AsInt(a[0]) != nil {
			return t.GetItem(a[1], a[0])
		}
		return t.GetItem(a[2], a[0])
	})
	o.Method(c, "def check_unused_args(used_args, args, kwargs)", func(*o.Thread, o.Value, []o.Value) o.Value { return o.None })
	o.Method(c, "def convert_field(value, conversion)", convertField)
	o.Method(c, "def format_field(value, format_spec)", func(t *o.Thread, _ o.Value, a []o.Value) o.Value {
		return o.NewStr(t.Format(a[0], o.NewStr(o.Text(a[1], "format() argument 2"))))
	})
}
