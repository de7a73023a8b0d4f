package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxNesting bounds each of brackets, blocks and right-nested operators, and so every recursion over a tree.
const maxNesting = 200

// lexFault says how an error of the lexer competes with one that the parser finds earlier in the text.
type lexFault uint8

const (
	faultOverrides    lexFault = iota // the likelier cause, wherever it is
	faultWhenReached                  // reported only if the parser gets that far
	faultUnclosed                     // the text ends inside a bracket
	faultOpenString                   // the text ends inside a string that could go on
	faultContinuation                 // the text ends after a backslash
)

// indentation is measured with two tab sizes: a program must mean the same under both.
type indentation struct{ wide, narrow int }

// lexer turns a whole source into tokens. The last one is tokEnd, or tokError with err set.
type lexer struct {
	source    string // ends with "\n", so looking one byte ahead within a line is always safe
	offset    int
	line      int32
	lineStart int
	tokens    []token
	brackets  []token
	indents   []indentation
	fstrings  []quoting

	// skipped is nil unless skimming. Below parsedDepth, unless that is -1, nothing is skipped.
	skipped     map[int32]*Skipped
	parsedDepth int

	err   *Error
	fault lexFault
	// failedInFString keeps err from hiding a mistake in the field that led to it.
	failedInFString bool
}

// mark is where a token starts.
type mark struct {
	offset    int
	line, col int32
}

func normalizeNewlines(source string) string {
	if !strings.Contains(source, "\r") {
		return source
	}
	return strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
}

func (l *lexer) run(source string) {
	l.source = normalizeNewlines(source)
	if !strings.HasSuffix(l.source, "\n") {
		l.source += "\n"
	}
	l.line = 1
	bytesPerToken := 4
	if l.skipped != nil {
		bytesPerToken = 24
	}
	l.tokens = make([]token, 0, len(source)/bytesPerToken+8)
	l.scan(func() {
		l.checkEncoding()
		for l.startLine() {
			first := len(l.tokens)
			for l.scanToken() != tokNewline {
			}
			if l.skipped != nil {
				l.skimAfter(first)
			}
		}
	})
}

// scan runs what reads the lines, and ends the tokens.
func (l *lexer) scan(readLines func()) {
	defer func() {
		if l.err != nil {
			_ = recover()
			l.tokens = append(l.tokens, token{Span: l.err.Span, kind: tokError})
		}
	}()
	readLines()
	end := token{Span: l.endOfSource(), kind: tokDedent}
	for range l.indents {
		l.tokens = append(l.tokens, end)
	}
	end.kind = tokEnd
	l.tokens = append(l.tokens, end)
}

// endOfSource is the place of the last line break.
func (l *lexer) endOfSource() Span {
	last := len(l.source) - 1
	return point(l.line-1, int32(last-strings.LastIndexByte(l.source[:last], '\n')-1))
}

func point(line, col int32) Span { return Span{line, col, line, col} }

func (l *lexer) here() mark { return mark{l.offset, l.line, int32(l.offset - l.lineStart)} }

func (l *lexer) pointAt(offset int) Span { return point(l.line, int32(max(offset-l.lineStart, 0))) }

func (l *lexer) emit(kind tokenKind, from mark) {
	if len(l.tokens) == cap(l.tokens) {
		// append would copy a large slice many times over, in steps of a quarter.
		l.tokens = slices.Grow(l.tokens, len(l.tokens))
	}
	l.tokens = append(l.tokens, token{
		Span:  Span{from.line, from.col, l.line, int32(l.offset - l.lineStart)},
		start: int32(from.offset), end: int32(l.offset),
		kind: kind, brackets: uint8(len(l.brackets)),
	})
}

func (l *lexer) stop(fault lexFault, err *Error) {
	l.err, l.fault, l.failedInFString = err, fault, len(l.fstrings) > 0
	err.IsInToken = fault == faultOverrides || fault == faultOpenString
	panic(err)
}

func (l *lexer) fail(at Span, format string, args ...any) {
	l.stop(faultOverrides, syntaxError(at, format, args...))
}

func syntaxError(at Span, format string, args ...any) *Error {
	return &Error{Span: at, Type: "SyntaxError", Message: fmt.Sprintf(format, args...)}
}

func indentationError(at Span, message string) *Error {
	return &Error{Span: at, Type: "IndentationError", Message: message}
}

// step moves over one byte, which may be a line break.
func (l *lexer) step() {
	l.offset++
	if l.source[l.offset-1] == '\n' {
		l.line++
		l.lineStart = l.offset
	}
}

func (l *lexer) atEnd() bool { return l.offset == len(l.source) }

func (l *lexer) lineEnd() int { return l.offset + strings.IndexByte(l.source[l.offset:], '\n') }

func (l *lexer) checkEncoding() {
	if utf8.ValidString(l.source) && strings.IndexByte(l.source, 0) < 0 {
		return
	}
	for {
		r, size := utf8.DecodeRuneInString(l.source[l.offset:])
		if r == 0 {
			l.fail(l.pointAt(l.offset), "source code string cannot contain null bytes")
		}
		if r == utf8.RuneError && size == 1 {
			l.fail(l.pointAt(l.offset), "source code is not UTF-8: invalid byte 0x%02x", l.source[l.offset])
		}
		for range size {
			l.step()
		}
	}
}

// startLine skips blank lines and emits the next line's change of indentation. It is false at the end of the source.
func (l *lexer) startLine() bool {
	for !l.atEnd() {
		indent := l.measureIndentation()
		if c := l.source[l.offset]; c != '#' && c != '\n' {
			l.indentTo(indent)
			return true
		}
		l.offset = l.lineEnd()
		l.step()
	}
	return false
}

func (l *lexer) measureIndentation() indentation {
	var indent, beforeBackslash indentation
	for {
		switch l.source[l.offset] {
		case ' ':
			indent = indentation{indent.wide + 1, indent.narrow + 1}
		case '\t':
			indent = indentation{indent.wide/8*8 + 8, indent.narrow + 1}
		case '\f':
			indent = indentation{}
		case '\\':
			if beforeBackslash.wide == 0 {
				beforeBackslash = indentation{indent.wide, indent.wide}
			}
			l.continueLine()
			continue
		default:
			if beforeBackslash.wide > 0 {
				return beforeBackslash
			}
			return indent
		}
		l.offset++
	}
}

func (l *lexer) currentIndentation() indentation {
	if len(l.indents) == 0 {
		return indentation{}
	}
	return l.indents[len(l.indents)-1]
}

func (l *lexer) indentTo(indent indentation) {
	at := l.pointAt(l.offset - 1)
	if outer := l.currentIndentation(); indent.wide > outer.wide {
		if len(l.indents) == maxNesting {
			l.stop(faultWhenReached, indentationError(l.pointAt(0), "too many levels of indentation").endingAt(EndUnmarked))
		}
		if indent.narrow <= outer.narrow {
			l.failOnTabs()
		}
		l.indents = append(l.indents, indent)
		l.tokens = append(l.tokens, token{Span: at, kind: tokIndent})
		return
	}
	open := len(l.indents)
	for indent.wide < l.currentIndentation().wide {
		l.indents = l.indents[:len(l.indents)-1]
	}
	if outer := l.currentIndentation(); indent.wide != outer.wide {
		err := indentationError(l.pointAt(l.lineEnd()), "unindent does not match any outer indentation level")
		l.stop(faultWhenReached, err.endingAt(EndUnknown))
	} else if indent.narrow != outer.narrow {
		l.failOnTabs()
	}
	for range open - len(l.indents) {
		l.tokens = append(l.tokens, token{Span: at, kind: tokDedent})
	}
}

func (l *lexer) failOnTabs() {
	err := &Error{Span: l.pointAt(0), Type: "TabError", Message: "inconsistent use of tabs and spaces in indentation"}
	l.stop(faultWhenReached, err.endingAt(EndUnmarked))
}

func (l *lexer) continueLine() {
	l.offset++
	if l.source[l.offset] != '\n' {
		l.stop(faultWhenReached, syntaxError(l.pointAt(l.offset), "unexpected character after line continuation character").endingAt(EndUnmarked))
	}
	l.step()
	if l.atEnd() {
		l.failAtEnd()
	}
}

func (l *lexer) failAtEnd() {
	if len(l.brackets) == 0 {
		l.stop(faultContinuation, syntaxError(l.endOfSource(), "unexpected EOF while parsing").endingAt(EndUnknown))
	}
	l.stop(faultUnclosed, l.unclosedBracket())
}

func (l *lexer) unclosedBracket() *Error {
	open := l.brackets[len(l.brackets)-1]
	return syntaxError(open.Span, "'%c' was never closed", l.source[open.start]).endingAt(EndUnmarked)
}

// skipBlanks moves to the next token: past spaces, joined lines and, in brackets, comments and line breaks.
func (l *lexer) skipBlanks() {
	for {
		if l.atEnd() {
			l.failAtEnd()
		}
		switch c := l.source[l.offset]; {
		case c == ' ' || c == '\t' || c == '\f':
			l.offset++
		case c == '\\':
			l.continueLine()
		case (c == '#' || c == '\n') && len(l.brackets) > 0:
			l.offset = l.lineEnd()
			l.step()
		default:
			return
		}
	}
}

// scanToken emits the next token, or all those of an f-string, and returns the last one's kind.
func (l *lexer) scanToken() tokenKind {
	l.skipBlanks()
	from := l.here()
	switch c := l.source[l.offset]; {
	case c == '#' || c == '\n':
		l.offset = l.lineEnd() + 1
		l.emit(tokNewline, from)
		l.line++
		l.lineStart = l.offset
	case isDigit(c) || c == '.' && isDigit(l.source[l.offset+1]):
		l.scanNumber(from)
	case isWordByte(c):
		l.scanWord(from)
	case c == '"' || c == '\'':
		l.scanString(from)
	case c < ' ' || c == 0x7f:
		l.failOnCharacter(l.offset, rune(c))
	default:
		l.scanSymbol(from)
	}
	return l.tokens[len(l.tokens)-1].kind
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || isDigit(c) || c >= utf8.RuneSelf
}

func (l *lexer) scanWord(from mark) {
	for isWordByte(l.source[l.offset]) {
		l.offset++
	}
	word := l.source[from.offset:l.offset]
	if c := l.source[l.offset]; (c == '"' || c == '\'') && isStringPrefix(word) {
		l.scanString(from)
		return
	}
	for i, r := range word {
		if r >= utf8.RuneSelf && !isIdentifierRune(r, i == 0) {
			l.failOnCharacter(from.offset+i, r)
		}
	}
	l.emit(wordKind(word), from)
}

// isIdentifierRune is Unicode's XID_Start or XID_Continue: the rune and its NFKC form must both qualify.
func isIdentifierRune(r rune, isFirst bool) bool {
	if !hasIdentifierCategory(r, isFirst) {
		return false
	}
	for i, part := range norm.NFKC.String(string(r)) {
		if !hasIdentifierCategory(part, isFirst && i == 0) {
			return false
		}
	}
	return true
}

func hasIdentifierCategory(r rune, isFirst bool) bool {
	if unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) {
		return !unicode.Is(unicode.Pattern_Syntax, r)
	}
	const addedInUnicode151 = "\u200c\u200d\u30fb\uff65"
	return !isFirst && (unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue) ||
		strings.ContainsRune(addedInUnicode151, r))
}

func (l *lexer) failOnCharacter(offset int, r rune) {
	if unicode.IsPrint(r) {
		l.fail(l.pointAt(offset), "invalid character '%c' (U+%04X)", r, r)
	}
	l.fail(l.pointAt(offset), "invalid non-printable character U+%04X", r)
}

func (l *lexer) scanSymbol(from mark) {
	kind, op, size := symbolAt(l.source[l.offset:])
	switch kind {
	case tokLParen, tokLBracket, tokLBrace:
		if len(l.brackets) == maxNesting {
			l.fail(l.pointAt(l.offset), "too many nested parentheses")
		}
		l.brackets = append(l.brackets, token{Span: l.pointAt(l.offset), start: int32(l.offset), kind: kind})
	case tokRParen, tokRBracket, tokRBrace:
		l.closeBracket(kind)
	}
	l.offset += size
	l.emit(kind, from)
	l.tokens[len(l.tokens)-1].op = op
}

func (l *lexer) closeBracket(kind tokenKind) {
	at, closing := l.pointAt(l.offset), l.source[l.offset]
	if len(l.brackets) == 0 {
		l.fail(at, "unmatched '%c'", closing)
	}
	open := l.brackets[len(l.brackets)-1]
	if open.kind+1 != kind {
		where := ""
		if open.Line != l.line {
			where = fmt.Sprintf(" on line %d", open.Line)
		}
		l.fail(at, "closing parenthesis '%c' does not match opening parenthesis '%c'%s", closing, l.source[open.start], where)
	}
	l.brackets = l.brackets[:len(l.brackets)-1]
}
