package urlparse

import (
	"strconv"
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func addQuoting(m *o.Module) {
	m.Func("def quote(string, safe='/', encoding=None, errors=None)", func(t *o.Thread, a []o.Value) o.Value { return quote(t, a, false) })
	m.Func("def quote_plus(string, safe='', encoding=None, errors=None)", func(t *o.Thread, a []o.Value) o.Value { return quote(t, a, true) })
	m.Func("def quote_from_bytes(bs, safe='/')", func(t *o.Thread, a []o.Value) o.Value { return quoteBytes(t, a[0], a[1], false) })
	m.Func("def unquote_to_bytes(string)", func(t *o.Thread, a []o.Value) o.Value {
		if data, ok := o.AsBytes(a[0]); ok {
			return o.Bytes(unescape(t, data))
		}
		t.GetAttr(a[0], "split")
		return o.Bytes(unescape(t, o.Text(a[0], "unquote_to_bytes() argument")))
	})
	m.Func("def unquote(string, encoding='utf-8', errors='replace')", func(t *o.Thread, a []o.Value) o.Value { return unquote(t, a[0], a[1:]) })
	m.Func("def unquote_plus(string, encoding='utf-8', errors='replace')", func(t *o.Thread, a []o.Value) o.Value {
		return unquote(t, t.CallMethod(a[0], "replace", o.NewStr("+"), o.NewStr(" ")), a[1:])
	})
}

func quote(t *o.Thread, a []o.Value, isForm bool) o.Value {
	data, safe, encoding, errors := a[0], a[1], a[2], a[3]
	if text, ok := o.As[*o.Str](data); ok {
		data = o.Bytes(readCoding(encoding, errors, "strict").encode(t, text.String()))
	} else if encoding != o.None {
		panic(o.TypeError.Errorf("quote() doesn't support 'encoding' for bytes"))
	} else if errors != o.None {
		panic(o.TypeError.Errorf("quote() doesn't support 'errors' for bytes"))
	}
	return quoteBytes(t, data, safe, isForm)
}

func quoteBytes(t *o.Thread, v, safe o.Value, isForm bool) o.Value {
	data, ok := o.AsBytes(v)
	if !ok {
		panic(o.TypeError.Errorf("quote_from_bytes() expected bytes"))
	}
	var extra string
	if text, ok := o.As[*o.Str](safe); ok {
		extra = text.String()
	} else {
		extra = o.BytesLike(t.Call(o.BytesClass, o.NewList(t.Collect(safe))))
	}
	var isSafe [256]bool
	for _, c := range []byte(letters + digits + "_.-~" + extra) {
		isSafe[c] = c < utf8.RuneSelf
	}
	const hex = "0123456789ABCDEF"
	out := t.NewBuilder()
	for _, c := range []byte(data) {
		switch t.Tick(); {
		case c == ' ' && isForm:
			out.AddByte('+')
		case isSafe[c]:
			out.AddByte(c)
		default:
			out.AddByte('%')
			out.AddByte(hex[c>>4])
			out.AddByte(hex[c&15])
		}
	}
	return out.Str()
}

// unescape leaves a malformed escape as it is.
func unescape(t *o.Thread, text string) string {
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if t.Tick(); c == '%' && i+2 < len(text) {
			if n, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c, i = byte(n), i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}

func unquote(t *o.Thread, v o.Value, options []o.Value) o.Value {
	c := readCoding(options[0], options[1], "replace")
	if data, ok := o.As[o.Bytes](v); ok {
		return o.NewStr(c.decode(t, unescape(t, string(data))))
	}
	if !t.Contains(v, o.NewStr("%")) {
		t.GetAttr(v, "split")
		return v
	}
	return o.NewStr(c.unquote(t, o.Text(v, "unquote() argument")))
}

// unquote decodes each run of ASCII by itself, and keeps the other characters.
func (c coding) unquote(t *o.Thread, text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	out := t.NewBuilder()
	for text != "" {
		t.Tick()
		rest := strings.TrimLeftFunc(text, func(r rune) bool { return r < utf8.RuneSelf })
		out.Add(c.decode(t, unescape(t, text[:len(text)-len(rest)])))
		text = strings.TrimLeftFunc(rest, func(r rune) bool { return r >= utf8.RuneSelf })
		out.Add(rest[:len(rest)-len(text)])
	}
	return out.String()
}
