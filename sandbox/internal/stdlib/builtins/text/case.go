package text

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
)

func isUpperByte(c byte) bool { return c-'A' < 26 }

// caseBit is what tells the two cases of an ASCII letter apart.
const caseBit = 'a' - 'A'

// flipLetters changes the case of the 26 ASCII letters from first on.
func flipLetters(text string, first byte) string {
	i := 0
	for i < len(text) && text[i]-first >= 26 {
		i++
	}
	if i == len(text) {
		return text
	}
	out := []byte(text)
	// Eight bytes at a time: each sum sets a byte's top bit if it has reached that bound.
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	toFirst, toPastLast := ones*uint64(0x80-first), ones*uint64(0x80-first-26)
	for ; i+8 <= len(out); i += 8 {
		word := binary.LittleEndian.Uint64(out[i:])
		letters := (word&^tops + toFirst) &^ (word&^tops + toPastLast) &^ word & tops
		binary.LittleEndian.PutUint64(out[i:], word^letters>>2)
	}
	for ; i < len(out); i++ {
		if out[i]-first < 26 {
			out[i] ^= caseBit
		}
	}
	return view(out)
}

// casing appends the new form of the character r, which is at text[at].
type casing func(out []byte, r rune, text string, at int) []byte

// recase maps each character. Bytes outside ASCII have no case.
func (k kind) recase(t *o.Thread, text string, convert casing) string {
	const longestMapping = 3 * utf8.UTFMax
	out := make([]byte, 0, len(text)+longestMapping)
	for at := 0; at < len(text); {
		if t.Tick(); cap(out)-len(out) < longestMapping {
			t.Reserve(len(out)+len(text)-at, 1)
			out = slices.Grow(out, len(text)-at+longestMapping)
		}
		r, size := k.first(text[at:])
		if r >= utf8.RuneSelf && k != strKind {
			out = append(out, byte(r))
		} else {
			out = convert(out, r, text, at)
		}
		at += size
	}
	return view(out)
}

func toLower(out []byte, r rune, text string, at int) []byte {
	switch {
	case r < utf8.RuneSelf && isUpperByte(byte(r)):
		return append(out, byte(r)^caseBit)
	case r < utf8.RuneSelf:
		return append(out, byte(r))
	case r == 'Σ' && isEndOfWord(text[:at], text[at+len("Σ"):]):
		return append(out, "ς"...)
	}
	return chars.AppendLower(out, r)
}

func isEndOfWord(before, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, chars.IsCaseIgnorable))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(after, chars.IsCaseIgnorable))
	return chars.IsCased(previous) && !chars.IsCased(next)
}

func toUpper(out []byte, r rune, _ string, _ int) []byte { return chars.AppendUpper(out, r) }
func toFold(out []byte, r rune, _ string, _ int) []byte  { return chars.AppendFold(out, r) }

func toOtherCase(out []byte, r rune, text string, at int) []byte {
	switch {
	case chars.IsUpper(r):
		return toLower(out, r, text, at)
	case chars.IsLower(r):
		return chars.AppendUpper(out, r)
	}
	return utf8.AppendRune(out, r)
}

func toCapitalized(out []byte, r rune, text string, at int) []byte {
	if at == 0 {
		return chars.AppendTitle(out, r)
	}
	return toLower(out, r, text, at)
}

func (k kind) toTitle(out []byte, r rune, text string, at int) []byte {
	if at > 0 {
		if previous, _ := k.last(text[:at]); k.hasProperties(previous) && chars.IsCased(previous) {
			return toLower(out, r, text, at)
		}
	}
	return chars.AppendTitle(out, r)
}

// hasProperties is false for a byte outside ASCII, which is no character.
func (k kind) hasProperties(r rune) bool { return r < utf8.RuneSelf || k == strKind }

func (k kind) defineCase(c *o.Class) {
	// flipped is the first of the letters that change in ASCII text, where that is the whole rule.
	define := func(name string, convert casing, flipped byte) {
		k.transform(c, name+"()", func(t *o.Thread, text string, _ []o.Value) string {
			if flipped != 0 && (k != strKind || chars.IsASCII(text)) {
				return flipLetters(text, flipped)
			}
			return k.recase(t, text, convert)
		})
	}
	define("lower", toLower, 'A')
	define("upper", toUpper, 'a')
	define("swapcase", toOtherCase, 0)
	define("capitalize", toCapitalized, 0)
	define("title", k.toTitle, 0)
	if k == strKind {
		define("casefold", toFold, 'A')
	}
}

// all reports whether every character passes the test.
func (k kind) all(t *o.Thread, text string, test func(rune) bool) bool {
	for text != "" {
		r, size := k.first(text)
		if t.Tick(); !k.hasProperties(r) || !test(r) {
			return false
		}
		text = text[size:]
	}
	return true
}

// hasCase reports whether text has cased characters, and each is allowed where it stands.
func (k kind) hasCase(t *o.Thread, text string, isAllowed func(r rune, isInWord bool) bool) bool {
	isFound, isInWord := false, false
	for text != "" {
		t.Tick()
		r, size := k.first(text)
		isCased := k.hasProperties(r) && chars.IsCased(r)
		if isCased && !isAllowed(r, isInWord) {
			return false
		}
		isFound, isInWord, text = isFound || isCased, isCased, text[size:]
	}
	return isFound
}

func (k kind) definePredicates(c *o.Class) {
	define := func(name string, test func(t *o.Thread, text string) bool) {
		o.Method(c, name+"()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Bool(test(t, content(self))) })
	}
	forAll := func(name string, test func(rune) bool) {
		define(name, func(t *o.Thread, text string) bool { return text != "" && k.all(t, text, test) })
	}
	forCased := func(name string, isAllowed func(r rune, isInWord bool) bool) {
		define(name, func(t *o.Thread, text string) bool { return k.hasCase(t, text, isAllowed) })
	}
	forAll("isalpha", chars.IsAlpha)
	forAll("isalnum", chars.IsAlnum)
	forAll("isdigit", chars.IsDigit)
	forCased("islower", func(r rune, _ bool) bool { return chars.IsLower(r) })
	forCased("isupper", func(r rune, _ bool) bool { return chars.IsUpper(r) })
	forCased("istitle", func(r rune, isInWord bool) bool { return chars.IsLower(r) == isInWord })
	define("isspace", func(_ *o.Thread, text string) bool { return text != "" && k.span(text, true) == len(text) })
	define("isascii", func(_ *o.Thread, text string) bool { return chars.IsASCII(text) })
	if k == strKind {
		forAll("isdecimal", unicode.IsDigit)
		forAll("isnumeric", chars.IsNumeric)
		define("isprintable", func(t *o.Thread, text string) bool { return k.all(t, text, chars.IsPrintable) })
		define("isidentifier", func(t *o.Thread, text string) bool {
			return text != "" && chars.StartsName(firstRune(text)) && k.all(t, text, chars.ContinuesName)
		})
	}
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}
