package codegen

import (
	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// yield yields the top of the stack, and leaves what is sent in.
func (u *unit) yield() {
	if u.code.Kind == o.AsyncGeneratorCode {
		u.compute(1, func(in []o.Value) o.Value { return &o.AsyncYield{Value: in[0]} })
		u.emit(vm.YIELD_VALUE)
		return
	}
	span, resumed := u.span, u.newLabel()
	source, consumed := u.destination()
	u.branch(0, true, resumed, func(f *o.Frame) bool {
		item := source.get(f)
		isTaken := f.Hand(item)
		if f.Drop(consumed); isTaken {
			item = o.None
		}
		f.Push(item)
		return isTaken
	})
	u.span = span
	u.emit(vm.YIELD_VALUE)
	u.mark(resumed)
}

// delegate replaces the top of the stack with the result of driving what start makes of it.
func (u *unit) delegate(start func(v o.Value) o.Resumer) {
	t, done := u.thread, u.newLabel()
	u.branch(0, true, done, func(f *o.Frame) bool {
		value, isDone := t.Delegate(start(f.Pop()))
		f.Push(value)
		return isDone
	})
	u.emit(vm.YIELD_VALUE)
	u.mark(done)
}

// yieldAndDiscard is yield, where what is sent in goes unused.
func (u *unit) yieldAndDiscard(e syntax.Expr, span syntax.Span) {
	if e == nil || u.code.Kind == o.AsyncGeneratorCode {
		u.optionalExpr(e)
		u.span = span
		u.yield()
		u.emit(vm.POP_TOP)
		return
	}
	taken := u.newLabel()
	source, consumed := u.result(e)
	u.branch(0, true, taken, func(f *o.Frame) bool {
		item := source.get(f)
		if f.Drop(consumed); f.Hand(item) {
			return true
		}
		f.Push(item)
		return false
	})
	u.span = span
	u.emit(vm.YIELD_VALUE)
	u.emit(vm.POP_TOP)
	u.mark(taken)
}

func (u *unit) await() { u.delegate(u.thread.Awaiter) }

func (u *unit) yieldFrom(e *syntax.YieldFrom) {
	u.expr(e.Value)
	u.span = e.Span
	t := u.thread
	u.delegate(func(v o.Value) o.Resumer {
		if _, isCoroutine := v.(*o.Coroutine); isCoroutine {
			panic(o.TypeError.Errorf("cannot 'yield from' a coroutine object in a non-coroutine generator"))
		}
		return o.ResumerOf(t.IterValue(v))
	})
}
