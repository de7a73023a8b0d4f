// Package unicodedata is Python's unicodedata module.
package unicodedata

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/formatspec"
	"github.com/periscope/periscope/sandbox/internal/syntax"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

func init() { o.RegisterModule("unicodedata", load) }

func load(_ *o.Thread, m *o.Module) {
	m.Set("unidata_version", o.NewStr("15.1.0"))
	m.Unsupported("ucd_3_2_0", "UCD")
	property := func(name string, get func(r rune) o.Value) {
		argument := name + "() argument"
		m.Func(name+"(chr, /)", func(_ *o.Thread, a []o.Value) o.Value { return get(character(a[0], argument)) })
	}
	property("category", func(r rune) o.Value {
		if common := commonCategories(); int(r) < len(common) {
			return common[r]
		}
		return o.NewStr(searchCategory(known(r)))
	})
	property("bidirectional", func(r rune) o.Value { return o.NewStr(direction(known(r))) })
	property("east_asian_width", func(r rune) o.Value {
		if unicode.Is(unicode.Noncharacter_Code_Point, r) {
			return o.NewStr("N")
		}
		return o.NewStr([...]string{"N", "A", "W", "Na", "F", "H"}[width.LookupRune(known(r)).Kind()])
	})
	property("combining", func(r rune) o.Value { return o.Int(norm.NFD.PropertiesString(string(r)).CCC()) })
	property("decomposition", func(r rune) o.Value { return o.NewStr(chars.Decomposition(r)) })
	property("mirrored", func(r rune) o.Value { return o.AsInt(o.Bool(chars.IsMirrored(r))) })

	optional := func(name, missing string, get func(r rune) (o.Value, bool)) {
		m.Func(name+"(chr, default=?, /)", func(_ *o.Thread, a []o.Value) o.Value {
			if value, ok := get(character(a[0], name+"() argument 1")); ok {
				return value
			}
			if a[1] == nil {
				panic(o.ValueError.New(o.NewStr(missing)))
			}
			return a[1]
		})
	}
	optional("name", "no such name", func(r rune) (o.Value, bool) {
		name := chars.Name(r)
		return o.NewStr(name), name != ""
	})
	optional("decimal", "not a decimal", func(r rune) (o.Value, bool) { return o.Int(formatspec.DigitValue(r)), unicode.IsDigit(r) })
	optional("digit", "not a digit", func(r rune) (o.Value, bool) {
		value, _ := chars.Numeric(r)
		return o.Int(value), chars.IsDigit(r)
	})
	optional("numeric", "not a numeric character", func(r rune) (o.Value, bool) {
		value, ok := chars.Numeric(r)
		return o.Float(value), ok
	})

	m.Func("lookup(name, /)", lookup)
	m.Func("normalize(form, unistr, /)", func(t *o.Thread, a []o.Value) o.Value { return o.NewStr(normalize(t, "normalize", a)) })
	m.Func("is_normalized(form, unistr, /)", func(t *o.Thread, a []o.Value) o.Value {
		return o.Bool(normalize(t, "is_normalized", a) == o.Text(a[1], ""))
	})
}

func character(v o.Value, what string) rune {
	s, ok := o.As[*o.Str](v)
	if !ok || s.Len() != 1 {
		name := o.TypeName(v)
		if o.IsNone(v) {
			name = "None"
		}
		panic(o.TypeError.Errorf("%s must be a unicode character, not %s", what, name))
	}
	r, _ := wtf8.Decode(s.String())
	return r
}

// known swaps a character that is newer than Go's tables for an older one with the same properties.
func known(r rune) rune {
	switch {
	case chars.IsNewIdeograph(r):
		return '\u4e00'
	case chars.IsNewSymbol(r):
		return '\u2ff0'
	}
	return r
}

// commonCategories covers the alphabets that most text is in.
var commonCategories = sync.OnceValue(func() *[0x500]*o.Str {
	names, made := new([0x500]*o.Str), map[string]*o.Str{}
	for r := range names {
		name := searchCategory(rune(r))
		if made[name] == nil {
			made[name] = o.NewStr(name)
		}
		names[r] = made[name]
	}
	return names
})

func category(r rune) string {
	if common := commonCategories(); int(r) < len(common) {
		return common[r].String()
	}
	return searchCategory(r)
}

func searchCategory(r rune) string {
	const commonestFirst = "LlLuZsPoNdLoMnSoSmScSkPdPsPePiPfPcCcCfLmLtMcMeNlNoZlZpCoCs"
	for i := 0; i < len(commonestFirst); i += 2 {
		if name := commonestFirst[i : i+2]; unicode.Is(unicode.Categories[name], r) {
			return name
		}
	}
	return "Cn"
}

func direction(r rune) string {
	if category(r) == "Cn" {
		return ""
	}
	properties, _ := bidi.LookupRune(r)
	return [...]string{
		bidi.L: "L", bidi.R: "R", bidi.EN: "EN", bidi.ES: "ES", bidi.ET: "ET", bidi.AN: "AN", bidi.CS: "CS", bidi.B: "B",
		bidi.S: "S", bidi.WS: "WS", bidi.ON: "ON", bidi.BN: "BN", bidi.NSM: "NSM", bidi.AL: "AL", bidi.LRO: "LRO", bidi.RLO: "RLO",
		bidi.LRE: "LRE", bidi.RLE: "RLE", bidi.PDF: "PDF", bidi.LRI: "LRI", bidi.RLI: "RLI", bidi.FSI: "FSI", bidi.PDI: "PDI",
	}[properties.Class()]
}

func lookup(_ *o.Thread, a []o.Value) o.Value {
	const longestName = 256
	s, ok := o.As[*o.Str](a[0])
	if !ok {
		s = o.NewStr(strings.ToValidUTF8(o.BytesLike(a[0]), "\ufffd"))
	}
	if len(s.String()) > longestName {
		panic(o.KeyError.Errorf("name too long"))
	}
	escape := `\N{` + s.String() + "}"
	r, size, problem := syntax.DecodeNamedEscape(escape)
	if problem != "" || size != len(escape) {
		panic(o.KeyError.Errorf("undefined character name '%s'", s))
	}
	return o.RuneStr(r)
}

func normalize(t *o.Thread, function string, a []o.Value) string {
	name, text := o.Text(a[0], function+"() argument 1"), o.Text(a[1], function+"() argument 2")
	form := norm.Form(slices.Index([]string{norm.NFC: "NFC", norm.NFD: "NFD", norm.NFKC: "NFKC", norm.NFKD: "NFKD"}, name))
	if form < 0 && text != "" {
		panic(o.ValueError.Errorf("invalid normalization form"))
	}
	if chars.IsASCII(text) {
		return text
	}
	const pieceSize = 1 << 14
	out := t.NewBuilder()
	for rest := text; rest != ""; {
		t.Tick()
		end := min(pieceSize, len(rest))
		for end < len(rest) && (!utf8.RuneStart(rest[end]) || !form.PropertiesString(rest[end:]).BoundaryBefore()) && end < 2*pieceSize {
			end++
		}
		out.Add(wtf8.Around(rest[:end], form.String))
		rest = rest[end:]
	}
	// The library breaks up long runs of marks with a joiner, where CPython doesn't.
	if strings.Count(out.String(), norm.GraphemeJoiner) != strings.Count(text, norm.GraphemeJoiner) {
		panic(o.Unsupported("normalizing more than 30 combining marks in a row"))
	}
	return out.String()
}
