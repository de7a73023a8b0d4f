package difflib

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// patch writes a unified or a context diff.
type patch struct {
	t       *o.Thread
	out     *o.List
	a, b    []o.Value
	lineEnd string
}

func writePatch(t *o.Thread, lent []o.Value, fromMark, toMark string, writeHunk func(*patch, []edit, region)) o.Value {
	a := slices.Clone(lent)
	return lazily(t, func(out *o.List) {
		for _, lines := range a[:2] {
			if !t.Truth(lines) {
				continue
			}
			if first := t.GetItem(lines, o.Int(0)); !o.IsInstance(first, o.StrClass) {
				panic(o.TypeError.Errorf("lines to compare must be str, not %s (%s)", o.TypeName(first), t.Repr(first)))
			}
		}
		from, to, fromDate, toDate := label(t, a[2], ""), label(t, a[3], ""), label(t, a[4], ""), label(t, a[5], "")
		p := &patch{t: t, out: out, lineEnd: label(t, a[7], "\n"), a: t.Collect(a[0]), b: t.Collect(a[1])}
		c := newIndex(t, o.TupleOf(p.b), o.None, true).against(t, o.TupleOf(p.a))
		for i, hunk := range hunks(editsBetween(c.blocks()), max(0, contextSize(t, a[6]))) {
			if i == 0 {
				p.fileHeading(fromMark+from, fromDate)
				p.fileHeading(toMark+to, toDate)
			}
			first, last := hunk[0], hunk[len(hunk)-1]
			writeHunk(p, hunk, region{first.aStart, last.aEnd, first.bStart, last.bEnd})
		}
	})
}

// contextSize reads n, for which infinity asks for every line.
func contextSize(t *o.Thread, n o.Value) int {
	if size, ok := n.(o.Float); ok && math.IsInf(float64(size), 1) {
		return math.MaxInt32
	}
	return t.ClampedIndex(n)
}

func label(t *o.Thread, v o.Value, fallback string) string {
	if v == nil {
		return fallback
	}
	if !o.IsInstance(v, o.StrClass) {
		panic(o.TypeError.Errorf("all arguments must be str, not: %s", t.Repr(v)))
	}
	return t.Str(v)
}

func (p *patch) heading(text string) { p.out.Append(p.t, o.NewStr(text+p.lineEnd)) }

func (p *patch) fileHeading(name, date string) {
	if date != "" {
		name += "\t" + date
	}
	p.heading(name)
}

func (p *patch) lines(mark string, lines []o.Value) {
	prefix := o.NewStr(mark)
	for _, line := range lines {
		p.t.Tick()
		p.out.Append(p.t, p.t.Binary(o.Add, prefix, line))
	}
}

func unifiedRange(start, end int) string {
	if end-start == 1 {
		return strconv.Itoa(end)
	}
	return fmt.Sprintf("%d,%d", min(start+1, end), end-start)
}

func (p *patch) unified(hunk []edit, whole region) {
	p.heading("@@ -" + unifiedRange(whole.aStart, whole.aEnd) + " +" + unifiedRange(whole.bStart, whole.bEnd) + " @@")
	for _, e := range hunk {
		if e.tag == equal {
			p.lines(" ", p.a[e.aStart:e.aEnd])
		} else {
			p.lines("-", p.a[e.aStart:e.aEnd])
			p.lines("+", p.b[e.bStart:e.bEnd])
		}
	}
}

func contextRange(start, end int) string {
	if end-start <= 1 {
		return strconv.Itoa(end)
	}
	return fmt.Sprintf("%d,%d", start+1, end)
}

func (p *patch) context(hunk []edit, whole region) {
	side := func(ownTag, ownMark string, linesOf func(edit) []o.Value) {
		if slices.ContainsFunc(hunk, func(e edit) bool { return e.tag == replaced || e.tag == ownTag }) {
			for _, e := range hunk {
				p.lines(map[string]string{equal: "  ", replaced: "! ", ownTag: ownMark}[e.tag], linesOf(e))
			}
		}
	}
	p.heading("***************")
	p.heading("*** " + contextRange(whole.aStart, whole.aEnd) + " ****")
	side(deleted, "- ", func(e edit) []o.Value { return p.a[e.aStart:e.aEnd] })
	p.heading("--- " + contextRange(whole.bStart, whole.bEnd) + " ----")
	side(inserted, "+ ", func(e edit) []o.Value { return p.b[e.bStart:e.bEnd] })
}
