// Package await writes async methods in Go. Such a method returns its result, or else a step from
// Then, which says what to await and how to go on.
package await

import (
	"fmt"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// CoroutineClass is the class of native coroutines. It has the name and the methods of Python's own.
var CoroutineClass = o.NewClass("coroutine").Final()

// Continuation takes the result of an await, or what it raised. It may return another step.
type Continuation func(result o.Value, raised *o.Exception) o.Value

type step struct {
	awaitable o.Value
	next      Continuation
}

func (*step) Type() *o.Type { return o.ObjectClass.AsType() }

// Then awaits, and goes on with next.
func Then(awaitable o.Value, next Continuation) o.Value { return &step{awaitable, next} }

// Last is "return await awaitable".
func Last(awaitable o.Value) o.Value {
	return After(awaitable, func(result o.Value) o.Value { return result })
}

// After is Then for a continuation that handles no exception.
func After(awaitable o.Value, next func(result o.Value) o.Value) o.Value {
	return Then(awaitable, func(result o.Value, raised *o.Exception) o.Value {
		if raised != nil {
			panic(raised.Again())
		}
		return next(result)
	})
}

// Method makes a method async: body runs when the result of the call is awaited.
func Method(body func(t *o.Thread, self o.Value, a []o.Value) o.Value) func(*o.Thread, o.Value, []o.Value) o.Value {
	return func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		kept := slices.Clone(a)
		return New(func() o.Value { return body(t, self, kept) })
	}
}

// New returns a coroutine that runs body.
func New(body func() o.Value) o.Value {
	return &coroutine{next: func(_ o.Value, raised *o.Exception) o.Value {
		if raised != nil {
			panic(raised.Again())
		}
		return body()
	}}
}

type coroutine struct {
	awaiter o.Resumer
	// next is nil once the coroutine has finished.
	next      Continuation
	isRunning bool
}

func (*coroutine) Type() *o.Type { return CoroutineClass.AsType() }

func (c *coroutine) Await(*o.Thread) o.Resumer { return c }

func (c *coroutine) Resume(t *o.Thread, sent o.Value, thrown *o.Exception) (value o.Value, isDone bool) {
	switch {
	case c.isRunning:
		panic(o.ValueError.Errorf("coroutine already executing"))
	case c.next == nil && thrown != nil && thrown.Is(o.GeneratorExit):
		return o.None, true
	case c.next == nil:
		panic(o.RuntimeError.Errorf("cannot reuse already awaited coroutine"))
	}
	t.Enter("")
	c.isRunning = true
	raised := t.Try(func() { value, isDone = c.advance(t, sent, thrown) })
	c.isRunning = false
	t.Leave()
	if isDone || raised != nil {
		c.awaiter, c.next = nil, nil
	}
	if raised != nil {
		panic(raised.Again())
	}
	return value, isDone
}

func (c *coroutine) advance(t *o.Thread, sent o.Value, thrown *o.Exception) (value o.Value, isDone bool) {
	for {
		t.Tick()
		if c.awaiter != nil {
			if thrown = t.Try(func() { value, isDone = c.awaiter.Resume(t, sent, thrown) }); thrown == nil && !isDone {
				return value, false
			}
		}
		value, c.awaiter = c.next(value, thrown), nil
		pending, isStep := value.(*step)
		if !isStep {
			return value, true
		}
		c.next, sent, value = pending.next, o.None, nil
		thrown = t.Try(func() { c.awaiter = t.Awaiter(pending.awaitable) })
	}
}

func init() {
	CoroutineClass.Define(func(c *o.Class) {
		o.DefineResumer(c)
		o.Method(c, "__await__()", func(_ *o.Thread, self *coroutine, _ []o.Value) o.Value { return o.NewAwaitIterator(self) })
		o.Method(c, "__repr__()", func(t *o.Thread, self *coroutine, _ []o.Value) o.Value {
			return o.NewStr(fmt.Sprintf("<coroutine object at %s>", t.Address(self)))
		})
	})
}
