// Package timemod is the time module, with the formatting and parsing that datetime shares.
// The local zone is UTC.
package timemod

import (
	"fmt"
	"math"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func init() { o.RegisterModule("time", load) }

// The clocks that clock_gettime knows, by Linux's numbers.
const (
	realtimeClock = iota
	monotonicClock
	processClock
	threadClock
)

// stopwatch holds the time that doesn't count as the processor's.
type stopwatch struct{ slept time.Duration }

func nanoseconds(t *o.Thread, clock int) int64 {
	switch clock {
	case realtimeClock:
		return t.Env.Now().UnixNano()
	case monotonicClock:
		return int64(t.Env.Steady())
	case processClock, threadClock:
		return int64(t.Env.Steady() - o.Uptime - o.State[stopwatch](t).slept)
	}
	panic(o.Unsupported(fmt.Sprintf("clock %d", clock)))
}

func load(_ *o.Thread, m *o.Module) {
	addClock := func(name, parameters string, which func(*o.Thread, []o.Value) int) {
		m.Func(name+parameters, func(t *o.Thread, a []o.Value) o.Value { return o.Float(float64(nanoseconds(t, which(t, a))) / 1e9) })
		m.Func(name+"_ns"+parameters, func(t *o.Thread, a []o.Value) o.Value { return o.Int(nanoseconds(t, which(t, a))) })
	}
	for clock, name := range []string{"time", "monotonic", "process_time", "thread_time"} {
		addClock(name, "()", func(*o.Thread, []o.Value) int { return clock })
	}
	addClock("perf_counter", "()", func(*o.Thread, []o.Value) int { return monotonicClock })
	addClock("clock_gettime", "(clk_id, /)", func(t *o.Thread, a []o.Value) int { return t.Index(a[0]) })
	for clock, name := range []string{"REALTIME", "MONOTONIC", "PROCESS_CPUTIME_ID", "THREAD_CPUTIME_ID"} {
		m.Set("CLOCK_"+name, o.Int(clock))
	}
	m.Func("get_clock_info(name, /)", clockInfo)
	m.Func("sleep(seconds, /)", sleep)
	m.Classes(structTimeClass)
	m.Func("gmtime(seconds=None, /)", func(t *o.Thread, a []o.Value) o.Value { return brokenDown(t, a[0], "GMT").StructTime() })
	m.Func("localtime(seconds=None, /)", func(t *o.Thread, a []o.Value) o.Value { return brokenDown(t, a[0], "UTC").StructTime() })
	m.Func("ctime(seconds=None, /)", func(t *o.Thread, a []o.Value) o.Value { return o.NewStr(brokenDown(t, a[0], "UTC").Ctime(1)) })
	m.Func("asctime(t=?, /)", func(t *o.Thread, a []o.Value) o.Value { return o.NewStr(checkedFields(t, a[0], "asctime").Ctime(1)) })
	m.Func("mktime(t, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Float(readFields(t, a[0], "mktime").unix()) })
	m.Func("strftime(format, t=?, /)", func(t *o.Thread, a []o.Value) o.Value {
		return o.NewStr(checkedFields(t, a[1], "strftime").Format(t, o.Text(a[0], "strftime() argument 1")))
	})
	m.Func("strptime(string, format='%a %b %d %H:%M:%S %Y', /)", func(t *o.Thread, a []o.Value) o.Value {
		for i, argument := range a {
			if !o.IsInstance(argument, o.StrClass) {
				panic(o.TypeError.Errorf("strptime() argument %d must be str, not %s", i, t.Repr(o.ClassOf(argument))))
			}
		}
		return Parse(t, o.Text(a[0], ""), o.Text(a[1], "")).StructTime()
	})
	m.Func("tzset()", func(t *o.Thread, _ []o.Value) o.Value { panic(o.Unsupported("changing the local time zone from UTC")) })
	for _, name := range []string{"timezone", "altzone", "daylight"} {
		m.Set(name, o.Int(0))
	}
	m.Set("tzname", o.NewTuple(o.NewStr("UTC"), o.NewStr("UTC")))
	m.Unsupported("clock_getres", "clock_settime", "clock_settime_ns", "pthread_getcpuclockid",
		"CLOCK_BOOTTIME", "CLOCK_MONOTONIC_RAW", "CLOCK_TAI")
}

func clockInfo(t *o.Thread, a []o.Value) o.Value {
	clock, ok := map[string]string{
		"time": "REALTIME", "monotonic": "MONOTONIC", "perf_counter": "MONOTONIC",
		"process_time": "PROCESS_CPUTIME_ID", "thread_time": "THREAD_CPUTIME_ID",
	}[o.Text(a[0], "get_clock_info() argument 1")]
	if !ok {
		panic(o.ValueError.Errorf("unknown clock"))
	}
	values := []o.Value{o.NewStr("clock_gettime(CLOCK_" + clock + ")"), o.Bool(clock != "REALTIME"), o.Bool(clock == "REALTIME"), o.Float(1e-9)}
	return t.Invoke(t.GetAttr(t.Env.Import("types"), "SimpleNamespace"), nil, values, []string{"implementation", "monotonic", "adjustable", "resolution"})
}

// Seconds reads a timestamp or a duration, as whole seconds and a fraction of the same sign.
func Seconds(t *o.Thread, v o.Value) (whole int64, fraction float64) {
	if f, ok := o.As[o.Float](v); ok {
		integer, fraction := math.Modf(float64(f))
		if math.IsNaN(integer) {
			panic(o.ValueError.Errorf("Invalid value NaN (not a number)"))
		}
		if math.Abs(integer) < 1<<63 {
			return int64(integer), fraction
		}
	} else if integer, ok := t.IndexValue(v).(o.Int); ok {
		return int64(integer), 0
	}
	panic(o.OverflowError.Errorf("timestamp out of range for platform time_t"))
}

func sleep(t *o.Thread, a []o.Value) o.Value {
	whole, fraction := Seconds(t, a[0])
	if whole >= math.MaxInt64/int64(time.Second) {
		panic(o.OverflowError.Errorf("timestamp out of range for platform time_t"))
	}
	if whole < 0 || fraction < 0 {
		panic(o.ValueError.Errorf("sleep length must be non-negative"))
	}
	duration := time.Duration(whole)*time.Second + time.Duration(math.Ceil(fraction*1e9))
	t.Env.Sleep(duration)
	o.State[stopwatch](t).slept += duration
	return o.None
}

// FromUnix is the UTC time at a timestamp, whose year must fit in 32 bits.
func FromUnix(t *o.Thread, seconds int64) time.Time {
	const limit = 67768036191676800
	if seconds >= limit || seconds < -limit {
		panic(t.Call(o.OSError, o.Int(75), o.NewStr("Value too large for defined data type")))
	}
	return time.Unix(seconds, 0).UTC()
}

func brokenDown(t *o.Thread, timestamp o.Value, zone string) Fields {
	moment := t.Env.Now().UTC()
	if !o.IsNone(timestamp) {
		whole, fraction := Seconds(t, timestamp)
		moment = FromUnix(t, whole+int64(math.Floor(fraction)))
	}
	fields := FieldsOf(moment)
	fields.IsDST, fields.Zone, fields.Offset = 0, o.NewStr(zone), o.Int(0)
	return fields
}

// Deprecate issues a DeprecationWarning.
func Deprecate(t *o.Thread, message string) {
	t.CallMethod(t.Env.Import("warnings"), "warn", o.NewStr(message), o.DeprecationWarning)
}
