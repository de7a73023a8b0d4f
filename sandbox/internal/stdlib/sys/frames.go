package sys

import o "github.com/periscope/periscope/sandbox/internal/object"

// loadFrames adds the functions that concern the stack of calls.
func loadFrames(m *o.Module) {
	m.Func("_getframe(depth=0, /)", func(t *o.Thread, a []o.Value) o.Value {
		frame := t.FrameAt(t.Index(a[0]))
		if frame == nil {
			panic(o.ValueError.Errorf("call stack is not deep enough"))
		}
		return frame
	})
	m.Func("_getframemodulename(depth=0)", func(t *o.Thread, a []o.Value) o.Value {
		if frame := t.FrameAt(t.Index(a[0])); frame != nil {
			return o.OrNone(frame.Code.Globals.GetString("__name__"))
		}
		return o.None
	})
	m.Func("getrecursionlimit()", func(t *o.Thread, _ []o.Value) o.Value { return o.Int(t.RecursionLimit) })
	m.Func("setrecursionlimit(limit, /)", func(t *o.Thread, a []o.Value) o.Value {
		switch limit := t.Index(a[0]); {
		case limit < 1:
			panic(o.ValueError.Errorf("recursion limit must be greater or equal than 1"))
		case limit <= t.Depth():
			panic(o.RecursionError.Errorf("cannot set the recursion limit to %d at the recursion depth %d: the limit is too low", limit, t.Depth()))
		default:
			t.RecursionLimit = limit
		}
		return o.None
	})
	m.Func("gettrace()", func(t *o.Thread, _ []o.Value) o.Value { return t.HookFunction(o.TraceHook) })
	m.Func("getprofile()", func(t *o.Thread, _ []o.Value) o.Value { return t.HookFunction(o.ProfileHook) })
	m.Func("settrace(function, /)", func(t *o.Thread, a []o.Value) o.Value {
		t.SetHook(o.TraceHook, a[0])
		return o.None
	})
	m.Func("setprofile(function, /)", func(t *o.Thread, a []o.Value) o.Value {
		if t.SetHook(o.ProfileHook, a[0]); !o.IsNone(a[0]) {
			t.Env.Warn("profiling leaves out the calls of builtins and standard modules; their time counts as their caller's")
		}
		return o.None
	})
}
