package codegen

import (
	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (u *unit) comprehension(e *syntax.Comprehension) {
	scope, first := u.Scopes.Of[e], e.Clauses[0]
	if scope.Kind != syntax.ComprehensionScope {
		u.reach(e.Span)
	}
	if u.iterator(first.Iter, first.IsAsync); scope.Kind == syntax.ComprehensionScope {
		u.inlineComprehension(e, scope)
		return
	}
	name := [...]string{"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}[e.Kind]
	inner := u.newUnit(u, scope, name, e.Span)
	inner.declare([]string{".0"})
	inner.code.VM.Varnames[0], inner.code.IsComprehension = "", true
	if inner.reach(e.Span); e.Kind == syntax.GeneratorExp {
		inner.clauses(e.Span, e.Clauses, 0, func() { inner.yieldAndDiscard(e.Element, e.Element.Position()) })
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
	iterator, variables := u.stash(), map[string]variable{}
	var own []variable
	for _, name := range scope.Names {
		v := variable{kind: inLocal, slot: u.newSlot(name)}
		if scope.Bindings[name] == syntax.Cell {
			v.kind, u.code.CellSlots = inCell, append(u.code.CellSlots, v.slot)
		}
		variables[name], own = v, append(own, v)
	}
	u.inlined = append(u.inlined, variables)
	u.span = e.Span
	result := u.collect(e, iterator)
	u.inlined, u.span = u.inlined[:len(u.inlined)-1], e.Span
	u.value(0, func(f *o.Frame) o.Value {
		slots := f.VM.LocalVars
		for i := range own {
			if slots[own[i].slot] = nil; own[i].kind == inCell {
				slots[own[i].slot] = &o.Cell{} // closures from this run keep the old one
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
	isOneForOne := len(e.Clauses) == 1 && len(e.Clauses[0].Ifs) == 0 && !t.IsPlain
	u.value(0, func(f *o.Frame) o.Value {
		switch kind {
		case syntax.ListComp:
			if isOneForOne {
				return o.NewListFor(f.VM.LocalVars[iterator])
			}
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
