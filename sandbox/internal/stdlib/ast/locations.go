package ast

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

func (g *grammar) loadLocations(m *o.Module) {
	m.Func("def copy_location(new_node, old_node)", func(t *o.Thread, a []o.Value) o.Value {
		for i, name := range &positionNames {
			if !g.declares(a[1], name) || !g.declares(a[0], name) {
				continue
			}
			if value := g.field(a[1], name); value != nil && (i >= 2 || value != o.None) {
				t.SetAttr(a[0], name, value)
			}
		}
		return a[0]
	})
	m.Func("def fix_missing_locations(node)", func(_ *o.Thread, a []o.Value) o.Value {
		g.fixLocations(a[0], [...]o.Value{o.Int(1), o.Int(0), o.Int(1), o.Int(0)})
		return a[0]
	})
	m.Func("def increment_lineno(node, n=1)", func(_ *o.Thread, a []o.Value) o.Value {
		g.moveLines(a[0], a[1])
		return a[0]
	})
	lines := new(sourceLines)
	m.Func("def get_source_segment(source, node, *, padded=False)", func(t *o.Thread, a []o.Value) o.Value {
		var place [len(positionNames)]int
		for i, name := range &positionNames {
			value := g.field(a[1], name)
			if o.IsNone(value) {
				return o.None
			}
			place[i] = t.Index(value)
		}
		return lines.segment(t, o.Text(a[0], "get_source_segment() argument 'source'"), place, t.Truth(a[2]))
	})
}

func (g *grammar) declares(v o.Value, attribute string) bool {
	return g.thread.Contains(g.thread.GetAttr(v, "_attributes"), g.thread.Intern(attribute))
}

func (g *grammar) fixLocations(v o.Value, inherited [len(positionNames)]o.Value) {
	t := g.thread
	t.Enter("")
	if n, isParsed := v.(*node); isParsed && n.kind.shape != nil {
		if at := n.span; n.kind.hasPosition {
			inherited = [...]o.Value{t.Int(int64(at.Line)), t.Int(int64(at.Col)), t.Int(int64(at.EndLine)), t.Int(int64(at.EndCol))}
		}
	} else {
		for i, name := range &positionNames {
			if !g.declares(v, name) {
				continue
			}
			if own := g.field(v, name); own == nil || i >= 2 && own == o.None {
				t.SetAttr(v, name, inherited[i])
			} else {
				inherited[i] = own
			}
		}
	}
	g.eachChild(v, func(child o.Value) { g.fixLocations(child, inherited) })
	t.Leave()
}

func (g *grammar) moveLines(root, distance o.Value) {
	t := g.thread
	for pending := o.NewList([]o.Value{root}); len(pending.Items) > 0; {
		t.Tick()
		v := pending.Items[0]
		pending.Items = pending.Items[1:]
		g.eachChild(v, func(child o.Value) { pending.Append(t, child) })
		if g.nameOf(v) == "TypeIgnore" || g.declares(v, "lineno") {
			line := g.field(v, "lineno")
			if line == nil {
				line = o.Int(0)
			}
			t.SetAttr(v, "lineno", t.Binary(o.Add, line, distance))
		}
		if end := g.field(v, "end_lineno"); !o.IsNone(end) && g.declares(v, "end_lineno") {
			t.SetAttr(v, "end_lineno", t.Binary(o.Add, end, distance))
		}
	}
}

// sourceLines remembers the lines of the last source, since programs ask for one segment after another.
type sourceLines struct {
	source string
	starts []int // ends with the source's length
}

func (s *sourceLines) read(t *o.Thread, source string) {
	if s.starts != nil && s.source == source {
		return
	}
	t.Reserve(strings.Count(source, "\n")+strings.Count(source, "\r"), 8)
	starts := []int{0}
	for i := range len(source) {
		if c := source[i]; c == '\n' || c == '\r' && !strings.HasPrefix(source[i:], "\r\n") {
			starts = append(starts, i+1)
		}
	}
	s.source, s.starts = source, append(starts, len(source))
}

func (s *sourceLines) offset(line, column int) int {
	if line < 1 || line >= len(s.starts) {
		panic(o.IndexError.Errorf("list index out of range"))
	}
	return s.starts[line-1] + min(max(column, 0), s.starts[line]-s.starts[line-1])
}

func (s *sourceLines) segment(t *o.Thread, source string, place [4]int, isPadded bool) o.Value {
	s.read(t, source)
	start, end := s.offset(place[0], place[1]), s.offset(place[2], place[3])
	for _, offset := range [...]int{start, end} {
		if offset < len(source) && source[offset]&0xC0 == 0x80 {
			t.CallMethod(o.Bytes(source[:offset]), "decode") // raises: the column is inside a character
		}
	}
	text := source[start:max(start, end)]
	if isPadded && place[0] != place[2] {
		var padding strings.Builder
		for _, r := range wtf8.All(source[s.starts[place[0]-1]:start]) {
			if r != '\t' && r != '\f' {
				r = ' '
			}
			padding.WriteRune(r)
		}
		text = padding.String() + text
	}
	return o.NewStr(text)
}
