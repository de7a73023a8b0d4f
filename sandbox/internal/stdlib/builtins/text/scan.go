package text

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// The loops here take valid UTF-8 on trust, which makes them several times faster than the library's.

// sizeAfter is the size of the character that starts with this byte.
func sizeAfter(lead byte) int { return max(1, bits.LeadingZeros8(^lead)) }

func reverse(text string) string {
	out := make([]byte, len(text))
	for at, end := 0, len(text); at < len(text); {
		switch lead := text[at]; {
		case lead < utf8.RuneSelf:
			out[end-1] = lead
			at, end = at+1, end-1
		case lead < 0xe0:
			out[end-2], out[end-1] = lead, text[at+1]
			at, end = at+2, end-2
		case lead < 0xf0:
			out[end-3], out[end-2], out[end-1] = lead, text[at+1], text[at+2]
			at, end = at+3, end-3
		default:
			copy(out[end-4:end], text[at:])
			at, end = at+4, end-4
		}
	}
	return o.TextOf(out)
}

// everyNth keeps the first character, and each step-th after it.
func everyNth(text string, step int) string {
	out, kept, wait := make([]byte, len(text)), 0, 1
	for _, c := range o.BytesOf(text, 0) {
		if utf8.RuneStart(c) {
			if wait == 0 {
				wait = step
			}
			wait--
		}
		if out[kept] = c; wait == 0 {
			kept++
		}
	}
	return string(out[:kept])
}

// stepThrough is a slice with a step, of a str that isn't ASCII.
func stepThrough(t *o.Thread, s *o.Str, b o.Bounds) o.Value {
	// Up to this step, reading all the text beats looking each character up.
	const longestWalk = 16
	text, last := s.String(), b.Start+(b.Count-1)*b.Step
	switch {
	case b.Step == -1:
		return o.NewStr(reverse(text[s.Offset(last):s.Offset(b.Start+1)]))
	case b.Step < 0 && b.Step >= -longestWalk:
		return o.NewStr(reverse(everyNth(text[s.Offset(last):s.Offset(b.Start+1)], -b.Step)))
	case b.Step > 0 && b.Step <= longestWalk:
		return o.NewStr(everyNth(text[s.Offset(b.Start):s.Offset(last+1)], b.Step))
	}
	out := t.NewBuilder()
	out.Grow(b.Count)
	for i := range b.Count {
		t.Tick()
		at := s.Offset(b.Start + i*b.Step)
		out.Add(text[at : at+sizeAfter(text[at])])
	}
	return out.Str()
}

// index is strings.Index. That looks for the first byte, which most letters of an alphabet share; this looks for the last.
func index(text, part string) int {
	if len(part) < 2 || part[0] < utf8.RuneSelf || part[len(part)-1] < utf8.RuneSelf {
		return strings.Index(text, part)
	}
	last := len(part) - 1
	for at, misses := 0, 0; at+last < len(text); at, misses = at+1, misses+1 {
		if misses > 4+at/max(32, len(part)) {
			if found := strings.Index(text[at:], part); found >= 0 {
				return at + found
			}
			break
		}
		skipped := strings.IndexByte(text[at+last:], part[last])
		if skipped < 0 {
			break
		}
		if at += skipped; text[at:at+last] == part[:last] {
			return at
		}
	}
	return -1
}

// countParts is strings.Count, for a part that isn't empty.
func countParts(text, part string) (count int) {
	if len(part) == 1 {
		return strings.Count(text, part)
	}
	for at := index(text, part); at >= 0; at = index(text, part) {
		count, text = count+1, text[at+len(part):]
	}
	return count
}
