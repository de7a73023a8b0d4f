package json

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/numeral"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// hooks are a decoder's callbacks. A nil one means the usual behaviour.
type hooks struct{ object, pairs, float, integer, constant o.Value }

// scanner reads values from one document. Its positions are byte offsets.
type scanner struct {
	hooks
	t                  *o.Thread
	document           *o.Str
	text               string
	at                 int
	allowsControlCodes bool
	// pending holds the items of every open array and object, so that each is allocated once.
	pending o.List
	// keys lets objects share their keys, and the keys' hashes.
	keys [64]*o.Str
}

func newScanner(t *o.Thread, document *o.Str) *scanner {
	return &scanner{t: t, document: document, text: document.String()}
}

// index converts a byte offset to Python's.
func (s *scanner) index(offset int) o.Value {
	if s.document.IsASCII() {
		return o.Int(offset)
	}
	low, high := 0, s.document.Len()
	for low < high {
		if middle := (low + high) / 2; s.document.Offset(middle) < offset {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return o.Int(low)
}

func (s *scanner) fault(message string, offset int) *o.Exception {
	return decodeError(s.t, message, s.document, s.index(offset))
}

// peek skips white space and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (s *scanner) whole() o.Value {
	s.peek()
	value := s.value()
	s.requireEnd()
	return value
}

func (s *scanner) requireEnd() {
	if s.peek(); s.at != len(s.text) {
		panic(s.fault("Extra data", s.at))
	}
}

func (s *scanner) skip(word string) bool {
	if !strings.HasPrefix(s.text[s.at:], word) {
		return false
	}
	s.at += len(word)
	return true
}

func (s *scanner) value() o.Value {
	if s.at < len(s.text) {
		switch c := s.text[s.at]; {
		case c == '"':
			s.at++
			return o.NewStr(s.quoted())
		case c == '{':
			return s.mapping()
		case c == '[':
			return s.array()
		case s.isDigit(s.at) || c == '-' && s.isDigit(s.at+1):
			return s.number()
		case s.skip("null"):
			return o.None
		case s.skip("true"):
			return o.True
		case s.skip("false"):
			return o.False
		}
		for _, word := range [...]string{"NaN", "Infinity", "-Infinity"} {
			if s.skip(word) {
				return s.real(s.constant, word)
			}
		}
	}
	panic(s.fault("Expecting value", s.at))
}

func (s *scanner) isDigit(at int) bool { return at < len(s.text) && s.text[at]-'0' <= 9 }

func (s *scanner) isOneOf(at int, first, second byte) bool {
	return at < len(s.text) && (s.text[at] == first || s.text[at] == second)
}

func (s *scanner) digitsEnd(at int) int {
	for s.isDigit(at) {
		at++
	}
	return at
}

func (s *scanner) number() o.Value {
	start, end := s.at, s.at
	if s.text[end] == '-' {
		end++
	}
	if end++; s.text[end-1] != '0' {
		end = s.digitsEnd(end)
	}
	integerEnd := end
	if s.isDigit(end+1) && s.text[end] == '.' {
		end = s.digitsEnd(end + 1)
	}
	if exponent := end + 1; s.isOneOf(end, 'e', 'E') {
		if s.isOneOf(exponent, '+', '-') {
			exponent++
		}
		if s.isDigit(exponent) {
			end = s.digitsEnd(exponent)
		}
	}
	s.at = end
	literal := s.text[start:end]
	if end != integerEnd {
		return s.real(s.float, literal)
	}
	if s.integer != nil {
		return s.t.Call(s.integer, o.NewStr(literal))
	}
	if small, err := strconv.ParseInt(literal, 10, 64); err == nil {
		return s.t.Int(small)
	}
	return s.t.Call(o.IntClass, o.NewStr(literal))
}

func (s *scanner) real(hook o.Value, literal string) o.Value {
	if hook != nil {
		return s.t.Call(hook, o.NewStr(literal))
	}
	f, _ := numeral.ParseFloat(literal) // The scanner has checked its form.
	return s.t.Float(f)
}

// hasNext reads what follows an item: a comma and the space after it, or the closing bracket.
func (s *scanner) hasNext(closer byte, kind string) bool {
	s.t.Tick()
	c := s.peek()
	if c != closer && c != ',' {
		panic(s.fault("Expecting ',' delimiter", s.at))
	}
	comma := s.at
	if s.at++; c == closer {
		return false
	}
	if s.peek() == closer {
		panic(s.fault("Illegal trailing comma before end of "+kind, comma))
	}
	return true
}

// open reads an opening bracket, and the closing one too if nothing is between them.
func (s *scanner) open(closer byte) (hasItems bool) {
	if s.at++; s.peek() != closer {
		return true
	}
	s.at++
	return false
}

func (s *scanner) array() o.Value {
	s.t.Enter(" while decoding a JSON array from a unicode string")
	base := len(s.pending.Items)
	for more := s.open(']'); more; more = s.hasNext(']', "array") {
		s.pending.Append(s.t, s.value())
	}
	items := make([]o.Value, len(s.pending.Items)-base)
	copy(items, s.pending.Items[base:])
	s.pending.Items = s.pending.Items[:base]
	s.t.Leave()
	return o.NewList(items)
}

func (s *scanner) mapping() o.Value {
	s.t.Enter(" while decoding a JSON object from a unicode string")
	base := len(s.pending.Items)
	for more := s.open('}'); more; more = s.hasNext('}', "object") {
		if s.peek() != '"' {
			panic(s.fault("Expecting property name enclosed in double quotes", s.at))
		}
		s.at++
		s.pending.Append(s.t, s.key())
		if s.peek() != ':' {
			panic(s.fault("Expecting ':' delimiter", s.at))
		}
		s.at++
		s.peek()
		s.pending.Append(s.t, s.value())
	}
	result := s.assemble(s.pending.Items[base:])
	s.pending.Items = s.pending.Items[:base]
	s.t.Leave()
	return result
}

// assemble makes an object from alternating keys and values.
func (s *scanner) assemble(flat []o.Value) o.Value {
	s.t.Reserve(len(flat), 2*o.ValueSize)
	if s.pairs != nil {
		pairs := make([]o.Value, len(flat)/2)
		for i := range pairs {
			pairs[i] = o.NewTuple(flat[2*i], flat[2*i+1])
		}
		return s.t.Call(s.pairs, o.NewList(pairs))
	}
	dict := o.NewDictSized(len(flat) / 2)
	for i := 0; i < len(flat); i += 2 {
		s.t.Tick()
		dict.Set(s.t, flat[i], flat[i+1])
	}
	if s.object != nil {
		return s.t.Call(s.object, dict)
	}
	return dict
}

func (s *scanner) key() *o.Str {
	text := s.quoted()
	if text == "" {
		return o.EmptyStr
	}
	known := &s.keys[(len(text)*7+int(text[0])*3+int(text[len(text)-1]))%len(s.keys)]
	if *known == nil || (*known).String() != text {
		*known = o.NewStr(text)
	}
	return *known
}

// quoted reads a string from just after its opening quote.
func (s *scanner) quoted() string {
	opening := s.at - 1
	var unescaped []byte
	for {
		start, end := s.at, s.at
		for end < len(s.text) && s.text[end] != '"' && s.text[end] != '\\' && (s.text[end] >= ' ' || s.allowsControlCodes) {
			end++
		}
		s.at = end + 1
		switch {
		case end == len(s.text) || s.text[end] == '\\' && s.at == len(s.text):
			panic(s.fault("Unterminated string starting at", opening))
		case s.text[end] == '\\':
			s.t.Tick()
			unescaped = wtf8.Append(append(unescaped, s.text[start:end]...), s.escape())
		case s.text[end] != '"':
			panic(s.fault("Invalid control character at", end))
		case unescaped == nil:
			return s.text[start:end]
		default:
			return string(append(unescaped, s.text[start:end]...))
		}
	}
}

// escape reads from just after a backslash.
func (s *scanner) escape() rune {
	if i := strings.IndexByte(`"\/bfnrt`, s.text[s.at]); i >= 0 {
		s.at++
		return rune("\"\\/\b\f\n\r\t"[i])
	}
	if s.text[s.at] != 'u' {
		panic(s.fault(`Invalid \escape`, s.at-1))
	}
	unit := s.codeUnit()
	if next := s.at; utf16.IsSurrogate(unit) && strings.HasPrefix(s.text[next:], `\u`) {
		s.at++
		if r := utf16.DecodeRune(unit, s.codeUnit()); r != utf8.RuneError {
			return r
		}
		s.at = next
	}
	return unit
}

// codeUnit reads uXXXX.
func (s *scanner) codeUnit() rune {
	if end := s.at + 5; end < len(s.text) {
		if unit, err := strconv.ParseUint(s.text[s.at+1:end], 16, 16); err == nil {
			s.at = end
			return rune(unit)
		}
	}
	panic(s.fault(`Invalid \uXXXX escape`, s.at))
}
