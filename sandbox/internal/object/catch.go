package object

import "slices"

// handling is the exception being handled. A generator has its own, linked to its caller's while it runs.
type handling struct {
	exception *Exception
	outer     *handling
}

// Handled returns the exception being handled, or nil.
func (t *Thread) Handled() *Exception {
	for h := t.handling; h != nil; h = h.outer {
		if h.exception != nil {
			return h.exception
		}
	}
	return nil
}

// SwapHandled sets the exception being handled, and returns the one to restore afterwards.
func (t *Thread) SwapHandled(exception *Exception) *Exception {
	previous := t.handling.exception
	t.handling.exception = exception
	return previous
}

// checkpoint is the state that a panic skips restoring.
type checkpoint struct {
	frame                                       *Frame
	depth, nesting, scratchTop, inRepr, callers int
}

func (t *Thread) checkpoint() checkpoint {
	return checkpoint{t.Frame, t.depth, t.nesting, t.scratchTop, len(t.inRepr), len(t.callers)}
}

// Try runs body, and returns the exception that it raised, or nil. Raise that on with panic(e.Again()).
func (t *Thread) Try(body func()) (raised *Exception) {
	start := t.checkpoint()
	isFinished := false
	defer func() {
		if !isFinished && !t.isAborting {
			raised = t.caught(recover(), start)
		}
	}()
	body()
	isFinished = true
	return nil
}

// Catch is Try for one class of exception: others pass through.
func (t *Thread) Catch(class *Class, body func()) *Exception {
	raised := t.Try(body)
	if raised != nil && !raised.Is(class) {
		panic(raised.Again())
	}
	return raised
}

func (t *Thread) caught(panicked any, start checkpoint) *Exception {
	exception, ok := panicked.(*Exception)
	if !ok {
		// A fault in native code: it goes to the snippet's boundary, past every handler.
		t.isAborting = true
		panic(panicked)
	}
	if !exception.isRaisedAgain {
		exception.chainTo(t.Handled())
	}
	exception.isRaisedAgain = false
	exception, abandoned := t.unwind(exception, start)
	for _, generator := range abandoned {
		t.closeAbandoned(generator)
	}
	return exception
}

// unwind pops the frames that an exception has left, and notes each in its traceback.
// It returns the exception that arrives, which a generator on the way may have replaced, and the
// generators that the frames' loops leave to be closed.
func (t *Thread) unwind(exception *Exception, to checkpoint) (_ *Exception, abandoned []Value) {
	for t.Frame != to.frame || len(t.callers) > to.callers {
		frame := t.Frame
		for _, slot := range slices.Backward(frame.VM.LocalVars) {
			if frame.mustClose(slot) {
				abandoned = append(abandoned, slot)
			}
		}
		if exception.record(frame); t.isInline(frame) {
			t.resumeCaller(frame)
			continue
		}
		t.Frame = frame.back
		if g := frame.generator; g != nil {
			exception, t.handling = g.escaped(exception), g.handling.outer
			g.finish()
		} else {
			frame.release()
		}
	}
	clear(t.scratch[to.scratchTop:t.scratchTop])
	clear(t.inRepr[to.inRepr:])
	t.depth, t.nesting, t.scratchTop, t.inRepr = to.depth, to.nesting, to.scratchTop, t.inRepr[:to.inRepr]
	return exception, abandoned
}

// Recover makes the thread usable again after a panic has reached the snippet's boundary.
// The frames that were running become the traceback of report.
func (t *Thread) Recover(report *Exception) {
	t.unwind(report, checkpoint{})
	t.outermost, t.hooks.isInHook = handling{}, false
	t.hooks.update()
	t.handling, t.isAborting = &t.outermost, false
}
