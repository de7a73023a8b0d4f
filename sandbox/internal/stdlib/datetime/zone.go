package datetime

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// TZInfoClass is the base of time zones.
var TZInfoClass = o.NewClass("datetime.tzinfo").Plain()

var (
	timezoneClass = o.NewClass("datetime.timezone", TZInfoClass).Final()
	utc           = &timezone{offset: &delta{}}
)

// timezone is a fixed offset, with a name or nil.
type timezone struct {
	offset *delta
	name   o.Value
}

func (*timezone) Type() *o.Type { return timezoneClass.AsType() }

const offsetRange = "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)"

func newTimezone(t *o.Thread, offset *delta, name o.Value) *timezone {
	if name == nil && *offset == (delta{}) {
		return utc
	}
	if !offset.isUnderADay() {
		panic(o.ValueError.Errorf("%s, not %s.", offsetRange, t.Repr(offset)))
	}
	return &timezone{offset, name}
}

func checkZone(zone o.Value) {
	if zone != o.None && !o.IsInstance(zone, TZInfoClass) {
		panic(o.TypeError.Errorf("tzinfo argument must be None or of a tzinfo subclass, not type '%s'", o.TypeName(zone)))
	}
}

// askOffset calls the zone's utcoffset or dst, and returns nil for None.
func (c clock) askOffset(t *o.Thread, method string, subject o.Value) *delta {
	if c.zone == o.None {
		return nil
	}
	if fixed, ok := c.zone.(*timezone); ok && method == "utcoffset" {
		return fixed.offset
	}
	result := t.CallMethod(c.zone, method, subject)
	offset, ok := o.As[*delta](result)
	if !ok && result != o.None {
		panic(o.TypeError.Errorf("tzinfo.%s() must return None or timedelta, not '%s'", method, o.TypeName(result)))
	}
	if ok && !offset.isUnderADay() {
		panic(o.ValueError.Errorf("%s.", offsetRange))
	}
	return offset
}

func (c clock) askName(t *o.Thread, subject o.Value) o.Value {
	if c.zone == o.None {
		return o.None
	}
	name := t.CallMethod(c.zone, "tzname", subject)
	if name != o.None && !o.IsInstance(name, o.StrClass) {
		panic(o.TypeError.Errorf("tzinfo.tzname() must return None or a string, not '%s'", o.TypeName(name)))
	}
	return name
}

// offsetText is "+HH:MM", longer if need be, or "" for nil.
func offsetText(offset *delta) string {
	if offset == nil {
		return ""
	}
	sign, micros := "+", offset.offset()
	if micros < 0 {
		sign, micros = "-", -micros
	}
	if micros%(60*second) == 0 {
		return sign + clockAt(micros).iso("minutes")
	}
	return sign + clockAt(micros).iso("auto")
}

// InZone reads the argument of a zone's fromutc.
func InZone(zone, argument o.Value) *DateTime {
	moment, ok := o.As[*DateTime](argument)
	if !ok {
		panic(o.TypeError.Errorf("fromutc: argument must be a datetime"))
	}
	if !o.Is(moment.zone, zone) {
		panic(o.ValueError.Errorf("fromutc: dt.tzinfo is not self"))
	}
	return moment
}

func defineTZInfo(c *o.Class) {
	o.VariadicConstructor(c, func(t *o.Thread, class *o.Class, _ []o.Value, _ []string) o.Value { return o.NewInstance(class, nil) })
	query(c, "__reduce__", func(t *o.Thread, self o.Value) o.Value {
		args := o.Value(o.EmptyTuple)
		if describe := t.LookupAttr(self, "__getinitargs__"); describe != nil {
			args = t.Call(describe)
		}
		return o.NewTuple(o.ClassOf(self), args, t.CallMethod(self, "__getstate__"))
	})
	for _, name := range []string{"tzname", "utcoffset", "dst"} {
		o.Method(c, name+"(dt, /)", func(*o.Thread, o.Value, []o.Value) o.Value {
			panic(o.NotImplementedError.Errorf("a tzinfo subclass must implement %s()", name))
		})
	}
	o.Method(c, "fromutc(dt, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		moment := InZone(self, a[0])
		ask := func(method string, subject o.Value, fault string) int {
			offset := moment.askOffset(t, method, subject)
			if offset == nil {
				panic(o.ValueError.Errorf("fromutc: %s", fault))
			}
			return offset.offset()
		}
		standard := ask("utcoffset", a[0], "non-None utcoffset() result required") - ask("dst", a[0], "non-None dst() result required")
		local := moment.plus(0, standard)
		saving := ask("dst", as(t, o.ClassOf(a[0]), local), "tz.dst() gave inconsistent results; cannot convert")
		return as(t, o.ClassOf(a[0]), local.plus(0, saving))
	})
}

func (z *timezone) displayName() o.Value {
	if z.name != nil {
		return z.name
	} else if *z.offset == (delta{}) {
		return o.NewStr("UTC")
	}
	return o.NewStr("UTC" + offsetText(z.offset))
}

func defineTimezone(c *o.Class) {
	o.Constructor(c, "timezone(offset, name=?)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		offset := argument[*delta](a[0], "timezone() argument 1", deltaClass)
		if a[1] != nil {
			o.Text(a[1], "timezone() argument 2")
		}
		return newTimezone(t, offset, a[1])
	})
	c.Set("utc", utc)
	c.Set("min", &timezone{offset: newDelta(-1, 60*second)})
	c.Set("max", &timezone{offset: newDelta(1, -60*second)})
	answer := func(name string, get func(*timezone) o.Value) {
		o.Method(c, name+"(dt, /)", func(_ *o.Thread, z *timezone, a []o.Value) o.Value {
			if a[0] != o.None && !o.IsInstance(a[0], dateTimeClass) {
				panic(o.TypeError.Errorf("%s(dt) argument must be a datetime instance or None, not %s", name, o.TypeName(a[0])))
			}
			return get(z)
		})
	}
	answer("utcoffset", func(z *timezone) o.Value { return z.offset })
	answer("dst", func(*timezone) o.Value { return o.None })
	answer("tzname", (*timezone).displayName)
	o.Method(c, "fromutc(dt, /)", func(t *o.Thread, z *timezone, a []o.Value) o.Value {
		return as(t, o.ClassOf(a[0]), InZone(z, a[0]).plus(0, z.offset.offset()))
	})
	query(c, "__getinitargs__", func(_ *o.Thread, z *timezone) o.Value {
		if z.name == nil {
			return o.NewTuple(z.offset)
		}
		return o.NewTuple(z.offset, z.name)
	})
	query(c, "__str__", func(_ *o.Thread, z *timezone) o.Value { return z.displayName() })
	query(c, "__hash__", func(t *o.Thread, z *timezone) o.Value { return o.Int(t.Hash(z.offset)) })
	query(c, "__repr__", func(t *o.Thread, z *timezone) o.Value {
		if z == utc {
			return o.NewStr("datetime.timezone.utc")
		}
		arguments := []string{t.Repr(z.offset)}
		if z.name != nil {
			arguments = append(arguments, t.Repr(z.name))
		}
		return o.NewStr("datetime.timezone(" + strings.Join(arguments, ", ") + ")")
	})
	o.Method(c, "__eq__(value, /)", func(_ *o.Thread, z *timezone, a []o.Value) o.Value {
		if other, ok := a[0].(*timezone); ok {
			return o.Bool(*z.offset == *other.offset)
		}
		return o.NotImplemented
	})
}

func argument[T o.Value](v o.Value, what string, class *o.Class) T {
	native, ok := o.As[T](v)
	if !ok || !o.IsInstance(v, class) {
		name := o.TypeName(v)
		if v == o.None {
			name = "None"
		}
		panic(o.TypeError.Errorf("%s must be %s, not %s", what, class.MessageName(), name))
	}
	return native
}
