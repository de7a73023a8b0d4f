// Package chars gives the properties of characters, as Python defines them.
package chars

//go:generate python3 generate.py

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

type span struct{ first, last rune }

func (s span) locate(r rune) int {
	switch {
	case r < s.first:
		return 1
	case r > s.last:
		return -1
	}
	return 0
}

func within(spans []span, r rune) bool {
	_, isFound := slices.BinarySearchFunc(spans, r, span.locate)
	return isFound
}

type decomposition struct {
	code rune
	text string
}

// Decomposition returns a character's one-step mapping as the Unicode Character Database writes it, or "".
func Decomposition(r rune) string {
	if i, isFound := slices.BinarySearchFunc(decompositions, r, func(d decomposition, r rune) int { return int(d.code - r) }); isFound {
		return decompositions[i].text
	}
	return ""
}

// number is a run of characters, each worth (its code + offset) / denominator.
type number struct {
	span
	offset, denominator int64
}

// specialCase is a character whose full case mappings are not its simple ones.
type specialCase struct {
	code               rune
	upper, title, fold string
}

// summary holds a common character's case mappings, then its flags. A mapping to several characters is 0.
type summary [Fold + 2]uint16

func (s *summary) flags() uint16 { return s[Fold+1] }

const (
	alphaFlag = 1 << iota
	lowerFlag
	upperFlag
	upperOrTitleFlag
	printableFlag
)

func isSummarized(r rune) bool { return int(r) < len(summaries) }

// isCaseless reports the common blocks that have no case: Hebrew to Myanmar, punctuation, symbols, East Asian text and emoji.
func isCaseless(r rune) bool {
	if r < 0x3000 {
		return 0x590 <= r && r < 0x10a0 || 0x2000 <= r && r < 0x2070 || 0x2190 <= r && r < 0x2400 || 0x2500 <= r && r < 0x2c00
	}
	return r < 0xa640 || 0xac00 <= r && r < 0xfb00 || 0xfe00 <= r && r <= 0xff20 || r >= 0x1f200
}

// quickly returns a case mapping that needs no search, or 0.
func quickly(r rune, mapping Case) rune {
	switch {
	case isSummarized(r):
		return rune(summaries[r][mapping])
	case isCaseless(r):
		return r
	}
	return 0
}

// isCommonEastAsian reports the main blocks of ideographs and of Hangul, which hold only letters.
func isCommonEastAsian(r rune) bool { return 0x4e00 <= r && r <= 0x9fff || 0xac00 <= r && r <= 0xd7a3 }

// IsNewIdeograph reports the ideographs of Unicode 15.1, which Python knows and Go's tables lack.
func IsNewIdeograph(r rune) bool { return 0x2ebf0 <= r && r <= 0x2ee5d }

// IsNewSymbol reports the other characters of Unicode 15.1.
func IsNewSymbol(r rune) bool { return 0x2ffc <= r && r <= 0x2fff || r == 0x31ef }

// IsSpace is str.isspace.
func IsSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return '\t' <= r && r <= '\r' || 0x1c <= r && r <= ' '
	}
	return r == 0x85 || r == 0xa0 || r >= 0x1680 && r <= 0x3000 && unicode.IsSpace(r)
}

// IsAlpha is str.isalpha.
func IsAlpha(r rune) bool {
	if isSummarized(r) {
		return summaries[r].flags()&alphaFlag != 0
	}
	return isCommonEastAsian(r) || unicode.IsLetter(r) || IsNewIdeograph(r)
}

// SkipLetters drops the common letters that valid text starts with, faster than IsAlpha finds them.
func SkipLetters(text string) string {
	at := 0
	for at < len(text) {
		r, size := rune(text[at]), 1
		if r >= 0xe0 {
			if r, size = Decode(text[at:]); !isCommonEastAsian(r) {
				break
			}
		} else {
			if r >= utf8.RuneSelf {
				r, size = r&0x1f<<6|rune(text[at+1]&0x3f), 2
			}
			if !isSummarized(r) || summaries[r].flags()&alphaFlag == 0 {
				break
			}
		}
		at += size
	}
	return text[at:]
}

// IsDigit is str.isdigit.
func IsDigit(r rune) bool {
	if r < utf8.RuneSelf {
		return '0' <= r && r <= '9'
	}
	return within(digits, r)
}

// IsNumeric is str.isnumeric.
func IsNumeric(r rune) bool {
	if r < utf8.RuneSelf {
		return IsDigit(r)
	}
	_, isNumeric := Numeric(r)
	return isNumeric
}

// Numeric returns the number that a character stands for.
func Numeric(r rune) (value float64, ok bool) {
	i, ok := slices.BinarySearchFunc(numbers, r, number.locate)
	if !ok {
		return 0, false
	}
	return float64(int64(r)+numbers[i].offset) / float64(numbers[i].denominator), true
}

// IsAlnum is str.isalnum.
func IsAlnum(r rune) bool { return IsAlpha(r) || IsNumeric(r) }

// IsPrintable is str.isprintable.
func IsPrintable(r rune) bool {
	if isSummarized(r) {
		return summaries[r].flags()&printableFlag != 0
	}
	return isCommonEastAsian(r) || unicode.IsPrint(r) || IsNewIdeograph(r) || IsNewSymbol(r)
}

// IsLower is str.islower.
func IsLower(r rune) bool {
	if isSummarized(r) {
		return summaries[r].flags()&lowerFlag != 0
	}
	return !isCaseless(r) && (unicode.IsLower(r) || unicode.Is(unicode.Other_Lowercase, r))
}

// IsUpper is str.isupper.
func IsUpper(r rune) bool {
	if isSummarized(r) {
		return summaries[r].flags()&upperFlag != 0
	}
	return !isCaseless(r) && (unicode.IsUpper(r) || unicode.Is(unicode.Other_Uppercase, r))
}

// IsCased reports whether a character is in lower, upper or title case.
func IsCased(r rune) bool {
	if isSummarized(r) {
		return summaries[r].flags()&(lowerFlag|upperOrTitleFlag) != 0
	}
	return !isCaseless(r) && (IsLower(r) || IsUpper(r) || unicode.IsTitle(r))
}

// IsCaseIgnorable reports the marks that the rule for a final sigma looks past.
func IsCaseIgnorable(r rune) bool { return within(caseIgnorable, r) }

// IsMirrored reports whether a character is mirrored in right-to-left text.
func IsMirrored(r rune) bool { return within(mirrored, r) }

// StartsName reports whether an identifier may start with a character.
func StartsName(r rune) bool {
	return IsAlpha(r) && !within(lettersNotStartingNames, r) || within(othersStartingNames, r)
}

// ContinuesName reports whether an identifier may hold a character.
func ContinuesName(r rune) bool { return StartsName(r) || within(onlyContinuingNames, r) }

func specialCaseOf(r rune) *specialCase {
	i, ok := slices.BinarySearchFunc(specialCases, r, func(c specialCase, r rune) int { return int(c.code - r) })
	if !ok {
		return nil
	}
	return &specialCases[i]
}

// AppendLower appends a character's lower case. The caller minds the final sigma.
func AppendLower(out []byte, r rune) []byte {
	if quick := quickly(r, Lower); quick != 0 {
		return wtf8.Append(out, quick)
	}
	if r == '\u0130' {
		return append(out, "i\u0307"...)
	}
	return wtf8.Append(out, unicode.ToLower(r))
}

// AppendUpper appends a character's upper case, which may be several characters.
func AppendUpper(out []byte, r rune) []byte {
	if quick := quickly(r, Upper); quick != 0 {
		return wtf8.Append(out, quick)
	}
	if special := specialCaseOf(r); special != nil {
		return append(out, special.upper...)
	}
	return wtf8.Append(out, unicode.ToUpper(r))
}

// AppendTitle appends a character's title case.
func AppendTitle(out []byte, r rune) []byte {
	if quick := quickly(r, Title); quick != 0 {
		return wtf8.Append(out, quick)
	}
	if special := specialCaseOf(r); special != nil {
		return append(out, special.title...)
	}
	return wtf8.Append(out, unicode.ToTitle(r))
}

// AppendFold appends a character's case folding.
func AppendFold(out []byte, r rune) []byte {
	if quick := quickly(r, Fold); quick != 0 {
		return wtf8.Append(out, quick)
	}
	if special := specialCaseOf(r); special != nil {
		return append(out, special.fold...)
	}
	return AppendLower(out, r)
}

// IsASCII reports whether every byte is below 128.
func IsASCII(text string) bool { return ASCIIPrefix(text) == len(text) }

// ASCIIPrefix counts the ASCII bytes that text starts with.
func ASCIIPrefix(text string) int {
	rest := text
	for len(rest) >= 8 && (uint64(rest[0])|uint64(rest[1])<<8|uint64(rest[2])<<16|uint64(rest[3])<<24|
		uint64(rest[4])<<32|uint64(rest[5])<<40|uint64(rest[6])<<48|uint64(rest[7])<<56)&0x8080808080808080 == 0 {
		rest = rest[8:]
	}
	for rest != "" && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}
