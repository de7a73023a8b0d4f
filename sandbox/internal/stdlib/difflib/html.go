package difflib

import (
	"fmt"
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
)

var htmlClass = o.NewClass("difflib.HtmlDiff").Plain().WithDict()

func init() { htmlClass.Define(defineHTML) }

// tableCount gives each table of an interpreter its own anchors.
type tableCount struct{ made int }

func defineHTML(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(tabsize=8, wrapcolumn=None, linejunk=None, charjunk=?)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if a[3] == nil {
			a[3] = t.GetAttr(t.Env.Import("difflib"), "IS_CHARACTER_JUNK")
		}
		for i, name := range []string{"_tabsize", "_wrapcolumn", "_linejunk", "_charjunk"} {
			t.SetAttr(self, name, a[i])
		}
		return o.None
	})
	const parameters = "fromlines, tolines, fromdesc='', todesc='', context=False, numlines=5"
	o.Method(c, "def make_table("+parameters+")", makeTable)
	o.Method(c, "def make_file("+parameters+", *, charset='utf-8')", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		// Subclasses and instances restyle the page through these attributes.
		fields := o.NewDict()
		fields.SetString("styles", t.GetAttr(self, "_styles"))
		fields.SetString("legend", t.GetAttr(self, "_legend"))
		fields.SetString("table", t.CallMethod(self, "make_table", a[:6]...))
		fields.SetString("charset", a[6])
		page := t.Binary(o.Mod, t.GetAttr(self, "_file_template"), fields)
		return t.CallMethod(t.CallMethod(page, "encode", a[6], o.NewStr("xmlcharrefreplace")), "decode", a[6])
	})
	c.Set("_file_template", o.NewStr(pageMarkup))
	c.Set("_styles", o.NewStr(stylesMarkup))
	c.Set("_legend", o.NewStr(legendMarkup))
}

// withTabsFilled repeats each tab to its width, so that tabs and spaces still differ.
func withTabsFilled(t *o.Thread, lines, tabSize o.Value) o.Value {
	return listOf(t, t.Collect(lines), func(t *o.Thread, line o.Value) o.Value {
		hidden := t.CallMethod(line, "replace", o.NewStr(" "), o.NewStr("\x00"))
		filled := strings.ReplaceAll(t.Str(t.CallMethod(hidden, "expandtabs", tabSize)), " ", "\t")
		return o.NewStr(strings.TrimRight(strings.ReplaceAll(filled, "\x00", " "), "\n"))
	})
}

func rowsOf(t *o.Thread, self, before, after o.Value) []row {
	tabSize := t.GetAttr(self, "_tabsize")
	before, after = withTabsFilled(t, before, tabSize), withTabsFilled(t, after, tabSize)
	var delta []string
	size := 0
	for line := range t.Each(compareLines(t, before, after, t.GetAttr(self, "_linejunk"), t.GetAttr(self, "_charjunk"))) {
		delta, size = append(delta, t.Str(line)), size+t.Len(line)
	}
	t.Reserve(size, 16) // a character and its style, on both sides
	return sideBySide(t, delta)
}

func makeTable(t *o.Thread, self o.Value, a []o.Value) o.Value {
	count := o.State[tableCount](t)
	w := &tableWriter{t: t, out: t.NewBuilder(), number: strconv.Itoa(count.made)}
	count.made++
	rows, reach, emptyNote := rowsOf(t, self, a[0], a[1]), t.Index(a[5]), "Empty File"
	if reach < 0 {
		panic(o.Unsupported("a negative numlines"))
	} else if reach = min(reach, 1<<30); t.Truth(a[4]) {
		rows, emptyNote = inContext(rows, reach), "No Differences Found"
	}
	if width := t.GetAttr(self, "_wrapcolumn"); t.Truth(width) {
		if t.Index(width) < 0 {
			panic(o.RecursionError.Errorf("maximum recursion depth exceeded"))
		}
		rows = wrapRows(t, rows, max(1, t.Index(width)))
	}
	header := ""
	if t.Truth(a[2]) || t.Truth(a[3]) {
		header = fmt.Sprintf("<thead><tr>"+headerMarkup+headerMarkup+"</tr></thead>", t.Str(a[2]), t.Str(a[3]))
	}
	w.out.Add(fmt.Sprintf(tableMarkup, w.anchor("top"), header))
	if len(rows) == 0 {
		side := `<td class="diff_next">` + w.link("top", "t") + "</td><td></td><td>&nbsp;" + emptyNote + "&nbsp;</td>"
		w.out.Add(rowMargin + "<tr>" + side + side + "</tr>\n")
	} else {
		w.rows(rows, reach)
	}
	w.out.Add("        </tbody>\n    </table>")
	return w.out.Str()
}

type tableWriter struct {
	t      *o.Thread
	out    *o.Builder
	number string
}

func (w *tableWriter) anchor(name string) string { return "difflib_chg_to" + w.number + "__" + name }

func (w *tableWriter) link(name, text string) string {
	return `<a href="#` + w.anchor(name) + `">` + text + "</a>"
}

// navigation links each change to the next, whose anchor stands a few rows above it.
func (w *tableWriter) navigation(rows []row, reach int) (ids, links []string) {
	ids, links = make([]string, len(rows)), make([]string, len(rows))
	links[0] = w.link("0", "f")
	changes, last := 0, 0
	for i, r := range rows {
		if r.isChanged && (i == 0 || !rows[i-1].isChanged) {
			ids[max(0, i-reach)] = ` id="` + w.anchor(strconv.Itoa(changes)) + `"`
			changes++
			links[i], last = w.link(strconv.Itoa(changes), "n"), i
		}
	}
	links[last] = w.link("top", "t")
	return ids, links
}

func (w *tableWriter) rows(rows []row, reach int) {
	ids, links := w.navigation(rows, reach)
	for i, r := range rows {
		if w.t.Tick(); !r.isGap {
			w.out.Add(rowMargin + `<tr><td class="diff_next"` + ids[i] + ">" + links[i] + "</td>")
			w.cell("from", r.sides[0])
			w.out.Add(`<td class="diff_next">` + links[i] + "</td>")
			w.cell("to", r.sides[1])
			w.out.Add("</tr>\n")
		} else if i > 0 {
			w.out.Add("        </tbody>        \n        <tbody>\n")
		}
	}
}

func (w *tableWriter) cell(side string, c cell) {
	if w.out.Add(`<td class="diff_header"`); c.label != "" && c.label != ">" {
		w.out.Add(` id="` + side + w.number + "_" + c.label + `"`)
	}
	w.out.Add(">" + c.label + `</td><td nowrap="nowrap">`)
	end, current := len(c.text), rune(plainStyle)
	for end > 0 && c.styles[end-1] == plainStyle && c.text[end-1] != ' ' && chars.IsSpace(c.text[end-1]) {
		end--
	}
	restyle := func(style rune) {
		if style != current && current != plainStyle {
			w.out.Add("</span>")
		}
		if style != current && style != plainStyle {
			w.out.Add(`<span class="diff_` + [...]string{"add", "sub", "chg"}[strings.IndexRune("+-^", style)] + `">`)
		}
		current = style
	}
	if c.startsSpan != 0 {
		restyle(c.startsSpan)
	}
	for i, r := range c.text[:end] {
		restyle(c.styles[i])
		if special := strings.IndexRune("&<> \t", r); special >= 0 {
			w.out.Add([...]string{"&amp;", "&lt;", "&gt;", "&nbsp;", "&nbsp;"}[special])
		} else {
			w.out.AddRune(r)
		}
	}
	restyle(plainStyle)
	w.out.Add("</td>")
}
