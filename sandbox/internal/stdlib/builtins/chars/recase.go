package chars

import (
	"unicode/utf8"
)

// Case is a case mapping.
type Case uint8

// The mappings, in the order of a summary.
const (
	Lower Case = iota
	Upper
	Title
	Fold
)

// Decode is wtf8.Decode for valid text, which it doesn't check again.
func Decode(text string) (r rune, size int) {
	switch lead := rune(text[0]); {
	case lead < utf8.RuneSelf:
		return lead, 1
	case lead < 0xe0:
		return lead&0x1f<<6 | rune(text[1]&0x3f), 2
	case lead < 0xf0:
		return lead&0xf<<12 | rune(text[1]&0x3f)<<6 | rune(text[2]&0x3f), 3
	}
	return utf8.DecodeRuneInString(text)
}

// IsMappedInBulk reports whether RecaseInPlace knows a character's block.
func IsMappedInBulk(r rune) bool { return isSummarized(r) || isCaseless(r) }

// RecaseInPlace maps valid UTF-8 up to the first character that needs a search, its neighbours or another size,
// and counts the bytes done. A character that follows a cased one is mapped to inWord, any other to elsewhere.
func RecaseInPlace(text []byte, inWord, elsewhere Case, isInWord bool) (done int) {
	mapping := elsewhere
	if isInWord {
		mapping = inWord
	}
	for done < len(text) {
		lead := uint(text[done])
		var found *summary
		switch {
		case lead < utf8.RuneSelf:
			found = &summaries[lead]
			text[done] = byte(found[mapping%4])
			done++
		case lead < 0xc0|uint(len(summaries))>>6:
			r := lead&0x1f<<6 | uint(text[done+1]&0x3f)
			found = &summaries[r]
			mapped := found[mapping%4]
			if mapped < utf8.RuneSelf || mapped >= 0x800 || r == 'Σ' && mapping == Lower {
				return done
			}
			text[done], text[done+1] = 0xc0|byte(mapped>>6), 0x80|byte(mapped)&0x3f
			done += 2
		default:
			r, size := Decode(string(text[done:min(done+utf8.UTFMax, len(text))]))
			if !isCaseless(r) {
				return done
			}
			found = &summaries[' ']
			done += size
		}
		if mapping = elsewhere; found.flags()&(lowerFlag|upperOrTitleFlag) != 0 {
			mapping = inWord
		}
	}
	return done
}
