// Package wtf8 reads and writes the text of a str: UTF-8 in which a surrogate takes three bytes like its neighbours.
// Two halves of a pair stay two characters, so bytes compare, join and match as code points do.
//
// Go's range, []rune, string(r) and package utf8 turn a surrogate into U+FFFD. Use these in their place.
package wtf8

import (
	"iter"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// surrogateLead starts every surrogate, and the characters from U+D000 to U+D7FF.
const surrogateLead = 0xed

// SurrogateSize is the number of bytes in a surrogate.
const SurrogateSize = 3

// StartsWithSurrogate reports whether text's first bytes are a whole surrogate.
func StartsWithSurrogate(text string) bool {
	return len(text) >= SurrogateSize && text[0] == surrogateLead && text[1]&0xe0 == 0xa0 && text[2]&0xc0 == 0x80
}

// Decode is utf8.DecodeRuneInString.
func Decode(text string) (r rune, size int) {
	if r, size = utf8.DecodeRuneInString(text); r == utf8.RuneError && StartsWithSurrogate(text) {
		return 0xd000 | rune(text[1]&0x3f)<<6 | rune(text[2]&0x3f), SurrogateSize
	}
	return r, size
}

// DecodeLast is utf8.DecodeLastRuneInString.
func DecodeLast(text string) (r rune, size int) {
	if tail := text[max(0, len(text)-SurrogateSize):]; StartsWithSurrogate(tail) {
		return Decode(tail)
	}
	return utf8.DecodeLastRuneInString(text)
}

// Append is utf8.AppendRune.
func Append(text []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(text, surrogateLead, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
	}
	return utf8.AppendRune(text, r)
}

// String is string(runes).
func String(runes ...rune) string {
	text := make([]byte, 0, max(utf8.UTFMax, len(runes)))
	for _, r := range runes {
		text = Append(text, r)
	}
	return string(text)
}

// Runes is []rune(text).
func Runes(text string) []rune {
	if IndexSurrogate(text) < 0 {
		return []rune(text)
	}
	runes := make([]rune, 0, Count(text))
	for _, r := range All(text) {
		runes = append(runes, r)
	}
	return runes
}

// All is range over text: each character, with its byte offset.
func All(text string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		for at := 0; at < len(text); {
			r, size := rune(text[at]), 1
			if r >= utf8.RuneSelf {
				r, size = Decode(text[at:])
			}
			if !yield(at, r) {
				return
			}
			at += size
		}
	}
}

// Count is utf8.RuneCountInString.
func Count(text string) int {
	count := utf8.RuneCountInString(text)
	for at := IndexSurrogate(text); at >= 0; at = IndexSurrogate(text) {
		count, text = count-(SurrogateSize-1), text[at+SurrogateSize:]
	}
	return count
}

// IndexSurrogate returns the byte offset of the first surrogate, or -1.
func IndexSurrogate(text string) int {
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], surrogateLead)
		if next < 0 {
			return -1
		}
		if at += next; StartsWithSurrogate(text[at:]) {
			return at
		}
	}
}

// Around applies convert to the parts of text between surrogates, which it keeps.
func Around(text string, convert func(string) string) string {
	var converted strings.Builder
	for at := IndexSurrogate(text); at >= 0; at = IndexSurrogate(text) {
		converted.WriteString(convert(text[:at]))
		converted.WriteString(text[at : at+SurrogateSize])
		text = text[at+SurrogateSize:]
	}
	if converted.Len() == 0 {
		return convert(text)
	}
	return converted.String() + convert(text)
}

// Map is strings.Map, for a mapping that leaves surrogates as they are.
func Map(mapping func(rune) rune, text string) string {
	return Around(text, func(part string) string { return strings.Map(mapping, part) })
}

// Escape makes text valid UTF-8 by writing each surrogate as \udXXX, which both Python and JSON read.
func Escape(text string) string {
	const digits = "0123456789abcdef"
	var escaped strings.Builder
	for at := IndexSurrogate(text); at >= 0; at = IndexSurrogate(text) {
		r, size := Decode(text[at:])
		escaped.WriteString(text[:at])
		escaped.Write([]byte{'\\', 'u', 'd', digits[r>>8&15], digits[r>>4&15], digits[r&15]})
		text = text[at+size:]
	}
	if escaped.Len() == 0 {
		return text
	}
	return escaped.String() + text
}
