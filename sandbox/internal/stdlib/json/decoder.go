package json

import (
	"fmt"
	"math"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	decodeErrorClass = o.NewClass("json.decoder.JSONDecodeError", o.ValueError)
	decoderClass     = o.NewClass("json.decoder.JSONDecoder").Plain().WithDict()
)

func init() {
	decodeErrorClass.Define(func(c *o.Class) {
		o.Method(c, "def __init__(msg, doc, pos)", initDecodeError)
		o.Method(c, "def __reduce__()", func(t *o.Thread, e *o.Exception, _ []o.Value) o.Value {
			return o.NewTuple(o.ClassOf(e), o.NewTuple(t.GetAttr(e, "msg"), t.GetAttr(e, "doc"), t.GetAttr(e, "pos")))
		})
	})
	decoderClass.Define(defineDecoder)
}

func loadDecoder(_ *o.Thread, m *o.Module) {
	m.Classes(decodeErrorClass, decoderClass)
	m.Set("NaN", o.Float(math.NaN()))
	m.Set("PosInf", o.Float(math.Inf(1)))
	m.Set("NegInf", o.Float(math.Inf(-1)))
	m.Unsupported("JSONObject", "JSONArray", "WHITESPACE", "WHITESPACE_STR", "STRINGCHUNK", "BACKSLASH", "FLAGS")
	m.Func("scanstring(s, end, strict=True)", func(t *o.Thread, a []o.Value) o.Value {
		s, start := newScanner(t, stringArgument(a[0])), t.Index(a[1])
		if start < 0 || start > s.document.Len() {
			panic(o.ValueError.Errorf("end is out of bounds"))
		}
		s.at, s.allowsControlCodes = s.document.Offset(start), !t.Truth(a[2])
		text := o.NewStr(s.quoted())
		return o.NewTuple(text, s.index(s.at))
	})
	m.Set("py_scanstring", m.Get("scanstring"))
	m.Set("c_scanstring", m.Get("scanstring"))
}

func decodeError(t *o.Thread, message string, document *o.Str, index o.Value) *o.Exception {
	e := decodeErrorClass.New()
	initDecodeError(t, e, []o.Value{o.NewStr(message), document, index})
	return e
}

func initDecodeError(t *o.Thread, e *o.Exception, a []o.Value) o.Value {
	document, ok := o.As[*o.Str](a[1])
	if !ok {
		t.GetAttr(a[1], "count")
		document = stringArgument(a[1])
	}
	end := (&o.Slice{Start: o.None, Stop: a[2], Step: o.None}).Unpack(t).Adjust(document.Len()).Stop
	before, position := document.Slice(0, end).String(), t.Index(a[2])
	line := strings.Count(before, "\n") + 1
	column := position + 1 - o.NewStr(before[:strings.LastIndexByte(before, '\n')+1]).Len()
	e.Args = o.NewTuple(o.NewStr(fmt.Sprintf("%s: line %d column %d (char %d)", t.Str(a[0]), line, column, position)))
	values := []o.Value{a[0], a[1], a[2], o.Int(line), o.Int(column)}
	for i, name := range []string{"msg", "doc", "pos", "lineno", "colno"} {
		t.SetAttr(e, name, values[i])
	}
	return o.None
}

func stringArgument(v o.Value) *o.Str {
	text, ok := o.As[*o.Str](v)
	if !ok {
		panic(o.TypeError.Errorf("first argument must be a string, not %s", o.TypeName(v)))
	}
	return text
}

func documentOf(t *o.Thread, source o.Value) *o.Str {
	if text, ok := o.As[*o.Str](source); ok {
		if strings.HasPrefix(text.String(), "\ufeff") {
			panic(decodeError(t, "Unexpected UTF-8 BOM (decode using utf-8-sig)", text, o.Int(0)))
		}
		return text
	}
	content, ok := o.AsBytes(source)
	if !ok || !o.IsInstance(source, o.BytesClass) && !o.IsInstance(source, o.ByteArrayClass) {
		e := o.TypeError.Errorf("the JSON object must be str, bytes or bytearray, not %s", o.ClassOf(source).Name)
		e.Subject = source
		panic(e)
	}
	return stringArgument(t.CallMethod(o.Bytes(content), "decode", o.NewStr(detectEncoding(content)), o.NewStr("surrogatepass")))
}

// detectEncoding goes by a byte order mark, or else by the zero bytes around the first ASCII characters.
func detectEncoding(content string) string {
	has := func(mark string) bool { return strings.HasPrefix(content, mark) }
	isZero := func(i int) bool { return i < len(content) && content[i] == 0 }
	switch {
	case has("\x00\x00\xfe\xff") || has("\xff\xfe\x00\x00"):
		return "utf-32"
	case has("\xfe\xff") || has("\xff\xfe"):
		return "utf-16"
	case has("\xef\xbb\xbf"):
		return "utf-8-sig"
	case len(content) == 1 || len(content) == 3:
		return "utf-8"
	case isZero(0) && isZero(1) && len(content) > 2:
		return "utf-32-be"
	case isZero(0):
		return "utf-16-be"
	case isZero(1) && isZero(2) && isZero(3):
		return "utf-32-le"
	case isZero(1):
		return "utf-16-le"
	}
	return "utf-8"
}

// settings are the options that a decoder was made with. Later changes to its attributes have no effect, as in CPython.
const settings = "settings"

func defineDecoder(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(*, object_hook=None, parse_float=None, parse_int=None, parse_constant=None, "+
		"object_pairs_hook=None, strict=True)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		strict := a[5]
		usual := []o.Value{o.None, o.FloatClass, o.IntClass, o.FloatClass, o.None}
		var chosen []o.Value
		for i, name := range hookNames {
			hook, shown := a[i], a[i]
			if usual[i] != o.None && !t.Truth(hook) {
				hook, shown = o.None, usual[i]
			}
			t.SetAttr(self, name, shown)
			chosen = append(chosen, hook)
		}
		t.SetAttr(self, "strict", strict)
		o.AttributesOf(self).SetField(settings, o.TupleOf(append(chosen, o.Bool(t.Truth(strict)))))
		return o.None
	})
	o.Method(c, "def raw_decode(s, idx=0)", rawDecode)
	o.Method(c, "def decode(s)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		document, ok := o.As[*o.Str](a[0])
		if _, isBytes := o.AsBytes(a[0]); isBytes {
			panic(o.TypeError.Errorf("cannot use a string pattern on a bytes-like object"))
		} else if !ok {
			panic(o.TypeError.Errorf("expected string or bytes-like object, got '%s'", o.TypeName(a[0])))
		}
		s := newScanner(t, document)
		s.peek()
		result := t.Unpack(t.Invoke(t.GetAttr(self, "raw_decode"), nil, []o.Value{a[0], o.Int(s.at)}, []string{"idx"}), 2)
		value := result[0]
		s.at = document.Offset(min(max(t.Index(result[1]), 0), document.Len()))
		s.requireEnd()
		return value
	})
	for _, name := range []string{"scan_once", "parse_string", "parse_array", "parse_object"} {
		o.Property(c, name, func(*o.Thread, o.Value) o.Value { panic(o.Unsupported("JSONDecoder." + name)) },
			func(*o.Thread, o.Value, o.Value) { panic(o.Unsupported("JSONDecoder." + name)) })
	}
}

func rawDecode(t *o.Thread, self o.Value, a []o.Value) o.Value {
	chosen, ok := o.AttributesOf(self).Field(settings).(*o.Tuple)
	if !ok {
		panic(o.AttributeError.Errorf("'%s' object has no attribute 'scan_once'", o.TypeName(self)))
	}
	start, s := t.Index(a[1]), newScanner(t, stringArgument(a[0]))
	if start < 0 {
		panic(o.ValueError.Errorf("idx cannot be negative"))
	} else if start > s.document.Len() {
		panic(decodeError(t, "Expecting value", s.document, a[1]))
	}
	for i, hook := range []*o.Value{&s.object, &s.float, &s.integer, &s.constant, &s.pairs} {
		if !o.IsNone(chosen.Items[i]) {
			*hook = chosen.Items[i]
		}
	}
	s.at, s.allowsControlCodes = s.document.Offset(start), chosen.Items[5] == o.False
	value := s.value()
	return o.NewTuple(value, s.index(s.at))
}
