package re

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// byteSet holds the bytes that something can start with. A nil one allows all, and the end of the text too.
type byteSet [4]uint64

func (s *byteSet) add(b byte)      { s[b>>6] |= 1 << (b & 63) }
func (s *byteSet) has(b byte) bool { return s[b>>6]>>(b&63)&1 != 0 }

func (s *byteSet) allows(text string, at int) bool {
	return s == nil || at < len(text) && s.has(text[at])
}

func union(a, b *byteSet) *byteSet {
	if a == nil || b == nil {
		return nil
	}
	return &byteSet{a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]}
}

func (s *byteSet) avoids(other *byteSet) bool {
	return s != nil && other != nil && s[0]&other[0]|s[1]&other[1]|s[2]&other[2]|s[3]&other[3] == 0
}

// verdict is what a class knows of a character from one of its bytes.
type verdict uint8

const (
	outside verdict = iota
	// inside is a whole character.
	inside
	// insideWide is a byte of a longer character, all of which are in the class.
	insideWide
	undecided
)

// class is a charSet under its flags, made for matching.
type class struct {
	byByte [256]verdict
	first  byteSet
	// only is the one byte that the class lacks, or -1.
	only int
	// spans and categories serve the characters beyond ASCII.
	spans              []span
	categories         string
	isNegated, isASCII bool
}

func newClass(set *charSet, flags int, isBytes bool) *class {
	c := &class{categories: set.categories, isNegated: set.isNegated, isASCII: isBytes || flags&flagASCII != 0, only: -1}
	if c.spans = merged(slices.Clone(set.spans)); flags&flagIgnoreCase != 0 {
		c.spans = withOtherCases(c.spans, c.isASCII)
	}
	wide := undecided
	if hasNoWide := len(c.spans) == 0 || c.spans[len(c.spans)-1].high < utf8.RuneSelf; hasNoWide && (c.isASCII || c.categories == "") {
		if wide = outside; c.contains(utf8.RuneSelf) {
			wide = insideWide
		}
	}
	missing := 0
	for b := range c.byByte {
		if b >= utf8.RuneSelf && !isBytes {
			c.byByte[b] = wide
		} else if c.contains(rune(b)) {
			c.byByte[b] = inside
		}
		if c.byByte[b] == outside {
			c.only, missing = b, missing+1
		} else {
			c.first.add(byte(b))
		}
	}
	if missing != 1 || wide == undecided && !isBytes {
		c.only = -1
	}
	return c
}

func (c *class) contains(r rune) bool {
	_, isListed := slices.BinarySearchFunc(c.spans, r, func(s span, r rune) int {
		if r < s.low {
			return 1
		}
		return min(int(s.high-r), 0)
	})
	isListed = isListed || strings.ContainsFunc(c.categories, func(letter rune) bool {
		return isInCategory(r, letter|0x20, c.isASCII) == (letter >= 'a')
	})
	return isListed != c.isNegated
}

func isInCategory(r, letter rune, isASCII bool) bool {
	switch {
	case isASCII && r >= utf8.RuneSelf:
		return false
	case letter == 'd':
		return unicode.IsDigit(r)
	case letter == 's':
		return unicode.IsSpace(r) || !isASCII && r >= 0x1c && r <= 0x1f
	}
	return isWordChar(r)
}

// step returns the size of the character at an offset if it is in the class, or else 0.
func (c *class) step(text string, at int) int {
	if at >= len(text) {
		return 0
	}
	if known := c.byByte[text[at]]; known <= inside {
		return int(known)
	}
	return c.stepWide(text[at:])
}

func (c *class) stepWide(text string) int {
	if r, size := wtf8.Decode(text); c.byByte[text[0]] == insideWide || c.contains(r) {
		return size
	}
	return 0
}

// skip passes over at most a count of the class's characters. It returns where it stopped.
func (c *class) skip(text string, at, most int) int {
	switch {
	case most < len(text)-at:
		for size := 1; most > 0 && size > 0; most-- {
			size = c.step(text, at)
			at += size
		}
		return at
	case c.only >= 0:
		if found := strings.IndexByte(text[at:], byte(c.only)); found >= 0 {
			return at + found
		}
		return len(text)
	}
	for at < len(text) {
		if known := c.byByte[text[at]]; known == inside || known == insideWide {
			at++
		} else if size := c.step(text, at); size > 0 {
			at += size
		} else {
			break
		}
	}
	return at
}
