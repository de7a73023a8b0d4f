package timemod

import (
	"fmt"
	"math"
	"strings"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Fields is a broken-down time. Monday is weekday 0, and 1 January is day 1 of the year.
type Fields struct {
	Year, Month, Day, Hour, Minute, Second, Weekday, YearDay, IsDST int
	// Zone and Offset, in seconds, are nil when unknown.
	Zone, Offset o.Value
}

// Weekday counts from Monday, as Python does.
func Weekday(moment time.Time) int { return (int(moment.Weekday()) + 6) % 7 }

// Midnight is the start of a day. Out-of-range months and days carry over.
func Midnight(year, month, day int) time.Time {
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
}

// DaysIn is the length of a month.
func DaysIn(year, month int) int { return Midnight(year, month+1, 0).Day() }

// FromISO is the day in an ISO week, where Monday is 1.
func FromISO(year, week, day int) time.Time {
	return Midnight(year, 1, 4-Weekday(Midnight(year, 1, 4))+(week-1)*7+day-1)
}

// CheckDate raises ValueError unless the day exists.
func CheckDate(year, month, day int) {
	switch {
	case year < 1 || year > 9999:
		panic(o.ValueError.Errorf("year %d is out of range", year))
	case month < 1 || month > 12:
		panic(o.ValueError.Errorf("month must be in 1..12"))
	case day < 1 || day > 28 && day > DaysIn(year, month):
		panic(o.ValueError.Errorf("day is out of range for month"))
	}
}

// FieldsOf breaks a time down, and leaves its zone unknown.
func FieldsOf(moment time.Time) Fields {
	year, month, day := moment.Date()
	hour, minute, second := moment.Clock()
	return Fields{year, int(month), day, hour, minute, second, Weekday(moment), moment.YearDay(), -1, nil, nil}
}

func (f *Fields) numbers() []*int {
	return []*int{&f.Year, &f.Month, &f.Day, &f.Hour, &f.Minute, &f.Second, &f.Weekday, &f.YearDay, &f.IsDST}
}

func (f Fields) unix() int64 {
	seconds := time.Date(f.Year, time.Month(f.Month), f.Day, f.Hour, f.Minute, f.Second, 0, time.UTC).Unix()
	if f.IsDST > 0 {
		seconds -= 3600
	}
	return seconds
}

// Ctime is the classic form, with a year of at least that many digits.
func (f Fields) Ctime(yearDigits int) string {
	return fmt.Sprintf("%.3s %.3s %2d %02d:%02d:%02d %0*d",
		DayName(f.Weekday), time.Month(f.Month), f.Day, f.Hour, f.Minute, f.Second, yearDigits, f.Year)
}

// DayName names a weekday.
func DayName(weekday int) string { return time.Weekday((weekday + 1) % 7).String() }

// CInt reads an integer argument that CPython holds in 32 bits.
func CInt(t *o.Thread, v o.Value) int {
	n, ok := t.IndexValue(v).(o.Int)
	switch {
	case !ok:
		panic(o.OverflowError.Errorf("Python int too large to convert to C long"))
	case n > math.MaxInt32:
		panic(o.OverflowError.Errorf("signed integer is greater than maximum"))
	case n < math.MinInt32:
		panic(o.OverflowError.Errorf("signed integer is less than minimum"))
	}
	return int(n)
}

func readFields(t *o.Thread, v o.Value, function string) (f Fields) {
	tuple, ok := o.As[*o.Tuple](v)
	if !ok {
		panic(o.TypeError.Errorf("Tuple or struct_time argument required"))
	}
	if len(tuple.Items) != len(f.numbers()) {
		panic(o.TypeError.Errorf("%s(): illegal time tuple argument", function))
	}
	for i, field := range f.numbers() {
		*field = CInt(t, tuple.Items[i])
	}
	if o.IsInstance(v, structTimeClass) {
		f.Zone, f.Offset = o.AttributesOf(v).Field("tm_zone"), o.AttributesOf(v).Field("tm_gmtoff")
	}
	return f
}

// checkedFields reads a time tuple to print, in which a zero month or day means the first.
func checkedFields(t *o.Thread, v o.Value, function string) Fields {
	if v == nil {
		return brokenDown(t, nil, "UTC")
	}
	f := readFields(t, v, function)
	check := func(name string, value, most int) {
		if value < 0 || value > most {
			panic(o.ValueError.Errorf("%s out of range", name))
		}
	}
	check("month", f.Month, 12)
	check("day of month", f.Day, 31)
	check("hour", f.Hour, 23)
	check("minute", f.Minute, 59)
	check("seconds", f.Second, 61)
	check("day of week", (f.Weekday+1)%7, 6)
	check("day of year", f.YearDay, 366)
	f.Month, f.Day, f.YearDay, f.Weekday = max(f.Month, 1), max(f.Day, 1), max(f.YearDay, 1), (f.Weekday%7+7)%7
	return f
}

var structTimeClass = o.NewClass("time.struct_time", o.TupleClass).Final()

const structTimeFields = "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst"

// StructTime returns a time.struct_time.
func (f Fields) StructTime() o.Value {
	var items []o.Value
	for _, field := range f.numbers() {
		items = append(items, o.Int(*field))
	}
	return newStructTime(append(items, o.OrNone(f.Zone), o.OrNone(f.Offset)))
}

// newStructTime takes eleven items.
func newStructTime(items []o.Value) o.Value {
	made := o.NewInstance(structTimeClass, o.TupleOf(items[:9:9]))
	made.SetField("tm_zone", items[9])
	made.SetField("tm_gmtoff", items[10])
	return made
}

// DefineRecord names the items of a native subclass of tuple, and gives it a repr that shows them.
func DefineRecord(c *o.Class, fields string) {
	names := strings.Fields(fields)
	for i, name := range names {
		o.Getter(c, name, func(t *o.Thread, self *o.Tuple) o.Value { return t.GetItem(self, o.Int(i)) })
	}
	o.Method(c, "__repr__()", func(t *o.Thread, self *o.Tuple, _ []o.Value) o.Value {
		parts := make([]string, len(names))
		for i, name := range names {
			parts[i] = name + "=" + t.Repr(t.GetItem(self, o.Int(i)))
		}
		return o.NewStr(c.FullName() + "(" + strings.Join(parts, ", ") + ")")
	})
	c.Set("__match_args__", o.TupleOf(o.NewStrList(names).Items))
	o.Method(c, "__copy__()", o.ReturnSelf)
	o.Method(c, "__deepcopy__(memo, /)", o.ReturnSelf)
}

func init() {
	structTimeClass.Define(func(c *o.Class) {
		DefineRecord(c, structTimeFields)
		zoneFields := []string{"tm_zone", "tm_gmtoff"}
		for _, name := range zoneFields {
			o.Getter(c, name, func(_ *o.Thread, self *o.Instance) o.Value { return self.Field(name) })
		}
		c.Set("n_fields", o.Int(11))
		c.Set("n_sequence_fields", o.Int(9))
		c.Set("n_unnamed_fields", o.Int(0))
		o.Constructor(c, "struct_time(sequence, dict=None)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
			if !o.IsIterable(a[0]) {
				panic(o.TypeError.Errorf("constructor requires a sequence"))
			}
			items := t.Collect(a[0])
			if len(items) < 9 {
				panic(o.TypeError.Errorf("time.struct_time() takes an at least 9-sequence (%d-sequence given)", len(items)))
			} else if len(items) > 11 {
				panic(o.TypeError.Errorf("time.struct_time() takes an at most 11-sequence (%d-sequence given)", len(items)))
			}
			for _, name := range zoneFields[len(items)-9:] {
				items = append(items, o.None)
				if named, ok := o.As[*o.Dict](a[1]); ok {
					items[len(items)-1] = o.OrNone(named.GetString(name))
				}
			}
			return newStructTime(items)
		})
		o.Method(c, "__reduce__()", func(t *o.Thread, self *o.Instance, _ []o.Value) o.Value {
			named := o.NewDict()
			for _, name := range zoneFields {
				named.SetString(name, self.Field(name))
			}
			return o.NewTuple(c, o.NewTuple(self.Payload, named))
		})
	})
}
