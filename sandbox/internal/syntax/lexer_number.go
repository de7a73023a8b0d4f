package syntax

import (
	"strings"
	"unicode/utf8"
)

// radix gives the base that a number's prefix names, and its name in messages.
func radix(text string) (base int, name string) {
	if len(text) > 1 && text[0] == '0' {
		switch text[1] {
		case 'x', 'X':
			return 16, "hexadecimal"
		case 'o', 'O':
			return 8, "octal"
		case 'b', 'B':
			return 2, "binary"
		}
	}
	return 10, "decimal"
}

// digitValue is 16 or more for a byte that is no hexadecimal digit.
func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return int(c|0x20-'a') + 10
	}
	return 16
}

func (l *lexer) scanNumber(from mark) {
	base, name := radix(l.source[l.offset:])
	if base == 10 {
		name = l.scanDecimal(from)
	} else {
		l.offset += 2
		l.skipByte("_")
		l.scanDigits(base, name)
	}
	if c := l.source[l.offset]; c < utf8.RuneSelf && isWordByte(c) && !canFollowNumber(l.source[l.offset:]) {
		l.failOnNumber(name)
	}
	l.emit(tokNumber, from)
}

func (l *lexer) failOnNumber(name string) {
	l.fail(l.pointAt(l.offset-1), "invalid %s literal", name)
}

// skipByte moves over the next byte if it is one of choices.
func (l *lexer) skipByte(choices string) bool {
	found := strings.IndexByte(choices, l.source[l.offset]) >= 0
	if found {
		l.offset++
	}
	return found
}

// scanDigits reads one or more digits, with single underscores between them.
func (l *lexer) scanDigits(base int, name string) {
	for {
		start := l.offset
		for digitValue(l.source[l.offset]) < base {
			l.offset++
		}
		if c := l.source[l.offset]; isDigit(c) {
			l.fail(l.pointAt(l.offset), "invalid digit '%c' in %s literal", c, name)
		}
		if l.offset == start {
			l.failOnNumber(name)
		}
		if !l.skipByte("_") {
			return
		}
	}
}

func (l *lexer) scanDecimal(from mark) (name string) {
	name = "decimal"
	if l.source[l.offset] != '.' {
		l.scanDigits(10, name)
	}
	whole := l.source[from.offset:l.offset]
	if l.skipByte(".") && isDigit(l.source[l.offset]) {
		l.scanDigits(10, name)
	}
	if l.source[l.offset]|0x20 == 'e' && strings.IndexByte("+-0123456789", l.source[l.offset+1]) >= 0 {
		l.offset++
		l.skipByte("+-")
		l.scanDigits(10, name)
	}
	if l.skipByte("jJ") {
		return "imaginary"
	}
	isInteger := l.offset == from.offset+len(whole)
	if rest := strings.TrimLeft(whole, "0_"); isInteger && rest != "" && rest != whole {
		l.fail(Span{from.line, from.col, from.line, from.col + int32(len(whole)-len(rest))},
			"leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers")
	}
	return name
}

// canFollowNumber admits the keywords that Python still lets touch a number, as in "1if x else 2".
func canFollowNumber(text string) bool {
	for _, keyword := range [...]string{"if", "in", "is", "and", "else", "for", "not", "or"} {
		if strings.HasPrefix(text, keyword) && (keyword[0] == 'i' || !isWordByte(text[len(keyword)])) {
			return true
		}
	}
	return false
}
