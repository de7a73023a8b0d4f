package object

import "slices"

// Each vm.RunFrame allocates, which would be half the cost of a call. So all the code from one
// source shares one Image, and a call within it is a jump: the running Frame takes on the callee's
// code and variables, and the VM carries on. Only a callee with handlers or a yield needs its own Frame.

// Image is a string of bytecode.
type Image struct{ Bytecode string }

// caller is what a Frame was before an inline call.
type caller struct {
	frame  *Frame
	code   *Code
	locals []Value
	offset int32
	next   *Lookahead
	// isMaking means that the callee is an __init__, and the placeholder its instance.
	isMaking bool
}

// CallFrom is Invoke for the running frame's own calls. If the callee is entered inline, the result
// is a placeholder, which must stay on top of the stack until Return replaces it.
// The result is nil where the call has ended in a Raise.
func (t *Thread) CallFrom(f *Frame, callee, first Value, args []Value, names []string) Value {
	function, ok := callee.(*Function)
	if !ok {
		return t.callOtherFrom(f, callee, first, args, names)
	}
	code := function.Code
	if code.HasHandlers && code.Kind == PlainCode && !t.hooks.isTracing {
		return t.callWithHandlers(f, function, first, args, names)
	}
	if !t.canInline(f, code) {
		return t.callFunction(function, first, args, names)
	}
	locals := t.borrow(len(code.VM.Varnames))
	function.prepare(locals, first, args, names)
	t.Jump(f, code, locals)
	return None
}

// Locals lends the slots for an inline call, if the callee only needs a count of arguments put in the first ones.
// The caller fills those, and then calls Jump. Otherwise it returns nil.
func (t *Thread) Locals(f *Frame, code *Code, count int) []Value {
	if code.inlineArity != count+1 || code.Image != f.Code.Image || f.Namespace != nil || t.hooks.isTracing {
		return nil
	}
	return t.borrow(len(code.VM.Varnames))
}

// CallLent makes an ordinary call with the first of the slots that Locals lent, and takes them back.
func (t *Thread) CallLent(callee Value, locals []Value, count int) Value {
	result := t.Invoke(callee, nil, locals[:count], nil)
	t.giveBack(locals)
	return result
}

// Jump enters code inline.
func (t *Thread) Jump(f *Frame, code *Code, locals []Value) {
	if t.depth >= t.RecursionLimit || t.stop.Load() != 0 {
		t.checkDepth()
	}
	t.depth++
	last := len(t.callers)
	if last == cap(t.callers) {
		t.callers = slices.Grow(t.callers, 1)
	}
	// Field by field is quicker than a copy of the whole.
	t.callers = t.callers[:last+1]
	c := &t.callers[last]
	c.frame, c.code, c.locals, c.offset, c.isMaking = f, f.Code, f.VM.LocalVars, f.VM.Lasti, false
	f.Code, f.VM.Code, f.VM.LocalVars, f.VM.Lasti = code, &code.VM, locals, code.Entry
}

// ReturnTo must follow each jump. It gives the lookahead for when the callee has returned.
func (t *Thread) ReturnTo(next *Lookahead) { t.callers[len(t.callers)-1].next = next }

func (t *Thread) canInline(f *Frame, code *Code) bool {
	return code.isInlinable && code.Image == f.Code.Image && f.Namespace == nil && !t.hooks.isTracing
}

func (t *Thread) callOtherFrom(f *Frame, callee, first Value, args []Value, names []string) Value {
	switch callee := callee.(type) {
	case *Builtin:
		return t.callBuiltin(callee, first, args, names)
	case *Class:
		if !callee.isHeap || first != nil || ClassOf(callee) != TypeClass {
			break
		}
		construction := callee.construction()
		if initialize, ok := construction.initialize.(*Function); ok && ownerOf(construction.create) == ObjectClass && t.canInline(f, initialize.Code) {
			instance := newObject(t, callee, false)
			t.CallFrom(f, initialize, instance, args, names)
			t.callers[len(t.callers)-1].isMaking = true
			return instance
		}
	}
	return t.Invoke(callee, first, args, names)
}

// Return goes back to an inline call's caller, and takes the placeholder off the stack. It gives what to
// put on top, and the caller's lookahead. That is nil if the call was not inline: the VM must return the value.
func (t *Thread) Return(f *Frame, result Value) (Value, *Lookahead) {
	last := len(t.callers) - 1
	if last < 0 || t.callers[last].frame != f {
		return result, nil
	}
	isMaking, next := t.callers[last].isMaking, t.callers[last].next
	t.giveBack(f.VM.LocalVars)
	t.depth--
	t.resumeCaller(f)
	if placeholder := f.Pop(); isMaking {
		requireNone(result)
		return placeholder, next
	}
	return result, next
}

func (t *Thread) isInline(f *Frame) bool {
	return len(t.callers) > 0 && t.callers[len(t.callers)-1].frame == f
}

func (t *Thread) resumeCaller(f *Frame) {
	last := len(t.callers) - 1
	c := &t.callers[last]
	f.Code, f.VM.Code, f.VM.LocalVars, f.VM.Lasti = c.code, &c.code.VM, c.locals, c.offset
	t.callers = t.callers[:last]
}

// copyFew is copy for a few values, where a loop beats the runtime's call.
func copyFew(to, from []Value) {
	for i, v := range from { //nolint:staticcheck // Not calling copy is the point.
		to[i] = v
	}
}
