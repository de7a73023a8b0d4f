package asyncio

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/threads"
)

// run is asyncio.run. It works inside a task too, and with futures that were made outside one: then it borrows their loop.
func run(t *o.Thread, awaitable o.Value) o.Value {
	if !o.IsAwaitable(awaitable) {
		panic(o.ValueError.Errorf("a coroutine was expected, got %s", t.Repr(awaitable)))
	}
	all, l := loopsOf(t), runningLoop(t)
	f, isFuture := awaitable.(futureLike)
	switch {
	case l != nil:
	case isFuture && !f.core().loop.isClosed:
		l = f.core().loop
	case all.isMainInUse && all.main.depth == 0 && threads.Current(t) == threads.MainID:
		l = all.main
	default:
		l = newLoop(t)
		defer l.discard()
	}
	return l.runAndClean(awaitable)
}

// runAndClean runs an awaitable, and then ends the tasks and generators that were started meanwhile.
func (l *loop) runAndClean(awaitable o.Value) o.Value {
	t := l.thread
	earlier := map[o.Value]bool{}
	for _, v := range append(o.ValuesOf(l.unfinished()), l.generators...) {
		earlier[v] = true
	}
	main := l.ensureFuture(awaitable)
	raised := t.Try(func() { l.runUntil(main) })
	l.cancelAll(slices.DeleteFunc(l.unfinished(), func(k *task) bool { return earlier[k] }))
	// CPython spends a task on each of the two steps below, which shows in the names of later ones.
	named := loopsOf(t).taskCount + 2
	if l.depth == 0 {
		if left := slices.DeleteFunc(l.openGenerators(), func(g o.Value) bool { return earlier[g] }); len(left) > 0 {
			l.runUntil(l.ensureFuture(l.closeGenerators(left)))
		}
		if l.executor != nil {
			l.runUntil(l.ensureFuture(t.CallMethod(l, "shutdown_default_executor")))
		}
	}
	loopsOf(t).taskCount = max(loopsOf(t).taskCount, named)
	if raised != nil {
		panic(raised.Again())
	}
	return main.outcome()
}

func (l *loop) adopt(generator o.Value) {
	if len(l.generators) == cap(l.generators) {
		open := l.openGenerators()
		l.generators = append(make([]o.Value, 0, 2*len(open)+4), open...)
	}
	l.generators = append(l.generators, generator)
}

func (l *loop) openGenerators() []o.Value {
	return slices.DeleteFunc(slices.Clone(l.generators), o.IsFinishedGenerator)
}

// closeGenerators returns the coroutine that does it.
func (l *loop) closeGenerators(generators []o.Value) o.Value {
	return l.thread.CallMethod(l.thread.Env.Import(extrasModule), "close_generators", o.NewList(generators))
}

func (l *loop) close() {
	all := loopsOf(l.thread)
	switch {
	case l.depth > 0 && l == all.main:
		// Under a top-level await, code that thinks the loop its own must not end the snippet.
		return
	case l.depth > 0:
		panic(o.RuntimeError.Errorf("Cannot close a running event loop"))
	case l == all.main:
		all.main, all.isMainInUse = newLoop(l.thread), false
	}
	l.discard()
}

func (l *loop) discard() { l.isClosed, l.ready, l.timers, l.generators = true, nil, nil, nil }

// open refuses a closed loop.
func (l *loop) open() *loop {
	if l.isClosed {
		panic(o.RuntimeError.Errorf("Event loop is closed"))
	}
	return l
}
