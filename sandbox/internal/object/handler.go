package object

// A panic walks Go's stack, which costs more than all else in a raise. So between steps and handlers, and out
// of one run of the VM into the step that called it, an exception travels by jumps and returns.

// escape is an exception on its way out of the VM, with the offset at which it was raised.
type escape struct {
	exception *Exception
	offset    int32
}

// Raise raises an exception for a step, which must then leave the top of the stack as it finds it.
func (t *Thread) Raise(f *Frame, exception *Exception) {
	// Only runWithHandlers sets start.
	if t.IsPlain || f.start.frame != f {
		panic(exception)
	}
	if exception = t.caught(exception, f.start); !f.jumpToHandler(exception) {
		t.escape = escape{exception, f.VM.Lasti}
		f.jumpWith(exception, f.Code.Exit)
	}
}

// runWithHandlers runs the innermost frame. It returns an exception that no handler takes, for the caller to raise.
func (t *Thread) runWithHandlers(f *Frame) (result Value, escaped *Exception) {
	if f.Code.IsTraced {
		return t.runTraced(f), nil
	}
	for {
		f.start = t.checkpoint()
		raised := t.Try(func() { result = f.runVM() })
		if raised == nil {
			if t.escape.exception == nil {
				return result, nil
			}
			raised, f.VM.Lasti, t.escape = t.escape.exception, t.escape.offset, escape{}
		}
		if !f.jumpToHandler(raised) {
			return nil, raised.Again()
		}
	}
}

func orRaise(result Value, escaped *Exception) Value {
	if escaped != nil {
		panic(escaped)
	}
	return result
}

// callWithHandlers calls a plain function that has handlers. It returns nil after a Raise of what escapes from it.
func (t *Thread) callWithHandlers(caller *Frame, function *Function, first Value, args []Value, names []string) Value {
	f := function.Code.newFrame()
	function.prepare(f.VM.LocalVars, first, args, names)
	t.pushFrame(f)
	result, escaped := t.runWithHandlers(f)
	if escaped != nil {
		t.Raise(caller, escaped)
		return nil
	}
	t.popFrame(f)
	return result
}

// jumpToHandler points the frame at the handler for an exception that has been caught, if it has one.
func (f *Frame) jumpToHandler(raised *Exception) bool {
	handler := f.Code.regionAt(f.VM.Lasti).Handler
	if handler == NoHandler {
		return false
	}
	raised.record(f)
	f.jumpWith(raised, handler)
	return true
}

func (f *Frame) jumpWith(raised *Exception, offset int32) {
	clear(f.VM.Stack)
	f.VM.Stack, f.VM.Lasti = append(f.VM.Stack[:0], raised), offset
}
