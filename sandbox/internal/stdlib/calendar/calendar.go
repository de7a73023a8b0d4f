// Package calendar is the calendar module, in English.
package calendar

import (
	"strings"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
)

var (
	illegalMonthError   = o.NewClass("calendar.IllegalMonthError", o.ValueError)
	illegalWeekdayError = o.NewClass("calendar.IllegalWeekdayError", o.ValueError)
	namesClass          = o.NewClass("calendar._localized_names").Final()
)

// names is a read-only list of the names of months or days.
type names struct{ list *o.List }

func (*names) Type() *o.Type { return namesClass.AsType() }

func init() {
	calendarClass.Define(defineCalendar)
	textCalendarClass.Define(defineTextCalendar)
	explain := func(class *o.Class, what, valid string) {
		class.Define(func(c *o.Class) {
			o.Method(c, "def __str__()", func(t *o.Thread, e *o.Exception, _ []o.Value) o.Value {
				return o.NewStr("bad " + what + " number " + t.Repr(t.GetItem(e.Args, o.Int(0))) + "; must be " + valid)
			})
		})
	}
	explain(illegalMonthError, "month", "1-12")
	explain(illegalWeekdayError, "weekday", "0 (Monday) to 6 (Sunday)")
	namesClass.Define(func(c *o.Class) {
		o.Method(c, "def __len__()", func(_ *o.Thread, n *names, _ []o.Value) o.Value { return o.Int(len(n.list.Items)) })
		o.Method(c, "def __getitem__(i)", func(t *o.Thread, n *names, a []o.Value) o.Value { return t.GetItem(n.list, a[0]) })
	})
	o.RegisterModule("calendar", load)
}

// addNames adds the full and short names, and an enum whose members are also the module's.
func addNames(t *o.Thread, m *o.Module, enumName string, first int, full []string) (enum o.Value) {
	short, members := make([]string, len(full)), o.NewDict()
	for i, name := range full[first:] {
		short[first+i] = name[:3]
		members.SetString(strings.ToUpper(name), o.Int(first+i))
	}
	m.Set(strings.ToLower(enumName)+"_name", &names{o.NewStrList(full)})
	m.Set(strings.ToLower(enumName)+"_abbr", &names{o.NewStrList(short)})
	enum = t.Invoke(t.GetAttr(t.Env.Import("enum"), "IntEnum"), nil, []o.Value{o.NewStr(enumName), members, o.NewStr(m.Name)}, []string{"module"})
	t.SetAttr(enum, "__repr__", o.NewMethod("def __repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr(m.Name + "." + t.Str(t.GetAttr(self, "name")))
	}))
	for _, name := range members.StringKeys() {
		m.Set(name, t.GetAttr(enum, name))
	}
	m.Set(enumName, enum)
	return enum
}

// month is a month of any year.
type month struct{ year, number int }

func readMonth(t *o.Thread, a []o.Value) month {
	m := month{timemod.CInt(t, a[0]), t.ClampedIndex(t.IndexValue(a[1]))}
	if m.number < 1 || m.number > 12 {
		panic(illegalMonthError.New(a[1]))
	}
	return m
}

func (m month) weekday(day int) int { return timemod.Weekday(timemod.Midnight(m.year, m.number, day)) }

func (m month) length() int { return timemod.DaysIn(m.year, m.number) }

func leapYearsBefore(t *o.Thread, year o.Value) o.Value {
	every := func(period o.Int) o.Value { return t.Binary(o.FloorDiv, t.Binary(o.Sub, year, o.Int(1)), period) }
	return t.Binary(o.Add, t.Binary(o.Sub, every(4), every(100)), every(400))
}

func load(t *o.Thread, m *o.Module) {
	months, days, lengths := []string{""}, []string{}, []o.Value{o.Int(0)}
	for number := 1; number <= 12; number++ {
		months, lengths = append(months, time.Month(number).String()), append(lengths, o.Int(month{1, number}.length()))
	}
	for weekday := range 7 {
		days = append(days, timemod.DayName(weekday))
	}
	addNames(t, m, "Month", 1, months)
	day := addNames(t, m, "Day", 0, days)
	m.Set("mdays", o.NewList(lengths))
	m.Set("error", o.ValueError)
	m.Classes(calendarClass, textCalendarClass, htmlCalendarClass, illegalMonthError, illegalWeekdayError)
	m.Func("def isleap(year)", func(t *o.Thread, a []o.Value) o.Value {
		divides := func(period o.Int) bool { return t.Equal(t.Binary(o.Mod, a[0], period), o.Int(0)) }
		return o.Bool(divides(4) && (!divides(100) || divides(400)))
	})
	m.Func("def leapdays(y1, y2)", func(t *o.Thread, a []o.Value) o.Value {
		return t.Binary(o.Sub, leapYearsBefore(t, a[1]), leapYearsBefore(t, a[0]))
	})
	m.Func("def weekday(year, month, day)", func(t *o.Thread, a []o.Value) o.Value {
		// The calendar repeats every 400 years.
		given, date := month{2000 + timemod.CInt(t, a[0])%400, timemod.CInt(t, a[1])}, timemod.CInt(t, a[2])
		timemod.CheckDate(given.year, given.number, date)
		return t.Call(day, o.Int(given.weekday(date)))
	})
	m.Func("def monthrange(year, month)", func(t *o.Thread, a []o.Value) o.Value {
		given := readMonth(t, a)
		return o.NewTuple(t.Call(day, o.Int(given.weekday(1))), o.Int(given.length()))
	})
	m.Func("def timegm(tuple)", timegm)
	addShortcuts(t, m)
	m.Unsupported("LocaleTextCalendar", "LocaleHTMLCalendar", "different_locale", "format", "formatstring")
}

func timegm(t *o.Thread, a []o.Value) o.Value {
	fields := t.Unpack(t.GetItem(a[0], &o.Slice{Start: o.None, Stop: o.Int(6), Step: o.None}), 6)
	year, number := timemod.CInt(t, fields[0]), timemod.CInt(t, fields[1])
	timemod.CheckDate(year, number, 1)
	total := o.Value(o.Int(timemod.Midnight(year, number, 0).Unix()))
	for i, seconds := range []o.Int{86400, 3600, 60, 1} {
		total = t.Binary(o.Add, total, t.Binary(o.Mul, fields[2+i], seconds))
	}
	return total
}

// addShortcuts offers the methods of one shared calendar as functions.
func addShortcuts(t *o.Thread, m *o.Module) {
	shared := t.Call(textCalendarClass)
	for _, pair := range [][2]string{
		{"firstweekday", "getfirstweekday"}, {"monthcalendar", "monthdayscalendar"}, {"week", "formatweek"}, {"prweek", "prweek"},
		{"weekheader", "formatweekheader"}, {"month", "formatmonth"}, {"prmonth", "prmonth"}, {"calendar", "formatyear"}, {"prcal", "pryear"},
	} {
		m.Set(pair[0], t.GetAttr(shared, pair[1]))
	}
	m.Func("def setfirstweekday(firstweekday)", func(t *o.Thread, a []o.Value) o.Value {
		if t.Test(o.Gt, o.Int(0), a[0]) || t.Test(o.Gt, a[0], o.Int(6)) {
			panic(illegalWeekdayError.New(a[0]))
		}
		return t.CallMethod(shared, "setfirstweekday", a[0])
	})
}
