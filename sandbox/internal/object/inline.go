package object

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
}

// CallFrom is Invoke for the running frame's own calls. If the callee is entered inline, the result
// is a placeholder, which must stay on top of the stack until Return replaces it.
func (t *Thread) CallFrom(f *Frame, callee, first Value, args []Value, names []string) Value {
	function, ok := callee.(*Function)
	if !ok {
		if native, ok := callee.(*Builtin); ok {
			return t.callBuiltin(native, first, args, names)
		}
		return t.Invoke(callee, first, args, names)
	}
	code := function.Code
	if !code.IsInlinable || code.Image != f.Code.Image || f.Namespace != nil {
		return t.callFunction(function, first, args, names)
	}
	locals := t.borrow(len(code.VM.Varnames))
	function.prepare(locals, first, args, names)
	t.deepen()
	t.callers = append(t.callers, caller{f, f.Code, f.VM.LocalVars, f.VM.Lasti})
	f.Code, f.VM.Code, f.VM.LocalVars, f.VM.Lasti = code, &code.VM, locals, code.Entry
	return None
}

// Return hands a result to an inline call's caller. Otherwise it pushes it, for the VM to return.
func (t *Thread) Return(f *Frame, result Value) {
	if !t.isInline(f) {
		f.Push(result)
		return
	}
	f.VM.Stack[len(f.VM.Stack)-1] = result
	t.giveBack(f.VM.LocalVars)
	t.depth--
	t.resumeCaller(f)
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
