package asyncio

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var (
	futureClass       = o.NewClass("_asyncio.Future").WithDict().Final()
	cancelledError    = o.NewClass("asyncio.exceptions.CancelledError", o.BaseException)
	invalidStateError = o.NewClass("asyncio.exceptions.InvalidStateError", o.ExceptionClass)
)

type futureState uint8

const (
	pending futureState = iota
	cancelled
	finished
)

type future struct {
	o.Attributes
	loop  *loop
	state futureState
	// self is the Python object: the future, or the task that embeds it.
	self          o.Value
	result        o.Value
	exception     *o.Exception
	traceback     *o.Traceback
	isRetrieved   bool
	cancelMessage o.Value
	callbacks     []*callback
	// onCancel, if set, replaces the usual effect of cancel.
	onCancel func(message o.Value) bool
}

type callback struct {
	run func()
	// function is set for a callback that a snippet added.
	function o.Value
}

// futureLike is a future or a task.
type futureLike interface {
	o.Value
	core() *future
}

func (l *loop) newFuture() *future {
	f := &future{loop: l}
	f.self = f
	return f
}

func (*future) Type() *o.Type   { return futureClass.AsType() }
func (f *future) core() *future { return f }
func (f *future) isDone() bool  { return f.state != pending }

func (f *future) onDone(run func()) *callback {
	c := &callback{run: run}
	if f.isDone() {
		f.loop.soon(run)
	} else {
		f.callbacks = append(f.callbacks, c)
	}
	return c
}

func (f *future) forget(c *callback) {
	f.callbacks = slices.DeleteFunc(f.callbacks, func(other *callback) bool { return other == c })
}

func (f *future) settle(state futureState) {
	if f.isDone() {
		panic(invalidStateError.Errorf("invalid state"))
	}
	callbacks := f.callbacks
	f.state, f.callbacks = state, nil
	for _, c := range callbacks {
		f.loop.soon(c.run)
	}
}

func (f *future) setResult(result o.Value) {
	f.settle(finished)
	f.result = result
}

// wake finishes the future, unless it is done already.
func (f *future) wake() {
	if !f.isDone() {
		f.setResult(o.None)
	}
}

// mostFailed bounds the failures that are remembered for a warning.
const mostFailed = 32

func (f *future) setException(e *o.Exception) {
	f.settle(finished)
	f.exception, f.traceback = e, e.Traceback
	all := loopsOf(f.loop.thread)
	if all.failed = slices.DeleteFunc(all.failed, func(f *future) bool { return f.isRetrieved }); len(all.failed) < mostFailed {
		all.failed = append(all.failed, f)
	}
}

func (f *future) cancel(message o.Value) bool {
	switch {
	case f.isDone():
		return false
	case f.onCancel != nil:
		return f.onCancel(message)
	}
	f.cancelMessage = message
	f.settle(cancelled)
	return true
}

func cancellation(message o.Value) *o.Exception {
	if o.IsNone(message) {
		return cancelledError.New()
	}
	return cancelledError.New(message)
}

// cancellation returns the CancelledError that ended a task, the first time, and otherwise a new one.
func (f *future) cancellation() *o.Exception {
	if raised := f.exception; raised != nil && f.state == cancelled {
		f.exception = nil
		return raised
	}
	return cancellation(f.cancelMessage)
}

// failure returns what awaiting the finished future raises, or nil.
func (f *future) failure() *o.Exception {
	if f.state == cancelled {
		return f.cancellation()
	}
	f.isRetrieved = true
	return f.exception
}

// rewoundFailure is failure, less the frames that earlier waiters added to its traceback.
func (f *future) rewoundFailure() *o.Exception {
	failure := f.failure()
	if failure != nil && f.state == finished {
		failure.Traceback = f.traceback
	}
	return failure
}

func (f *future) outcome() o.Value {
	if !f.isDone() {
		panic(invalidStateError.Errorf("Result is not set."))
	}
	if failure := f.rewoundFailure(); failure != nil {
		panic(failure)
	}
	return f.result
}

func (f *future) Await(*o.Thread) o.Resumer { return &futureAwaiter{future: f} }

type futureAwaiter struct {
	future     *future
	hasYielded bool
}

func (a *futureAwaiter) Resume(_ *o.Thread, _ o.Value, thrown *o.Exception) (o.Value, bool) {
	if thrown != nil {
		panic(thrown.Again())
	}
	if !a.future.isDone() {
		if a.hasYielded {
			panic(o.RuntimeError.Errorf("await wasn't used with future"))
		}
		a.hasYielded = true
		return a.future.self, false
	}
	return a.future.outcome(), true
}

// callBack calls a snippet's callback, whose exception has nowhere to go but a warning.
func (l *loop) callingBack(givenContext, function o.Value, args ...o.Value) func() {
	t := l.thread
	context := contextFrom(t, givenContext)
	call := func() { t.Call(function, args...) }
	return func() {
		if e := t.Catch(o.ExceptionClass, func() { t.RunIn(context, call) }); e != nil {
			report := o.NewDict()
			report.SetString("message", o.NewStr("Exception in callback"))
			report.SetString("exception", e)
			l.handleException(report)
		}
	}
}

func futureMethod(c *o.Class, signature string, run func(t *o.Thread, f *future, a []o.Value) o.Value) {
	o.Method(c, signature, func(t *o.Thread, self futureLike, a []o.Value) o.Value { return run(t, self.core(), a) })
}

func defineFuture(c *o.Class) {
	o.Constructor(c, "Future(*, loop=None)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return loopFrom(t, a[0]).newFuture() })
	generics.Subscriptable(c)
	futureMethod(c, "done()", func(_ *o.Thread, f *future, _ []o.Value) o.Value { return o.Bool(f.isDone()) })
	futureMethod(c, "cancelled()", func(_ *o.Thread, f *future, _ []o.Value) o.Value { return o.Bool(f.state == cancelled) })
	futureMethod(c, "cancel(msg=None)", func(_ *o.Thread, f *future, a []o.Value) o.Value { return o.Bool(f.cancel(a[0])) })
	futureMethod(c, "result()", func(_ *o.Thread, f *future, _ []o.Value) o.Value { return f.outcome() })
	futureMethod(c, "get_loop()", func(_ *o.Thread, f *future, _ []o.Value) o.Value { return f.loop })
	futureMethod(c, "exception()", func(_ *o.Thread, f *future, _ []o.Value) o.Value {
		switch f.state {
		case pending:
			panic(invalidStateError.Errorf("Exception is not set."))
		case cancelled:
			panic(f.failure())
		}
		return o.ExceptionOrNone(f.failure())
	})
	o.Method(c, "set_result(result, /)", func(_ *o.Thread, f *future, a []o.Value) o.Value {
		f.setResult(a[0])
		return o.None
	})
	o.Method(c, "set_exception(exception, /)", func(t *o.Thread, f *future, a []o.Value) o.Value {
		f.setException(t.ExceptionFrom(a[0]))
		return o.None
	})
	futureMethod(c, "add_done_callback(fn, /, *, context=None)", func(_ *o.Thread, f *future, a []o.Value) o.Value {
		function := a[0]
		f.onDone(f.loop.callingBack(a[1], function, f.self)).function = function
		return o.None
	})
	futureMethod(c, "remove_done_callback(fn, /)", func(t *o.Thread, f *future, a []o.Value) o.Value {
		removed := 0
		for _, c := range slices.Clone(f.callbacks) {
			if c.function != nil && t.Equal(c.function, a[0]) {
				f.forget(c)
				removed++
			}
		}
		return o.Int(removed)
	})
	for _, name := range []string{"__await__()", "__iter__()"} {
		futureMethod(c, name, func(t *o.Thread, f *future, _ []o.Value) o.Value { return o.NewAwaitIterator(f.Await(t)) })
	}
	futureMethod(c, "__repr__()", func(t *o.Thread, f *future, _ []o.Value) o.Value {
		return t.ReprOnce(f.self, "...", func() string { return f.repr(t) })
	})
}

func (f *future) repr(t *o.Thread) string {
	text := "<" + o.ClassOf(f.self).Name + " " + [...]string{"pending", "cancelled", "finished"}[f.state]
	if k, ok := f.self.(*task); ok {
		text += " name=" + t.Repr(k.name)
	}
	if f.state == finished && f.exception != nil {
		text += " exception=" + t.Repr(f.exception)
	} else if f.state == finished {
		text += " result=" + t.Repr(f.result)
	}
	return text + ">"
}

func init() { futureClass.Define(defineFuture) }
