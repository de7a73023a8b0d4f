package asyncio

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
)

// oneTurn is an awaiter that lets every other ready task run once.
type oneTurn struct{ hasYielded bool }

func (y *oneTurn) Resume(_ *o.Thread, _ o.Value, thrown *o.Exception) (o.Value, bool) {
	if thrown != nil {
		panic(thrown.Again())
	}
	isDone := y.hasYielded
	y.hasYielded = true
	return o.None, isDone
}

// finally awaits, runs cleanup whatever happens, and then gives result's value.
func finally(awaitable o.Value, cleanup func(), result func() o.Value) o.Value {
	return await.Then(awaitable, func(_ o.Value, raised *o.Exception) o.Value {
		if cleanup(); raised != nil {
			panic(raised.Again())
		}
		return result()
	})
}

func sleep(l *loop, a []o.Value) o.Value {
	if l.thread.Test(o.Le, a[0], o.Int(0)) {
		return await.After(o.NewAwaitIterator(&oneTurn{}), func(o.Value) o.Value { return a[1] })
	}
	alarm := l.newFuture()
	timer := l.later(duration(l.thread.Real(a[0])), alarm.wake)
	return finally(alarm, timer.cancel, func() o.Value { return a[1] })
}

// futuresOf gives each awaitable its future; one that stands twice gets the same.
func (l *loop) futuresOf(awaitables []o.Value) (each, distinct []*future) {
	known := map[o.Value]*future{}
	for _, awaitable := range awaitables {
		l.thread.Tick()
		f := known[awaitable]
		if f == nil {
			f = l.ensureFuture(awaitable)
			if distinct = append(distinct, f); !o.IsHostResult(awaitable) {
				known[awaitable] = f
			}
		}
		each = append(each, f)
	}
	return each, distinct
}

// The values of wait's return_when.
const (
	firstCompleted = "FIRST_COMPLETED"
	firstException = "FIRST_EXCEPTION"
	allCompleted   = "ALL_COMPLETED"
)

func requireCollection(v o.Value, expected string) {
	if _, isFuture := v.(futureLike); isFuture || isCoroutine(v) {
		panic(o.TypeError.Errorf("%s, not %s", expected, o.ClassOf(v).Name))
	}
}

func wait(l *loop, a []o.Value) o.Value {
	t := l.thread
	requireCollection(a[0], "expect a list of futures")
	given, until := t.Collect(a[0]), t.Str(a[2])
	switch {
	case len(given) == 0:
		panic(o.ValueError.Errorf("Set of Tasks/Futures is empty."))
	case until != firstCompleted && until != firstException && until != allCompleted:
		panic(o.ValueError.Errorf("Invalid return_when value: %s", until))
	case slices.ContainsFunc(given, isCoroutine):
		panic(o.TypeError.Errorf("Passing coroutines is forbidden, use tasks explicitly."))
	}
	_, futures := l.futuresOf(given)
	waiter, timer, remaining := l.newFuture(), &handle{}, len(futures)
	if !o.IsNone(a[1]) {
		timer = l.later(duration(t.Real(a[1])), waiter.wake)
	}
	callbacks := make([]*callback, len(futures))
	for i, f := range futures {
		callbacks[i] = f.onDone(func() {
			hasFailed := f.state == finished && f.exception != nil
			if remaining--; remaining == 0 || until == firstCompleted || until == firstException && hasFailed {
				waiter.wake()
			}
		})
	}
	return finally(waiter, func() {
		timer.cancel()
		for i, f := range futures {
			f.forget(callbacks[i])
		}
	}, func() o.Value {
		done, unfinished := o.NewSet(), o.NewSet()
		for _, f := range futures {
			if f.isDone() {
				done.Add(t, f.self)
			} else {
				unfinished.Add(t, f.self)
			}
		}
		return o.NewTuple(done, unfinished)
	})
}

func waitFor(l *loop, a []o.Value) o.Value {
	t := l.thread
	if !o.IsNone(a[1]) && t.Test(o.Le, a[1], o.Int(0)) {
		f, ended := l.ensureFuture(a[0]), l.newFuture()
		if f.isDone() {
			return f.outcome()
		}
		f.onDone(ended.wake)
		f.cancel(o.None)
		return await.After(ended, func(o.Value) o.Value {
			if f.state == cancelled {
				panic(o.TimeoutError.New().CausedBy(f.failure()).Again())
			}
			return f.outcome()
		})
	}
	limit := &timeout{loop: l, when: l.deadlineAfter(a[1])}
	limit.enter()
	return await.Then(a[0], func(result o.Value, raised *o.Exception) o.Value {
		if limit.exit(raised); raised != nil {
			panic(raised.Again())
		}
		return result
	})
}

func (l *loop) shield(awaitable o.Value) o.Value {
	inner := l.ensureFuture(awaitable)
	if inner.isDone() {
		return inner.self
	}
	outer := l.newFuture()
	inner.onDone(func() {
		switch inner.isRetrieved = true; {
		case outer.isDone():
		case inner.state == cancelled:
			outer.cancel(o.None)
		case inner.exception != nil:
			outer.setException(inner.exception)
		default:
			outer.setResult(inner.result)
		}
	})
	return outer
}

var completionsClass = o.NewIteratorClass("asyncio.tasks._AsCompletedIterator").Final()

// completions is the result of as_completed. Its queue gets each finished future, or None after the timeout.
type completions struct {
	done      *queue
	remaining int
}

func (*completions) Type() *o.Type { return completionsClass.AsType() }

func (l *loop) asCompleted(awaitables, limit o.Value) o.Value {
	t := l.thread
	requireCollection(awaitables, "expects an iterable of futures")
	_, futures := l.futuresOf(t.Collect(awaitables))
	c := &completions{done: t.Call(queueClass).(*queue), remaining: len(futures)}
	unreported, timer := len(futures), &handle{}
	report := func(item o.Value) {
		if unreported > 0 {
			c.done.putNow(item)
			if unreported--; unreported == 0 {
				timer.cancel()
			}
		}
	}
	for _, f := range futures {
		f.onDone(func() { report(f.self) })
	}
	if !o.IsNone(limit) && len(futures) > 0 {
		timer = l.later(duration(t.Real(limit)), func() {
			for unreported > 0 {
				report(o.None)
			}
		})
	}
	return c
}

// take returns a coroutine for the next future to finish, or nil when all are taken.
func (c *completions) take(present func(*future) o.Value) o.Value {
	if c.remaining == 0 {
		return nil
	}
	c.remaining--
	return await.New(func() o.Value {
		return await.After(await.New(c.done.get), func(item o.Value) o.Value {
			if o.IsNone(item) {
				panic(o.TimeoutError.New())
			}
			return present(item.(futureLike).core())
		})
	})
}

func (c *completions) Next(*o.Thread) o.Value { return c.take((*future).outcome) }

func init() {
	completionsClass.Define(func(c *o.Class) {
		o.Method(c, "__aiter__()", o.ReturnSelf)
		o.Method(c, "__anext__()", func(_ *o.Thread, self *completions, _ []o.Value) o.Value {
			if next := self.take(func(f *future) o.Value { return f.self }); next != nil {
				return next
			}
			return await.New(func() o.Value { panic(o.StopAsyncIteration.New()) })
		})
	})
}
