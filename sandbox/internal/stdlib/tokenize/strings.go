package tokenize

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const (
	deepestFString = 149
	deepestField   = 3
)

// run gathers a token that may span lines.
type run struct {
	*scanner
	start place
	// earlier holds the lines before the current one, and the token starts at the offset from in the first line.
	earlier *o.Builder
	from    int
}

func (s *scanner) startRun() run { return run{scanner: s, start: s.here(), from: s.offset} }

// hasMore moves to the next line if this one is used up.
func (r *run) hasMore() bool {
	if r.offset < len(r.text) {
		return true
	}
	if r.earlier == nil {
		r.earlier = r.thread.NewBuilder()
	}
	r.earlier.Add(r.text)
	return r.advance()
}

// skipEscape passes a backslash and what it escapes.
func (r *run) skipEscape() { r.offset += 1 + max(1, lineBreakSize(r.text[r.offset+1:])) }

func (r *run) finish(k kind) o.Value {
	if r.earlier == nil {
		return r.token(k, r.text[r.from:r.offset], r.start, r.here(), r.line)
	}
	end := r.earlier.Len() + r.offset
	r.earlier.Add(r.line.String())
	return r.token(k, r.earlier.String()[r.from:end], r.start, r.here(), r.earlier.Str())
}

// quoteAt returns the one or three quotation marks that start text.
func quoteAt(text string) string {
	if triple := strings.Repeat(text[:1], 3); strings.HasPrefix(text, triple) {
		return triple
	}
	return text[:1]
}

// blame is where an error about a whole string points.
func blame(start place) place { return place{start.line, start.column + 1} }

func (s *scanner) plainString(prefixSize int) o.Value {
	r, quote, advice := s.startRun(), quoteAt(s.rest()[prefixSize:]), ""
	for s.offset += prefixSize + len(quote); r.hasMore() && (len(quote) == 3 || s.text[s.offset] != '\n'); {
		switch c := s.text[s.offset]; {
		case c == '\\':
			if s.text[s.offset+1] == quote[0] {
				advice = "; perhaps you escaped the end quote?"
			}
			r.skipEscape()
		case c == quote[0] && strings.HasPrefix(s.rest(), quote):
			s.offset += len(quote)
			return r.finish(stringLiteral)
		default:
			s.offset++
		}
	}
	if n := len(s.fstrings); n > 0 && s.fstrings[n-1].quote == quote {
		s.fail(blame(r.start), "f-string: expecting '}'")
	}
	if len(quote) == 3 {
		s.fail(blame(r.start), "EOF in multi-line string")
	}
	s.fail(blame(r.start), "unterminated string literal (detected at line %d)%s", s.lineNumber, advice)
	return nil
}

// fstring is an f-string that is being read.
type fstring struct {
	start place
	quote string
	// fields has, for each open field, the count of open brackets once its brace is among them.
	fields                    []int
	isRaw, isInText, isInSpec bool
	// isAtField means that the text has stopped at a brace that opens a field.
	isAtField bool
}

func (s *scanner) startFString(prefix string) o.Value {
	if len(s.fstrings) == deepestFString {
		s.fail(blame(s.here()), "too many nested f-strings")
	}
	quote := quoteAt(s.rest()[len(prefix):])
	s.fstrings = append(s.fstrings, fstring{start: s.here(), quote: quote, isRaw: len(prefix) == 2, isInText: true})
	return s.take(fstringStart, len(prefix)+len(quote))
}

// fieldSymbol reports whether a character opens a field, ends its expression or closes it, and acts on that.
func (s *scanner) fieldSymbol(f *fstring, c byte) bool {
	isAtTop := len(f.fields) > 0 && s.brackets == f.fields[len(f.fields)-1]
	switch {
	case f.isAtField:
		if len(f.fields) == deepestField {
			s.fail(s.here(), "f-string: expressions nested too deeply")
		}
		s.brackets++
		f.fields, f.isAtField = append(f.fields, s.brackets), false
	case len(f.fields) == 0:
		s.failAhead(1, "f-string: single '}' is not allowed")
	case isAtTop && (c == ')' || c == ']'):
		s.failAhead(1, "f-string: unmatched '%c'", c)
	case isAtTop && c == ':':
		f.isInText, f.isInSpec = true, true
	case isAtTop && c == '}':
		s.brackets--
		f.fields, f.isInText, f.isInSpec = f.fields[:len(f.fields)-1], true, false
	default:
		return false
	}
	return true
}

// fstringText returns the next text or the closing quote, or nil if a field comes first.
func (s *scanner) fstringText(f *fstring) o.Value {
	if rest := s.rest(); strings.HasPrefix(rest, f.quote) {
		s.fstrings = s.fstrings[:len(s.fstrings)-1]
		return s.take(fstringEnd, len(f.quote))
	} else if rest[0] == '{' && rest[1] != '{' {
		f.isInText, f.isAtField = false, true
		return nil
	}
	r, isInCharacterName := s.startRun(), false
	for r.hasMore() {
		rest := s.rest()
		switch c := rest[0]; {
		case c == f.quote[0] && strings.HasPrefix(rest, f.quote):
			return r.finish(fstringMiddle)
		case c == '\n' && len(f.quote) == 1:
			if !f.isInSpec {
				s.fail(blame(f.start), "unterminated f-string literal (detected at line %d)", s.lineNumber)
			}
			f.isInText, f.isInSpec = false, false
			return r.finish(fstringMiddle)
		case c == '}' && isInCharacterName:
			s.offset++
			return r.finish(fstringMiddle)
		case c == '{' || c == '}':
			return r.stopAtBrace(f, rest)
		case c != '\\' || rest[1] == '{' || rest[1] == '}':
			s.offset++
		case !f.isRaw && strings.HasPrefix(rest, `\N{`):
			s.offset, isInCharacterName = s.offset+3, true
		default:
			r.skipEscape()
		}
	}
	noun := "f-string"
	if len(f.quote) == 3 {
		noun = "triple-quoted f-string"
	}
	s.fail(blame(f.start), "unterminated %s literal (detected at line %d)", noun, s.lineNumber)
	return nil
}

// stopAtBrace ends the text. Of a doubled brace the first belongs to it, and the second to no token.
func (r *run) stopAtBrace(f *fstring, rest string) o.Value {
	if rest[1] != rest[0] || f.isInSpec || rest[0] == '}' && len(f.fields) > 0 {
		f.isInText, f.isAtField = false, rest[0] == '{'
		return r.finish(fstringMiddle)
	}
	r.offset++
	token := r.finish(fstringMiddle)
	r.offset++
	return token
}
