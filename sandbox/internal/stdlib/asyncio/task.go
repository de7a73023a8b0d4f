package asyncio

import (
	"strconv"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var taskClass = o.NewClass("_asyncio.Task", futureClass).Final()

type task struct {
	future
	coroutine o.Value
	awaiter   o.Resumer
	name      o.Value
	context   *o.Cell
	// shownContext is the contextvars.Context for that, or nil until one is needed.
	shownContext o.Value
	// waitingOn is the future that the task is parked on.
	waitingOn      *future
	mustCancel     bool
	cancelRequests int
}

func (*task) Type() *o.Type { return taskClass.AsType() }

func (l *loop) newTask(awaitable, name o.Value) *task {
	k := &task{coroutine: awaitable, awaiter: l.thread.Awaiter(awaitable), name: name, context: l.thread.CopyContext()}
	if o.IsNone(name) {
		all := loopsOf(l.thread)
		all.taskCount++
		k.name = o.NewStr("Task-" + strconv.Itoa(all.taskCount))
	}
	k.loop, k.self, k.onCancel = l, k, k.requestCancel
	if len(l.tasks) == cap(l.tasks) {
		l.tasks = append(make([]*task, 0, 2*len(l.unfinished())+4), l.tasks...)
	}
	l.tasks = append(l.tasks, k)
	l.soon(func() { k.step(nil) })
	return k
}

func (k *task) requestCancel(message o.Value) bool {
	k.cancelRequests++
	if k.waitingOn == nil || !k.waitingOn.cancelNested(message) {
		k.mustCancel, k.cancelMessage = true, message
	}
	return true
}

// cancelNested is cancel from within another's, along a chain of waits that may be long or a ring.
func (f *future) cancelNested(message o.Value) bool {
	f.loop.thread.Enter("")
	isCancelled := f.cancel(message)
	f.loop.thread.Leave()
	return isCancelled
}

func (k *task) uncancel() int {
	if k.cancelRequests > 0 {
		if k.cancelRequests--; k.cancelRequests == 0 {
			k.mustCancel = false
		}
	}
	return k.cancelRequests
}

func (k *task) step(thrown *o.Exception) {
	if k.isDone() {
		return
	}
	if k.mustCancel && (thrown == nil || !thrown.Is(cancelledError)) {
		thrown = cancellation(k.cancelMessage)
	}
	l, t := k.loop, k.loop.thread
	k.mustCancel, k.waitingOn, l.current = false, nil, k
	var value o.Value
	var isDone bool
	raised := t.Try(func() {
		t.RunIn(k.context, func() { value, isDone = k.awaiter.Resume(t, o.None, thrown) })
	})
	l.current = nil
	switch {
	case raised != nil && raised.Is(cancelledError):
		k.exception, k.cancelMessage = raised, o.None
		k.settle(cancelled)
	case raised != nil:
		k.setException(raised)
		if raised.Is(o.SystemExit) || raised.Is(o.KeyboardInterrupt) {
			panic(k.failure().Again())
		}
	case isDone && k.mustCancel:
		k.settle(cancelled)
	case isDone:
		k.setResult(value)
	default:
		k.park(value)
	}
}

// park arranges the next step, by what the coroutine yielded.
func (k *task) park(yielded o.Value) {
	l := k.loop
	var complaint *o.Exception
	switch yielded := yielded.(type) {
	case *o.Pending:
		// A future stands between them, so that cancelling ends the wait but not the call.
		k.waitingOn = l.newFuture()
		yielded.OnDone(k.waitingOn.wake)
	case futureLike:
		if k.waitingOn = yielded.core(); k.waitingOn == &k.future {
			k.waitingOn, complaint = nil, o.RuntimeError.Errorf("Task cannot await on itself: %s", k.repr(l.thread))
		}
	default:
		if !o.IsNone(yielded) {
			complaint = o.RuntimeError.Errorf("Task got bad yield: an instance of %s", o.TypeName(yielded))
		}
	}
	awaited := k.waitingOn
	if awaited == nil {
		l.soon(func() { k.step(complaint) })
		return
	}
	awaited.onDone(func() { k.step(awaited.rewoundFailure()) })
	if k.mustCancel && awaited.cancel(k.cancelMessage) {
		k.mustCancel = false
	}
}

func isCoroutine(v o.Value) bool {
	class := o.ClassOf(v)
	return class.Lookup("__await__") != nil && class.Lookup("send") != nil
}

func (l *loop) createTask(coroutine, name, context o.Value) *task {
	if !isCoroutine(coroutine) && !o.IsHostResult(coroutine) {
		panic(o.TypeError.Errorf("a coroutine was expected, got %s", l.thread.Repr(coroutine)))
	}
	if l.open(); !o.IsNone(name) {
		name = l.thread.StrValue(name)
	}
	if o.IsNone(context) {
		return l.newTask(coroutine, name)
	}
	given := contextFrom(l.thread, context)
	k := l.newTask(coroutine, name)
	k.context, k.shownContext = given, context
	return k
}

// contextFrom reads a context argument, for which None means a copy of the present one.
func contextFrom(t *o.Thread, given o.Value) *o.Cell {
	if o.IsNone(given) {
		return t.CopyContext()
	}
	context, ok := t.LookupAttr(given, "_cell").(*o.Cell)
	if !ok {
		panic(o.TypeError.Errorf("an instance of Context was expected, not %s", o.TypeName(given)))
	}
	return context
}

func (l *loop) ensureFuture(awaitable o.Value) *future {
	if f, ok := awaitable.(futureLike); ok {
		return f.core()
	}
	if !o.IsAwaitable(awaitable) {
		panic(o.TypeError.Errorf("An asyncio.Future, a coroutine or an awaitable is required"))
	}
	return &l.newTask(awaitable, o.None).future
}

func init() {
	taskClass.Define(func(c *o.Class) {
		o.Constructor(c, "Task(coro, *, loop=None, name=None, context=None)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
			coro, givenLoop, name, context := a[0], a[1], a[2], a[3]
			return loopFrom(t, givenLoop).createTask(coro, name, context)
		})
		o.Method(c, "get_name()", func(_ *o.Thread, k *task, _ []o.Value) o.Value { return k.name })
		o.Method(c, "get_coro()", func(_ *o.Thread, k *task, _ []o.Value) o.Value { return k.coroutine })
		o.Method(c, "get_context()", func(t *o.Thread, k *task, _ []o.Value) o.Value {
			if k.shownContext == nil {
				k.shownContext = t.CallMethod(t.Env.Import("contextvars"), "_showing", k.context)
			}
			return k.shownContext
		})
		o.Method(c, "get_stack(*, limit=None)", func(t *o.Thread, k *task, a []o.Value) o.Value {
			return t.CallMethod(t.Env.Import(extrasModule), "stack_of", k.coroutine, o.ExceptionOrNone(k.exception), a[0])
		})
		o.Method(c, "cancelling()", func(_ *o.Thread, k *task, _ []o.Value) o.Value { return o.Int(k.cancelRequests) })
		o.Method(c, "uncancel()", func(_ *o.Thread, k *task, _ []o.Value) o.Value { return o.Int(k.uncancel()) })
		o.Method(c, "set_name(value, /)", func(t *o.Thread, k *task, a []o.Value) o.Value {
			k.name = t.StrValue(a[0])
			return o.None
		})
		for _, operation := range []string{"set_result", "set_exception"} {
			o.Method(c, operation+"(value, /)", func(*o.Thread, *task, []o.Value) o.Value {
				panic(o.RuntimeError.Errorf("Task does not support %s operation", operation))
			})
		}
	})
}
