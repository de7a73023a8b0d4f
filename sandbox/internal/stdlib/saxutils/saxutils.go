// Package saxutils is xml.sax.saxutils. Its classes are embedded Python.
package saxutils

import o "github.com/periscope/periscope/sandbox/internal/object"

func init() { o.RegisterModule("xml.sax.saxutils", load) }

// replaced takes pairs of old and new text, and applies them in order.
func replaced(t *o.Thread, text o.Value, pairs ...string) o.Value {
	for i := 0; i < len(pairs); i += 2 {
		text = t.CallMethod(text, "replace", o.NewStr(pairs[i]), o.NewStr(pairs[i+1]))
	}
	return text
}

func withEntities(t *o.Thread, text, entities o.Value) o.Value {
	if entities != nil && t.Truth(entities) {
		for pair := range t.Each(t.CallMethod(entities, "items")) {
			text = t.CallMethod(text, "replace", t.Unpack(pair, 2)...)
		}
	}
	return text
}

func escape(t *o.Thread, a []o.Value) o.Value {
	return withEntities(t, replaced(t, a[0], "&", "&amp;", ">", "&gt;", "<", "&lt;"), a[1])
}

func quoteAttribute(t *o.Thread, a []o.Value) o.Value {
	entities := o.NewDict()
	if a[1] != nil {
		entities.Update(t, a[1])
	}
	entities.SetString("\n", o.NewStr("&#10;"))
	entities.SetString("\r", o.NewStr("&#13;"))
	entities.SetString("\t", o.NewStr("&#9;"))
	text := escape(t, []o.Value{a[0], entities})
	if t.Contains(text, o.NewStr(`"`)) && !t.Contains(text, o.NewStr("'")) {
		return o.NewStr("'" + t.Str(text) + "'")
	}
	return o.NewStr(`"` + t.Str(replaced(t, text, `"`, "&quot;")) + `"`)
}

func load(_ *o.Thread, m *o.Module) {
	m.Func("def escape(data, entities=?)", escape)
	m.Func("def unescape(data, entities=?)", func(t *o.Thread, a []o.Value) o.Value {
		return replaced(t, withEntities(t, replaced(t, a[0], "&lt;", "<", "&gt;", ">"), a[1]), "&amp;", "&")
	})
	m.Func("def quoteattr(data, entities=?)", quoteAttribute)
	m.LazyFrom("xml.sax._streams", "XMLGenerator", "XMLFilterBase", "prepare_input_source")
}
