package linematch

import (
	"bytes"
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxNeedles is about where looking for each costs as much as running the automaton.
const maxNeedles = 8

// needle is text that a match holds. A folded one is ASCII in lower case, and matches in any case.
type needle struct {
	text     []byte
	isFolded bool
	// rarest is the index of the byte to look for first.
	rarest int
	// found is its next place in the text, or that text's length.
	found int
}

// sieve skips to where a match may be.
type sieve struct {
	// Every match holds one of the needles. With none, nothing is known.
	needles       []needle
	text, lowered []byte
	// isBlind is set for a text with a letter that folds into ASCII: the Kelvin sign is a k.
	isBlind bool
}

func newNeedle(text string, isFolded bool) needle {
	n := needle{text: []byte(text), isFolded: isFolded}
	for i, c := range n.text {
		if commonness(c) < commonness(n.text[n.rarest]) {
			n.rarest = i
		}
	}
	return n
}

// commonness is a guess for source code, which only speed depends on.
func commonness(c byte) int { return strings.IndexByte("wyb_vhg/=m)(.fdp,culsoinar\tte ", c) }

func needlesOf(pattern *syntax.Regexp) (needles []needle) {
	switch op := pattern.Op; {
	case op == syntax.OpLiteral:
		isFolded := pattern.Flags&syntax.FoldCase != 0
		// U+FFFD also matches bytes that aren't UTF-8.
		parts := strings.FieldsFunc(string(pattern.Rune), func(r rune) bool { return r == utf8.RuneError || isFolded && r >= utf8.RuneSelf })
		if len(parts) == 0 {
			return nil
		}
		longest := slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) })
		if isFolded {
			longest = strings.ToLower(longest)
		}
		return []needle{newNeedle(longest, isFolded)}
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

func (s *sieve) start(text []byte) {
	s.text, s.isBlind = text, len(s.needles) == 0
	for i := range s.needles {
		s.needles[i].found = -1
	}
	if slices.ContainsFunc(s.needles, func(n needle) bool { return n.isFolded }) && !s.lower() {
		s.isBlind = bytes.Contains(text, []byte("\u212a")) || bytes.Contains(text, []byte("ſ"))
	}
}

// next gives a position in the first line at or after from that may hold a match, or -1.
func (s *sieve) next(from int) int {
	if s.isBlind {
		return from
	}
	first := len(s.text)
	for i := range s.needles {
		n := &s.needles[i]
		if n.found < from && n.isFolded {
			n.found = n.search(s.lowered, from)
		} else if n.found < from {
			n.found = n.search(s.text, from)
		}
		first = min(first, n.found)
	}
	if first == len(s.text) {
		return -1
	}
	return first
}

// search starts at the needle's rarest byte, since bytes.Index is quickest when its first byte is rare.
func (n *needle) search(text []byte, from int) int {
	for at := from + n.rarest; at < len(text); at++ {
		offset := bytes.Index(text[at:], n.text[n.rarest:])
		if offset < 0 {
			break
		}
		if at += offset; bytes.HasSuffix(text[:at], n.text[:n.rarest]) {
			return at - n.rarest
		}
	}
	return len(text)
}

// lower copies the text with its ASCII letters in lower case, eight at a time.
func (s *sieve) lower() (isASCII bool) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	s.lowered = append(append(s.lowered[:0], s.text...), make([]byte, 8)...)
	var seen uint64
	for rest := s.lowered; len(rest) >= 8; rest = rest[8:] {
		word := binary.LittleEndian.Uint64(rest)
		low := word &^ tops
		isCapital := (low + (0x80-'A')*ones) &^ (low + (0x7F-'Z')*ones) &^ word & tops
		binary.LittleEndian.PutUint64(rest, word|isCapital>>2)
		seen |= word
	}
	s.lowered = s.lowered[:len(s.text)]
	return seen&tops == 0
}
