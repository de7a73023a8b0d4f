package fnmatch

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Pattern is a compiled shell pattern, in which "/" is an ordinary character.
type Pattern []item

// item is a star, or a test of one character.
type item struct {
	spans                          []span
	isStar, isNegated, isBracketed bool
}

type span struct {
	low, high rune
	isRange   bool
}

const itemSize = 48

// Compile reads a pattern. Every text is one.
func Compile(t *o.Thread, pattern string) (items Pattern) {
	t.Reserve(len(pattern), itemSize)
	for rest := wtf8.Runes(pattern); len(rest) > 0; {
		t.Tick()
		r := rest[0]
		rest = rest[1:]
		next := item{spans: []span{{low: r, high: r}}}
		switch r {
		case '*':
			if len(items) > 0 && items[len(items)-1].isStar {
				continue
			}
			next = item{isStar: true}
		case '?':
			next = item{isNegated: true}
		case '[':
			if set, after, ok := bracketed(rest); ok {
				next, rest = set, after
			}
		}
		items = append(items, next)
	}
	return items
}

// bracketed reads from just after an opening bracket, and reports false if it is never closed.
func bracketed(rest []rune) (set item, after []rune, ok bool) {
	if set.isNegated = len(rest) > 0 && rest[0] == '!'; set.isNegated {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return set, nil, false
	}
	end := slices.Index(rest[1:], ']') + 1
	for members := rest[:end]; len(members) > 0; {
		s, size := span{low: members[0], high: members[0]}, 1
		if len(members) >= 3 && members[1] == '-' {
			s.high, s.isRange, size = members[2], true, 3
		}
		if members = members[size:]; s.low <= s.high {
			set.spans = append(set.spans, s)
		}
	}
	set.isBracketed = true
	return set, rest[end+1:], end > 0
}

func (it *item) accepts(r rune) bool {
	return slices.ContainsFunc(it.spans, func(s span) bool { return s.low <= r && r <= s.high }) != it.isNegated
}

// Match reports whether the whole name fits.
func (p Pattern) Match(t *o.Thread, name string) bool {
	// Only the latest star ever needs to take more.
	afterStar, unstarred := -1, ""
	for i := 0; i < len(p) || name != ""; {
		t.Tick()
		r, size := wtf8.Decode(name)
		switch {
		case i < len(p) && p[i].isStar:
			i++
			afterStar, unstarred = i, name
		case i < len(p) && name != "" && p[i].accepts(r):
			i, name = i+1, name[size:]
		case afterStar >= 0 && unstarred != "":
			_, size = wtf8.Decode(unstarred)
			unstarred = unstarred[size:]
			i, name = afterStar, unstarred
		default:
			return false
		}
	}
	return true
}
