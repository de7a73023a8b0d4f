package codegen

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// operand is an input of a step: a constant, a variable, a value on the stack, or an expression that is
// read in place (see inplace.go). A step must get its operands once each, in order.
type operand struct {
	constant o.Value
	// slot is a local variable's, or noSlot.
	slot uint
	// read gives any other value, and raises for a local variable that has none.
	read reader
}

type reader = func(f *o.Frame) o.Value

const noSlot = math.MaxUint

func constantOperand(v o.Value) operand { return operand{constant: v, slot: noSlot} }
func readOperand(read reader) operand   { return operand{slot: noSlot, read: read} }

// stackOperand reads the value at a distance from the top, which is 1.
func stackOperand(distance int) operand {
	if distance == 1 {
		return readOperand(func(f *o.Frame) o.Value { return f.VM.Stack[len(f.VM.Stack)-1] })
	}
	return readOperand(func(f *o.Frame) o.Value { return f.VM.Stack[len(f.VM.Stack)-distance] })
}

func (p *operand) get(f *o.Frame) o.Value {
	v := p.constant
	if p.slot < uint(len(f.VM.LocalVars)) {
		v = f.VM.LocalVars[p.slot]
	}
	return orRead(v, p.read, f)
}

// orRead keeps get small enough to be inlined: Go counts the call of a parameter as cheap.
func orRead(v o.Value, read reader, f *o.Frame) o.Value {
	if v == nil {
		return read(f)
	}
	return v
}

func fill(items []o.Value, in []operand, f *o.Frame) []o.Value {
	for i := range in {
		items[i] = in[i].get(f)
	}
	return items
}

// leaf returns the operand for a constant or a variable. A variable must stand on the step's line,
// where its NameError will be reported.
func (u *unit) leaf(e syntax.Expr, line int32) (operand, bool) {
	if u.thread.CompilesTraced && e.Position().Line != 0 {
		return operand{}, false
	}
	if constant := u.fold(e); constant != nil {
		return constantOperand(constant), true
	}
	if name, ok := e.(*syntax.Name); ok && u.isInPlace(e, line) {
		return u.variableOperand(u.resolve(name.ID)), true
	}
	return operand{}, false
}

// operands evaluates the inputs of a step at span, and returns how many went on the stack.
// Only those after the last of these are read in place, so that the order of evaluation holds.
func (u *unit) operands(span syntax.Span, inputs ...syntax.Expr) (operands []operand, stacked int) {
	tail := u.firstInPlace(span.Line, inputs)
	operands = make([]operand, len(inputs))
	var onStack []int
	for i, input := range inputs {
		leaf, isLeaf := u.leaf(input, span.Line)
		switch {
		case isLeaf && (i >= tail || leaf.constant != nil):
			operands[i] = leaf
		case i >= tail:
			operands[i] = readOperand(u.inPlace(input))
		default:
			u.expr(input)
			onStack = append(onStack, i)
		}
	}
	for height, i := range onStack {
		operands[i] = stackOperand(len(onStack) - height)
	}
	u.span = span
	return operands, len(onStack)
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
