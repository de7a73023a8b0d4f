package calendar

import (
	"fmt"
	"strings"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// htmlCalendarClass calls its own parts as methods, since subclasses override them.
var htmlCalendarClass = o.NewClass("calendar.HTMLCalendar", calendarClass)

func init() { htmlCalendarClass.Define(defineHTMLCalendar) }

const (
	tableStart = `<table border="0" cellpadding="0" cellspacing="0" class="%s">` + "\n"
	titleRow   = `<tr><th colspan="%d" class="%s">%s</th></tr>`
	pageStart  = `<!DOCTYPE html><html lang="en"><head><meta charset="%s"><title>%d</title>`
)

// markup is one call of a method of an HTMLCalendar.
type markup struct {
	*o.Builder
	t    *o.Thread
	self o.Value
}

func (m markup) addf(format string, args ...any) { m.Add(fmt.Sprintf(format, args...)) }

func (m markup) addPart(method string, args ...o.Value) {
	m.Add(o.Text(m.t.CallMethod(m.self, method, args...), "the result of "+method+"()"))
}

func (m markup) style(name string) string { return m.t.Str(m.t.GetAttr(m.self, "cssclass_"+name)) }

func (m markup) dayStyle(list string, weekday o.Value) string {
	return m.t.Str(m.t.GetItem(m.t.GetAttr(m.self, list), weekday))
}

func (m markup) day(a []o.Value) {
	if day := m.t.Index(a[0]); day == 0 {
		m.addf(`<td class="%s">&nbsp;</td>`, m.style("noday"))
	} else {
		m.addf(`<td class="%s">%d</td>`, m.dayStyle("cssclasses", a[1]), day)
	}
}

func (m markup) week(a []o.Value) {
	m.Add("<tr>")
	for day := range m.t.Each(a[0]) {
		m.addPart("formatday", m.t.Unpack(day, 2)...)
	}
	m.Add("</tr>")
}

func (m markup) weekday(a []o.Value) {
	style, names := m.dayStyle("cssclasses_weekday_head", a[0]), m.t.GetAttr(m.t.Env.Import("calendar"), "day_abbr")
	m.addf(`<th class="%s">%s</th>`, style, m.t.Str(m.t.GetItem(names, a[0])))
}

func (m markup) weekHeader([]o.Value) {
	m.Add("<tr>")
	for day := range m.t.Each(m.t.CallMethod(m.self, "iterweekdays")) {
		m.addPart("formatweekday", day)
	}
	m.Add("</tr>")
}

func (m markup) monthName(a []o.Value) {
	name := time.Month(readMonth(m.t, a).number).String()
	if m.t.Truth(a[2]) {
		name += " " + m.t.Str(a[0])
	}
	m.addf(titleRow, 7, m.style("month_head"), name)
}

func (m markup) month(a []o.Value) {
	m.addf(tableStart, m.style("month"))
	m.addPart("formatmonthname", a...)
	m.Add("\n")
	m.addPart("formatweekheader")
	for week := range m.t.Each(m.t.CallMethod(m.self, "monthdays2calendar", a[0], a[1])) {
		m.Add("\n")
		m.addPart("formatweek", week)
	}
	m.Add("\n</table>\n")
}

func (m markup) year(a []o.Value) {
	width := max(m.t.Index(a[1]), 1)
	m.addf(tableStart+titleRow+"<tr>", m.style("year"), width, m.style("year_head"), m.t.Str(a[0]))
	for i := range 12 {
		if i > 0 && i%width == 0 {
			m.Add("</tr><tr>")
		}
		m.Add("<td>")
		m.addPart("formatmonth", a[0], o.Int(i+1), o.False)
		m.Add("</td>")
	}
	m.Add("</tr></table>")
}

func formatYearPage(t *o.Thread, self o.Value, a []o.Value) o.Value {
	year, width, css, givenEncoding := a[0], a[1], a[2], a[3]
	m, encoding := markup{t.NewBuilder(), t, self}, givenEncoding
	if o.IsNone(encoding) {
		encoding = o.NewStr("utf-8")
	}
	if m.addf(pageStart, t.Str(encoding), t.Index(year)); !o.IsNone(css) {
		m.addf(`<link rel="stylesheet" href="%s">`, t.Str(css))
	}
	m.Add("</head><body>\n")
	m.addPart("formatyear", year, width)
	m.Add("\n</body></html>\n")
	return t.CallMethod(m.Str(), "encode", encoding, o.NewStr("xmlcharrefreplace"))
}

func defineHTMLCalendar(c *o.Class) {
	// A tuple, since all interpreters share the class.
	days := o.TupleOf(o.NewStrList(strings.Fields("mon tue wed thu fri sat sun")).Items)
	c.Set("cssclasses", days)
	c.Set("cssclasses_weekday_head", days)
	for _, name := range []string{"noday", "month_head", "month", "year_head", "year"} {
		c.Set("cssclass_"+name, o.NewStr(strings.TrimSuffix(name, "_head")))
	}
	part := func(signature string, write func(markup, []o.Value)) {
		o.Method(c, "def format"+signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			m := markup{t.NewBuilder(), t, self}
			write(m, a)
			return m.Str()
		})
	}
	part("day(day, weekday)", markup.day)
	part("week(theweek)", markup.week)
	part("weekday(day)", markup.weekday)
	part("weekheader()", markup.weekHeader)
	part("monthname(theyear, themonth, withyear=True)", markup.monthName)
	part("month(theyear, themonth, withyear=True)", markup.month)
	part("year(theyear, width=3)", markup.year)
	o.Method(c, "def formatyearpage(theyear, width=3, css='calendar.css', encoding=None)", formatYearPage)
}
