package codegen

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// operand is an input of a step. Most of a step's cost is the VM's way to it, so a constant, a variable,
// or one operation on those is read in place. A step must get its operands once each, in order.
type operand struct {
	kind operandKind
	// index is a slot, or the distance from the top of the stack.
	index    int
	constant o.Value
	global   *o.GlobalCache
	thread   *o.Thread
	run      func(f *o.Frame) o.Value
}

type operandKind uint8

const (
	onStack operandKind = iota
	inConstant
	inLocal
	inCell
	inGlobal
	inStep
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
	case inStep:
		return p.run(f)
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
	if name, ok := e.(*syntax.Name); ok && name.Line == line && !u.thread.IsPlain {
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

// isInPlace reports whether a step on a line can read e in place.
func (u *unit) isInPlace(e syntax.Expr, line int32) bool {
	if u.isLeaf(e, line) {
		return true
	}
	if span := e.Position(); span.Line != line || span.EndLine != line || e == u.precomputed || u.thread.IsPlain {
		return false
	}
	switch e := e.(type) {
	case *syntax.BinOp:
		return u.isLeaf(e.Left, line) && u.isLeaf(e.Right, line)
	case *syntax.Subscript:
		return u.isLeaf(e.Value, line) && u.isLeaf(e.Index, line)
	case *syntax.Attribute:
		return u.isLeaf(e.Value, line)
	}
	return false
}

// operands evaluates the inputs of a step at span, and returns how many went on the stack.
// Only those after the last of these are read in place, so that the order of evaluation holds.
func (u *unit) operands(span syntax.Span, inputs ...syntax.Expr) (operands []operand, stacked int) {
	tail := len(inputs)
	for tail > 0 && u.isInPlace(inputs[tail-1], span.Line) {
		tail--
	}
	operands = make([]operand, len(inputs))
	for i, input := range inputs {
		leaf, isLeaf := u.leaf(input, span.Line)
		switch {
		case isLeaf && (i >= tail || leaf.kind == inConstant):
			operands[i] = leaf
		case i >= tail:
			u.node(input)
			operands[i] = operand{kind: inStep, run: u.takeBack().run}
		default:
			u.expr(input)
			operands[i].index = stacked
			stacked++
		}
	}
	for i := range operands {
		if operands[i].kind == onStack {
			operands[i].index = stacked - operands[i].index
		}
	}
	u.span = span
	return operands, stacked
}

// result evaluates e for a step that can't fail, or fails as e does.
func (u *unit) result(e syntax.Expr) (source *operand, consumed int) {
	if e != stacked {
		if leaf, ok := u.leaf(e, e.Position().Line); ok {
			u.span = e.Position()
			return &leaf, 0
		}
	}
	u.expr(e)
	return u.destination()
}

// stackedExpr stands for a value that is already on the stack.
type stackedExpr struct{ syntax.ExprSpan }

var stacked syntax.Expr = &stackedExpr{}

// foldedExpr is a constant that Python has no literal for.
type foldedExpr struct {
	syntax.ExprSpan
	value o.Value
}
