package asyncio

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/threads"
)

// loops says which loop each thread has.
type loops struct {
	// main runs a top-level await, and serves the snippet's own thread unless that was assigned another.
	main *loop
	// isMainInUse is set once something that a snippet holds may belong to main.
	isMainInUse bool
	// running and assigned are by the number of a thread.
	running, assigned map[int]*loop
	taskCount         int
	// failed holds futures whose exception may never be retrieved.
	failed []*future
}

func newLoop(t *o.Thread) *loop { return &loop{thread: t} }

func loopsOf(t *o.Thread) *loops {
	all := o.State[loops](t)
	if all.main == nil {
		all.main, all.running, all.assigned = newLoop(t), map[int]*loop{}, map[int]*loop{}
		t.OnAsyncGeneratorStart = func(generator o.Value) {
			if l := runningLoop(t); l != nil {
				l.adopt(generator)
			}
		}
	}
	return all
}

// enter makes a loop the running one of this thread, until leave.
func (all *loops) enter(l *loop) (leave func()) {
	id := threads.Current(l.thread)
	outer := all.running[id]
	all.running[id] = l
	return func() {
		if all.running[id] = outer; outer == nil {
			delete(all.running, id)
		}
	}
}

// runningLoop returns the loop that this thread is running, or nil.
func runningLoop(t *o.Thread) *loop { return loopsOf(t).running[threads.Current(t)] }

// loopOf is get_event_loop.
func loopOf(t *o.Thread) *loop {
	all, id := loopsOf(t), threads.Current(t)
	switch {
	case all.running[id] != nil:
		return all.running[id]
	case id == threads.MainID && (all.assigned[id] == nil || all.assigned[id].isClosed):
		all.isMainInUse = true
		return all.main
	case all.assigned[id] == nil:
		name := t.GetAttr(t.CallMethod(t.Env.Import("threading"), "current_thread"), "name")
		panic(o.RuntimeError.Errorf("There is no current event loop in thread %s.", t.Repr(name)))
	}
	return all.assigned[id]
}

// assignLoop is set_event_loop.
func assignLoop(t *o.Thread, given o.Value) {
	if l, ok := given.(*loop); ok {
		loopsOf(t).assigned[threads.Current(t)] = l
	} else {
		delete(loopsOf(t).assigned, threads.Current(t))
	}
}

// loopFrom reads an optional loop argument.
func loopFrom(t *o.Thread, given o.Value) *loop {
	if l, ok := given.(*loop); ok {
		return l
	}
	return loopOf(t)
}

// RunMain runs a snippet's top-level coroutine.
func RunMain(t *o.Thread, coroutine o.Value) o.Value {
	all := loopsOf(t)
	all.isMainInUse = true
	l := all.main
	main := l.newTask(coroutine, o.None)
	// Context variables last for the session, as they do when a snippet doesn't await.
	main.context = t.Context()
	l.runUntil(&main.future)
	return main.outcome()
}

// CancelTasks ends the tasks that a snippet leaves, as asyncio.run does. With shouldWarn, the result says so.
func CancelTasks(t *o.Thread, shouldWarn bool) {
	all := o.State[loops](t)
	l := all.main
	if l == nil {
		return
	}
	left := l.unfinished()
	if len(left) > 0 && shouldWarn {
		t.Env.Warn("tasks that were never awaited were cancelled when the snippet ended")
	}
	if stuck := t.Try(func() { l.cancelAll(left) }); stuck != nil {
		t.Env.Warn("a task did not end when it was cancelled")
	}
	for _, f := range all.failed {
		if !f.isRetrieved && shouldWarn {
			t.Env.Warn("a task's exception was never retrieved: " + describe(t, f.exception))
		}
	}
}

func describe(t *o.Thread, e *o.Exception) string {
	text := o.ClassOf(e).Name
	t.Try(func() { text = t.Repr(e) })
	return text
}

// DropTasks empties the loop without running anything, as is needed after a limit.
func DropTasks(t *o.Thread) {
	all := o.State[loops](t)
	l := all.main
	if l == nil {
		return
	}
	clear(all.assigned)
	all.taskCount, all.failed = 0, nil
	for _, k := range l.unfinished() {
		k.state, k.callbacks = cancelled, nil
	}
	l.ready, l.timers, l.tasks, l.generators, l.current, l.turns, l.isStopping = nil, nil, nil, nil, nil, 0, false
}
