// Package tomllib is Python's tomllib module. It has its own parser of TOML 1.0, because snippets
// print and branch on errors, and no library words and places them as CPython does.
package tomllib

import o "github.com/periscope/periscope/sandbox/internal/object"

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

func loads(t *o.Thread, source, parseFloat o.Value) o.Value {
	text := t.Str(t.CallMethod(source, "replace", o.NewStr("\r\n"), o.NewStr("\n")))
	return (&parser{t: t, text: text, parseFloat: parseFloat}).document()
}
