package json

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	encoderClass = o.NewClass("json.encoder.JSONEncoder").Plain().WithDict()
	chunksClass  = o.NewIteratorClass("generator")
)

func init() { encoderClass.Define(defineEncoder) }

func loadEncoder(_ *o.Thread, m *o.Module) {
	m.Classes(encoderClass)
	m.Set("INFINITY", o.Float(math.Inf(1)))
	m.Unsupported("c_make_encoder", "_make_iterencode", "ESCAPE", "ESCAPE_ASCII", "ESCAPE_DCT", "HAS_UTF8")
	for _, suffix := range []string{"", "_ascii"} {
		name := "encode_basestring" + suffix
		quote := m.Func(name+"(s, /)", func(t *o.Thread, a []o.Value) o.Value {
			w := writer{t: t, style: style{isASCII: suffix != ""}}
			return o.NewStr(w.encode(stringArgument(a[0])))
		})
		m.Set("py_"+name, quote)
		m.Set("c_"+name, quote)
	}
}

func separators(t *o.Thread, indent, given o.Value) (item, key o.Value) {
	switch {
	case !o.IsNone(given):
		pair := t.Unpack(given, 2)
		return pair[0], pair[1]
	case o.IsNone(indent):
		return o.NewStr(", "), o.NewStr(": ")
	}
	return o.NewStr(","), o.NewStr(": ")
}

func readStyle(t *o.Thread, option func(name string) o.Value, itemSeparator, keySeparator o.Value) style {
	s := style{
		keySeparator: o.Text(keySeparator, "make_encoder() argument 5"), itemSeparator: o.Text(itemSeparator, "make_encoder() argument 6"),
		isASCII: t.Truth(option("ensure_ascii")), isSorted: t.Truth(option("sort_keys")), skipsKeys: t.Truth(option("skipkeys")),
		allowsNaN: t.Truth(option("allow_nan")), checksCycles: t.Truth(option("check_circular")),
	}
	if fallback := option("default"); !o.IsNone(fallback) {
		s.fallback = fallback
	}
	if indent := option("indent"); !o.IsNone(indent) {
		if _, isText := o.As[*o.Str](indent); !isText {
			indent = t.Binary(o.Mul, o.NewStr(" "), indent)
		}
		s.indent, s.isIndented = o.Text(indent, "indent"), true
	}
	return s
}

func writerFor(t *o.Thread, encoder o.Value) *writer {
	option := func(name string) o.Value { return t.GetAttr(encoder, name) }
	return &writer{t: t, style: readStyle(t, option, option("item_separator"), option("key_separator"))}
}

func defineEncoder(c *o.Class) {
	o.DictAttribute(c)
	c.Set("item_separator", o.NewStr(", "))
	c.Set("key_separator", o.NewStr(": "))
	o.Method(c, "def __init__(*, skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True, sort_keys=False, "+
		"indent=None, separators=None, default=None)", initEncoder)
	o.Method(c, "def default(o)", func(_ *o.Thread, _ o.Value, a []o.Value) o.Value { panic(notSerializable(a[0])) })
	o.Method(c, "def iterencode(o, _one_shot=False)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return chunks(writerFor(t, self), a[0])
	})
	o.Method(c, "def encode(o)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if _, isText := o.As[*o.Str](a[0]); isText || o.ClassOf(self).Keeps("iterencode", c) {
			return o.NewStr(writerFor(t, self).encode(a[0]))
		}
		parts := t.Invoke(t.GetAttr(self, "iterencode"), nil, []o.Value{a[0], o.True}, []string{"_one_shot"})
		return t.CallMethod(o.EmptyStr, "join", parts)
	})
}

func initEncoder(t *o.Thread, self o.Value, a []o.Value) o.Value {
	for i, name := range []string{"skipkeys", "ensure_ascii", "check_circular", "allow_nan", "sort_keys", "indent"} {
		t.SetAttr(self, name, a[i])
	}
	indent, given, fallback := a[5], a[6], a[7]
	item, key := separators(t, indent, given)
	if !o.IsNone(given) || !o.IsNone(indent) {
		t.SetAttr(self, "item_separator", item)
	}
	if !o.IsNone(given) {
		t.SetAttr(self, "key_separator", key)
	}
	if !o.IsNone(fallback) {
		t.SetAttr(self, "default", fallback)
	}
	return o.None
}

// chunks encodes everything at the first request. An error comes after the chunks before it.
func chunks(w *writer, v o.Value) o.Value {
	var raised *o.Exception
	w.isChunked, w.cuts = true, []int{0}
	return o.NewIterator(chunksClass, func() o.Value {
		if pending := v; pending != nil {
			v = nil
			raised = w.t.Try(func() { w.value(pending) })
		}
		if len(w.cuts) > 1 {
			start := w.cuts[0]
			w.cuts = w.cuts[1:]
			return o.NewStr(w.text()[start:w.cuts[0]])
		}
		if e := raised; e != nil {
			raised = nil
			panic(e.Again())
		}
		return nil
	})
}
