package datetime

import (
	"fmt"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
)

var timeClass = o.NewClass("datetime.time")

// clock is a time of day, with its zone or None.
type clock struct {
	hour, minute, second, micro, fold int
	zone                              o.Value
}

// clocked is a time or a datetime.
type clocked interface {
	o.Value
	wall() clock
}

func (*clock) Type() *o.Type { return timeClass.AsType() }

func (c clock) wall() clock { return c }

func (c clock) arguments() ([]o.Value, int) {
	return append(integers(c.hour, c.minute, c.second, c.micro).Items, c.zone), c.fold
}

func clockAt(micros int) clock {
	seconds := micros / second
	return clock{seconds / 3600, seconds / 60 % 60, seconds % 60, micros % second, 0, o.None}
}

func (c clock) sinceMidnight() int { return (c.hour*3600+c.minute*60+c.second)*second + c.micro }

func (c clock) checked() *clock {
	check := func(name string, value, most int) {
		if value < 0 || value > most {
			panic(o.ValueError.Errorf("%s must be in 0..%d", name, most))
		}
	}
	check("hour", c.hour, 23)
	check("minute", c.minute, 59)
	check("second", c.second, 59)
	check("microsecond", c.micro, second-1)
	if c.fold != 0 && c.fold != 1 {
		panic(o.ValueError.Errorf("fold must be either 0 or 1"))
	}
	checkZone(c.zone)
	return &c
}

func readClock(t *o.Thread, a []o.Value) *clock {
	zone := a[4]
	number := func(slot int) int { return timemod.CInt(t, a[slot]) }
	return clock{number(0), number(1), number(2), number(3), number(5), zone}.checked()
}

// iso leaves out the zone.
func (c clock) iso(timespec string) string {
	text := fmt.Sprintf("%02d:%02d:%02d.%06d", c.hour, c.minute, c.second, c.micro)
	switch {
	case timespec == "hours":
		return text[:2]
	case timespec == "minutes":
		return text[:5]
	case timespec == "seconds" || timespec == "auto" && c.micro == 0:
		return text[:8]
	case timespec == "milliseconds":
		return text[:12]
	case timespec == "microseconds" || timespec == "auto":
		return text
	}
	panic(o.ValueError.Errorf("Unknown timespec value"))
}

// numbersRepr drops trailing zeros, as repr does.
func (c clock) numbersRepr() string {
	text := fmt.Sprintf("%d, %d", c.hour, c.minute)
	if c.micro != 0 {
		return fmt.Sprintf("%s, %d, %d", text, c.second, c.micro)
	} else if c.second != 0 {
		return fmt.Sprintf("%s, %d", text, c.second)
	}
	return text
}

func (c clock) keywordsRepr(t *o.Thread) (zone, fold string) {
	if c.zone != o.None {
		zone = ", tzinfo=" + t.Repr(c.zone)
	}
	if c.fold != 0 {
		fold = ", fold=1"
	}
	return zone, fold
}

// format is strftime. It fills in the directives that only datetime knows; subject is what the zone is asked about.
func (c clock) format(t *o.Thread, fields timemod.Fields, format, subject o.Value) o.Value {
	filled := t.NewBuilder()
	for rest := o.Text(format, "strftime() argument 1"); rest != ""; {
		t.Tick()
		length := min(2, len(rest))
		switch {
		case rest[0] != '%':
			length = 1
			filled.AddByte(rest[0])
		case strings.HasPrefix(rest, "%f"):
			filled.Add(fmt.Sprintf("%06d", c.micro))
		case strings.HasPrefix(rest, "%z"):
			filled.Add(strings.ReplaceAll(offsetText(c.askOffset(t, "utcoffset", subject)), ":", ""))
		case strings.HasPrefix(rest, "%:z"):
			length = 3
			filled.Add(offsetText(c.askOffset(t, "utcoffset", subject)))
		case strings.HasPrefix(rest, "%Z"):
			if name := c.askName(t, subject); name != o.None {
				filled.Add(strings.ReplaceAll(t.Str(name), "%", "%%"))
			}
		default:
			filled.Add(rest[:length])
		}
		rest = rest[length:]
	}
	return o.NewStr(fields.Format(t, filled.String()))
}

// defineClock defines what time and datetime share. subject gives what the zone is asked about.
func defineClock(c *o.Class, subject func(self o.Value) o.Value) {
	c.Set("resolution", &delta{0, 1})
	o.Getter(c, "hour", func(_ *o.Thread, v clocked) o.Value { return o.Int(v.wall().hour) })
	o.Getter(c, "minute", func(_ *o.Thread, v clocked) o.Value { return o.Int(v.wall().minute) })
	o.Getter(c, "second", func(_ *o.Thread, v clocked) o.Value { return o.Int(v.wall().second) })
	o.Getter(c, "microsecond", func(_ *o.Thread, v clocked) o.Value { return o.Int(v.wall().micro) })
	o.Getter(c, "fold", func(_ *o.Thread, v clocked) o.Value { return o.Int(v.wall().fold) })
	o.Getter(c, "tzinfo", func(_ *o.Thread, v clocked) o.Value { return v.wall().zone })
	for _, name := range []string{"utcoffset", "dst"} {
		selfMethod(c, name+"()", func(t *o.Thread, self o.Value, v clocked, _ []o.Value) o.Value {
			if offset := v.wall().askOffset(t, name, subject(self)); offset != nil {
				return offset
			}
			return o.None
		})
	}
	selfMethod(c, "tzname()", func(t *o.Thread, self o.Value, v clocked, _ []o.Value) o.Value {
		return v.wall().askName(t, subject(self))
	})
}

// offsetGap is how far a's zone is ahead of b's, in microseconds. Within one zone, wall clocks are compared as they are.
func offsetGap(t *o.Thread, a, b clock, subjectA, subjectB o.Value) (gap int, isComparable bool) {
	if o.Is(a.zone, b.zone) {
		return 0, true
	}
	x, y := a.askOffset(t, "utcoffset", subjectA), b.askOffset(t, "utcoffset", subjectB)
	if x == nil || y == nil {
		return 0, x == y
	}
	return x.offset() - y.offset(), true
}

func compareMixed(op o.Comparison, what string) o.Value {
	if op != o.Eq && op != o.Ne {
		panic(o.TypeError.Errorf("can't compare offset-naive and offset-aware %s", what))
	}
	return o.Bool(op == o.Ne)
}

func hashInstant(t *o.Thread, micros int, offset *delta) o.Value {
	if offset != nil {
		micros -= offset.offset()
	}
	return o.Int(t.Hash(newDelta(0, micros)))
}

func defineTime(c *o.Class) {
	defineCreation(c, "time(hour=0, minute=0, second=0, microsecond=0, tzinfo=None, *, fold=0)",
		packing{[]int{1, 1, 1, 3}, 6, 0}, func(t *o.Thread, a []o.Value) constructible { return readClock(t, a) })
	defineFields(c, "(hour=?, minute=?, second=?, microsecond=?, tzinfo=?, *, fold=?)",
		func(t *o.Thread, a []o.Value) constructible { return readClock(t, a) })
	defineClock(c, func(o.Value) o.Value { return o.None })
	c.Set("min", clockAt(0).checked())
	c.Set("max", clockAt(fullDay-1).checked())
	defineFromISO(c, func(t *o.Thread, text string) constructible {
		if parsed, ok := parseISOTime(t, strings.TrimPrefix(text, "T")); ok {
			return parsed.checked()
		}
		return nil
	})
	o.Method(c, "isoformat(timespec='auto')", func(t *o.Thread, v *clock, a []o.Value) o.Value {
		return o.NewStr(v.iso(o.Text(a[0], "isoformat() argument 1")) + offsetText(v.askOffset(t, "utcoffset", o.None)))
	})
	query(c, "__str__", func(t *o.Thread, self o.Value) o.Value { return t.CallMethod(self, "isoformat") })
	o.Method(c, "strftime(format)", func(t *o.Thread, v *clock, a []o.Value) o.Value {
		return v.format(t, timemod.FieldsOf((&DateTime{date{1900, 1, 1}, *v}).Wall()), a[0], o.None)
	})
	defineRepr(c, func(t *o.Thread, v *clock) string {
		zone, fold := v.keywordsRepr(t)
		return v.numbersRepr() + zone + fold
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, v *clock, given o.Value) o.Value {
		other, ok := o.As[*clock](given)
		if !ok {
			return o.NotImplemented
		}
		gap, ok := offsetGap(t, *v, *other, o.None, o.None)
		if !ok {
			return compareMixed(op, "times")
		}
		return o.Bool(o.Holds(op, v.sinceMidnight()-gap, other.sinceMidnight()))
	})
	query(c, "__hash__", func(t *o.Thread, v *clock) o.Value {
		return hashInstant(t, v.sinceMidnight(), v.askOffset(t, "utcoffset", o.None))
	})
}
