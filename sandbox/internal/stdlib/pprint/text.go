package pprint

import (
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// textPlace leaves room for the parentheses that a broken literal needs at the top level.
func textPlace(at place) place {
	if at.level == 1 {
		return at.within(1, 1)
	}
	return at
}

func (p *printer) writeLiterals(literals []string, at place, isBracketed bool) {
	if isBracketed {
		p.out.Add("(")
	}
	for i, literal := range literals {
		if i > 0 {
			p.newLine("", at.column)
		}
		p.out.Add(literal)
	}
	if isBracketed {
		p.out.Add(")")
	}
}

// wrap cuts text into literals that fit, only at the offsets in ends. The piece that ends at
// ends[tight] and those after it must also leave the reserved room.
func (p *printer) wrap(text string, ends []int, tight int, at place, literal func(string) string) (literals []string) {
	start, end, room := 0, 0, p.width-at.column
	for i, next := range ends {
		if p.t.Tick(); i == tight {
			room -= at.reserved
		}
		if end > start && widthOf(literal(text[start:next])) > room {
			literals, start = append(literals, literal(text[start:end])), end
		}
		end = next
	}
	return append(literals, literal(text[start:]))
}

// wordEnds lists where each word of a line ends, with the space after it.
func wordEnds(line string) (ends []int) {
	wasSpace := false
	for offset, r := range wtf8.All(line) {
		isSpace := unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f'
		if wasSpace && !isSpace {
			ends = append(ends, offset)
		}
		wasSpace = isSpace
	}
	return append(ends, len(line))
}

func (p *printer) writeStr(v o.Value, at place) {
	at = textPlace(at)
	literal := func(text string) string { return p.t.Repr(o.NewStr(text)) }
	lines := p.t.Collect(p.t.CallMethod(o.Unwrap(v), "splitlines", o.True))
	var literals []string
	for i, item := range lines {
		line, room := p.t.Str(item), p.width-at.column
		ends := wordEnds(line)
		tight := len(ends)
		if i == len(lines)-1 {
			tight, room = tight-1, room-at.reserved
		}
		if whole := literal(line); widthOf(whole) <= room {
			literals = append(literals, whole)
		} else {
			literals = append(literals, p.wrap(line, ends, tight, at, literal)...)
		}
	}
	p.writeLiterals(literals, at, at.level == 1 && len(literals) > 1)
}

func (p *printer) writeBytes(content string, at place) {
	const group = 4
	at = textPlace(at)
	p.t.Reserve(len(content)/group, 8)
	var ends []int
	for start := 0; start < len(content); start += group {
		ends = append(ends, min(start+group, len(content)))
	}
	literals := p.wrap(content, ends, len(content)/group, at, func(part string) string { return p.t.Repr(o.Bytes(part)) })
	p.writeLiterals(literals, at, at.level == 1 && len(content) > group)
}
