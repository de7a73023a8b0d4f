// Package html is Python's html and html.entities modules, and the native part of html.parser.
package html

//go:generate python3 generate.py

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/text"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

func init() {
	o.RegisterModule("html", load)
	o.RegisterModule("html.entities", loadEntities)
	o.RegisterModule("_html_parser", func(_ *o.Thread, m *o.Module) { m.Classes(parserClass) })
	parserClass.Define(defineParser)
}

// entity is a named character reference. Go's html package can neither list these nor decode all of them.
type entity struct{ name, text string }

func load(_ *o.Thread, m *o.Module) {
	m.Func("def escape(s, quote=True)", func(t *o.Thread, a []o.Value) o.Value {
		if o.IsInstance(a[0], o.BytesClass) {
			o.BytesLike(o.EmptyStr)
		}
		return escape(t, text.Receiver(t, a[0], "replace"), t.Truth(a[1]))
	})
	// Markdown parsers replace this private pattern, to narrow what unescape takes for a reference.
	m.LazyFrom("html._references", "_charref")
	replace := m.Func("def _replace_charref(s)", func(t *o.Thread, a []o.Value) o.Value {
		return o.NewStr(unescape(t, text.Subject(t.GetItem(a[0], o.Int(0)))))
	})
	m.Func("def unescape(s)", func(t *o.Thread, a []o.Value) o.Value {
		if !t.Contains(a[0], o.NewStr("&")) {
			return a[0]
		} else if pattern := m.Dict().GetString("_charref"); pattern != nil {
			return t.CallMethod(pattern, "sub", replace, a[0])
		}
		return o.NewStr(unescape(t, text.Subject(a[0])))
	})
}

func loadEntities(t *o.Thread, m *o.Module) {
	html5, definitions, codes, names := o.NewDict(), o.NewDict(), o.NewDict(), o.NewDict()
	for _, e := range html5Entities {
		html5.SetString(e.name, o.NewStr(e.text))
	}
	for _, e := range html4Entities {
		code, _ := wtf8.Decode(e.text)
		definitions.SetString(e.name, o.NewStr(e.text))
		codes.SetString(e.name, o.Int(code))
		names.Set(t, o.Int(code), o.NewStr(e.name))
	}
	m.Set("html5", html5)
	m.Set("entitydefs", definitions)
	m.Set("name2codepoint", codes)
	m.Set("codepoint2name", names)
}

func escape(t *o.Thread, source string, isQuoting bool) o.Value {
	const special = `&<>"'`
	escaped := special[:3]
	if isQuoting {
		escaped = special
	}
	out := t.NewBuilder()
	for at := strings.IndexAny(source, escaped); at >= 0; at = strings.IndexAny(source, escaped) {
		t.Tick()
		out.Add(source[:at])
		out.Add([...]string{"&amp;", "&lt;", "&gt;", "&quot;", "&#x27;"}[strings.IndexByte(special, source[at])])
		source = source[at+1:]
	}
	out.Add(source)
	return out.Str()
}

func unescape(t *o.Thread, source string) string {
	out := t.NewBuilder()
	for {
		t.Tick()
		before, after, isFound := strings.Cut(source, "&")
		if out.Add(before); !isFound {
			return out.String()
		}
		replacement, size := "&", 0
		if digits, base, end := numericReference(after); digits != "" {
			if replacement, size = numbered(digits, base), end; strings.HasPrefix(after[end:], ";") {
				size++
			}
		} else if e, ok := longestEntity(after); ok {
			replacement, size = e.text, len(e.name)
		}
		out.Add(replacement)
		source = after[size:]
	}
}

const (
	decimalDigits = "0123456789"
	hexDigits     = decimalDigits + "abcdefABCDEF"
	letters       = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// numericReference reads "#12" or "#xC" at the start of text. digits is "" if there is neither.
func numericReference(text string) (digits string, base, end int) {
	start, base, allowed := 1, 10, decimalDigits
	switch {
	case strings.HasPrefix(text, "#x") || strings.HasPrefix(text, "#X"):
		start, base, allowed = 2, 16, hexDigits
	case !strings.HasPrefix(text, "#"):
		return "", 0, 0
	}
	end = len(text) - len(strings.TrimLeft(text[start:], allowed))
	return text[start:end], base, end
}

func numbered(digits string, base int) string {
	code, err := strconv.ParseInt(digits, base, 32)
	switch r := rune(code); {
	case err != nil || r == 0 || r > unicode.MaxRune || utf16.IsSurrogate(r):
		return string(utf8.RuneError)
	case r >= 0x80 && r < 0xa0:
		// Browsers read these as Windows-1252.
		if meant := charmap.Windows1252.DecodeByte(byte(r)); meant != utf8.RuneError {
			r = meant
		}
		return string(r)
	case unicode.IsControl(r) && !strings.ContainsRune("\t\n\f\r", r) || unicode.Is(unicode.Noncharacter_Code_Point, r):
		return ""
	default:
		return string(r)
	}
}

// longestEntity finds the name that text starts with. A few old names need no semicolon.
func longestEntity(text string) (entity, bool) {
	const longestName = 32
	text = text[:min(len(text), longestName)]
	for size := min(len(text)-len(strings.TrimLeft(text, letters+decimalDigits))+1, len(text)); size > 1; size-- {
		i, ok := slices.BinarySearchFunc(html5Entities, text[:size], func(e entity, name string) int { return strings.Compare(e.name, name) })
		if ok {
			return html5Entities[i], true
		}
	}
	return entity{}, false
}
