package codegen

import (
	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// jumpIf jumps to target if the truth of e is when, without making a bool where it can.
func (u *unit) jumpIf(e syntax.Expr, when bool, target label) {
	t := u.thread
	defer u.telling(true)()
	if constant := u.fold(e); constant != nil {
		if u.reach(e.Position()); t.Truth(constant) == when {
			u.jump(target)
		}
		return
	}
	switch e := e.(type) {
	case *syntax.UnaryOp:
		if e.Op == syntax.Not {
			u.jumpIf(e.Operand, !when, target)
			return
		}
	case *syntax.BoolOp:
		decisive, skip := e.Op == syntax.Or, u.newLabel()
		early := skip
		if decisive == when {
			early = target
		}
		for _, value := range e.Values[:len(e.Values)-1] {
			u.jumpIf(value, decisive, early)
		}
		u.jumpIf(e.Values[len(e.Values)-1], when, target)
		u.mark(skip)
		return
	case *syntax.NamedExpr:
		if !t.IsPlain {
			source, consumed := u.result(e.Value)
			set := u.setter(e.Target.ID)
			u.branch(consumed, when, target, func(f *o.Frame) bool {
				v := source.get(f)
				set(f, v)
				return t.Truth(v)
			})
			return
		}
	case *syntax.Compare:
		if len(e.Ops) == 2 && max(e.Ops[0], e.Ops[1]) <= syntax.GtE && u.isInPlace(e.Comparators[1], e.Line) && !t.IsPlain {
			u.jumpIfBetween(e, when, target)
			return
		}
		if len(e.Ops) == 1 {
			in, consumed := u.operands(e.Span, e.Left, u.rightOperand(e.Ops[0], e.Comparators[0]))
			u.branch(consumed, when, target, comparisonTest(t, e.Ops[0], &in[0], &in[1]))
			return
		}
	}
	a, consumed := u.result(e)
	u.branch(consumed, when, target, func(f *o.Frame) bool {
		v := a.get(f)
		if truth, ok := v.(o.Bool); ok {
			return bool(truth)
		}
		return t.Truth(v)
	})
}

// jumpIfBetween is jumpIf for such as "0 <= x < n", whose last operand can be read in place, and so only if it is needed.
func (u *unit) jumpIfBetween(e *syntax.Compare, when bool, target label) {
	in, consumed := u.operands(e.Span, e.Left, e.Comparators[0], e.Comparators[1])
	t, first, second := u.thread, o.Comparison(e.Ops[0]-syntax.Eq), o.Comparison(e.Ops[1]-syntax.Eq)
	u.branch(consumed, when, target, func(f *o.Frame) bool {
		left, middle := in[0].get(f), in[1].get(f)
		return t.Test(first, left, middle) && t.Test(second, middle, in[2].get(f))
	})
}

func (u *unit) rightOperand(op syntax.Operator, e syntax.Expr) syntax.Expr {
	if op == syntax.In || op == syntax.NotIn {
		return u.readOnly(e)
	}
	return e
}

// readOnly replaces a display that is only searched or iterated with one that can be a constant.
func (u *unit) readOnly(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.List:
		return &syntax.Tuple{ExprSpan: e.ExprSpan, Items: e.Items}
	case *syntax.Set:
		if constant := u.constantSet(e); constant != nil {
			return &foldedExpr{e.ExprSpan, constant}
		}
	}
	return e
}

func (u *unit) compare(e *syntax.Compare) {
	last := len(e.Ops) - 1
	if last == 0 {
		u.comparison(e.Span, e.Ops[0], e.Left, u.rightOperand(e.Ops[0], e.Comparators[0]))
		return
	}
	failed, end := u.newLabel(), u.newLabel()
	u.expr(e.Left)
	for i, op := range e.Ops[:last] {
		u.expr(e.Comparators[i])
		u.emit(vm.DUP_TOP)
		u.emit(vm.ROT_THREE)
		u.comparison(e.Span, op, stacked, stacked)
		u.jumpOrPop(false, failed)
	}
	u.comparison(e.Span, e.Ops[last], stacked, e.Comparators[last])
	u.jump(end)
	u.mark(failed)
	u.emit(vm.ROT_TWO)
	u.emit(vm.POP_TOP)
	u.mark(end)
}

// jumpOrPop jumps with the top of the stack if its truth is when, and else drops it.
func (u *unit) jumpOrPop(when bool, target label) {
	t := u.thread
	u.branch(0, true, target, func(f *o.Frame) bool {
		if t.Truth(f.Top(1)[0]) == when {
			return true
		}
		f.Drop(1)
		return false
	})
}

func (u *unit) boolOp(e *syntax.BoolOp) {
	end := u.newLabel()
	for _, value := range e.Values[:len(e.Values)-1] {
		u.expr(value)
		u.span = e.Span
		u.jumpOrPop(e.Op == syntax.Or, end)
	}
	u.expr(e.Values[len(e.Values)-1])
	u.mark(end)
}

func (u *unit) conditional(e *syntax.IfExp) {
	end := u.newLabel()
	rest := syntax.Expr(e)
	for link, ok := e, true; ok; link, ok = rest.(*syntax.IfExp) {
		next := u.newLabel()
		u.jumpIf(link.Test, false, next)
		u.expr(link.Body)
		u.jump(end)
		u.mark(next)
		rest = link.OrElse
	}
	u.expr(rest)
	u.mark(end)
}
