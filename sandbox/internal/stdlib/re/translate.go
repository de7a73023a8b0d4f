package re

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// mode says where a match must start and end. The zero mode searches.
type mode uint8

const (
	atStart mode = 1 << iota
	toEnd
	// advancing refuses an empty match where the search starts.
	advancing
	// tracing adds groups that spell, in binary, the number of the group that closed last.
	tracing
)

// translator writes a tree in regexp2's syntax. It spells out every class and case, so
// that none of regexp2's own definitions matter.
type translator struct {
	*o.Builder
	t       *o.Thread
	pattern *pattern
	variant
	// stops maps a lazy repeat of a negated class, such as .*?, to the character that must follow it.
	stops map[*node]*node
}

func translate(t *o.Thread, p *pattern, v variant) string {
	w := translator{Builder: t.NewBuilder(), t: t, pattern: p, variant: v, stops: map[*node]*node{}}
	if v.mode&atStart != 0 {
		w.Add(`\G`)
	}
	w.enclose("(?:", p.root)
	if v.mode&toEnd != 0 {
		w.Add(`\z`)
	}
	if v.mode&advancing != 0 {
		w.Add(`(?!\G)`)
	}
	return w.String()
}

func (w *translator) enclose(opening string, n *node) {
	w.Add(opening)
	w.node(n)
	w.Add(")")
}

func (w *translator) node(n *node) {
	w.t.Tick()
	// Repeats are partly written out, so the text may outgrow the pattern.
	w.t.Reserve(w.Len(), 32)
	switch n.kind {
	case sequence:
		for i, child := range n.children {
			if i+1 < len(n.children) {
				w.noteStop(child.last(), n.children[i+1])
			}
			w.node(child)
		}
	case alternatives:
		w.branches("(?:", n)
	case conditional:
		w.branches("(?("+strconv.Itoa(n.group)+")", n)
	case characters:
		w.characters(n.set, n.flags)
	case anchor:
		w.anchor(n)
	case capture:
		w.enclose("(?<"+strconv.Itoa(n.group)+">", n.children[0])
		w.trace(n.group)
	case atomicGroup:
		w.enclose("(?>", n.children[0])
	case lookahead, lookbehind:
		w.lookaround(n)
	case repeat:
		w.repeat(n)
	case backreference:
		if n.flags&flagIgnoreCase != 0 && w.pattern.folding == scopedFolding {
			w.Add(`(?i:\k<` + strconv.Itoa(n.group) + ">)")
		} else {
			w.Add(`\k<` + strconv.Itoa(n.group) + ">")
		}
	}
}

func (w *translator) branches(opening string, n *node) {
	for _, branch := range n.children {
		w.Add(opening)
		w.node(branch)
		opening = "|"
	}
	w.Add(")")
}

func traceBits(p *pattern) int { return bits.Len(uint(p.groupCount())) }

func (w *translator) trace(group int) {
	if w.mode&tracing == 0 {
		return
	}
	for bit := range traceBits(w.pattern) {
		number := strconv.Itoa(len(w.pattern.groups) + bit)
		if group>>bit&1 == 1 {
			w.Add("(?(" + number + ")|(?<" + number + ">))")
		} else {
			w.Add("(?(" + number + ")(?<-" + number + ">)|)")
		}
	}
}

func (w *translator) lookaround(n *node) {
	sign, body := "=", n.children[0]
	if n.isNegated {
		sign = "!"
	}
	dependsOnDirection := func(n *node) bool { return n.isCapture() || n.isAtomic() }
	switch {
	case n.kind == lookahead:
		w.enclose("(?"+sign, body)
	case !body.has(dependsOnDirection):
		w.enclose("(?<"+sign, body)
	default:
		// regexp2 would match from right to left; Python steps back and matches forwards.
		w.enclose("(?<"+sign+"(?=", body)
		w.Add("(?s:.){" + count(body.width.least) + "})")
	}
}

// count caps a number at the largest that regexp2 takes, which is longer than any text.
func count(n int) string { return strconv.Itoa(min(n, math.MaxInt32-1)) }

func (w *translator) noteStop(n, next *node) {
	if n.greed != lazy || n.most != unbounded || next.set == nil || next.set.isNegated || next.set.categories != "" {
		return
	}
	if body := n.children[0]; body.set != nil && body.set.isNegated && body.flags == next.flags {
		w.stops[n] = next
	}
}

// skipToStop passes in one step over the characters at which a lazy repeat can't end.
func (w *translator) skipToStop(n, stop *node) {
	skipped := *n.children[0].set
	skipped.spans = slices.Concat(skipped.spans, stop.set.spans)
	w.rounds(n, n.least, n.least)
	w.Add("(?>")
	w.characters(&skipped, stop.flags)
	w.Add("*)")
	w.rounds(n, 0, unbounded)
}

func (w *translator) repeat(n *node) {
	if stop := w.stops[n]; stop != nil {
		w.skipToStop(n, stop)
		return
	}
	if n.greed == possessive {
		w.Add("(?>")
	}
	if n.children[0].width.least == 0 && n.least > 0 && n.most > n.least {
		// Python goes on after a required round that matched nothing, where regexp2 would stop.
		w.rounds(n, n.least, n.least)
		if n.most == unbounded {
			w.rounds(n, 0, unbounded)
		} else {
			w.rounds(n, 0, n.most-n.least)
		}
	} else {
		w.rounds(n, n.least, n.most)
	}
	if n.greed == possessive {
		w.Add(")")
	}
}

func (w *translator) rounds(n *node, least, most int) {
	body := n.children[0]
	if n.greed == possessive && body.kind != characters {
		w.enclose("(?:(?>", body)
	} else {
		w.enclose("(?:(?:", body)
	}
	if body.has((*node).isRepeat) && (n.greed == possessive || body.has((*node).isAtomic)) {
		// regexp2 would fold (?>a+){2} into a{2,}. An assertion that always holds keeps them apart.
		w.Add(`(?=(?s:.)|\z)`)
	}
	w.Add(")")
	if w.Add("{" + count(least) + ","); most != unbounded {
		w.Add(count(most))
	}
	if w.Add("}"); n.greed == lazy {
		w.Add("?")
	}
}

func (w *translator) anchor(n *node) {
	switch {
	case n.isBoundary():
		w.boundary(n)
	case n.symbol == 'Z':
		w.Add(`\z`)
	case n.symbol != 'A' && n.flags&flagMultiline != 0:
		w.Add("(?m:" + string(n.symbol) + ")")
	case n.symbol == '$':
		w.Add(`\Z`)
	default:
		w.Add(`\A`)
	}
}

func (w *translator) boundary(n *node) {
	if w.alphabet == asciiOnly || w.alphabet == usualWords && n.flags&flagASCII == 0 {
		w.Add(`\` + string(n.symbol))
		return
	}
	parts := [...]string{"(?(?<=", ")(?!", ")|(?="}
	if n.symbol == 'B' {
		// In Python 3.13, \B fails on an empty text.
		parts = [...]string{`(?!\A\z)(?(?<=`, ")(?=", ")|(?!"}
	}
	for _, part := range parts {
		w.Add(part)
		w.characters(&charSet{categories: "w"}, n.flags&flagASCII)
	}
	w.Add("))")
}

func (w *translator) characters(set *charSet, flags int) {
	isASCII, isTextASCII := flags&flagASCII != 0, w.alphabet == asciiOnly
	spans := merged(slices.Clone(set.spans))
	if flags&flagIgnoreCase != 0 {
		spans = withOtherCases(spans, isASCII)
	}
	categories, isNegated, properties := set.categories, set.isNegated, ""
	if len(spans) == 0 && len(categories) == 1 && unicode.IsUpper(rune(categories[0])) {
		categories, isNegated = strings.ToLower(categories), !isNegated
	}
	for _, letter := range categories {
		switch isWide := !isASCII && !isTextASCII; {
		case letter == 'w' && isWide:
			properties += `\p{L}\p{N}_`
		case letter == 'd' && isWide:
			properties += `\p{Nd}`
		default:
			spans = append(spans, categorySpans(letter, isASCII, isTextASCII)...)
		}
	}
	if spans = merged(spans); isTextASCII {
		spans = slices.DeleteFunc(spans, func(s span) bool { return s.low > unicode.MaxASCII })
	}
	w.class(tradedSpans(spans), properties, isNegated)
}

func (w *translator) class(spans []span, properties string, isNegated bool) {
	if len(spans) == 0 && properties == "" {
		spans, isNegated = complement(nil), !isNegated
	}
	if !isNegated && properties == "" && len(spans) == 1 && spans[0].low == spans[0].high {
		w.char(spans[0].low)
		return
	}
	if w.Add("["); isNegated {
		w.Add("^")
	}
	for _, s := range spans {
		if w.char(s.low); s.high > s.low {
			w.Add("-")
			w.char(s.high)
		}
	}
	w.Add(properties + "]")
}

func (w *translator) char(r rune) {
	if isASCIILetter(r) || r >= '0' && r <= '9' {
		w.AddRune(r)
	} else {
		w.Add(`\x{` + strconv.FormatInt(int64(r), 16) + "}")
	}
}
