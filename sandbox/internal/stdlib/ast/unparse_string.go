package ast

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// allQuotes is in order of preference. The last two can span lines.
var allQuotes = []string{"'", `"`, `"""`, "'''"}

func (w *writer) prefixOf(constant o.Value) string {
	kind, _ := w.field(constant, "kind").(*o.Str)
	return either(kind != nil && kind.String() == "u", "", "u")
}

func (w *writer) constant(v o.Value) {
	value := w.get(v, "value")
	if tuple, isTuple := o.As[*o.Tuple](value); isTuple {
		w.add("(")
		for i, item := range tuple.Items {
			w.add(either(i > 0, "", ", "))
			w.literal(item)
		}
		w.add(either(len(tuple.Items) == 1, ")", ",)"))
	} else if o.Is(value, o.Ellipsis) {
		w.add("...")
	} else {
		w.add(w.prefixOf(v))
		w.literal(value)
	}
}

func (w *writer) literal(value o.Value) {
	w.thread.Tick()
	text := w.thread.Repr(value)
	if o.IsInstance(value, o.FloatClass) || o.IsInstance(value, o.ComplexClass) {
		// No literal names these, but one that overflows is infinite.
		text = strings.ReplaceAll(strings.ReplaceAll(text, "inf", "1e309"), "nan", "(1e309-1e309)")
	}
	w.add(text)
}

// quotable escapes text as little as it can, and narrows quotes to those that can then enclose it, the best first.
// If none can, it escapes as repr does, and the quote that it returns may be a new one.
func (w *writer) quotable(text string, quotes []string, isOneLine bool) (escaped string, usable []string) {
	out := w.thread.NewBuilder()
	for _, r := range wtf8.All(text) {
		switch short := strings.IndexRune("\\\n\t\r", r); {
		case !isOneLine && (r == '\n' || r == '\t') || short < 0 && chars.IsPrintable(r):
			out.AddRune(r)
		case short >= 0:
			out.AddByte('\\')
			out.AddByte(`\ntr`[short])
		default:
			out.Add(o.EscapeRune(r))
		}
	}
	escaped = out.String()
	var clashing []string // usable only if the last character is escaped
	for _, quote := range quotes {
		switch {
		case strings.Contains(escaped, quote):
		case strings.HasSuffix(escaped, quote[:1]):
			clashing = append(clashing, quote)
		default:
			usable = append(usable, quote)
		}
	}
	if usable == nil && clashing != nil {
		escaped = escaped[:len(escaped)-1] + `\` + escaped[len(escaped)-1:]
	}
	if usable = append(usable, clashing...); usable != nil {
		return escaped, usable
	}
	written := w.thread.Repr(o.NewStr(text))
	quote := written[:1]
	if i := slices.IndexFunc(quotes, func(q string) bool { return q[0] == quote[0] }); i >= 0 {
		quote = quotes[i]
	}
	return written[1 : len(written)-1], []string{quote}
}

// piece is a part of an f-string, before it is escaped.
type piece struct {
	text    string
	isField bool
}

func (w *writer) pieces(v o.Value) (pieces []piece) {
	w.thread.Enter("")
	switch name := w.nameOf(v); {
	case name == "JoinedStr":
		for _, part := range w.list(v, "values") {
			pieces = append(pieces, w.pieces(part)...)
		}
	case name == "FormattedValue":
		pieces = []piece{{w.fstringField(v), true}}
	case name == "Constant" && o.IsInstance(w.get(v, "value"), o.StrClass):
		pieces = []piece{{text: strings.ReplaceAll(strings.ReplaceAll(w.text(v, "value"), "{", "{{"), "}", "}}")}}
	default:
		invalid("Unexpected node inside JoinedStr, %s", w.thread.Repr(v))
	}
	w.thread.Leave()
	return pieces
}

func (w *writer) fstring(v o.Value) {
	pieces, quotes := w.pieces(v), allQuotes
	texts := make([]string, len(pieces))
	for i, p := range pieces {
		if texts[i] = p.text; p.isField {
			continue
		}
		var usable []string
		if texts[i], usable = w.quotable(p.text, quotes, true); !slices.Contains(quotes, usable[0]) {
			w.escapedFString(pieces)
			return
		}
		quotes = usable
	}
	w.add("f", quotes[0])
	w.add(texts...)
	w.add(quotes[0])
}

// escapedFString writes an f-string whose pieces agree on no quote.
func (w *writer) escapedFString(pieces []piece) {
	w.add("f'''")
	for _, p := range pieces {
		if !p.isField {
			// With a double quote in it, repr escapes the single ones.
			written := w.thread.Repr(o.NewStr(`"` + p.text))
			p.text = written[2 : len(written)-1]
		}
		w.add(p.text)
	}
	w.add("'''")
}

var specEscaper = strings.NewReplacer(`\`, `\\`, "'", `\'`, `"`, `\"`, "\n", `\n`)

func (w *writer) fstringField(v o.Value) string {
	inner := writer{grammar: w.grammar, out: w.thread.NewBuilder()}
	inner.part("", v, "value", precOr)
	opening := either(strings.HasPrefix(inner.out.String(), "{"), "{", "{ ")
	if conversion := w.thread.Index(w.get(v, "conversion")); conversion != -1 {
		inner.add("!", string(rune(conversion)))
	}
	if w.has(v, "format_spec") {
		inner.add(":")
		for _, p := range w.pieces(w.get(v, "format_spec")) {
			if !p.isField {
				p.text = specEscaper.Replace(p.text)
			}
			inner.add(p.text)
		}
	}
	return opening + inner.out.String() + "}"
}
