package re

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// search is a pattern at work on one text.
type search struct {
	pattern *pattern
	subject o.Value
	text    text
	// pos and endpos are the offsets that bound the search.
	pos, endpos int
}

// cursor finds one match after another.
type cursor struct {
	search
	// at is where the next search starts: past endpos once there is nothing more.
	at          int
	isAdvancing bool
}

func (p *pattern) cursor(t *o.Thread, subject, pos, endpos o.Value) cursor {
	start, end := 0, math.MaxInt
	if pos != nil {
		start = t.Index(pos)
	}
	if endpos != nil {
		end = t.Index(endpos)
	}
	x, ok := subjectOf(subject)
	switch {
	case !ok:
		panic(o.TypeError.Errorf("expected string or bytes-like object, got '%s'", o.TypeName(subject)))
	case p.isBytes && !x.isBytes():
		panic(o.TypeError.Errorf("cannot use a bytes pattern on a string-like object"))
	case !p.isBytes && x.isBytes():
		panic(o.TypeError.Errorf("cannot use a string pattern on a bytes-like object"))
	}
	start = x.offset(start)
	return cursor{search: search{p, subject, x, start, x.offset(end)}, at: start}
}

// spans holds the offsets of each group's start and end, or -1 twice for one that took no part, and then the
// group that closed last, or -1.
type spans []int

// next finds one match, or returns nil. Its result lasts until the next search with any pattern.
func (c *cursor) next(t *o.Thread, how mode) spans {
	if c.at > c.endpos {
		return nil
	}
	p := c.pattern
	if p.program == nil {
		p.program = newProgram(t, p)
	}
	if c.isAdvancing {
		how |= advancing
	}
	found := p.machine.find(t, p.program, c.text.content[:c.endpos], c.at, how)
	if found == nil {
		c.at = c.endpos + 1
		return nil
	}
	t.Tick()
	c.at, c.isAdvancing = found[1], found[0] == found[1]
	return found[:p.program.lastSlot+1]
}
