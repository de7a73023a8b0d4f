package tokenize

import (
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || isDigit(c) || c >= utf8.RuneSelf
}

// withinLine scans the token that starts at the offset.
func (s *scanner) withinLine() o.Value {
	rest := s.rest()
	switch c := rest[0]; {
	case lineBreakSize(rest) > 0:
		return s.lineBreak(lineBreakSize(rest))
	case c == '#':
		return s.take(comment, strings.IndexAny(rest, "\r\n"))
	case isDigit(c) || c == '.' && isDigit(rest[1]):
		return s.take(number, s.numberSize(rest))
	case c < ' ' || c == 0x7f:
		s.failAhead(1, "invalid non-printable character U+%04X", c)
	}
	size := 0
	for isNameByte(rest[size]) {
		size++
	}
	if (rest[size] == '"' || rest[size] == '\'') && size <= 2 {
		switch prefix := strings.ToLower(rest[:size]); prefix {
		case "", "r", "u", "b", "rb", "br":
			return s.plainString(size)
		case "f", "rf", "fr":
			return s.startFString(prefix)
		}
	}
	if size > 0 {
		return s.take(name, size)
	}
	return s.symbol(rest)
}

func symbolSize(text string) int {
	first, second := text[0], text[1]
	switch {
	case strings.HasPrefix(text, "..."):
		return 3
	case first == second && strings.IndexByte("*/<>", first) >= 0:
		if text[2] == '=' {
			return 3
		}
		return 2
	case second == '=' && strings.IndexByte("=!<>+-*/%&|^@:", first) >= 0, second == '>' && (first == '-' || first == '<'):
		return 2
	}
	return 1
}

func (s *scanner) symbol(rest string) o.Value {
	if len(s.fstrings) > 0 && s.fieldSymbol(&s.fstrings[len(s.fstrings)-1], rest[0]) {
		return s.take(operator, 1)
	}
	switch rest[0] {
	case '(', '[', '{':
		s.brackets++
	case ')', ']', '}':
		s.brackets = max(s.brackets-1, 0)
	}
	return s.take(operator, symbolSize(rest))
}

// digitsEnd passes one or more digits from an index, with single underscores between them.
func (s *scanner) digitsEnd(text string, end int, digits, base string) int {
	for ; ; end++ {
		start := end
		for strings.IndexByte(digits, text[end]) >= 0 {
			end++
		}
		if isDigit(text[end]) {
			s.failAhead(end+1, "invalid digit '%c' in %s literal", text[end], base)
		}
		if end == start {
			s.failAhead(end, "invalid %s literal", base)
		}
		if text[end] != '_' {
			return end
		}
	}
}

const decimalDigits = "0123456789"

var radixes = map[byte]struct{ digits, name string }{
	'x': {decimalDigits + "abcdefABCDEF", "hexadecimal"}, 'o': {decimalDigits[:8], "octal"}, 'b': {decimalDigits[:2], "binary"},
}

func (s *scanner) numberSize(text string) (end int) {
	if radix, hasPrefix := radixes[text[1]|0x20]; hasPrefix && text[0] == '0' {
		if end = 2; text[end] == '_' {
			end++
		}
		return s.digitsEnd(text, end, radix.digits, radix.name)
	}
	if text[0] != '.' {
		end = s.digitsEnd(text, 0, decimalDigits, "decimal")
	}
	if text[end] == '.' {
		if end++; isDigit(text[end]) {
			end = s.digitsEnd(text, end, decimalDigits, "decimal")
		}
	}
	if text[end]|0x20 == 'e' && strings.IndexByte("+-"+decimalDigits, text[end+1]) >= 0 {
		if end++; !isDigit(text[end]) {
			end++
		}
		end = s.digitsEnd(text, end, decimalDigits, "decimal")
	}
	if text[end]|0x20 == 'j' {
		end++
	}
	return end
}
