// Package linematch finds the lines of a text that an RE2 pattern matches.
//
// Package regexp gives the answers, but takes tens of nanoseconds for a byte. So a sieve first skips to
// the lines that hold some text which every match must, and an automaton decides on those.
package linematch

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"regexp"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// maxUncheckedWork bounds the bytes times instructions of a search that can't be cancelled, to about a second.
const maxUncheckedWork = 1 << 26

// ErrLineEnd is the error for a pattern that needs a line end, in a search that sees none.
var ErrLineEnd = errors.New("the pattern holds a line end")

// Options change what a pattern matches.
type Options struct {
	IgnoresCase bool
	// SpansLines searches a text as a whole, with ^ and $ at each line.
	SpansLines bool
}

// Matcher is not safe for concurrent use.
type Matcher struct {
	needsReturn bool
	pattern     *regexp.Regexp
	// resumed is the pattern after any one character, which gives ^ and \b their context. It is nil by line.
	resumed      *regexp.Regexp
	instructions int
	sieve        *sieve
	automaton    *automaton
}

// Hit is the whole lines text[Start:End], in which a match starts at Position. A short line's may be its Start.
type Hit struct{ Start, End, Position int }

// Compile takes the syntax of package regexp.
func Compile(source string, options Options) (*Matcher, error) {
	// Without the flags, so that an error quotes the pattern as it was given.
	if _, err := syntax.Parse(source, syntax.Perl); err != nil {
		return nil, err
	}
	if options.IgnoresCase {
		source = "(?i)" + source
	}
	if options.SpansLines {
		source = "(?m)" + source
	}
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, err
	}
	if !options.SpansLines && needs(parsed, '\n') {
		return nil, ErrLineEnd
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return nil, err
	}
	m := &Matcher{instructions: len(program.Inst), sieve: &sieve{needles: needlesOf(parsed)}, automaton: newAutomaton(program)}
	m.needsReturn = needs(parsed, '\r')
	if m.pattern, err = regexp.Compile(source); err == nil && options.SpansLines {
		m.resumed, err = regexp.Compile("(?s:.)(?:" + parsed.String() + ")")
	}
	return m, err
}

// needsLineEnd is false where a line end is only allowed for, as in `\n?` and `(\n|$)`.
func needs(pattern *syntax.Regexp, lineEnd rune) bool {
	switch op := pattern.Op; {
	case op == syntax.OpLiteral:
		return slices.Contains(pattern.Rune, lineEnd)
	case op == syntax.OpCharClass:
		return slices.Equal(pattern.Rune, []rune("\n\n\r\r"))
	case op == syntax.OpQuest, op == syntax.OpStar, op == syntax.OpRepeat && pattern.Min == 0:
		return false
	case op == syntax.OpAlternate && slices.ContainsFunc(pattern.Sub, isEdge):
		return false
	}
	return slices.ContainsFunc(pattern.Sub, func(part *syntax.Regexp) bool { return needs(part, lineEnd) })
}

// NeedsReturn reports whether the pattern asks for a "\r", which by line is found only where no "\n" follows it.
func (m *Matcher) NeedsReturn() bool { return m.needsReturn }

func isEdge(pattern *syntax.Regexp) bool {
	return slices.Contains([]syntax.Op{syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText, syntax.OpAnyCharNotNL, syntax.OpAnyChar}, pattern.Op)
}

// All gives the hits in order, until ctx ends. By line, "\r\n" is a line end too.
func (m *Matcher) All(ctx context.Context, text []byte) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		m.sieve.start(text)
		if m.resumed != nil {
			m.spanning(ctx, text, yield)
			return
		}
		for from := 0; from < len(text); {
			candidate := m.sieve.next(from)
			if candidate < 0 || ctx.Err() != nil {
				return
			}
			hit := linesAround(text, candidate, candidate)
			if from = hit.End; m.matchesLine(ctx, text, &hit) && !yield(hit) {
				return
			}
		}
	}
}

func (m *Matcher) matchesLine(ctx context.Context, text []byte, hit *Hit) bool {
	const shortLine = 400
	line := bytes.TrimSuffix(bytes.TrimSuffix(text[hit.Start:hit.End], []byte("\n")), []byte("\r"))
	hit.Position = hit.Start
	if isMatch, isSure := m.automaton.matches(line); isSure && (!isMatch || len(line) < shortLine) {
		return isMatch
	}
	place := m.find(ctx, m.pattern, line)
	if place != nil {
		hit.Position += place[0]
	}
	return place != nil
}

func (m *Matcher) spanning(ctx context.Context, text []byte, yield func(Hit) bool) {
	if len(text) == 0 || m.sieve.next(0) < 0 {
		return
	}
	if isMatch, isSure := m.automaton.matches(text); isSure && !isMatch {
		return
	}
	shown := 0
	for place := m.find(ctx, m.pattern, text); place != nil; {
		// Nothing follows the last line end.
		if place[0] == len(text) && text[len(text)-1] == '\n' {
			return
		}
		if hit := linesAround(text, place[0], max(place[0], place[1]-1)); hit.End > shown {
			if shown = hit.End; !yield(hit) {
				return
			}
		}
		context := place[1]
		if place[1] > place[0] {
			_, size := utf8.DecodeLastRune(text[:context])
			context -= size
		}
		if place = m.find(ctx, m.resumed, text[context:]); place != nil {
			_, size := utf8.DecodeRune(text[context+place[0]:])
			place = []int{context + place[0] + size, context + place[1]}
		}
	}
}

// linesAround gives the lines from the one with the byte at first, to the one with the byte at last.
func linesAround(text []byte, first, last int) Hit {
	hit := Hit{Start: bytes.LastIndexByte(text[:first], '\n') + 1, End: len(text), Position: first}
	if end := bytes.IndexByte(text[last:], '\n'); end >= 0 {
		hit.End = last + end + 1
	}
	return hit
}

// find reads a long text through ctx: a large pattern can take minutes over 1 MiB, linear though that is.
func (m *Matcher) find(ctx context.Context, pattern *regexp.Regexp, text []byte) []int {
	if ctx.Err() != nil {
		return nil
	}
	if int64(len(text))*int64(m.instructions) <= maxUncheckedWork {
		return pattern.FindIndex(text)
	}
	return pattern.FindReaderIndex(cancellableRunes{ctx, bytes.NewReader(text)})
}

type cancellableRunes struct {
	ctx   context.Context
	runes io.RuneReader
}

func (c cancellableRunes) ReadRune() (rune, int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, 0, err
	}
	return c.runes.ReadRune()
}
