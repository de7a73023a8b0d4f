package threads

import (
	"math"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// longestWait keeps sums of durations from overflowing.
const longestWait = 100 * 365 * 24 * time.Hour

func init() { o.RegisterModule("_turns", load) }

func load(t *o.Thread, m *o.Module) {
	s := schedulerOf(t)
	m.Func("start(function, /)", func(_ *o.Thread, a []o.Value) o.Value {
		s.start(a[0])
		return o.None
	})
	m.Func("current()", func(*o.Thread, []o.Value) o.Value { return o.Int(s.current.id) })
	m.Func("is_running(id, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(s.all[t.Index(a[0])] != nil) })
	m.Func("park(timeout, /)", func(t *o.Thread, a []o.Value) o.Value {
		if o.IsNone(a[0]) {
			return o.Bool(s.park(o.Forever))
		}
		seconds := t.Real(a[0])
		if math.IsNaN(seconds) {
			panic(o.ValueError.Errorf("Invalid value NaN (not a number)"))
		}
		return o.Bool(s.park(time.Duration(max(0, min(seconds, longestWait.Seconds())) * float64(time.Second))))
	})
	m.Func("wake(id, /)", func(t *o.Thread, a []o.Value) o.Value {
		s.wake(t.Index(a[0]))
		return o.None
	})
	m.Func("warn(message, /)", func(t *o.Thread, a []o.Value) o.Value {
		t.Env.Warn(t.Str(a[0]))
		return o.None
	})
	// Context variables belong to the running thread or task.
	m.Func("context()", func(t *o.Thread, _ []o.Value) o.Value { return t.Context() })
	m.Func("run_in(context, function, /)", func(t *o.Thread, a []o.Value) (result o.Value) {
		context, ok := a[0].(*o.Cell)
		if !ok {
			panic(o.TypeError.Errorf("run_in() argument 1 must be cell, not %s", o.TypeName(a[0])))
		}
		t.RunIn(context, func() { result = t.Call(a[1]) })
		return result
	})
}
