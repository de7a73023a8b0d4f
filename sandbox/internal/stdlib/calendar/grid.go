package calendar

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
)

var (
	calendarClass = o.NewClass("calendar.Calendar").Plain().WithDict()
	cellsClass    = o.NewIteratorClass("generator").Final()
)

// cell is one square of a month's grid. Its number is 0 if it belongs to the month before or after.
type cell struct {
	timemod.Fields
	number int
}

func firstWeekday(t *o.Thread, self o.Value) int {
	return t.Index(t.Binary(o.Mod, t.GetAttr(self, "_firstweekday"), o.Int(7)))
}

// cells fills whole weeks.
func (m month) cells(first int) (cells []cell) {
	for day := 1 - (m.weekday(1)+7-first)%7; day <= m.length() || len(cells)%7 != 0; day++ {
		next := cell{Fields: timemod.FieldsOf(timemod.Midnight(m.year, m.number, day))}
		if next.Month == m.number {
			next.number = day
		}
		cells = append(cells, next)
	}
	return cells
}

func iterate(items []o.Value) o.Value {
	return o.NewIterator(cellsClass, func() (item o.Value) {
		if len(items) > 0 {
			item, items = items[0], items[1:]
		}
		return item
	})
}

func rows(items []o.Value, width int) *o.List {
	all := o.NewList(nil)
	for row := range slices.Chunk(items, width) {
		all.Items = append(all.Items, o.NewList(row))
	}
	return all
}

// defineView defines the iterator over one form of cell and, for some, the tables of a month and a year.
func defineView(c *o.Class, form string, hasTables bool, show func(*o.Thread, cell) o.Value) {
	list := func(t *o.Thread, self o.Value, m month) (items []o.Value) {
		for _, square := range m.cells(firstWeekday(t, self)) {
			items = append(items, show(t, square))
		}
		return items
	}
	o.Method(c, "def itermonth"+form+"(year, month)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return iterate(list(t, self, readMonth(t, a)))
	})
	if !hasTables {
		return
	}
	o.Method(c, "def month"+form+"calendar(year, month)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return rows(list(t, self, readMonth(t, a)), 7)
	})
	o.Method(c, "def year"+form+"calendar(year, width=3)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		var months []o.Value
		for number := 1; number <= 12; number++ {
			months = append(months, rows(list(t, self, month{timemod.CInt(t, a[0]), number}), 7))
		}
		return rows(months, monthsPerRow(t, a[1]))
	})
}

func monthsPerRow(t *o.Thread, v o.Value) int {
	count := timemod.CInt(t, v)
	if count < 1 {
		panic(o.ValueError.Errorf("a row must hold at least one month"))
	}
	return count
}

func defineCalendar(c *o.Class) {
	o.DictAttribute(c)
	get := func(t *o.Thread, self o.Value) o.Value { return o.Int(firstWeekday(t, self)) }
	set := func(t *o.Thread, self, weekday o.Value) { t.SetAttr(self, "_firstweekday", weekday) }
	o.Property(c, "firstweekday", get, set)
	o.Method(c, "def getfirstweekday()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return get(t, self) })
	for _, signature := range []string{"def __init__(firstweekday=0)", "def setfirstweekday(firstweekday)"} {
		o.Method(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			set(t, self, a[0])
			return o.None
		})
	}
	o.Method(c, "def iterweekdays()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		var weekdays []o.Value
		for i := range 7 {
			weekdays = append(weekdays, o.Int((firstWeekday(t, self)+i)%7))
		}
		return iterate(weekdays)
	})
	fields := func(c cell) []o.Value {
		return []o.Value{o.Int(c.Year), o.Int(c.Month), o.Int(c.Day), o.Int(c.Weekday)}
	}
	defineView(c, "days", true, func(_ *o.Thread, c cell) o.Value { return o.Int(c.number) })
	defineView(c, "days2", true, func(_ *o.Thread, c cell) o.Value { return o.NewTuple(o.Int(c.number), o.Int(c.Weekday)) })
	defineView(c, "days3", false, func(_ *o.Thread, c cell) o.Value { return o.TupleOf(fields(c)[:3]) })
	defineView(c, "days4", false, func(_ *o.Thread, c cell) o.Value { return o.TupleOf(fields(c)) })
	defineView(c, "dates", true, func(t *o.Thread, c cell) o.Value {
		return t.CallMethod(t.Env.Import("datetime"), "date", fields(c)[:3]...)
	})
}
