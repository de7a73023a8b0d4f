package datetime

import (
	"cmp"
	"fmt"
	"math"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
)

var dateTimeClass = o.NewClass("datetime.datetime", dateClass)

// DateTime is a datetime.
type DateTime struct {
	date
	clock
}

// Type makes it a Value.
func (*DateTime) Type() *o.Type { return dateTimeClass.AsType() }

func (d *DateTime) arguments() ([]o.Value, int) {
	day, _ := d.date.arguments()
	wall, fold := d.clock.arguments()
	return append(day, wall...), fold
}

// Wall is the reading of the clock in whole seconds, as if it were UTC.
func (d *DateTime) Wall() time.Time {
	return time.Date(d.year, time.Month(d.month), d.day, d.hour, d.minute, d.second, 0, time.UTC)
}

// IsFolded reports whether this is the second time that the clock has this reading.
func (d *DateTime) IsFolded() bool { return d.fold == 1 }

// Shifted moves the clock, and returns an instance of class.
func (d *DateTime) Shifted(t *o.Thread, class *o.Class, seconds int, isFolded bool) o.Value {
	moved := d.plus(0, seconds*second)
	if isFolded {
		moved.fold = 1
	}
	return as(t, class, moved)
}

// sinceEpoch is in microseconds, by the wall clock.
func (d *DateTime) sinceEpoch() int { return int(d.Wall().Unix())*second + d.micro }

func (d *DateTime) plus(days, micros int) *DateTime {
	carry, micros := floorDivide(d.sinceMidnight()+micros, fullDay)
	moved := &DateTime{*d.plusDays(days + carry), clockAt(micros)}
	moved.zone = d.zone
	return moved
}

// utcOffset is in microseconds. A naive time is local, and so UTC.
func (d *DateTime) utcOffset(t *o.Thread, self o.Value) int {
	if offset := d.askOffset(t, "utcoffset", self); offset != nil {
		return offset.offset()
	}
	return 0
}

func (d *DateTime) withFold(t *o.Thread, self o.Value, fold int) o.Value {
	if d.fold == fold {
		return self
	}
	twin := *d
	twin.fold = fold
	return as(t, o.ClassOf(self), &twin)
}

// isAmbiguous reports whether the offset depends on fold. Such a time equals none in another zone.
func (d *DateTime) isAmbiguous(t *o.Thread, self o.Value) bool {
	return d.utcOffset(t, self) != d.utcOffset(t, d.withFold(t, self, 1-d.fold))
}

func (d *DateTime) fields(t *o.Thread, self o.Value) timemod.Fields {
	fields := timemod.FieldsOf(d.Wall())
	if saving := d.askOffset(t, "dst", self); saving != nil {
		if fields.IsDST = 0; *saving != (delta{}) {
			fields.IsDST = 1
		}
	}
	return fields
}

func readDateTime(t *o.Thread, a []o.Value) constructible {
	return &DateTime{*readDate(t, a), *readClock(t, a[3:])}
}

// fromInstant shows an instant in a zone, or as naive UTC for None.
func fromInstant(t *o.Thread, class *o.Class, seconds int64, micros int, zone o.Value) o.Value {
	checkZone(zone)
	moment := timemod.FromUnix(t, seconds)
	hour, minute, sec := moment.Clock()
	made := as(t, class, &DateTime{*dateAt(moment), clock{hour, minute, sec, micros, 0, zone}})
	if zone == o.None {
		return made
	}
	return t.CallMethod(zone, "fromutc", made)
}

func fromTimestamp(t *o.Thread, class *o.Class, timestamp, zone o.Value) o.Value {
	whole, fraction := timemod.Seconds(t, timestamp)
	carry, micros := floorDivide(int(math.RoundToEven(fraction*second)), second)
	return fromInstant(t, class, whole+int64(carry), micros, zone)
}

func now(t *o.Thread, class *o.Class, zone o.Value) o.Value {
	moment := t.Env.Now()
	return fromInstant(t, class, moment.Unix(), moment.Nanosecond()/1000, zone)
}

func deprecateNaiveUTC(t *o.Thread, old, replacement string) {
	timemod.Deprecate(t, "datetime.datetime."+old+"() is deprecated and scheduled for removal in a future version. "+
		"Use timezone-aware objects to represent datetimes in UTC: datetime.datetime."+replacement+"datetime.UTC).")
}

func defineDateTimeSources(c *o.Class) {
	o.ClassMethod(c, "now(tz=None)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value { return now(t, class, a[0]) })
	o.ClassMethod(c, "utcnow()", func(t *o.Thread, class *o.Class, _ []o.Value) o.Value {
		deprecateNaiveUTC(t, "utcnow", "now(")
		return now(t, class, o.None)
	})
	o.ClassMethod(c, "fromtimestamp(timestamp, tz=None)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		return fromTimestamp(t, class, a[0], a[1])
	})
	o.ClassMethod(c, "utcfromtimestamp(timestamp, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		deprecateNaiveUTC(t, "utcfromtimestamp", "fromtimestamp(timestamp, ")
		return fromTimestamp(t, class, a[0], o.None)
	})
	o.ClassMethod(c, "combine(date, time, tzinfo=?)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		day, wall := argument[dated](a[0], "combine() argument 1", dateClass), *argument[*clock](a[1], "combine() argument 2", timeClass)
		if a[2] != nil {
			wall.zone = a[2]
		}
		return as(t, class, &DateTime{day.civil(), *wall.checked()})
	})
	o.ClassMethod(c, "strptime(string, format, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		p := timemod.Parse(t, o.Text(a[0], "strptime() argument 1"), o.Text(a[1], "strptime() argument 2"))
		wall := clock{p.Hour, p.Minute, p.Second, p.Microsecond, 0, o.None}
		if p.Offset != nil {
			wall.zone = newTimezone(t, newDelta(0, t.Index(p.Offset)*second+p.OffsetMicroseconds), p.Zone)
		}
		return as(t, class, &DateTime{*newDate(p.Year, p.Month, p.Day), *wall.checked()})
	})
	defineFromISO(c, parseISODateTime)
}

func asTimezone(t *o.Thread, self o.Value, d *DateTime, a []o.Value) o.Value {
	zone := a[0]
	if checkZone(zone); zone == o.None {
		zone = &timezone{utc.offset, o.NewStr("UTC")}
	} else if o.Is(zone, d.zone) {
		return self
	}
	universal := d.plus(0, -d.utcOffset(t, self))
	universal.zone = zone
	return t.CallMethod(zone, "fromutc", as(t, o.ClassOf(self), universal))
}

func defineDateTime(c *o.Class) {
	defineCreation(c, "datetime(year=?, month=?, day=?, hour=0, minute=0, second=0, microsecond=0, tzinfo=None, *, fold=0)",
		packing{[]int{2, 1, 1, 1, 1, 1, 3}, 10, 2}, readDateTime)
	defineFields(c, "(year=?, month=?, day=?, hour=?, minute=?, second=?, microsecond=?, tzinfo=?, *, fold=?)", readDateTime)
	defineClock(c, func(self o.Value) o.Value { return self })
	defineDateTimeSources(c)
	defineDateTimeOperators(c)
	defineDateTimeText(c)
	c.Set("min", &DateTime{date{1, 1, 1}, clockAt(0)})
	c.Set("max", &DateTime{date{9999, 12, 31}, clockAt(fullDay - 1)})
	query(c, "date", func(_ *o.Thread, d *DateTime) o.Value { return newDate(d.year, d.month, d.day) })
	query(c, "timetz", func(_ *o.Thread, d *DateTime) o.Value { return d.checked() })
	query(c, "time", func(_ *o.Thread, d *DateTime) o.Value {
		wall := d.clock
		wall.zone = o.None
		return &wall
	})
	selfMethod(c, "astimezone(tz=None)", asTimezone)
	selfMethod(c, "timestamp()", func(t *o.Thread, self o.Value, d *DateTime, _ []o.Value) o.Value {
		if d.zone == o.None {
			return o.Float(float64(d.Wall().Unix()) + float64(d.micro)/second)
		}
		return t.CallMethod(subtract(t, self, &DateTime{date{1970, 1, 1}, clock{zone: utc}}), "total_seconds")
	})
	selfMethod(c, "timetuple()", func(t *o.Thread, self o.Value, d *DateTime, _ []o.Value) o.Value {
		return d.fields(t, self).StructTime()
	})
	selfMethod(c, "utctimetuple()", func(t *o.Thread, self o.Value, d *DateTime, _ []o.Value) o.Value {
		fields := timemod.FieldsOf(d.plus(0, -d.utcOffset(t, self)).Wall())
		fields.IsDST = 0
		return fields.StructTime()
	})
}

func defineDateTimeText(c *o.Class) {
	selfMethod(c, "isoformat(sep='T', timespec='auto')", func(t *o.Thread, self o.Value, d *DateTime, a []o.Value) o.Value {
		separator, ok := o.As[*o.Str](a[0])
		if !ok || separator.Len() != 1 {
			panic(o.TypeError.Errorf("isoformat() argument 1 must be a unicode character, not %s", o.TypeName(a[0])))
		}
		return o.NewStr(d.isoDate() + separator.String() + d.iso(o.Text(a[1], "isoformat() argument 2")) +
			offsetText(d.askOffset(t, "utcoffset", self)))
	})
	query(c, "__str__", func(t *o.Thread, self o.Value) o.Value { return t.CallMethod(self, "isoformat", o.NewStr(" ")) })
	query(c, "ctime", func(_ *o.Thread, d *DateTime) o.Value { return o.NewStr(timemod.FieldsOf(d.Wall()).Ctime(4)) })
	selfMethod(c, "strftime(format)", func(t *o.Thread, self o.Value, d *DateTime, a []o.Value) o.Value {
		return d.format(t, d.fields(t, self), a[0], self)
	})
	defineRepr(c, func(t *o.Thread, d *DateTime) string {
		zone, fold := d.keywordsRepr(t)
		return fmt.Sprintf("%d, %d, %d, %s%s%s", d.year, d.month, d.day, d.numbersRepr(), fold, zone)
	})
}

func subtract(t *o.Thread, left, right o.Value) o.Value {
	if d, ok := o.As[*DateTime](left); ok {
		switch other := o.Unwrap(right).(type) {
		case *DateTime:
			gap, ok := offsetGap(t, d.clock, other.clock, left, right)
			if !ok {
				panic(o.TypeError.Errorf("can't subtract offset-naive and offset-aware datetimes"))
			}
			return newDelta(0, d.sinceEpoch()-other.sinceEpoch()-gap)
		case *delta:
			return as(t, o.ClassOf(left), d.plus(-other.days, -other.micros))
		}
	}
	return o.NotImplemented
}

func defineDateTimeOperators(c *o.Class) {
	o.DefineOperator(c, o.Sub, subtract)
	o.DefineOperator(c, o.Add, func(t *o.Thread, left, right o.Value) o.Value {
		self, d, span, ok := operands[*DateTime](left, right)
		if !ok {
			return o.NotImplemented
		}
		return as(t, o.ClassOf(self), d.plus(span.days, span.micros))
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, self, given o.Value) o.Value {
		d, isDateTime := o.As[*DateTime](self)
		other, ok := o.As[*DateTime](given)
		if !ok || !isDateTime {
			return o.NotImplemented
		}
		if o.Is(d.zone, other.zone) {
			return o.Bool(o.Holds(op, cmp.Or(d.year-other.year, d.month-other.month, d.day-other.day, d.sinceMidnight()-other.sinceMidnight()), 0))
		}
		gap, ok := offsetGap(t, d.clock, other.clock, self, given)
		if !ok {
			return compareMixed(op, "datetimes")
		}
		lead := d.sinceEpoch() - gap - other.sinceEpoch()
		if lead == 0 && (op == o.Eq || op == o.Ne) && (d.isAmbiguous(t, self) || other.isAmbiguous(t, given)) {
			lead = 1
		}
		return o.Bool(o.Holds(op, lead, 0))
	})
	selfMethod(c, "__hash__()", func(t *o.Thread, self o.Value, d *DateTime, _ []o.Value) o.Value {
		if d.zone == o.None {
			return hashInstant(t, d.sinceEpoch(), nil)
		}
		return hashInstant(t, d.sinceEpoch(), d.askOffset(t, "utcoffset", d.withFold(t, self, 0)))
	})
}
