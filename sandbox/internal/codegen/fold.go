package codegen

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/parsing"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// fold returns the value of a constant expression, or nil.
func (u *unit) fold(e syntax.Expr) o.Value {
	switch e := e.(type) {
	case *foldedExpr:
		return e.value
	case *syntax.Constant:
		return parsing.Literal(u.thread, e)
	case *syntax.UnaryOp:
		number, ok := e.Operand.(*syntax.Constant)
		if ok && e.Op == syntax.USub && (number.Kind == syntax.IntConstant || number.Kind == syntax.FloatConstant) {
			if value := parsing.Literal(u.thread, number); value != nil {
				return u.thread.Negate(value)
			}
		}
	case *syntax.BinOp:
		return u.foldInteger(e, deepestFolded)
	case *syntax.JoinedStr:
		if len(e.Values) == 1 {
			return u.fold(e.Values[0])
		}
	case *syntax.Tuple:
		if items := u.foldAll(e.Items); items != nil {
			return o.TupleOf(items)
		}
	case *syntax.Slice:
		parts := []o.Value{o.None, o.None, o.None}
		for i, part := range []syntax.Expr{e.Lower, e.Upper, e.Step} {
			if part != nil {
				parts[i] = u.fold(part)
			}
		}
		if !slices.Contains(parts, nil) {
			return &o.Slice{Start: parts[0], Stop: parts[1], Step: parts[2]}
		}
	}
	return nil
}

// foldAll returns nil unless every item is constant.
func (u *unit) foldAll(items []syntax.Expr) []o.Value {
	values := []o.Value{}
	for _, item := range items {
		u.thread.Tick()
		value := u.fold(item)
		if value == nil {
			return nil
		}
		values = append(values, value)
	}
	return values
}

// These bounds keep folding quick, and its results small.
const (
	deepestFolded         = 3
	largestFoldedExponent = 128
)

// foldInteger works out such constants as 10**9 + 7 and (1 << 64) - 1, or returns nil. Nothing that it does can fail.
func (u *unit) foldInteger(e syntax.Expr, depth int) o.Value {
	if number, ok := e.(*syntax.Constant); ok && number.Kind == syntax.IntConstant && number.Big == nil {
		return u.thread.Int(number.Int)
	}
	operation, ok := e.(*syntax.BinOp)
	if !ok || depth == 0 || e == u.precomputed || u.thread.IsPlain {
		return nil
	}
	right := u.foldInteger(operation.Right, depth-1)
	if right == nil {
		return nil
	}
	left, op := u.foldInteger(operation.Left, depth-1), o.Operator(operation.Op)
	x, y, areSmall := bothInts(left, right)
	isSmallPower := (op == o.Pow || op == o.LShift) && areSmall && x >= 0 && y >= 0 && y <= largestFoldedExponent
	if left == nil || op > o.Mul && !isSmallPower {
		return nil
	}
	return u.thread.Binary(op, left, right)
}
