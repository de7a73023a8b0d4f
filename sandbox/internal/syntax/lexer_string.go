package syntax

import "strings"

const (
	maxNestedFStrings = 149
	maxNestedFields   = 3 // a field, one in its format specification, and one in that one's
)

// quoting describes an f-string that is being read.
type quoting struct {
	from  mark
	quote string
	isRaw bool
}

func isStringPrefix(word string) bool {
	if len(word) > 2 {
		return false
	}
	switch strings.ToLower(word) {
	case "r", "u", "b", "f", "rb", "br", "rf", "fr":
		return true
	}
	return false
}

// quoteAt returns the one or three quotation marks that start text.
func quoteAt(text string) string {
	if len(text) >= 3 && text[1] == text[0] && text[2] == text[0] {
		return text[:3]
	}
	return text[:1]
}

func (l *lexer) isAt(text string) bool { return strings.HasPrefix(l.source[l.offset:], text) }

// scanString starts at the opening quote; the prefix lies between from and there.
func (l *lexer) scanString(from mark) {
	prefix := l.source[from.offset:l.offset]
	q := quoting{from: from, quote: quoteAt(l.source[l.offset:]), isRaw: strings.ContainsAny(prefix, "rR")}
	l.offset += len(q.quote)
	if strings.ContainsAny(prefix, "fF") {
		l.scanFString(q)
		return
	}
	hasEscapedQuote := false
	for l.skipPlainText(q.quote[0]); !l.isAt(q.quote); l.skipPlainText(q.quote[0]) {
		if l.isPastString(q) {
			if n := len(l.fstrings); n > 0 && l.fstrings[n-1].quote == q.quote {
				l.fail(point(from.line, from.col), "f-string: expecting '}'")
			}
			l.failOnOpenString(q, "string", hasEscapedQuote)
		}
		if l.source[l.offset] == '\\' {
			l.offset++
			hasEscapedQuote = hasEscapedQuote || l.source[l.offset] == q.quote[0]
		}
		l.step()
	}
	l.offset += len(q.quote)
	l.emit(tokString, from)
}

// skipPlainText moves to the next quote, backslash or line break. Docstrings make this most of the lexer's work.
func (l *lexer) skipPlainText(quote byte) {
	rest, size := l.source[l.offset:], 0
	for size < len(rest) && rest[size] != quote && rest[size] != '\\' && rest[size] != '\n' {
		size++
	}
	l.offset += size
}

func (l *lexer) isPastString(q quoting) bool {
	return l.atEnd() || len(q.quote) == 1 && l.source[l.offset] == '\n'
}

func (l *lexer) failOnOpenString(q quoting, noun string, hasEscapedQuote bool) {
	line, fault, advice := l.line, faultOverrides, ""
	if l.atEnd() {
		line, fault = line-1, faultOpenString
	}
	if len(q.quote) == 3 {
		noun = "triple-quoted " + noun
	} else if hasEscapedQuote {
		advice = "; perhaps you escaped the end quote?"
	}
	l.stop(fault, syntaxError(point(q.from.line, q.from.col), "unterminated %s literal (detected at line %d)%s", noun, line, advice))
}

func (l *lexer) scanFString(q quoting) {
	if len(l.fstrings) == maxNestedFStrings {
		l.fail(l.pointAt(l.offset-1), "too many nested f-strings")
	}
	l.emit(tokFStringStart, q.from)
	l.fstrings = append(l.fstrings, q)
	for l.scanFStringText(q, false); !l.isAt(q.quote); l.scanFStringText(q, false) {
		switch {
		case l.isAt("{"):
			l.scanField(q, 1)
		case l.isAt("}"):
			l.fail(l.pointAt(l.offset), "f-string: single '}' is not allowed")
		default:
			l.failOnOpenString(q, "f-string", false)
		}
	}
	l.fstrings = l.fstrings[:len(l.fstrings)-1]
	from := l.here()
	l.offset += len(q.quote)
	l.emit(tokFStringEnd, from)
}

// scanFStringText emits the literal text, if any, up to a field's brace or the string's end.
func (l *lexer) scanFStringText(q quoting, isSpec bool) {
	from := l.here()
	isInCharacterName := false
text:
	for !l.isPastString(q) && !l.isAt(q.quote) {
		switch c := l.source[l.offset]; {
		case c == '}' && isInCharacterName:
			isInCharacterName = false
		case c == '{' || c == '}':
			if isSpec || l.source[l.offset+1] != c {
				break text
			}
			l.offset++
		case !q.isRaw && l.isAt(`\N{`):
			isInCharacterName = true
			l.offset += 2
		case c == '\\' && !l.isAt(`\{`) && !l.isAt(`\}`):
			l.offset++
		}
		l.step()
	}
	if l.offset > from.offset {
		l.emit(tokFStringText, from)
	}
}

// scanField emits the tokens from a field's opening brace to its closing one.
func (l *lexer) scanField(q quoting, depth int) {
	if depth > maxNestedFields {
		l.fail(l.pointAt(l.offset-1), "f-string: expressions nested too deeply")
	}
	l.scanSymbol(l.here())
	for level := len(l.brackets); len(l.brackets) >= level; {
		l.skipBlanks()
		switch c := l.source[l.offset]; {
		case len(l.brackets) == level && c == ':':
			l.scanFormatSpec(q, depth)
		case len(l.brackets) == level && (c == ')' || c == ']'):
			l.fail(l.pointAt(l.offset), "f-string: unmatched '%c'", c)
		default:
			l.scanToken()
		}
	}
}

func (l *lexer) scanFormatSpec(q quoting, depth int) {
	colon := l.here()
	l.offset++
	l.emit(tokColon, colon)
	l.tokens[len(l.tokens)-1].startsSpec = true
	for l.scanFStringText(q, true); l.isAt("{"); l.scanFStringText(q, true) {
		l.scanField(q, depth+1)
	}
	if l.atEnd() {
		l.failOnOpenString(q, "f-string", false)
	}
	if l.isAt(q.quote) {
		at := l.pointAt(l.offset)
		at.EndCol += int32(len(q.quote))
		l.fail(at, "f-string: expecting '}', or format specs")
	}
}
