package tokenize

import (
	"fmt"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const (
	tabSize       = 8
	deepestIndent = 99
)

// place is a line from 1, and a column in characters.
type place struct{ line, column int }

// indentation is measured with two tab sizes: a program must mean the same under both.
type indentation struct{ wide, narrow int }

// scanner gives one token at a time. The parser's lexer can't serve: this one keeps comments and line endings,
// passes much that isn't Python, and reads a line only when a token needs it, which style checkers rely on.
type scanner struct {
	thread   *o.Thread
	info     *o.Class
	readline func() string

	// text is the current line with "\n" added if it lacked one, and line is the line as it was read.
	text       string
	line       *o.Str
	lineNumber int
	offset     int
	// counted is how many characters come before the offset countedTo.
	counted, countedTo int

	indents        []indentation
	pendingDedents int
	brackets       int
	fstrings       []fstring
	// isInStatement is false until a logical line has its first token.
	isInStatement, isAtEnd, isDone bool
}

// next returns nil after the last token, or after an error.
func (s *scanner) next() o.Value {
	if s.isDone {
		return nil
	}
	s.isDone = true // and stays so if scan raises, or if readline calls back
	token, isLast := s.scan()
	s.isDone = isLast
	return token
}

// advance reads the next line, and reports whether there was one.
func (s *scanner) advance() bool {
	s.thread.Tick()
	if s.isAtEnd {
		return false
	}
	text := s.readline()
	if s.isAtEnd = text == ""; s.isAtEnd {
		return false
	}
	s.line, s.text, s.offset, s.counted, s.countedTo = o.NewStr(text), text, 0, 0, 0
	if s.lineNumber++; !strings.HasSuffix(text, "\n") {
		s.text += "\n"
	}
	if strings.IndexByte(text, 0) >= 0 {
		s.fail(place{s.lineNumber, 0}, "source code cannot contain null bytes")
	}
	return true
}

// here is the current place. Within a line it must be asked for in order.
func (s *scanner) here() place {
	s.counted += o.CountCharacters(s.text[s.countedTo:s.offset])
	s.countedTo = s.offset
	return place{s.lineNumber, s.counted}
}

func (s *scanner) pair(at place) o.Value {
	return o.NewTuple(s.thread.Int(int64(at.line)), s.thread.Int(int64(at.column)))
}

func (s *scanner) token(k kind, text string, start, end place, line *o.Str) o.Value {
	return o.NewInstance(s.info, o.NewTuple(o.Int(k), o.NewStr(text), s.pair(start), s.pair(end), line))
}

// take makes a token of the next bytes of the line.
func (s *scanner) take(k kind, size int) o.Value {
	start, text := s.here(), s.text[s.offset:s.offset+size]
	s.offset += size
	return s.token(k, text, start, s.here(), s.line)
}

func (s *scanner) fail(at place, format string, args ...any) {
	panic(tokenError.New(o.NewStr(fmt.Sprintf(format, args...)), s.pair(at)))
}

// failAhead blames the character that is some bytes ahead.
func (s *scanner) failAhead(distance int, format string, args ...any) {
	s.offset += distance
	s.fail(s.here(), format, args...)
}

func (s *scanner) failOnIndentation(class *o.Class, message string) {
	text := o.NewStr(strings.TrimSuffix(s.text, "\n"))
	where := o.NewTuple(o.NewStr("<string>"), o.Int(s.lineNumber), o.Int(text.Len()+1), text, o.None, o.None)
	panic(s.thread.ExceptionFrom(s.thread.Call(class, o.NewStr(message), where)))
}

func (s *scanner) scan() (token o.Value, isLast bool) {
	if n := len(s.fstrings); n > 0 && s.fstrings[n-1].isInText {
		if token = s.fstringText(&s.fstrings[n-1]); token != nil {
			return token, false
		}
	}
	if s.offset == len(s.text) {
		if !s.advance() {
			return s.finish()
		}
		if !s.isInStatement {
			if token = s.startStatement(); token != nil {
				return token, false
			}
		}
	}
	if s.pendingDedents > 0 {
		s.pendingDedents--
		return s.take(dedent, 0), false
	}
	s.skipBlanks()
	return s.withinLine(), false
}

func (s *scanner) finish() (token o.Value, isLast bool) {
	if s.brackets > 0 {
		s.fail(place{s.lineNumber, 0}, "unexpected EOF in multi-line statement")
	}
	end := place{s.lineNumber + 1, 0}
	if len(s.indents) == 0 {
		return s.token(endMarker, "", end, end, o.EmptyStr), true
	}
	s.indents = s.indents[:len(s.indents)-1]
	return s.token(dedent, "", end, end, o.EmptyStr), false
}

func (s *scanner) rest() string { return s.text[s.offset:] }

// lineBreakSize is 0 unless text starts with a line break.
func lineBreakSize(text string) int {
	if strings.HasPrefix(text, "\r\n") {
		return 2
	}
	if strings.HasPrefix(text, "\n") {
		return 1
	}
	return 0
}

func (s *scanner) joinLines() {
	size := lineBreakSize(s.text[s.offset+1:])
	if size == 0 {
		s.failAhead(len(s.rest()), "unexpected character after line continuation character")
	}
	if s.offset += 1 + size; s.offset == len(s.text) && !s.advance() {
		s.fail(s.here(), "unexpected EOF in multi-line statement")
	}
}

// skipBlanks returns the indentation that it has passed.
func (s *scanner) skipBlanks() (width indentation) {
	var beforeBackslash indentation
	for {
		switch s.text[s.offset] {
		case ' ':
			width = indentation{width.wide + 1, width.narrow + 1}
		case '\t':
			width = indentation{width.wide/tabSize*tabSize + tabSize, width.narrow + 1}
		case '\f':
			width = indentation{}
		case '\\':
			if beforeBackslash.wide == 0 {
				beforeBackslash = indentation{width.wide, width.wide}
			}
			s.joinLines()
			continue
		default:
			if beforeBackslash.wide > 0 {
				return beforeBackslash
			}
			return width
		}
		s.offset++
	}
}

func (s *scanner) currentIndentation() indentation {
	if len(s.indents) == 0 {
		return indentation{}
	}
	return s.indents[len(s.indents)-1]
}

// startStatement returns an INDENT, or nil.
func (s *scanner) startStatement() o.Value {
	width := s.skipBlanks()
	if s.text[s.offset] == '#' || lineBreakSize(s.rest()) > 0 {
		return nil
	}
	s.isInStatement = true
	for width.wide < s.currentIndentation().wide {
		s.indents = s.indents[:len(s.indents)-1]
		s.pendingDedents++
	}
	outer := s.currentIndentation()
	isDeeper := width.wide > outer.wide
	switch {
	case isDeeper && s.pendingDedents > 0:
		s.failOnIndentation(o.IndentationError, "unindent does not match any outer indentation level")
	case isDeeper && len(s.indents) == deepestIndent:
		s.failOnIndentation(o.IndentationError, "too many levels of indentation")
	case isDeeper && width.narrow <= outer.narrow || !isDeeper && width.narrow != outer.narrow:
		s.failOnIndentation(o.TabError, "inconsistent use of tabs and spaces in indentation")
	case !isDeeper:
		return nil
	}
	size := s.offset
	s.indents, s.offset = append(s.indents, width), 0
	return s.take(indent, size)
}

func (s *scanner) lineBreak(size int) o.Value {
	k := blankNewline
	if s.isInStatement && s.brackets == 0 {
		k, s.isInStatement = newline, false
	}
	start, text := s.here(), s.rest()[:size]
	if s.offset += size; s.offset > len(s.line.String()) { // the line had no "\n" of its own
		if text = text[:size-1]; k == blankNewline {
			text = ""
		}
	}
	return s.token(k, text, start, s.here(), s.line)
}
