package codegen

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (u *unit) binary(span syntax.Span, op syntax.Operator, left, right syntax.Expr, isAugmented bool) {
	in, consumed := u.operands(span, left, right)
	u.value(consumed, arithmetic(u.thread, o.Operator(op), &in[0], &in[1], isAugmented))
}

// arithmetic has a function each for the commonest operators, which spares them a choice and two calls.
func arithmetic(t *o.Thread, op o.Operator, a, b *operand, isAugmented bool) reader {
	general := (*o.Thread).Binary
	if isAugmented {
		general = (*o.Thread).InPlace
	}
	if y, ok := b.constant.(o.Int); ok && (op == o.Add || op == o.Sub) && y > 0 {
		if op == o.Sub {
			y = -y
		}
		return func(f *o.Frame) o.Value {
			left := a.get(f)
			if x, ok := left.(o.Int); ok && (x+y > x) == (y > 0) {
				return t.Int(int64(x + y))
			}
			return general(t, op, left, b.constant)
		}
	}
	switch op {
	case o.Add:
		return func(f *o.Frame) o.Value {
			left, right := a.get(f), b.get(f)
			if x, y, ok := bothInts(left, right); ok && (x+y > x) == (y > 0) {
				return t.Int(x + y)
			}
			return general(t, op, left, right)
		}
	case o.Sub:
		return func(f *o.Frame) o.Value {
			left, right := a.get(f), b.get(f)
			if x, y, ok := bothInts(left, right); ok && (x-y < x) == (y > 0) {
				return t.Int(x - y)
			}
			return general(t, op, left, right)
		}
	case o.Mod:
		return func(f *o.Frame) o.Value {
			left, right := a.get(f), b.get(f)
			if x, y, ok := bothInts(left, right); ok && x >= 0 && y > 0 {
				return t.Int(x % y)
			}
			return general(t, op, left, right)
		}
	}
	return func(f *o.Frame) o.Value {
		left, right := a.get(f), b.get(f)
		if x, y, ok := bothInts(left, right); ok {
			if result := t.QuickInt(op, x, y); result != nil {
				return result
			}
		}
		return general(t, op, left, right)
	}
}

func bothInts(a, b o.Value) (x, y int64, ok bool) {
	if left, ok := a.(o.Int); ok {
		if right, ok := b.(o.Int); ok {
			return int64(left), int64(right), true
		}
	}
	return 0, 0, false
}

func (u *unit) unary(e *syntax.UnaryOp) {
	in, consumed := u.operands(e.Span, e.Operand)
	t, a := u.thread, &in[0]
	apply := (*o.Thread).Negate
	switch e.Op {
	case syntax.UAdd:
		apply = (*o.Thread).Plus
	case syntax.Invert:
		apply = (*o.Thread).Invert
	case syntax.Not:
		apply = func(t *o.Thread, v o.Value) o.Value { return o.Bool(!t.Truth(v)) }
	}
	u.value(consumed, func(f *o.Frame) o.Value { return apply(t, a.get(f)) })
}

func comparisonTest(t *o.Thread, op syntax.Operator, a, b *operand) func(f *o.Frame) bool {
	switch op {
	case syntax.Is, syntax.IsNot:
		wanted := op == syntax.Is
		return func(f *o.Frame) bool { return o.Is(a.get(f), b.get(f)) == wanted }
	case syntax.In, syntax.NotIn:
		wanted := op == syntax.In
		return func(f *o.Frame) bool {
			item := a.get(f)
			return t.Contains(b.get(f), item) == wanted
		}
	}
	comparison := o.Comparison(op - syntax.Eq)
	if text, ok := b.constant.(*o.Str); ok && comparison <= o.Ne {
		return func(f *o.Frame) bool {
			left := a.get(f)
			if s, ok := left.(*o.Str); ok {
				return (s.String() == text.String()) == (comparison == o.Eq)
			}
			return t.Test(comparison, left, text)
		}
	}
	below, equal, above := o.Holds(comparison, -1, 0), o.Holds(comparison, 0, 0), o.Holds(comparison, 1, 0)
	return func(f *o.Frame) bool {
		left, right := a.get(f), b.get(f)
		if x, y, ok := bothInts(left, right); ok {
			return x < y && below || x == y && equal || x > y && above
		}
		return t.Test(comparison, left, right)
	}
}

func (u *unit) comparison(span syntax.Span, op syntax.Operator, left, right syntax.Expr) {
	in, consumed := u.operands(span, left, right)
	t, a, b := u.thread, &in[0], &in[1]
	if op > syntax.GtE {
		test := comparisonTest(t, op, a, b)
		u.value(consumed, func(f *o.Frame) o.Value { return o.Bool(test(f)) })
		return
	}
	comparison := o.Comparison(op - syntax.Eq)
	u.value(consumed, func(f *o.Frame) o.Value { return t.Compare(comparison, a.get(f), b.get(f)) })
}
