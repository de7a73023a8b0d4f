package text

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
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
	return o.TextOf(out)
}

// casing appends the new form of the character r, which is at text[at].
type casing func(out []byte, r rune, text string, at int) []byte

// recasing is one method's rule.
type recasing struct {
	convert casing
	// Most characters after the first are mapped in bulk, to inWord after a cased one and to elsewhere otherwise.
	isBulk            bool
	inWord, elsewhere chars.Case
}

// bulkSize bounds what is mapped between two ticks, and what is copied in vain when bulk mapping stops short.
const bulkSize = 256

// appendBulk maps what it easily can from text[at] on, and returns where it stopped.
func (rule recasing) appendBulk(out []byte, text string, at int) ([]byte, int) {
	end := min(at+bulkSize, at+cap(out)-len(out), len(text))
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	isInWord := false
	if rule.inWord != rule.elsewhere {
		previous, _ := strKind.last(text[:at])
		isInWord = chars.IsCased(previous)
	}
	done := chars.RecaseInPlace(append(out, text[at:end]...)[len(out):], rule.inWord, rule.elsewhere, isInWord)
	return out[:len(out)+done], at + done
}

// recase maps each character. Bytes outside ASCII have no case.
func (k kind) recase(t *o.Thread, text string, rule recasing) string {
	const longestMapping = 3 * utf8.UTFMax
	out := make([]byte, 0, len(text)+longestMapping)
	for at := 0; at < len(text); {
		if t.Tick(); cap(out)-len(out) < longestMapping {
			t.Reserve(len(out)+len(text)-at, 1)
			out = slices.Grow(out, len(text)-at+longestMapping)
		}
		r, size := k.first(text[at:])
		if k.hasProperties(r) {
			out = rule.convert(out, r, text, at)
		} else {
			out = append(out, byte(r))
		}
		// Rarer alphabets are never mapped in bulk, so trying after each of their letters would only cost.
		if at += size; rule.isBulk && k == strKind && chars.IsMappedInBulk(r) {
			out, at = rule.appendBulk(out, text, at)
		}
	}
	return o.TextOf(out)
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
	previous, _ := wtf8.DecodeLast(strings.TrimRightFunc(before, chars.IsCaseIgnorable))
	next, _ := wtf8.Decode(strings.TrimLeftFunc(after, chars.IsCaseIgnorable))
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
	return wtf8.Append(out, r)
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
	define := func(name string, rule recasing, flipped byte) {
		k.transform(c, name+"()", func(t *o.Thread, text string, _ []o.Value) string {
			if flipped != 0 && (k != strKind || chars.IsASCII(text)) {
				return flipLetters(text, flipped)
			}
			return k.recase(t, text, rule)
		})
	}
	define("lower", recasing{toLower, true, chars.Lower, chars.Lower}, 'A')
	define("upper", recasing{toUpper, true, chars.Upper, chars.Upper}, 'a')
	define("swapcase", recasing{convert: toOtherCase}, 0)
	define("capitalize", recasing{toCapitalized, true, chars.Lower, chars.Lower}, 0)
	define("title", recasing{k.toTitle, true, chars.Lower, chars.Title}, 0)
	if k == strKind {
		define("casefold", recasing{toFold, true, chars.Fold, chars.Fold}, 'A')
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

// predicateShortcut has the answer for each ASCII character ready, since loops ask for one at a time.
func predicateShortcut(test func(t *o.Thread, text string) bool) o.Shortcut {
	var answers [utf8.RuneSelf]bool
	idle := new(o.Thread)
	for c := range answers {
		answers[c] = test(idle, o.RuneStr(rune(c)).String())
	}
	return func(t *o.Thread, self, _, _ o.Value) o.Value {
		s, ok := self.(*o.Str)
		if !ok {
			return nil
		}
		if text := s.String(); len(text) == 1 {
			return o.Bool(answers[text[0]])
		}
		return o.Bool(test(t, s.String()))
	}
}

func (k kind) definePredicates(c *o.Class) {
	define := func(name string, test func(t *o.Thread, text string) bool) {
		method := o.Method(c, name+"()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Bool(test(t, content(self))) })
		if k == strKind {
			method.WithShortcut(predicateShortcut(test))
		}
	}
	forAll := func(name string, test func(rune) bool) {
		define(name, func(t *o.Thread, text string) bool { return text != "" && k.all(t, text, test) })
	}
	forCased := func(name string, isAllowed func(r rune, isInWord bool) bool) {
		define(name, func(t *o.Thread, text string) bool { return k.hasCase(t, text, isAllowed) })
	}
	forLetters := func(name string, test func(rune) bool) {
		define(name, func(t *o.Thread, text string) bool {
			rest := text
			if k == strKind && len(text) > utf8.UTFMax {
				rest = chars.SkipLetters(text)
			}
			return text != "" && k.all(t, rest, test)
		})
	}
	forLetters("isalpha", chars.IsAlpha)
	forLetters("isalnum", chars.IsAlnum)
	forAll("isdigit", chars.IsDigit)
	forCased("islower", func(r rune, _ bool) bool { return chars.IsLower(r) })
	forCased("isupper", func(r rune, _ bool) bool { return chars.IsUpper(r) })
	forCased("istitle", func(r rune, isInWord bool) bool { return chars.IsLower(r) == isInWord })
	define("isspace", func(_ *o.Thread, text string) bool { return text != "" && k.span(text, true) == len(text) })
	o.Method(c, "isascii()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
		if s, isStr := o.As[*o.Str](self); isStr {
			return o.Bool(s.IsASCII())
		}
		return o.Bool(chars.IsASCII(content(self)))
	})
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
	r, _ := wtf8.Decode(text)
	return r
}
