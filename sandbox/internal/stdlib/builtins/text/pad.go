package text

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// pad puts copies of fill on each side of text.
func pad(t *o.Thread, text, fill string, left, right int) string {
	if left+right <= 0 {
		return text
	}
	t.Reserve(left+right, len(fill))
	t.Reserve((left+right)*len(fill)+len(text), 1)
	return strings.Repeat(fill, left) + text + strings.Repeat(fill, right)
}

func (k kind) fill(v o.Value, method string) string {
	if v == nil {
		return " "
	}
	fill, ok := k.operand(v)
	switch {
	case ok && k.count(fill) == 1:
		return fill
	case k != strKind:
		panic(o.TypeError.Errorf("%s() argument 2 must be a byte string of length 1, not %s", method, argumentType(v)))
	case ok:
		panic(o.TypeError.Errorf("The fill character must be exactly one character long"))
	}
	panic(o.TypeError.Errorf("The fill character must be a unicode character, not %s", o.TypeName(v)))
}

func argumentType(v o.Value) string {
	if o.IsNone(v) {
		return "None"
	}
	return o.TypeName(v)
}

// defineJustify takes the rule for how much of the margin goes on the left.
func (k kind) defineJustify(c *o.Class, name string, onLeft func(margin, width int) int) {
	o.Method(c, name+"(width, fillchar=?, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		width, fill := max(t.Index(a[0]), 0), k.fill(a[1], name)
		margin := max(width-length(self), 0)
		left := onLeft(margin, width)
		return k.result(self, pad(t, content(self), fill, left, margin-left))
	})
}

func (k kind) expandTabs(t *o.Thread, text string, size int) string {
	if !strings.Contains(text, "\t") {
		return text
	}
	out := t.NewBuilder()
	for {
		t.Tick()
		before, after, hasTab := strings.Cut(text, "\t")
		if out.Add(before); !hasTab {
			return out.String()
		}
		// The text before this piece ends on a tab stop.
		if size > 0 {
			column := k.count(before[max(strings.LastIndexByte(before, '\n'), strings.LastIndexByte(before, '\r'))+1:])
			out.Repeat(" ", size-column%size)
		}
		text = after
	}
}

// ExpandTabs is str.expandtabs.
func ExpandTabs(t *o.Thread, text string, size o.Value) string {
	return strKind.expandTabs(t, text, shortInt(t, size))
}

func (k kind) definePadding(c *o.Class) {
	k.defineJustify(c, "ljust", func(int, int) int { return 0 })
	k.defineJustify(c, "rjust", func(margin, _ int) int { return margin })
	k.defineJustify(c, "center", func(margin, width int) int { return margin/2 + margin&width&1 })
	o.Method(c, "zfill(width, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		width := max(t.Index(a[0]), 0)
		text, margin := content(self), width-length(self)
		if margin > 0 && text != "" && (text[0] == '+' || text[0] == '-') {
			return k.result(self, text[:1]+pad(t, text[1:], "0", margin, 0))
		}
		return k.result(self, pad(t, text, "0", margin, 0))
	})
	k.transform(c, "expandtabs(tabsize=8)", func(t *o.Thread, text string, a []o.Value) string {
		return k.expandTabs(t, text, shortInt(t, a[0]))
	})
}
