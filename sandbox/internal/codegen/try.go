package codegen

import (
	"slices"

	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// guarded compiles body so that break, continue and return run leave. Its exceptions arrive where
// failed is called, on top of an empty stack.
func (u *unit) guarded(leave, body func()) (failed func()) {
	outer, handler, firstSlot := u.handler, u.newLabel(), len(u.code.VM.Varnames)
	u.handler = handler
	u.within(block{leave: leave, outerHandler: outer}, body)
	u.handler = outer
	endSlot := len(u.code.VM.Varnames)
	return func() {
		if u.mark(handler); firstSlot < endSlot {
			t := u.thread
			u.perform(0, func(f *o.Frame, _ []o.Value) { t.AbandonSlots(f, firstSlot, endSlot) })
		}
	}
}

// reraise raises the exception on top of the stack on.
func (u *unit) reraise() {
	u.raiseResultOf(func(f *o.Frame) *o.Exception { return f.Top(1)[0].(*o.Exception).AgainIn(f) })
}

func (u *unit) reraiseFrom(slot int) {
	u.emitArg(vm.LOAD_FAST, slot)
	u.reraise()
}

// withCleanup compiles body so that cleanup runs however it ends. cleanup must be short, as it is
// compiled for each way out, and must leave the stack alone.
func (u *unit) withCleanup(cleanup, body func()) {
	failed, end := u.guarded(cleanup, body), u.newLabel()
	cleanup()
	u.jump(end)
	failed()
	cleanup()
	u.reraise()
	u.mark(end)
}

// handling compiles body with the value in a slot as the exception being handled, if it is an exception.
func (u *unit) handling(slot int, body func()) {
	t, saved := u.thread, u.newSlot("")
	u.perform(0, func(f *o.Frame, _ []o.Value) {
		f.VM.LocalVars[saved] = nil
		if exception, ok := f.VM.LocalVars[slot].(*o.Exception); ok {
			f.VM.LocalVars[saved] = o.ExceptionOrNone(t.SwapHandled(exception))
		}
	})
	u.withCleanup(func() {
		u.perform(0, func(f *o.Frame, _ []o.Value) {
			if f.VM.LocalVars[saved] != nil {
				previous, _ := f.VM.LocalVars[saved].(*o.Exception)
				t.SwapHandled(previous)
			}
		})
	}, body)
}

func (u *unit) try(s *syntax.Try) {
	u.reach(s.Span)
	if len(s.Finally) == 0 {
		u.tryExcept(s)
		return
	}
	// The finally body is compiled once. reason tells it where to go next: it holds the
	// exception, the index of one of exits, or None to fall through.
	reason, entry := u.newSlot(""), u.newLabel()
	var exits []label
	u.code.HasCleanup = true
	failed := u.guarded(func() {
		u.constant(o.Int(len(exits)))
		u.jump(entry)
		exits = append(exits, u.newLabel())
		u.mark(exits[len(exits)-1])
	}, func() { u.tryExcept(s) })
	u.constant(o.None)
	u.jump(entry)
	failed()
	u.mark(entry)
	u.emitArg(vm.STORE_FAST, reason)
	u.handling(reason, func() { u.statements(s.Finally) })
	for index, exit := range exits {
		u.branch(0, true, exit, func(f *o.Frame) bool { return f.VM.LocalVars[reason] == o.Int(index) })
	}
	end := u.newLabel()
	u.branch(0, true, end, func(f *o.Frame) bool { return o.IsNone(f.VM.LocalVars[reason]) })
	u.reraiseFrom(reason)
	u.mark(end)
}

func (u *unit) tryExcept(s *syntax.Try) {
	if len(s.Handlers) == 0 {
		u.statements(s.Body)
		return
	}
	outer := u.guardsLookups
	u.guardsLookups = !u.thread.IsPlain && expectsMissingKey(s)
	failed, end := u.guarded(nil, func() { u.statements(s.Body) }), u.newLabel()
	u.guardsLookups = outer
	u.statements(s.OrElse)
	u.jump(end)
	failed()
	caught := u.stash()
	u.handling(caught, func() {
		if s.IsStar {
			u.starHandlers(s.Handlers, caught)
		} else {
			u.handlers(s.Handlers, caught)
		}
	})
	u.mark(end)
}

func (u *unit) handlers(handlers []syntax.Handler, caught int) {
	handled := u.newLabel()
	for _, h := range handlers {
		next := u.newLabel()
		if u.reach(h.Span); h.Type != nil {
			u.expr(h.Type)
			u.span = h.Type.Position()
			u.branch(1, false, next, func(f *o.Frame) bool { return f.VM.LocalVars[caught].(*o.Exception).Matches(f.Top(1)[0]) })
		}
		u.handlerBody(h, caught)
		u.jump(handled)
		u.mark(next)
	}
	u.reraiseFrom(caught)
	u.mark(handled)
}

// handlerBody binds the clause's name to the exception in a slot, for as long as its body runs.
func (u *unit) handlerBody(h syntax.Handler, slot int) {
	if h.Name == "" {
		u.statements(h.Body)
		return
	}
	u.emitArg(vm.LOAD_FAST, slot)
	u.storeName(h.Name)
	u.withCleanup(func() {
		if v := u.resolve(h.Name); v.kind == inLocal {
			u.perform(0, func(f *o.Frame, _ []o.Value) { f.VM.LocalVars[v.slot] = nil })
			return
		}
		u.constant(o.None)
		u.storeName(h.Name)
		u.deleteName(h.Name)
	}, func() { u.statements(h.Body) })
}

// starState follows an exception through the clauses of except*.
type starState struct {
	o.Cell
	original, rest *o.Exception
	// raised holds what the clauses raised.
	raised []*o.Exception
}

func (u *unit) starHandlers(handlers []syntax.Handler, caught int) {
	t := u.thread
	u.value(0, func(f *o.Frame) o.Value {
		exception := f.VM.LocalVars[caught].(*o.Exception)
		return &starState{original: exception, rest: exception}
	})
	slot, matched := u.stash(), u.newSlot("")
	for _, h := range handlers {
		next := u.newLabel()
		u.expr(h.Type)
		u.branch(1, false, next, func(f *o.Frame) bool {
			part := f.VM.LocalVars[slot].(*starState).take(t, f.Top(1)[0])
			if part != nil {
				f.VM.LocalVars[matched] = part
				t.SwapHandled(part)
			}
			return part != nil
		})
		failed := u.guarded(nil, func() { u.handlerBody(h, matched) })
		u.jump(next)
		failed()
		u.perform(1, func(f *o.Frame, in []o.Value) {
			state := f.VM.LocalVars[slot].(*starState)
			state.raised = append(state.raised, in[0].(*o.Exception))
		})
		u.mark(next)
	}
	u.perform(0, func(f *o.Frame, _ []o.Value) {
		if outcome := f.VM.LocalVars[slot].(*starState).outcome(t); outcome != nil {
			panic(outcome.AgainIn(f))
		}
	})
}

// take returns the part of the rest that a clause catches, always as a group, or nil.
func (s *starState) take(t *o.Thread, classes o.Value) (part *o.Exception) {
	o.BaseException.New().Matches(classes) // raises unless they are exception classes
	candidates := []o.Value{classes}
	if tuple, ok := o.As[*o.Tuple](classes); ok {
		candidates = tuple.Items
	}
	if slices.ContainsFunc(candidates, func(class o.Value) bool { return class.(*o.Class).IsSubclass(o.BaseExceptionGroup) }) {
		panic(o.TypeError.Errorf("catching ExceptionGroups with except* is not allowed. Use except instead."))
	}
	if s.rest == nil {
		return nil
	}
	part, rest := t.Split(s.rest, func(e *o.Exception) bool { return e.Matches(classes) })
	if part == nil {
		return nil
	}
	if part.Members() == nil {
		part = t.ExceptionFrom(t.Call(o.BaseExceptionGroup, o.EmptyStr, o.NewTuple(part)))
	}
	s.rest = rest
	return part
}

// outcome returns what leaves the statement: the unhandled and re-raised parts in their first shape, beside new exceptions.
func (s *starState) outcome(t *o.Thread) *o.Exception {
	if len(s.raised) == 0 {
		return s.rest
	}
	if s.original.Members() == nil {
		return s.raised[0]
	}
	kept := map[*o.Exception]bool{}
	keep := func(e *o.Exception) bool {
		kept[e] = e.Members() == nil
		return false
	}
	var fresh []*o.Exception
	for _, e := range s.raised {
		// Only a bare raise leaves a part with the history of the whole.
		if e.Traceback == s.original.Traceback && e.Cause == s.original.Cause && e.Context == s.original.Context {
			t.Split(e, keep)
		} else {
			fresh = append(fresh, e)
		}
	}
	if s.rest != nil {
		t.Split(s.rest, keep)
	}
	if old, _ := t.Split(s.original, func(e *o.Exception) bool { return kept[e] }); old != nil {
		fresh = append(fresh, old)
	}
	if len(fresh) == 1 {
		return fresh[0]
	}
	return t.NewGroup("", fresh)
}

func (u *unit) with(s *syntax.With, items []syntax.WithItem) {
	if len(items) == 0 {
		u.statements(s.Body)
		return
	}
	t, item, exit, isAsync := u.thread, items[0], u.newSlot(""), s.IsAsync
	t.Enter(" during compilation")
	u.code.HasCleanup = true
	// call runs __enter__ or __exit__.
	call := func(inputs int, run func(f *o.Frame) o.Value) {
		u.span = item.Context.Position()
		u.reach(u.span)
		if u.value(inputs, run); isAsync {
			u.await()
		}
	}
	u.expr(item.Context)
	call(1, func(f *o.Frame) o.Value {
		var enter o.Value
		enter, f.VM.LocalVars[exit] = contextMethods(t, f.Top(1)[0], isAsync)
		return t.Call(enter)
	})
	leave := func() {
		call(0, func(f *o.Frame) o.Value { return t.Call(f.VM.LocalVars[exit], o.None, o.None, o.None) })
		u.emit(vm.POP_TOP)
	}
	end := u.newLabel()
	failed := u.guarded(leave, func() {
		if item.Target != nil {
			u.store(item.Target)
		} else {
			u.emit(vm.POP_TOP)
		}
		u.with(s, items[1:])
	})
	leave()
	u.jump(end)
	failed()
	caught := u.stash()
	u.handling(caught, func() {
		call(0, func(f *o.Frame) o.Value {
			exception := f.VM.LocalVars[caught].(*o.Exception)
			return t.Call(f.VM.LocalVars[exit], o.ClassOf(exception), exception, exception.TracebackValue())
		})
		suppressed := u.newLabel()
		u.branch(1, true, suppressed, func(f *o.Frame) bool { return t.Truth(f.Top(1)[0]) })
		u.reraiseFrom(caught)
		u.mark(suppressed)
	})
	u.mark(end)
	t.Leave()
}

func contextMethods(t *o.Thread, manager o.Value, isAsync bool) (enter, exit o.Value) {
	enterName, exitName, protocol := "__enter__", "__exit__", "context manager protocol"
	if isAsync {
		enterName, exitName, protocol = "__aenter__", "__aexit__", "asynchronous "+protocol
	}
	class := o.ClassOf(manager)
	enter, exit = class.Lookup(enterName), class.Lookup(exitName)
	if enter != nil && exit == nil {
		protocol += " (missed " + exitName + " method)"
	}
	if enter == nil || exit == nil {
		panic(o.TypeError.Errorf("'%s' object does not support the %s", o.TypeName(manager), protocol))
	}
	return t.Bind(enter, manager, class), t.Bind(exit, manager, class)
}
