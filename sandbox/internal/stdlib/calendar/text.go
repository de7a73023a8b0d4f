package calendar

import (
	"fmt"
	"strings"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
)

// textCalendarClass calls its own parts as methods, since subclasses override them.
var textCalendarClass = o.NewClass("calendar.TextCalendar", calendarClass)

func centered(t *o.Thread, text string, width o.Value) o.Value {
	return t.CallMethod(o.NewStr(text), "center", width)
}

func joined(t *o.Thread, separator string, items []o.Value) o.Value {
	return t.CallMethod(o.NewStr(separator), "join", o.NewList(items))
}

func defineTextParts(c *o.Class) {
	o.Method(c, "def formatday(day, weekday, width)", func(t *o.Thread, _ o.Value, a []o.Value) o.Value {
		if day := t.Index(a[0]); day != 0 {
			return centered(t, fmt.Sprintf("%2d", day), a[2])
		}
		return centered(t, "", a[2])
	})
	o.Method(c, "def formatweek(theweek, width)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		days := t.Collect(a[0])
		for i, day := range days {
			pair := t.Unpack(day, 2)
			days[i] = t.CallMethod(self, "formatday", pair[0], pair[1], a[1])
		}
		return joined(t, " ", days)
	})
	o.Method(c, "def formatweekday(day, width)", func(t *o.Thread, _ o.Value, a []o.Value) o.Value {
		list := "day_abbr"
		if t.Index(a[1]) >= len("Wednesday") {
			list = "day_name"
		}
		name := t.GetItem(t.GetAttr(t.Env.Import("calendar"), list), a[0])
		return t.CallMethod(t.GetItem(name, &o.Slice{Start: o.None, Stop: a[1], Step: o.None}), "center", a[1])
	})
	o.Method(c, "def formatweekheader(width)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		days := t.Collect(t.CallMethod(self, "iterweekdays"))
		for i, day := range days {
			days[i] = t.CallMethod(self, "formatweekday", day, a[0])
		}
		return joined(t, " ", days)
	})
	o.Method(c, "def formatmonthname(theyear, themonth, width, withyear=True)", func(t *o.Thread, _ o.Value, a []o.Value) o.Value {
		year, width, withYear := a[0], a[2], a[3]
		name := time.Month(readMonth(t, a).number).String()
		if t.Truth(withYear) {
			name += " " + t.Repr(year)
		}
		return centered(t, name, width)
	})
}

// page lays out months as text.
type page struct {
	t                    *o.Thread
	calendar             o.Value
	dayWidth, lineHeight int
	out                  *o.Builder
}

func newPage(t *o.Thread, calendar, width, height o.Value) *page {
	return &page{t, calendar, max(timemod.CInt(t, width), 2), max(timemod.CInt(t, height), 1), t.NewBuilder()}
}

func (p *page) monthWidth() int { return 7*(p.dayWidth+1) - 1 }

func (p *page) addLine(line o.Value) {
	p.out.Add(p.t.Str(p.t.CallMethod(line, "rstrip")))
	p.out.Repeat("\n", p.lineHeight)
}

func (p *page) monthLines(year, number, hasYear o.Value) []o.Value {
	lines := []o.Value{
		p.t.CallMethod(p.calendar, "formatmonthname", year, number, o.Int(p.monthWidth()), hasYear),
		p.t.CallMethod(p.calendar, "formatweekheader", o.Int(p.dayWidth)),
	}
	for _, week := range p.t.Collect(p.t.CallMethod(p.calendar, "monthdays2calendar", year, number)) {
		lines = append(lines, p.t.CallMethod(p.calendar, "formatweek", week, o.Int(p.dayWidth)))
	}
	return lines
}

// addRow sets months side by side.
func (p *page) addRow(months [][]o.Value, gap string) {
	for row := 0; ; row++ {
		var columns []o.Value
		isEmpty := true
		for _, lines := range months {
			text := ""
			if row < len(lines) {
				text, isEmpty = p.t.Str(lines[row]), false
			}
			columns = append(columns, centered(p.t, text, o.Int(p.monthWidth())))
		}
		if isEmpty {
			return
		}
		p.addLine(joined(p.t, gap, columns))
	}
}

func formatYear(t *o.Thread, self o.Value, a []o.Value) o.Value {
	year, dayWidth, weekHeight, givenGap, givenMonthsPerRow := a[0], a[1], a[2], a[3], a[4]
	p, gap, perRow := newPage(t, self, dayWidth, weekHeight), max(timemod.CInt(t, givenGap), 2), monthsPerRow(t, givenMonthsPerRow)
	t.Reserve(p.monthWidth()+gap, perRow)
	p.addLine(centered(t, t.Repr(year), o.Int((p.monthWidth()+gap)*perRow-gap)))
	for first := 1; first <= 12; first += perRow {
		var months [][]o.Value
		for number := first; number < min(first+perRow, 13); number++ {
			months = append(months, p.monthLines(year, o.Int(number), o.False))
		}
		p.out.Repeat("\n", p.lineHeight)
		p.addRow(months, strings.Repeat(" ", gap))
	}
	return p.out.Str()
}

func defineTextCalendar(c *o.Class) {
	defineTextParts(c)
	o.Method(c, "def formatmonth(theyear, themonth, w=0, l=0)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		year, month, dayWidth, weekHeight := a[0], a[1], a[2], a[3]
		p := newPage(t, self, dayWidth, weekHeight)
		for _, line := range p.monthLines(year, month, o.True) {
			p.addLine(line)
		}
		return p.out.Str()
	})
	o.Method(c, "def formatyear(theyear, w=2, l=1, c=6, m=3)", formatYear)
	for _, unit := range []string{"week", "month", "year"} {
		o.VariadicMethod(c, "pr"+unit, func(t *o.Thread, self o.Value, args []o.Value, names []string) o.Value {
			text := t.Invoke(t.GetAttr(self, "format"+unit), nil, args, names)
			return t.Invoke(t.GetAttr(t.Env.Import("builtins"), "print"), nil, []o.Value{text, o.NewStr("")}, []string{"end"})
		})
	}
}
