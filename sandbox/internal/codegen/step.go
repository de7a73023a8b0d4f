package codegen

import (
	"github.com/go-python/gpython/py"
	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// A step is one operation with our semantics, which the VM loads as a constant and then pokes with
// the cheapest opcode that calls into Go. Its inputs stay on the stack until it is done.
//
// valueStep is poked by GET_ITER, which replaces the top of the stack with the result.
type valueStep struct {
	thread   *o.Thread
	consumed int
	run      func(f *o.Frame) o.Value
}

// testStep is poked by a conditional jump, which pops it first.
type testStep struct {
	thread   *o.Thread
	consumed int
	run      func(f *o.Frame) bool
}

func (*valueStep) Type() *py.Type { return o.ObjectClass.AsType() }
func (*testStep) Type() *py.Type  { return o.ObjectClass.AsType() }

func (s *valueStep) M__iter__() (py.Object, error) {
	f := s.thread.Frame
	// The step's own slot goes first, so that both kinds see their inputs on top.
	f.Drop(1)
	result := s.run(f)
	f.VM.Stack = f.VM.Stack[:len(f.VM.Stack)-s.consumed+1]
	return result, nil
}

func (s *testStep) M__bool__() (py.Object, error) {
	f := s.thread.Frame
	holds := s.run(f)
	f.Drop(s.consumed)
	return py.Bool(holds), nil
}

// value emits a step that replaces the top consumed values with one.
func (u *unit) value(consumed int, run func(f *o.Frame) o.Value) {
	u.constant(&valueStep{u.thread, consumed, run})
	u.emit(vm.GET_ITER)
}

// branch emits a step that drops the top consumed values, and jumps if run gives when.
// With none consumed, run may push and pop as it likes.
func (u *unit) branch(consumed int, when bool, target label, run func(f *o.Frame) bool) {
	u.constant(&testStep{u.thread, consumed, run})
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

// operand is an input of a step. A constant or a variable is read in place, which saves the VM a load.
type operand struct {
	kind operandKind
	// index is a slot, or the distance from the top of the stack.
	index    int
	constant o.Value
	global   *o.GlobalCache
	thread   *o.Thread
}

type operandKind uint8

const (
	onStack operandKind = iota
	inConstant
	inLocal
	inCell
	inGlobal
)

func (p *operand) get(f *o.Frame) o.Value {
	var v o.Value
	switch p.kind {
	case onStack:
		return f.VM.Stack[len(f.VM.Stack)-p.index]
	case inConstant:
		return p.constant
	case inGlobal:
		return p.global.Get(p.thread)
	case inLocal:
		v = f.VM.LocalVars[p.index]
	default:
		v = f.VM.LocalVars[p.index].(*o.Cell).Value
	}
	if v == nil {
		panic(f.Unbound(p.index))
	}
	return v
}

// leaf returns the operand that reads e in place, if there is one. A variable must stand on the
// step's line, where its NameError will be reported.
func (u *unit) leaf(e syntax.Expr, line int32) (operand, bool) {
	if constant := u.fold(e); constant != nil {
		return operand{kind: inConstant, constant: constant}, true
	}
	if name, ok := e.(*syntax.Name); ok && name.Line == line {
		if v := u.resolve(name.ID); !v.isInNamespace {
			return v.operand, true
		}
	}
	return operand{}, false
}

func (u *unit) isLeaf(e syntax.Expr, line int32) bool {
	_, isLeaf := u.leaf(e, line)
	return isLeaf
}

// operands evaluates the inputs of a step at span, and returns how many went on the stack.
// A variable is read in place only if nothing after it can change it.
func (u *unit) operands(span syntax.Span, inputs ...syntax.Expr) (operands []operand, stacked int) {
	operands = make([]operand, len(inputs))
	isTail := true
	for i := len(inputs) - 1; i >= 0; i-- {
		if leaf, ok := u.leaf(inputs[i], span.Line); ok && (isTail || leaf.kind == inConstant) {
			operands[i] = leaf
		} else {
			stacked++
			operands[i].index, isTail = stacked, false
		}
	}
	for i, input := range inputs {
		if operands[i].kind == onStack {
			u.expr(input)
		}
	}
	u.span = span
	return operands, stacked
}

// stackedExpr stands for a value that is already on the stack.
type stackedExpr struct{ syntax.ExprSpan }

var stacked syntax.Expr = &stackedExpr{}
