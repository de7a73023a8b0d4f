package datetime

import (
	"fmt"
	"math"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
)

var (
	dateClass    = o.NewClass("datetime.date")
	isoDateClass = o.NewClass("datetime.IsoCalendarDate", o.TupleClass).Final()
)

// The ordinals of 1970-01-01 and 9999-12-31.
const (
	epochOrdinal = 719163
	maxOrdinal   = 3652059
)

type date struct{ year, month, day int }

// dated is a date or a datetime.
type dated interface {
	o.Value
	civil() date
}

func (*date) Type() *o.Type { return dateClass.AsType() }

func (d date) civil() date { return d }

func (d date) arguments() ([]o.Value, int) { return integers(d.year, d.month, d.day).Items, 0 }

func (d date) midnight() time.Time { return timemod.Midnight(d.year, d.month, d.day) }

func (d date) ordinal() int { return int(d.midnight().Unix()/86400) + epochOrdinal }

func (d date) isoDate() string { return fmt.Sprintf("%04d-%02d-%02d", d.year, d.month, d.day) }

func newDate(year, month, day int) *date {
	timemod.CheckDate(year, month, day)
	return &date{year, month, day}
}

func dateAt(moment time.Time) *date {
	year, month, day := moment.Date()
	return newDate(year, int(month), day)
}

func dateFromOrdinal(ordinal int) *date {
	return dateAt(time.Unix(int64(ordinal-epochOrdinal)*86400, 0).UTC())
}

func (d date) plusDays(days int) *date {
	if days == 0 {
		return &d
	}
	ordinal := d.ordinal() + days
	if ordinal < 1 || ordinal > maxOrdinal {
		panic(o.OverflowError.Errorf("date value out of range"))
	}
	return dateFromOrdinal(ordinal)
}

func dateFromISOWeek(year, week, day int) *date {
	if year < 1 || year > 9999 {
		panic(o.ValueError.Errorf("Year is out of range: %d", year))
	}
	if timemod.CheckISOWeek(year, week); day < 1 || day > 7 {
		panic(o.ValueError.Errorf("Invalid day: %d (range is [1, 7])", day))
	}
	return dateAt(timemod.FromISO(year, week, day))
}

func readDate(t *o.Thread, a []o.Value) *date {
	for i, name := range [...]string{"year", "month", "day"} {
		if a[i] == nil {
			panic(o.TypeError.Errorf("function missing required argument '%s' (pos %d)", name, i+1))
		}
	}
	return newDate(timemod.CInt(t, a[0]), timemod.CInt(t, a[1]), timemod.CInt(t, a[2]))
}

func defineDate(c *o.Class) {
	defineCreation(c, "date(year=?, month=?, day=?)", packing{[]int{2, 1, 1}, 4, -1},
		func(t *o.Thread, a []o.Value) constructible { return readDate(t, a) })
	defineFields(c, "(year=?, month=?, day=?)", func(t *o.Thread, a []o.Value) constructible { return readDate(t, a) })
	c.Set("min", &date{1, 1, 1})
	c.Set("max", &date{9999, 12, 31})
	c.Set("resolution", &delta{1, 0})
	defineDateSources(c)
	defineDateOperators(c)
	o.Getter(c, "year", func(_ *o.Thread, d dated) o.Value { return o.Int(d.civil().year) })
	o.Getter(c, "month", func(_ *o.Thread, d dated) o.Value { return o.Int(d.civil().month) })
	o.Getter(c, "day", func(_ *o.Thread, d dated) o.Value { return o.Int(d.civil().day) })
	query(c, "toordinal", func(_ *o.Thread, d dated) o.Value { return o.Int(d.civil().ordinal()) })
	query(c, "weekday", func(_ *o.Thread, d dated) o.Value { return o.Int(timemod.Weekday(d.civil().midnight())) })
	query(c, "isoweekday", func(_ *o.Thread, d dated) o.Value { return o.Int(timemod.Weekday(d.civil().midnight()) + 1) })
	query(c, "isocalendar", func(_ *o.Thread, d dated) o.Value {
		midnight := d.civil().midnight()
		year, week := midnight.ISOWeek()
		return o.NewInstance(isoDateClass, integers(year, week, timemod.Weekday(midnight)+1))
	})
	query(c, "isoformat", func(_ *o.Thread, d dated) o.Value { return o.NewStr(d.civil().isoDate()) })
	query(c, "__str__", func(t *o.Thread, self o.Value) o.Value { return t.CallMethod(self, "isoformat") })
	query(c, "timetuple", func(_ *o.Thread, d dated) o.Value { return timemod.FieldsOf(d.civil().midnight()).StructTime() })
	query(c, "ctime", func(_ *o.Thread, d dated) o.Value { return o.NewStr(timemod.FieldsOf(d.civil().midnight()).Ctime(4)) })
	o.Method(c, "strftime(format)", func(t *o.Thread, d dated, a []o.Value) o.Value {
		return clockAt(0).format(t, timemod.FieldsOf(d.civil().midnight()), a[0], o.None)
	})
	defineRepr(c, func(_ *o.Thread, d dated) string {
		return fmt.Sprintf("%d, %d, %d", d.civil().year, d.civil().month, d.civil().day)
	})
}

func defineDateSources(c *o.Class) {
	o.ClassMethod(c, "today()", func(t *o.Thread, class *o.Class, _ []o.Value) o.Value {
		return t.CallMethod(class, "fromtimestamp", o.Float(float64(t.Env.Now().UnixMicro())/second))
	})
	o.ClassMethod(c, "fromtimestamp(timestamp, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		whole, fraction := timemod.Seconds(t, a[0])
		return as(t, class, dateAt(timemod.FromUnix(t, whole+int64(math.Floor(fraction)))))
	})
	o.ClassMethod(c, "fromordinal(ordinal, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		ordinal := timemod.CInt(t, a[0])
		if ordinal < 1 {
			panic(o.ValueError.Errorf("ordinal must be >= 1"))
		}
		return as(t, class, dateFromOrdinal(ordinal))
	})
	o.ClassMethod(c, "fromisocalendar(year, week, day)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		return as(t, class, dateFromISOWeek(timemod.CInt(t, a[0]), timemod.CInt(t, a[1]), timemod.CInt(t, a[2])))
	})
	defineFromISO(c, func(_ *o.Thread, text string) constructible {
		if build := parseISODate(text); build != nil {
			return build()
		}
		return nil
	})
}

// operands finds the T and the timedelta of an addition, in either order.
func operands[T o.Value](left, right o.Value) (self o.Value, native T, d *delta, ok bool) {
	if o.IsInstance(left, deltaClass) {
		left, right = right, left
	}
	native, isNative := o.As[T](left)
	d, isDelta := o.As[*delta](right)
	return left, native, d, isNative && isDelta
}

func defineDateOperators(c *o.Class) {
	o.DefineOperator(c, o.Add, func(t *o.Thread, left, right o.Value) o.Value {
		self, d, span, ok := operands[*date](left, right)
		if !ok {
			return o.NotImplemented
		}
		return as(t, o.ClassOf(self), d.plusDays(span.days))
	})
	o.DefineOperator(c, o.Sub, func(t *o.Thread, left, right o.Value) o.Value {
		if d, ok := o.As[*date](left); ok {
			switch other := o.Unwrap(right).(type) {
			case *date:
				return newDelta(d.ordinal()-other.ordinal(), 0)
			case *delta:
				return as(t, o.ClassOf(left), d.plusDays(-other.days))
			}
		}
		return o.NotImplemented
	})
	o.DefineComparisons(c, func(_ *o.Thread, op o.Comparison, self, v o.Value) o.Value {
		d, isDate := o.As[*date](self)
		other, ok := o.As[*date](v)
		if !ok || !isDate {
			return o.NotImplemented
		}
		return o.Bool(o.Holds(op, d.ordinal(), other.ordinal()))
	})
	query(c, "__hash__", func(t *o.Thread, d dated) o.Value { return o.Int(t.Hash(integers(d.civil().ordinal()))) })
}
