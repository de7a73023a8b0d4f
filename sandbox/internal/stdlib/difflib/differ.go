package difflib

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

var differClass = o.NewClass("difflib.Differ").Plain().WithDict()

func init() {
	differClass.Define(func(c *o.Class) {
		o.DictAttribute(c)
		o.Method(c, "def __init__(linejunk=None, charjunk=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			t.SetAttr(self, "linejunk", a[0])
			t.SetAttr(self, "charjunk", a[1])
			return o.None
		})
		o.Method(c, "def compare(a, b)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			return compareLines(t, a[0], a[1], t.GetAttr(self, "linejunk"), t.GetAttr(self, "charjunk"))
		})
	})
}

// differ writes every line with a mark, and points out the changes within similar lines.
type differ struct {
	t               *o.Thread
	out             *o.List
	a, b            []o.Value
	isCharacterJunk o.Value
}

func compareLines(t *o.Thread, a, b, isLineJunk, isCharacterJunk o.Value) o.Value {
	return lazily(t, func(out *o.List) {
		requireSequence(t, a)
		requireSequence(t, b)
		d := differ{t, out, t.Collect(a), t.Collect(b), isCharacterJunk}
		for _, e := range editsBetween(newIndex(t, o.TupleOf(d.b), isLineJunk, true).against(t, o.TupleOf(d.a)).blocks()) {
			if e.tag == equal {
				d.lines("  ", d.a[e.aStart:e.aEnd]...)
			} else {
				d.change(e.region)
			}
		}
	})
}

func (d *differ) lines(mark string, lines ...o.Value) {
	for _, line := range lines {
		d.t.Tick()
		d.out.Append(d.t, o.NewStr(mark+d.t.Str(line)))
	}
}

// change splits the region at its closest pair of lines, if any is close.
func (d *differ) change(r region) {
	d.t.Enter("")
	before, after := d.a[r.aStart:r.aEnd], d.b[r.bStart:r.bEnd]
	switch i, j := d.closestPair(r); {
	case i >= 0:
		d.change(region{r.aStart, i, r.bStart, j})
		d.pair(d.a[i], d.b[j])
		d.change(region{i + 1, r.aEnd, j + 1, r.bEnd})
	case len(after) < len(before):
		d.lines("+ ", after...)
		d.lines("- ", before...)
	default:
		d.lines("- ", before...)
		d.lines("+ ", after...)
	}
	d.t.Leave()
}

// leastSimilarity is the ratio from which two lines count as versions of one.
const leastSimilarity = 0.75

// closestPair prefers similar lines to equal ones, which here are junk. It returns -1 if there are neither.
func (d *differ) closestPair(r region) (bestI, bestJ int) {
	bestI, bestJ = -1, -1
	bestRatio := 0.0
	for j := r.bStart; j < r.bEnd && r.aStart < r.aEnd; j++ {
		line := newIndex(d.t, d.b[j], d.isCharacterJunk, true)
		for i := r.aStart; i < r.aEnd; i++ {
			if d.t.Tick(); d.t.Equal(d.a[i], d.b[j]) {
				if bestI < 0 {
					bestI, bestJ = i, j
				}
			} else if ratio := line.ratioIfAtLeast(d.t, d.a[i], max(bestRatio, leastSimilarity)); ratio > bestRatio && ratio >= leastSimilarity {
				bestI, bestJ, bestRatio = i, j, ratio
			}
		}
	}
	return bestI, bestJ
}

func (d *differ) pair(before, after o.Value) {
	if d.t.Equal(before, after) {
		d.lines("  ", before)
		return
	}
	var beforeMarks, afterMarks []rune
	for _, e := range editsBetween(newIndex(d.t, after, d.isCharacterJunk, true).against(d.t, before).blocks()) {
		mark := map[string]string{equal: " ", replaced: "^", deleted: "-", inserted: "+"}[e.tag]
		beforeMarks = append(beforeMarks, []rune(strings.Repeat(mark, e.aEnd-e.aStart))...)
		afterMarks = append(afterMarks, []rune(strings.Repeat(mark, e.bEnd-e.bStart))...)
	}
	d.marked("- ", before, beforeMarks)
	d.marked("+ ", after, afterMarks)
}

// marked keeps the line's own white space between the marks, so that they line up under tabs.
func (d *differ) marked(sign string, line o.Value, marks []rune) {
	for i, char := range wtf8.Runes(o.Text(line, "each line")) {
		if i < len(marks) && marks[i] == ' ' && chars.IsSpace(char) {
			marks[i] = char
		}
	}
	d.lines(sign, line)
	if guide := strings.TrimRightFunc(string(marks), chars.IsSpace); guide != "" {
		d.lines("? ", o.NewStr(guide+"\n"))
	}
}
