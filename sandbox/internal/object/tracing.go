package object

import "cmp"

// sys.settrace and sys.setprofile cost ordinary code one test for each call. While either is set, a call runs a traced
// twin of its code: the same source, compiled again without shortcuts and with a step at each change of line.
// Functions always hold the ordinary code, and the twin shows as that.

// Hook is one of the two functions that are told what runs.
type Hook int

// The hooks.
const (
	TraceHook Hook = iota
	ProfileHook
)

// hooks is a Python thread's own.
type hooks struct {
	functions [2]Value
	isInHook  bool
	// isTracing means that some function is set, and none is running.
	isTracing bool
}

func (h *hooks) update() { h.isTracing = !h.isInHook && h.functions != [2]Value{} }

// HookFunction is sys.gettrace or sys.getprofile.
func (t *Thread) HookFunction(hook Hook) Value { return OrNone(t.hooks.functions[hook]) }

// SetHook is sys.settrace or sys.setprofile.
func (t *Thread) SetHook(hook Hook, function Value) {
	if IsNone(function) {
		function = nil
	}
	t.hooks.functions[hook] = function
	t.hooks.update()
}

// frameTrace is what a frame of traced code has beside its Frame.
type frameTrace struct {
	// object is the same for all the frame's events.
	object *FrameObject
	// function is f_trace, or nil.
	function   Value
	skipsLines bool
	// line is f_lineno. isLineTold is false after a jump back, which tells the same line again.
	line       int32
	isLineTold bool
}

// Shown is the code that Python sees: the ordinary one, for a traced twin.
func (c *Code) Shown() *Code { return cmp.Or(c.ordinary, c) }

// traced returns the code to run while a hook is set. That of standard modules tells nothing.
func (t *Thread) traced(c *Code) *Code {
	if c.IsTraced || c.Source.Origin == FromSandbox {
		return c
	}
	if c.Complete().twin == nil {
		wasPlain := t.IsPlain
		t.IsPlain, t.CompilesTraced = true, true
		defer func() { t.IsPlain, t.CompilesTraced = wasPlain, false }()
		c.pair(c.Remake(c.Globals, c.HasLocals).Complete())
	}
	return c.twin
}

func (c *Code) pair(twin *Code) {
	if twin.ordinary = c; twin.IsTraced {
		c.twin = twin
		for i, inner := range c.Inner {
			inner.pair(twin.Inner[i])
		}
	}
}

func (t *Thread) tracedFunction(function *Function) *Function {
	standIn := *function
	standIn.Code = t.traced(function.Code)
	return &standIn
}

// callHook unsets a hook that raises, as CPython does.
func (t *Thread) callHook(hook Hook, function Value, f *Frame, event string, argument Value) (result Value) {
	t.hooks.isInHook = true
	t.hooks.update()
	raised := t.Try(func() { result = t.Call(function, f.trace.object, t.Intern(event), argument) })
	if t.hooks.isInHook = false; raised != nil {
		t.SetHook(hook, None)
		f.trace.function = nil
		panic(raised.Again())
	}
	t.hooks.update()
	return result
}

// tell passes an event to a trace function, whose result becomes the frame's own unless it is None.
func (t *Thread) tell(function Value, f *Frame, event string, argument Value) {
	if function == nil || !t.hooks.isTracing || t.hooks.functions[TraceHook] == nil {
		return
	}
	if result := t.callHook(TraceHook, function, f, event, argument); !IsNone(result) {
		f.trace.function = result
	}
}

func (t *Thread) tellProfile(f *Frame, event string, argument Value) {
	if function := t.hooks.functions[ProfileHook]; function != nil && t.hooks.isTracing {
		t.callHook(ProfileHook, function, f, event, argument)
	}
}

// ReachLine is the step at which traced code may have come to another line.
func (t *Thread) ReachLine(f *Frame, line int32) {
	if trace := f.trace; trace.line != line || !trace.isLineTold {
		if trace.line, trace.isLineTold = line, true; !trace.skipsLines {
			t.tell(trace.function, f, "line", None)
		}
	}
}

// JumpBack is the step at which traced code starts another round of a loop.
func (f *Frame) JumpBack() { f.trace.isLineTold = false }

// tellException leaves out one that is only raised on.
func (t *Thread) tellException(f *Frame, raised *Exception) {
	if f.trace != nil && raised.recordedIn != f {
		raised.record(f)
		raised.recordedIn = f
		t.tell(f.trace.function, f, "exception", NewTuple(ClassOf(raised), raised, raised.TracebackValue()))
	}
}

// tellingCall runs the innermost frame, from its start or a suspension, between a call event and a return event.
func (t *Thread) tellingCall(f *Frame, run func() Value) (result Value) {
	t.enterTrace(f)
	t.tell(t.hooks.functions[TraceHook], f, "call", None)
	t.tellProfile(f, "call", None)
	raised := t.Try(func() { result = run() })
	f.trace.object.renew(t)
	t.tell(f.trace.function, f, "return", OrNone(result))
	if t.tellProfile(f, "return", OrNone(result)); raised != nil {
		panic(raised.Again())
	}
	return result
}

func (t *Thread) enterTrace(f *Frame) {
	if f.trace == nil {
		trace := &frameTrace{object: activation{frame: f, code: f.Code, slots: f.VM.LocalVars, offset: f.VM.Lasti}.object()}
		if !f.Code.IsTopLevel {
			trace.line = int32(f.Code.FirstLine)
		}
		f.trace, trace.object.trace = trace, trace
	}
	object := f.trace.object
	// A traced caller's object has its own callers already, so a deep stack is not walked for each call.
	if object.level = t.depth - 1; f.back != nil && f.back.Code.IsTraced {
		object.Back = f.back.trace.object
		object.Back.offset = f.back.VM.Lasti
	} else {
		object.Back = t.FrameAt(1)
	}
}

// runTraced is runWithHandlers for traced code.
func (t *Thread) runTraced(f *Frame) Value {
	run := func() (result Value) {
		for {
			raised := t.Try(func() { result = f.runVM() })
			if raised == nil {
				return result
			}
			// What a trace function raises takes the exception's place.
			raised = cmp.Or(t.Try(func() { t.tellException(f, raised) }), raised)
			if !f.jumpToHandler(raised) {
				panic(raised.Again())
			}
		}
	}
	if f.generator != nil {
		return run()
	}
	return t.tellingCall(f, run)
}

func (g *Generator) advanceTraced(t *Thread, sent Value, thrown *Exception) (value Value, isDone bool) {
	g.sink = nil
	t.tellingCall(g.frame, func() Value {
		value, isDone = g.proceed(t, sent, thrown)
		if item, isItem := value.(*AsyncYield); isItem {
			return item.Value
		} else if isDone || g.kind == GeneratorCode {
			return value
		}
		return None // What an await passes on is the scheduler's business.
	})
	return value, isDone
}

// warnOfUntraced is for a generator that was made before a hook was set.
func (g *Generator) warnOfUntraced(t *Thread) {
	if g.code.Source.Origin != FromSandbox {
		t.Env.Warn("the " + g.noun() + " " + g.qualName + " was made before tracing or profiling began, and so gives no events")
	}
}

func defineFrameTrace(c *Class) {
	traceOf := func(f *FrameObject) *frameTrace {
		if f.trace == nil {
			panic(Unsupported("tracing a call that began before sys.settrace"))
		}
		return f.trace
	}
	Property(c, "f_trace", func(_ *Thread, f *FrameObject) Value {
		if f.trace == nil {
			return None
		}
		return OrNone(f.trace.function)
	}, func(_ *Thread, f *FrameObject, v Value) {
		if v != nil && !IsNone(v) {
			traceOf(f).function = v
		} else if f.trace != nil {
			f.trace.function = nil
		}
	})
	Property(c, "f_trace_lines", func(_ *Thread, f *FrameObject) Value { return Bool(f.trace == nil || !f.trace.skipsLines) },
		func(t *Thread, f *FrameObject, v Value) { traceOf(f).skipsLines = !t.Truth(OrNone(v)) })
	Property(c, "f_trace_opcodes", func(*Thread, *FrameObject) Value { return Bool(false) }, func(t *Thread, _ *FrameObject, v Value) {
		if t.Truth(OrNone(v)) {
			panic(Unsupported("tracing opcodes"))
		}
	})
}
