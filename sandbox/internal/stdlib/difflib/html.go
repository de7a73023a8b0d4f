package difflib

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

var htmlClass = o.NewClass("difflib.HtmlDiff").Plain().WithDict()

func init() { htmlClass.Define(defineHTML) }

// tableCount gives each table of an interpreter its own anchors.
type tableCount struct{ made int }

func defineHTML(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(tabsize=8, wrapcolumn=None, linejunk=None, charjunk=?)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		tabSize, wrapColumn, lineJunk, charJunk := a[0], a[1], a[2], a[3]
		if charJunk == nil {
			charJunk = t.GetAttr(t.Env.Import("difflib"), "IS_CHARACTER_JUNK")
		}
		t.SetAttr(self, "_tabsize", tabSize)
		t.SetAttr(self, "_wrapcolumn", wrapColumn)
		t.SetAttr(self, "_linejunk", lineJunk)
		t.SetAttr(self, "_charjunk", charJunk)
		return o.None
	})
	const parameters = "fromlines, tolines, fromdesc='', todesc='', context=False, numlines=5"
	o.Method(c, "def make_table("+parameters+")", makeTable)
	o.Method(c, "def make_file("+parameters+", *, charset='utf-8')", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		charset := a[6]
		// Subclasses and instances restyle the page through these attributes.
		fields := o.NewDict()
		fields.SetString("styles", t.GetAttr(self, "_styles"))
		fields.SetString("legend", t.GetAttr(self, "_legend"))
		fields.SetString("table", t.CallMethod(self, "make_table", a[:6]...))
		fields.SetString("charset", charset)
		page := t.Binary(o.Mod, t.GetAttr(self, "_file_template"), fields)
		return t.CallMethod(t.CallMethod(page, "encode", charset, o.NewStr("xmlcharrefreplace")), "decode", charset)
	})
	c.Set("_file_template", o.NewStr(pageMarkup))
	c.Set("_styles", o.NewStr(stylesMarkup))
	c.Set("_legend", o.NewStr(legendMarkup))
}

func rowsOf(t *o.Thread, self, before, after o.Value) []row {
	tabSize := t.GetAttr(self, "_tabsize")
	shown := func(t *o.Thread, line o.Value) o.Value {
		return t.CallMethod(t.CallMethod(line, "expandtabs", tabSize), "rstrip", o.NewStr("\r\n"))
	}
	before, after = listOf(t, t.Collect(before), shown), listOf(t, t.Collect(after), shown)
	var delta []string
	size := 0
	for line := range t.Each(compareLines(t, before, after, t.GetAttr(self, "_linejunk"), t.GetAttr(self, "_charjunk"))) {
		delta, size = append(delta, t.Str(line)), size+t.Len(line)
	}
	t.Reserve(size, 16) // a character and its style, on both sides
	return sideBySide(t, delta)
}

func makeTable(t *o.Thread, self o.Value, a []o.Value) o.Value {
	before, after, beforeTitle, afterTitle, wantsContext, reach := a[0], a[1], a[2], a[3], a[4], a[5]
	count := o.State[tableCount](t)
	w := &tableWriter{t: t, out: t.NewBuilder(), id: "diff" + strconv.Itoa(count.made)}
	// Spaces don't collapse, so that a table keeps its indentation without the page's styles.
	w.escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", " ", "&nbsp;")
	count.made++
	rows, emptyNote := rowsOf(t, self, before, after), "No lines"
	if t.Truth(wantsContext) {
		rows, emptyNote = inContext(rows, min(max(t.Index(reach), 0), len(rows))), "No differences"
	}
	if width := t.GetAttr(self, "_wrapcolumn"); t.Truth(width) {
		rows = wrapRows(t, rows, max(1, t.Index(width)))
	}
	w.out.Add(`<table class="diff" id="` + w.id + "\">\n")
	if t.Truth(beforeTitle) || t.Truth(afterTitle) {
		// The titles are documented to be HTML.
		w.out.Add(fmt.Sprintf("<thead><tr><td></td><th colspan=\"2\">%s</th><th colspan=\"2\">%s</th></tr></thead>\n", t.Str(beforeTitle), t.Str(afterTitle)))
	}
	if w.out.Add("<tbody>\n"); len(rows) == 0 {
		w.out.Add(`<tr><td colspan="5">` + emptyNote + "</td></tr>\n")
	}
	w.rows(rows)
	w.out.Add("</tbody>\n</table>\n")
	return w.out.Str()
}

type tableWriter struct {
	t       *o.Thread
	out     *o.Builder
	id      string
	escaper *strings.Replacer
}

func (w *tableWriter) rows(rows []row) {
	var starts []int
	for i, r := range rows {
		if r.isChanged && (i == 0 || !rows[i-1].isChanged) {
			starts = append(starts, i)
		}
	}
	for i, r := range rows {
		if w.t.Tick(); r.isGap {
			w.out.Add("</tbody>\n<tbody>\n")
			continue
		}
		if change, isStart := slices.BinarySearch(starts, i); isStart {
			w.out.Add(fmt.Sprintf(`<tr id="%s-%d"><td class="diff_next"><a href="#%[1]s-%[3]d">&darr;</a></td>`, w.id, change, (change+1)%len(starts)))
		} else {
			w.out.Add("<tr><td></td>")
		}
		w.cell(r.sides[0])
		w.cell(r.sides[1])
		w.out.Add("</tr>\n")
	}
}

func (w *tableWriter) cell(c cell) {
	w.out.Add(`<td class="diff_header">` + c.label + "</td><td>")
	for start, end := 0, 0; start < len(c.text); start = end {
		for end < len(c.text) && c.styles[end] == c.styles[start] {
			end++
		}
		text := w.escaper.Replace(wtf8.String(c.text[start:end]...))
		if style := strings.IndexRune("+-^", c.styles[start]); style >= 0 {
			text = `<span class="diff_` + [...]string{"add", "sub", "chg"}[style] + `">` + text + "</span>"
		}
		w.out.Add(text)
	}
	w.out.Add("</td>")
}
