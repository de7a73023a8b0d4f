package codegen

import (
	"github.com/go-python/gpython/py"
	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// A step is one operation with our semantics, which the VM loads as a constant and then pokes with
// the cheapest opcode that calls into Go. Its inputs stay on the stack until it is done.
type step struct {
	thread   *o.Thread
	consumed int
}

func (*step) Type() *py.Type { return o.ObjectClass.AsType() }

// valueStep is poked by GET_ITER, which replaces the top of the stack with the result.
type valueStep struct {
	step
	run  reader
	next o.Lookahead
}

// testStep is poked by a conditional jump, which pops it first.
type testStep struct {
	step
	run             func(f *o.Frame) bool
	ifTrue, ifFalse o.Lookahead
}

// effectStep is a testStep that never jumps, where a lookahead lets the cheaper GET_ITER poke it.
type effectStep testStep

func (s *valueStep) M__iter__() (py.Object, error) {
	f := s.thread.Frame
	// The step's own slot goes first, so that all kinds see their inputs on top.
	f.Drop(1)
	result := s.run(f)
	return leave(f, s.consumed, result, &s.next), nil
}

// leave replaces a step's inputs with its result, and returns what GET_ITER is to put on top.
func leave(f *o.Frame, consumed int, result o.Value, next *o.Lookahead) o.Value {
	height := len(f.VM.Stack) - consumed
	if next.Constant == nil {
		f.Resize(height + 1)
		return result
	}
	f.Resize(height + 2)
	f.VM.Stack[height], f.VM.Lasti = result, next.Offset
	return next.Constant
}

func (s *effectStep) M__iter__() (py.Object, error) {
	f := s.thread.Frame
	f.Drop(1)
	s.run(f)
	f.Resize(len(f.VM.Stack) - s.consumed + 1)
	f.VM.Lasti = s.ifFalse.Offset
	return s.ifFalse.Constant, nil
}

func (s *testStep) M__bool__() (py.Object, error) {
	f := s.thread.Frame
	next, verdict := &s.ifFalse, py.Object(py.False)
	if s.run(f) {
		next, verdict = &s.ifTrue, py.True
	}
	if f.Drop(s.consumed); next.Constant != nil {
		f.Push(next.Constant)
		f.VM.Lasti = next.Offset
	}
	return verdict, nil
}

// value emits a step that replaces the top consumed values with one.
func (u *unit) value(consumed int, run func(f *o.Frame) o.Value) {
	u.constant(&valueStep{step: step{u.thread, consumed}, run: run})
	u.emit(vm.GET_ITER)
}

// branch emits a step that drops the top consumed values, and jumps if run gives when.
// With none consumed, run may push and pop as it likes.
func (u *unit) branch(consumed int, when bool, target label, run func(f *o.Frame) bool) {
	u.constant(&testStep{step: step{u.thread, consumed}, run: run})
	if when {
		u.add(vm.POP_JUMP_IF_TRUE, 0, target)
	} else {
		u.add(vm.POP_JUMP_IF_FALSE, 0, target)
	}
}

// compute is value for a step that reads its inputs as a slice, which it must not keep.
func (u *unit) compute(inputs int, run func(in []o.Value) o.Value) {
	u.value(inputs, func(f *o.Frame) o.Value { return run(f.Top(inputs)) })
}

// perform emits a step with no result.
func (u *unit) perform(inputs int, run func(f *o.Frame, in []o.Value)) {
	u.effect(inputs, func(f *o.Frame) bool {
		run(f, f.Top(inputs))
		return false
	})
}

// effect is perform for hot steps: run must return false.
func (u *unit) effect(consumed int, run func(f *o.Frame) bool) { u.branch(consumed, true, 0, run) }

// poke emits a step of another kind that GET_ITER pokes. No other step can take it over.
func (u *unit) poke(s o.Value) {
	u.constant(s)
	u.emit(vm.GET_ITER)
	u.sealed = len(u.instructions)
}

// takeBack removes the value step that was just emitted, for another step to run it. It returns nil if it can't.
func (u *unit) takeBack() *valueStep {
	start, last := len(u.instructions)-2, len(u.constants)-1
	if u.thread.IsPlain || start < u.sealed || u.instructions[start+1].op != vm.GET_ITER {
		return nil
	}
	if load := u.instructions[start]; load.handler != u.handler || int(load.arg) != last {
		return nil
	}
	taken := u.constants[last].(*valueStep)
	u.span = u.instructions[start].span
	u.instructions, u.constants = u.instructions[:start], u.constants[:last]
	return taken
}

// destination returns the operand for the value on top of the stack, for a step that only puts it
// somewhere. The step that made the value becomes part of that one.
func (u *unit) destination() (source *operand, consumed int) {
	if taken := u.takeBack(); taken != nil {
		return new(readOperand(taken.run)), taken.consumed
	}
	return new(stackOperand(1)), 1
}
