// Package json is Python's json module, and the engine's way to pass plain data to and from the host.
package json

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Decode is json.loads.
func Decode(t *o.Thread, text string) o.Value { return newScanner(t, o.NewStr(text)).whole() }

// EncodePlain writes compact JSON. It raises TypeError or ValueError for anything but None, bools,
// finite numbers, strs, lists, tuples, and dicts with str keys. Surrogates are escaped, so the text is UTF-8.
func EncodePlain(t *o.Thread, v o.Value) string { return encodePlain(t, v, false) }

// EncodeArguments is EncodePlain that also takes paths, as their text.
func EncodeArguments(t *o.Thread, v o.Value) string { return encodePlain(t, v, true) }

func encodePlain(t *o.Thread, v o.Value, takesPaths bool) string {
	w := writer{t: t, style: style{itemSeparator: ",", keySeparator: ":", checksCycles: true, requiresPlainKeys: true, takesPaths: takesPaths}}
	return wtf8.Escape(w.encode(v))
}

func init() {
	o.RegisterModule("json", load)
	o.RegisterModule("json.decoder", loadDecoder)
	o.RegisterModule("json.encoder", loadEncoder)
}

const (
	dumpOptions = "skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True, " +
		"indent=None, separators=None, default=None, sort_keys=False, cls=None, **kw)"
	loadOptions = "object_hook=None, parse_float=None, parse_int=None, parse_constant=None, object_pairs_hook=None, cls=None, **kw)"
)

var (
	dumpOptionNames = []string{"skipkeys", "ensure_ascii", "check_circular", "allow_nan", "indent", "separators", "default", "sort_keys"}
	hookNames       = []string{"object_hook", "parse_float", "parse_int", "parse_constant", "object_pairs_hook"}
)

func load(t *o.Thread, m *o.Module) {
	m.Classes(decodeErrorClass, decoderClass, encoderClass)
	for _, name := range []string{"decoder", "encoder"} {
		part := o.NewModule("json." + name)
		o.ModuleLoader(part.Name)(t, part)
		m.Set(name, part)
	}
	m.Set("__all__", o.NewStrList([]string{"dump", "dumps", "load", "loads", "JSONDecoder", "JSONDecodeError", "JSONEncoder"}))
	m.Unsupported("scanner", "tool")
	m.Func("def dumps(obj, *, "+dumpOptions, dumps)
	m.Func("def dump(obj, fp, *, "+dumpOptions, func(t *o.Thread, a []o.Value) o.Value {
		for chunk := range t.Each(t.CallMethod(newEncoder(t, a[2:]), "iterencode", a[0])) {
			t.CallMethod(a[1], "write", chunk)
		}
		return o.None
	})
	m.Func("def loads(s, *, "+loadOptions, func(t *o.Thread, a []o.Value) o.Value { return loads(t, a[0], a[1:]) })
	m.Func("def load(fp, *, "+loadOptions, func(t *o.Thread, a []o.Value) o.Value {
		return loads(t, t.CallMethod(a[0], "read"), a[1:])
	})
	m.Func("def detect_encoding(b)", func(_ *o.Thread, a []o.Value) o.Value { return o.NewStr(detectEncoding(o.BytesLike(a[0]))) })
}

// classAndExtras returns the last two of a function's options: cls and **kw.
func classAndExtras(options []o.Value, usual *o.Class) (class o.Value, extras *o.Dict) {
	class = options[len(options)-2]
	if o.IsNone(class) {
		class = usual
	}
	extras, ok := options[len(options)-1].(*o.Dict)
	if !ok {
		extras = o.NewDict()
	}
	return class, extras
}

func dumps(t *o.Thread, a []o.Value) o.Value {
	options := a[1:]
	if class, extras := classAndExtras(options, encoderClass); class != o.Value(encoderClass) || extras.Len() > 0 || t.HasPatched(encoderClass) {
		return t.CallMethod(newEncoder(t, options), "encode", a[0])
	}
	option := func(name string) o.Value { return options[slices.Index(dumpOptionNames, name)] }
	item, key := separators(t, option("indent"), option("separators"))
	w := writer{t: t, style: readStyle(t, option, item, key)}
	return o.NewStr(w.encode(a[0]))
}

func newEncoder(t *o.Thread, options []o.Value) o.Value {
	class, extras := classAndExtras(options, encoderClass)
	keywords := o.NewDict()
	for i, name := range dumpOptionNames {
		keywords.SetString(name, options[i])
	}
	keywords.Update(t, extras)
	return t.CallWith(class, nil, keywords)
}

func loads(t *o.Thread, source o.Value, options []o.Value) o.Value {
	document := documentOf(t, source)
	class, keywords := classAndExtras(options, decoderClass)
	for i, name := range hookNames {
		if !o.IsNone(options[i]) {
			keywords.SetString(name, options[i])
		}
	}
	if class == o.Value(decoderClass) && keywords.Len() == 0 && !t.HasPatched(decoderClass) {
		return newScanner(t, document).whole()
	}
	return t.CallMethod(t.CallWith(class, nil, keywords), "decode", document)
}
