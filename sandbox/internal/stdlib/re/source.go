package re

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// source reads a pattern or a template in tokens: a character, or a backslash with the character after it.
type source struct {
	t       *o.Thread
	whole   o.Value
	runes   []rune
	isBytes bool
	// at is where the next token starts.
	at int
}

// token is a character, with escaped added if a backslash came before it.
type token rune

const (
	escaped    token = 1 << 30
	endOfInput token = -1
)

func (k token) isEscape() bool { return k >= escaped }
func (k token) char() rune     { return rune(k &^ escaped) }

func (k token) String() string {
	if k.isEscape() {
		return `\` + wtf8.String(k.char())
	}
	return wtf8.String(rune(k))
}

func (k token) isIn(characters string) bool {
	return k >= 0 && !k.isEscape() && strings.ContainsRune(characters, rune(k))
}

const (
	decimalDigits = "0123456789"
	octalDigits   = "01234567"
	hexDigits     = "0123456789abcdefABCDEF"
)

func newSource(t *o.Thread, whole o.Value, content string, isBytes bool) source {
	t.Reserve(len(content), 4)
	s := source{t: t, whole: whole, isBytes: isBytes}
	if isBytes {
		s.runes = make([]rune, len(content))
		for i := range s.runes {
			s.runes[i] = rune(content[i])
		}
	} else {
		s.runes = wtf8.Runes(content)
	}
	s.peek()
	return s
}

func (s *source) fault(position int, format string, args ...any) *o.Exception {
	message := fmt.Sprintf(format, args...)
	if s.isBytes {
		message = escapeNonASCII(message)
	}
	return newError(s.t, message, s.whole, o.Int(position))
}

func escapeNonASCII(text string) string {
	var ascii strings.Builder
	for _, r := range text {
		if r > unicode.MaxASCII {
			ascii.WriteString(o.EscapeRune(r))
		} else {
			ascii.WriteRune(r)
		}
	}
	return ascii.String()
}

func (s *source) peek() token {
	switch {
	case s.at == len(s.runes):
		return endOfInput
	case s.runes[s.at] != '\\':
		return token(s.runes[s.at])
	case s.at+1 == len(s.runes):
		panic(s.fault(s.at, "bad escape (end of pattern)"))
	}
	return escaped | token(s.runes[s.at+1])
}

func (s *source) next() token {
	s.t.Tick()
	k := s.peek()
	if k.isEscape() {
		s.at += 2
	} else if k != endOfInput {
		s.at++
	}
	// CPython reports a final backslash before any fault of the token in front of it.
	s.peek()
	return k
}

func (s *source) accept(k token) bool {
	if s.peek() != k {
		return false
	}
	s.next()
	return true
}

func (s *source) since(start int) string { return wtf8.String(s.runes[start:s.at]...) }

func (s *source) takeWhile(characters string, most int) string {
	start := s.at
	for s.at-start < most && s.peek().isIn(characters) {
		s.next()
	}
	return s.since(start)
}

// name reads up to and past the terminator, and also returns where the name starts.
func (s *source) name(terminator token, what string) (string, int) {
	start := s.at
	for {
		end := s.at
		switch k := s.next(); {
		case end == start && (k == terminator || k == endOfInput):
			panic(s.fault(start, "missing %s", what))
		case k == endOfInput:
			panic(s.fault(start, "missing %s, unterminated name", terminator))
		case k == terminator:
			return wtf8.String(s.runes[start:end]...), start
		}
	}
}

func (s *source) checkGroupName(name string, position int) {
	text := o.NewStr(name)
	if s.isBytes && !text.IsASCII() || !s.t.Truth(s.t.CallMethod(text, "isidentifier")) {
		panic(s.fault(position, "bad character in group name %s", s.t.Repr(text)))
	}
}

// groupNumber reads a name that is all digits. One too large for any pattern is an error.
func (s *source) groupNumber(name string, position int) (number int, ok bool) {
	if strings.Trim(name, decimalDigits) != "" {
		return 0, false
	}
	number, err := strconv.Atoi(name)
	if err != nil || number >= 1<<30-1 {
		panic(s.fault(position, "invalid group reference %s", strings.TrimLeft(name, "0")))
	}
	return number, true
}

// octal returns the value of the digits after the backslash at start.
func (s *source) octal(start int) rune {
	value, _ := strconv.ParseUint(s.since(start+1), 8, 16)
	if value > 0o377 {
		panic(s.fault(start, "octal escape value %s outside of range 0-0o377", s.since(start)))
	}
	return rune(value)
}

// numberedEscape goes on from a backslash and a digit: a character in octal, or else a group's number.
func (s *source) numberedEscape(start int) (char rune, group int) {
	if s.runes[start+1] == '0' {
		s.takeWhile(octalDigits, 2)
		return s.octal(start), 0
	}
	s.takeWhile(decimalDigits, 1)
	digits := s.since(start + 1)
	if len(digits) == 2 && strings.Trim(digits, octalDigits) == "" && s.takeWhile(octalDigits, 1) != "" {
		return s.octal(start), 0
	}
	group, _ = strconv.Atoi(digits)
	return 0, group
}

// controlEscape returns the character of an escape such as \n, or else false.
func controlEscape(letter rune) (rune, bool) {
	if i := slices.Index([]rune(`abfnrtv\`), letter); i >= 0 {
		return rune("\a\b\f\n\r\t\v\\"[i]), true
	}
	return 0, false
}

func isASCIILetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }
