package textwrap

import (
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// isBreakingSpace leaves out the no-break space, with all others outside ASCII.
func isBreakingSpace(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }

func isWordCharacter(r rune) bool { return r == '_' || chars.IsAlnum(r) }

func cutLetter(text string) (rest string, ok bool) {
	r, size := wtf8.Decode(text)
	return text[size:], isWordCharacter(r) && !unicode.IsDigit(r)
}

func cutLastLetter(text string) (rest string, ok bool) {
	_, size := wtf8.DecodeLast(text)
	_, ok = cutLetter(text[len(text)-size:])
	return text[:len(text)-size], ok
}

// dashLength returns the length of the "--" between two words at text[at], or 0.
func dashLength(text string, at int) int {
	previous, _ := wtf8.DecodeLast(text[:at])
	if !strings.HasPrefix(text[at:], "--") || !isWordCharacter(previous) && !strings.ContainsRune(`!"'&.,?`, previous) {
		return 0
	}
	rest := strings.TrimLeft(text[at:], "-")
	if next, _ := wtf8.Decode(rest); !isWordCharacter(next) {
		return 0
	}
	return len(text) - at - len(rest)
}

// isCompound reports whether the hyphen at text[at] has two letters on each side, which may themselves be hyphenated.
func isCompound(text string, at int) bool {
	before, hasPrevious := cutLastLetter(text[:at])
	_, hasEarlier := cutLastLetter(strings.TrimSuffix(before, "-"))
	after, hasNext := cutLetter(text[at+1:])
	_, hasLater := cutLetter(strings.TrimPrefix(after, "-"))
	return hasEarlier && hasPrevious && hasNext && hasLater
}

func chunkEnd(t *o.Thread, text string, start int, isBreakingHyphens bool) int {
	if isBreakingHyphens && text[start] == '-' {
		if length := dashLength(text, start); length > 0 {
			return start + length
		}
	}
	isSpace := isBreakingSpace(rune(text[start]))
	for at := start + 1; at < len(text); at++ {
		if isBreakingSpace(rune(text[at])) != isSpace {
			return at
		}
		if isBreakingHyphens && text[at] == '-' {
			if t.Tick(); isCompound(text, at) {
				return at + 1
			} else if dashLength(text, at) > 0 {
				return at
			}
		}
	}
	return len(text)
}

// split cuts text wherever a line may break.
func split(t *o.Thread, text string, isBreakingHyphens bool) *o.List {
	chunks := o.NewList(nil)
	for start := 0; start < len(text); {
		t.Tick()
		end := chunkEnd(t, text, start, isBreakingHyphens)
		chunks.Append(t, o.NewStr(text[start:end]))
		start = end
	}
	return chunks
}
