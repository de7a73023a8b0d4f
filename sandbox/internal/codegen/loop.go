package codegen

import (
	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// jumpBack closes a loop. Every back edge ticks, so that any loop can be stopped.
func (u *unit) jumpBack(top label) {
	t, isEmbedded := u.thread, u.Source.Origin == o.FromSandbox
	u.startRound()
	defer u.telling(false)()
	u.branch(0, true, top, func(*o.Frame) bool {
		if isEmbedded {
			t.Tick()
		} else {
			t.Spin()
		}
		return true
	})
}

func (u *unit) whileStatement(s *syntax.While) {
	top, exhausted := u.newLabel(), u.newLabel()
	loop := block{outerHandler: u.handler, end: u.newLabel(), next: u.newLabel()}
	u.mark(top)
	u.jumpIf(s.Test, false, exhausted)
	u.within(loop, func() { u.statements(s.Body) })
	u.mark(loop.next)
	u.span = s.Test.Position()
	u.jumpBack(top)
	u.mark(exhausted)
	u.statements(s.OrElse)
	u.mark(loop.end)
}

func (u *unit) forStatement(s *syntax.For) {
	iterator := u.newSlot("")
	u.iterator(s.Iter, s.IsAsync)
	u.storeSlot(iterator)
	loop := block{outerHandler: u.handler, end: u.newLabel(), next: u.newLabel()}
	_, isFresh := s.Iter.(*syntax.Call)
	t := u.thread
	loop.leave = func() {
		u.perform(0, func(f *o.Frame, _ []o.Value) {
			abandoned := f.VM.LocalVars[iterator]
			if f.VM.LocalVars[iterator] = nil; isFresh {
				t.CloseIfUnshared(f, abandoned)
			}
		})
	}
	u.loop(s.Span, syntax.Clause{Target: s.Target, Iter: s.Iter, IsAsync: s.IsAsync}, iterator, loop.next, func() {
		u.within(loop, func() { u.statements(s.Body) })
	})
	u.statements(s.OrElse)
	u.mark(loop.end)
}

// iterator pushes the iterator of an iterable, in the form that loop draws on.
func (u *unit) iterator(iterable syntax.Expr, isAsync bool) {
	if !isAsync {
		iterable = u.readOnly(iterable)
	}
	span := iterable.Position()
	call, isCall := iterable.(*syntax.Call)
	if isCall {
		// NoteUnshared knows a fresh generator by the step that made it.
		outer := u.ownStep
		u.ownStep = call
		u.expr(call)
		u.ownStep, iterable = outer, stacked
	}
	in, consumed := u.operands(span, iterable)
	t, source := u.thread, &in[0]
	u.value(consumed, func(f *o.Frame) o.Value {
		v := source.get(f)
		if isCall {
			t.NoteUnshared(v)
		}
		if isAsync {
			return t.AsyncIter(v)
		}
		return t.Iter(v)
	})
}

// loop runs body for each item of the iterator in a slot, and ends after the last. next is where body continues.
// whole is the statement or comprehension, where the failures of an async iterator are reported.
func (u *unit) loop(whole syntax.Span, clause syntax.Clause, slot int, next label, body func()) {
	if clause.IsAsync {
		u.asyncLoop(whole, clause, slot, next, body)
		return
	}
	t, top, first := u.thread, u.newLabel(), u.newLabel()
	u.jump(first)
	u.mark(top)
	advance := u.advancer(clause.Target, slot)
	if advance == nil || clause.Target.Position().Line != clause.Iter.Position().Line {
		advance = advanceItems(t, slot, (*o.Frame).Push)
		u.store(clause.Target)
	}
	body()
	u.mark(next)
	u.startRound()
	u.mark(first)
	u.span = clause.Iter.Position()
	u.reach(u.span)
	u.branch(0, true, top, advance)
}

// advancer returns the step that gives a loop's target the next item of the iterator in a slot, or nil if the
// target needs steps of its own.
func (u *unit) advancer(target syntax.Expr, slot int) func(f *o.Frame) bool {
	t, set := u.thread, u.namesSetter(target)
	if set == nil {
		return nil
	}
	if halves := u.tupleSetters(target); len(halves) == 2 {
		return advancePairs(t, slot, set, halves[0], halves[1])
	}
	if name, ok := target.(*syntax.Name); ok && u.resolve(name.ID).kind == inLocal {
		local := u.resolve(name.ID).slot
		return func(f *o.Frame) bool {
			item := t.Advance(f.VM.LocalVars[slot])
			if item == nil {
				f.VM.LocalVars[slot] = nil
				return false
			}
			f.VM.LocalVars[local] = item
			return true
		}
	}
	return advanceItems(t, slot, set)
}

func advanceItems(t *o.Thread, slot int, set setter) func(f *o.Frame) bool {
	return func(f *o.Frame) bool {
		item := t.Advance(f.VM.LocalVars[slot])
		if item == nil {
			f.VM.LocalVars[slot] = nil
			return false
		}
		set(f, item)
		return true
	}
}

// advancePairs gives two names their values without a tuple, where the iterator can.
func advancePairs(t *o.Thread, slot int, setBoth, setFirst, setSecond setter) func(f *o.Frame) bool {
	return func(f *o.Frame) bool {
		var item, second o.Value
		if pairs, ok := f.VM.LocalVars[slot].(o.PairIterator); ok {
			t.Tick()
			item, second = pairs.NextPair(t)
		} else {
			item = t.Advance(f.VM.LocalVars[slot])
		}
		switch {
		case item == nil:
			f.VM.LocalVars[slot] = nil
			return false
		case second == nil:
			setBoth(f, item)
		default:
			setFirst(f, item)
			setSecond(f, second)
		}
		return true
	}
}

// exhausted is what an async iterator gives at its end.
var exhausted o.Value = &o.Cell{}

// nextItem awaits an async iterator's __anext__.
type nextItem struct {
	iterator o.Value
	awaiter  o.Resumer
}

func (n *nextItem) Resume(t *o.Thread, sent o.Value, thrown *o.Exception) (o.Value, bool) {
	if n.awaiter == nil {
		awaitable := t.CallMethod(n.iterator, "__anext__")
		if o.ClassOf(awaitable).Lookup("__await__") == nil {
			panic(o.TypeError.Errorf("'async for' received an invalid object from __anext__: %s", o.TypeName(awaitable)))
		}
		n.awaiter = t.Awaiter(awaitable)
	}
	return n.awaiter.Resume(t, sent, thrown)
}

func (u *unit) asyncLoop(whole syntax.Span, clause syntax.Clause, slot int, next label, body func()) {
	top, end := u.newLabel(), u.newLabel()
	u.mark(top)
	u.span = whole
	u.reach(whole)
	u.emitArg(vm.LOAD_FAST, slot)
	u.delegate(func(iterator o.Value) o.Resumer { return o.WithFallback(&nextItem{iterator: iterator}, exhausted) })
	u.branch(0, true, end, func(f *o.Frame) bool { return f.Top(1)[0] == exhausted })
	u.store(clause.Target)
	body()
	u.mark(next)
	u.jumpBack(top)
	u.mark(end)
	u.emit(vm.POP_TOP)
}
