package codegen

import (
	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// jumpBack closes a loop. Every back edge ticks, so that any loop can be stopped.
func (u *unit) jumpBack(top label) {
	t, isEmbedded := u.thread, u.Source.Origin == o.FromSandbox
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
	u.emitArg(vm.STORE_FAST, iterator)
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
	in, consumed := u.operands(iterable.Position(), iterable)
	t, source := u.thread, &in[0]
	_, isCall := iterable.(*syntax.Call)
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
	t, top := u.thread, u.newLabel()
	u.jump(next)
	u.mark(top)
	set, halves := u.namesSetter(clause.Target), u.tupleSetters(clause.Target)
	if set == nil || clause.Target.Position().Line != clause.Iter.Position().Line {
		set, halves = (*o.Frame).Push, nil
		u.store(clause.Target)
	}
	body()
	u.mark(next)
	u.span = clause.Iter.Position()
	u.branch(0, true, top, func(f *o.Frame) bool {
		t.Tick()
		var item, second o.Value
		if pairs := pairsIn(f.VM.LocalVars[slot], len(halves)); pairs != nil {
			item, second = pairs.NextPair(t)
		} else {
			item = f.VM.LocalVars[slot].(o.Iterator).Next(t)
		}
		switch {
		case item == nil:
			f.VM.LocalVars[slot] = nil
			return false
		case second == nil:
			set(f, item)
		default:
			halves[0](f, item)
			halves[1](f, second)
		}
		return true
	})
}

// pairsIn returns nil unless an iterator can give a loop's two names their values without a tuple.
func pairsIn(iterator o.Value, names int) (pairs o.PairIterator) {
	if names == 2 {
		pairs, _ = iterator.(o.PairIterator)
	}
	return pairs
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

func (u *unit) comprehension(e *syntax.Comprehension) {
	scope, first := u.Scopes.Of[e], e.Clauses[0]
	u.iterator(first.Iter, first.IsAsync)
	if scope.Kind == syntax.ComprehensionScope {
		u.inlineComprehension(e, scope)
		return
	}
	name := [...]string{"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}[e.Kind]
	inner := u.newUnit(u, scope, name, e.Span)
	inner.declare([]string{".0"})
	inner.code.VM.Varnames[0], inner.code.IsComprehension = "", true
	if e.Kind == syntax.GeneratorExp {
		inner.clauses(e.Span, e.Clauses, 0, func() {
			inner.expr(e.Element)
			inner.yield()
			inner.emit(vm.POP_TOP)
		})
		inner.returnValue(nil)
	} else {
		inner.emitArg(vm.LOAD_FAST, inner.collect(e, 0))
		inner.returnValue(stacked)
	}
	t, code, closure := u.thread, inner.finish(), u.closureFor(scope)
	u.span = e.Span
	u.value(1, func(f *o.Frame) o.Value { return t.RunComprehension(code, closure(f), f.Top(1)[0]) })
	if code.Kind == o.CoroutineCode {
		u.await()
	}
}

// inlineComprehension runs in the enclosing frame, with slots of its own for its variables.
func (u *unit) inlineComprehension(e *syntax.Comprehension, scope *syntax.Scope) {
	iterator, variables := u.stash(), map[string]operand{}
	var own []operand
	for _, name := range scope.Names {
		variable := operand{kind: inLocal, index: u.newSlot(name)}
		if scope.Bindings[name] == syntax.Cell {
			variable.kind, u.code.CellSlots = inCell, append(u.code.CellSlots, variable.index)
		}
		variables[name], own = variable, append(own, variable)
	}
	u.inlined = append(u.inlined, variables)
	result := u.collect(e, iterator)
	u.inlined = u.inlined[:len(u.inlined)-1]
	u.value(0, func(f *o.Frame) o.Value {
		slots := f.VM.LocalVars
		for i := range own {
			if slots[own[i].index] = nil; own[i].kind == inCell {
				slots[own[i].index] = &o.Cell{} // closures from this run keep the old one
			}
		}
		collected := slots[result]
		slots[result] = nil
		return collected
	})
}

// collect builds a comprehension's container, and returns its slot.
func (u *unit) collect(e *syntax.Comprehension, iterator int) int {
	t, kind := u.thread, e.Kind
	u.value(0, func(*o.Frame) o.Value {
		switch kind {
		case syntax.ListComp:
			return o.NewList(nil)
		case syntax.SetComp:
			return o.NewSet()
		}
		return o.NewDict()
	})
	result := u.stash()
	u.clauses(e.Span, e.Clauses, iterator, func() {
		if kind == syntax.DictComp {
			in, consumed := u.operands(e.Key.Position(), e.Key, e.Element)
			u.effect(consumed, func(f *o.Frame) bool {
				f.VM.LocalVars[result].(*o.Dict).Set(t, in[0].get(f), in[1].get(f))
				return false
			})
			return
		}
		element, consumed := u.result(e.Element)
		u.effect(consumed, func(f *o.Frame) bool {
			if list, ok := f.VM.LocalVars[result].(*o.List); ok {
				list.Append(t, element.get(f))
			} else {
				f.VM.LocalVars[result].(*o.Set).Add(t, element.get(f))
			}
			return false
		})
	})
	return result
}

// clauses nests a comprehension's loops around element. The first one's iterator is in a slot already.
func (u *unit) clauses(whole syntax.Span, clauses []syntax.Clause, iterator int, element func()) {
	u.thread.Enter(" during compilation")
	next := u.newLabel()
	u.loop(whole, clauses[0], iterator, next, func() {
		for _, condition := range clauses[0].Ifs {
			u.jumpIf(condition, false, next)
		}
		if rest := clauses[1:]; len(rest) > 0 {
			u.iterator(rest[0].Iter, rest[0].IsAsync)
			u.clauses(whole, rest, u.stash(), element)
		} else {
			element()
		}
	})
	u.thread.Leave()
}
