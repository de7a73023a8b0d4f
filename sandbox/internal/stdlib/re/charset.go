package re

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// span is a range of characters, with both ends.
type span struct{ low, high rune }

const categoryLetters = "dDsSwW"

// charSet is a literal, a dot, a category or a bracketed class, as written.
type charSet struct {
	spans []span
	// categories holds letters from categoryLetters, each once.
	categories string
	isNegated  bool
}

func (set *charSet) add(member token) {
	if !member.isEscape() {
		set.spans = append(set.spans, span{member.char(), member.char()})
	} else if !strings.ContainsRune(set.categories, member.char()) {
		set.categories += string(member.char())
	}
}

// merged sorts the spans and joins those that touch, in place.
func merged(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.low, b.low) })
	joined := spans[:0]
	for _, s := range spans {
		if last := len(joined) - 1; last >= 0 && s.low <= joined[last].high+1 {
			joined[last].high = max(joined[last].high, s.high)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

func isWordChar(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' }

// extraCaseClasses are the characters that Python treats as one letter, beyond Go's case ranges.
var extraCaseClasses = [...]string{"iIİı", "ßẞ", "\u0390\u1fd3", "\u03b0\u1fe3", "\ufb05\ufb06"}

// withOtherCases returns the spans and every character that matches one of theirs when case is ignored.
func withOtherCases(spans []span, isASCII bool) []span {
	all := slices.Clone(spans)
	for _, s := range spans {
		if isASCII {
			for r := max(s.low, 'A'); r <= min(s.high, 'z'); r++ {
				if isASCIILetter(r) {
					all = append(all, span{r ^ 0x20, r ^ 0x20})
				}
			}
			continue
		}
		for _, cased := range unicode.CaseRanges {
			if rune(cased.Lo) > s.high {
				break
			}
			for r := max(s.low, rune(cased.Lo)); r <= min(s.high, rune(cased.Hi)); r++ {
				for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
					all = append(all, span{other, other})
				}
			}
		}
		for _, class := range extraCaseClasses {
			if strings.ContainsFunc(class, func(r rune) bool { return s.low <= r && r <= s.high }) {
				for _, r := range class {
					all = append(all, span{r, r})
				}
			}
		}
	}
	return merged(all)
}

// lowered is the case that Python compares in.
func lowered(r rune, isASCII bool) rune {
	if isASCII && r > unicode.MaxASCII {
		return r
	}
	return unicode.ToLower(r)
}
