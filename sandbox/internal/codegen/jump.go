package codegen

import (
	"github.com/go-python/gpython/py"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// These steps may move the frame into another function, or to a handler: see object/inline.go and object/handler.go.

// callStep calls what may be a function of the same source.
type callStep struct {
	step
	// callee is the function, or with a method the object. Unless it is nil, args are the arguments.
	callee *operand
	method *o.AttributeCache
	args   []operand
	names  []string
	// hasSelf means, where all is on the stack, that the object or nil lies between the function and its arguments.
	hasSelf bool
	next    o.Lookahead
}

func (s *callStep) M__iter__() (py.Object, error) {
	t, f := s.thread, s.thread.Frame
	f.Drop(1)
	here, next := f.VM.Lasti, &s.next
	var callee, self, result o.Value
	if s.callee != nil {
		if callee = s.callee.get(f); s.method != nil {
			callee, self = s.method.Method(t, callee)
		}
	}
	first := 0
	if self != nil {
		first = 1
	}
	var locals []o.Value
	function, _ := callee.(*o.Function)
	if function != nil && s.names == nil {
		locals = t.Locals(f, function.Code, first+len(s.args))
	}
	if locals == nil {
		if result = s.call(f, callee, self); result == nil {
			return f.Top(1)[0], nil
		}
	} else {
		// The arguments are read straight into their slots.
		code := function.Code
		locals[0], result = self, o.None
		for i := range s.args {
			locals[first+i] = s.args[i].get(f)
		}
		if function.Code == code {
			t.Jump(f, code, locals)
		} else { // An argument has assigned to __code__.
			result = t.CallLent(function, locals, first+len(s.args))
		}
	}
	if f.VM.Lasti != here {
		t.ReturnTo(next)
		next = &f.Code.First
	}
	return leave(f, s.consumed, result, next), nil
}

func (s *callStep) call(f *o.Frame, callee, self o.Value) o.Value {
	if callee != nil {
		var values [mostFusedArguments]o.Value
		return s.thread.CallFrom(f, callee, self, fill(values[:len(s.args)], s.args, f), s.names)
	}
	all := f.Top(s.consumed)
	if s.hasSelf {
		return s.thread.CallFrom(f, all[0], all[1], all[2:], s.names)
	}
	return s.thread.CallFrom(f, all[0], nil, all[1:], s.names)
}

// returnStep goes back to an inline call's caller, or leaves the result for RETURN_VALUE.
type returnStep struct {
	step
	result operand
}

func (s *returnStep) M__iter__() (py.Object, error) {
	f := s.thread.Frame
	f.Drop(1)
	result := s.result.get(f)
	f.Drop(s.consumed)
	result, next := s.thread.Return(f, result)
	if next == nil {
		f.Resize(len(f.VM.Stack) + 1)
		return result, nil
	}
	return leave(f, 0, result, next), nil
}

// raiseStep raises the exception that it makes of the top of the stack.
type raiseStep struct {
	step
	exception func(f *o.Frame) *o.Exception
}

func (s *raiseStep) M__iter__() (py.Object, error) {
	f := s.thread.Frame
	f.Drop(1)
	s.thread.Raise(f, s.exception(f))
	return f.Top(1)[0], nil
}

func (u *unit) raiseResultOf(exception func(f *o.Frame) *o.Exception) {
	u.poke(&raiseStep{step{thread: u.thread}, exception})
}
