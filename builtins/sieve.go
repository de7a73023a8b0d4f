package builtins

import (
	"bytes"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxNeedles is about where looking for each costs as much as running the pattern.
const maxNeedles = 32

// needle is text that a match holds. A folded one matches in any case, and its ASCII letters are lower case.
type needle struct {
	text     []byte
	isFolded bool
}

// sieve rejects most lines far faster than regexp, which has no shortcut but a literal prefix.
type sieve struct {
	// Every match holds one of the needles. With none, nothing is known.
	needles []needle
	lowered []byte
}

func newSieve(pattern string) *sieve {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return &sieve{}
	}
	return &sieve{needles: needlesOf(parsed)}
}

func needlesOf(pattern *syntax.Regexp) (needles []needle) {
	switch op := pattern.Op; {
	// U+FFFD also matches bytes that aren't UTF-8.
	case op == syntax.OpLiteral && !strings.ContainsRune(string(pattern.Rune), utf8.RuneError):
		if pattern.Flags&syntax.FoldCase != 0 {
			return []needle{{[]byte(strings.ToLower(string(pattern.Rune))), true}}
		}
		return []needle{{text: []byte(string(pattern.Rune))}}
	case op == syntax.OpCapture, op == syntax.OpPlus, op == syntax.OpRepeat && pattern.Min > 0:
		return needlesOf(pattern.Sub[0])
	case op == syntax.OpConcat:
		for _, part := range pattern.Sub {
			if others := needlesOf(part); shortest(others) > shortest(needles) {
				needles = others
			}
		}
	case op == syntax.OpAlternate:
		for _, choice := range pattern.Sub {
			others := needlesOf(choice)
			if needles = append(needles, others...); len(others) == 0 || len(needles) > maxNeedles {
				return nil
			}
		}
	}
	return needles
}

func shortest(needles []needle) int {
	if len(needles) == 0 {
		return 0
	}
	return len(slices.MinFunc(needles, func(a, b needle) int { return len(a.text) - len(b.text) }).text)
}

// mayMatch is false only for a line that the pattern can't match.
func (s *sieve) mayMatch(line []byte) bool {
	isLowered := false
	for _, needle := range s.needles {
		haystack := line
		if needle.isFolded {
			// Outside ASCII, case is left to regexp: the Kelvin sign is a k.
			if !isLowered && !s.lower(line) {
				return true
			}
			haystack, isLowered = s.lowered, true
		}
		if bytes.Contains(haystack, needle.text) {
			return true
		}
	}
	return len(s.needles) == 0
}

func (s *sieve) lower(line []byte) (isASCII bool) {
	s.lowered = append(s.lowered[:0], line...)
	var seen byte
	for i, c := range s.lowered {
		if seen |= c; c-'A' <= 'Z'-'A' {
			s.lowered[i] = c + ('a' - 'A')
		}
	}
	return seen < utf8.RuneSelf
}
