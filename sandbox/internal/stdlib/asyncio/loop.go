// Package asyncio is Python's asyncio, and the scheduler that runs a snippet's top-level await.
//
// An interpreter has one loop. Its callbacks run in CPython's order: each turn runs those that
// were ready at its start, and then the timers that have come due.
package asyncio

import (
	"container/heap"
	"math"
	"slices"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

type loop struct {
	thread *o.Thread
	ready  []*handle
	timers timerHeap
	// now is the time on the loop's own clock. While the loop is busy it advances only for timers
	// that are well overdue, so that the order of short sleeps doesn't depend on this machine's speed.
	now     time.Duration
	origin  time.Duration
	current *task
	// tasks holds the unfinished tasks in order of creation, with some finished ones among them.
	tasks []*task
	// failed holds futures whose exception may never be retrieved.
	failed              []*future
	taskCount, sequence int
	depth, turns        int
}

// handle is a scheduled callback.
type handle struct {
	run      func()
	when     time.Duration
	sequence int
}

func (h *handle) cancel() { h.run = nil }

type timerHeap []*handle

func (h timerHeap) Len() int      { return len(h) }
func (h timerHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *timerHeap) Push(x any)   { *h = append(*h, x.(*handle)) }

func (h timerHeap) Less(i, j int) bool {
	return h[i].when < h[j].when || h[i].when == h[j].when && h[i].sequence < h[j].sequence
}

func (h *timerHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func loopOf(t *o.Thread) *loop {
	l := o.State[loop](t)
	if l.thread == nil {
		l.thread, l.origin = t, t.Env.Steady()
	}
	return l
}

func (l *loop) elapsed() time.Duration { return l.thread.Env.Steady() - l.origin }

func (l *loop) soon(run func()) *handle {
	h := &handle{run: run}
	l.thread.Reserve(len(l.ready), 64)
	l.ready = append(l.ready, h)
	return h
}

// clockSlack is how far the loop's clock may lag while it is busy.
const clockSlack = 20 * time.Millisecond

func (l *loop) catchUp() {
	if actual := l.elapsed(); actual-l.now > clockSlack {
		l.now = actual
	}
}

func (l *loop) later(delay time.Duration, run func()) *handle {
	if len(l.timers) == 0 {
		l.now = l.elapsed()
	}
	l.catchUp()
	l.sequence++
	h := &handle{run: run, when: l.now + delay, sequence: l.sequence}
	heap.Push(&l.timers, h)
	return h
}

// longestDelay keeps sums of durations from overflowing.
const longestDelay = 100 * 365 * 24 * time.Hour

func duration(seconds float64) time.Duration {
	if math.IsNaN(seconds) {
		panic(o.ValueError.Errorf("Invalid delay: NaN (not a number)"))
	}
	return time.Duration(max(0, min(seconds, longestDelay.Seconds())) * float64(time.Second))
}

// runUntil runs the loop until a future is done. It may be entered again from within a task.
func (l *loop) runUntil(f *future) {
	t, outer := l.thread, l.current
	l.current = nil
	l.depth++
	defer func() { l.current, l.depth = outer, l.depth-1 }()
	t.Enter("")
	// As in CPython, the callbacks that are ready when the future ends still get their turn.
	isOver := false
	f.onDone(func() { isOver = true })
	for !isOver {
		l.gatherReady()
		for turn := len(l.ready); turn > 0 && len(l.ready) > 0; turn-- {
			t.Tick()
			h := l.ready[0]
			l.ready[0], l.ready = nil, l.ready[1:]
			if h.run != nil {
				h.run()
			}
		}
	}
	t.Leave()
}

// A host's reply is taken in only when no task can run, so that a replay runs them in the same order.
// turnsPerPoll makes the exception for a task that spins until a search is done.
const turnsPerPoll = 4096

// gatherReady waits until something can run, and queues the timers that are due.
func (l *loop) gatherReady() {
	env := l.thread.Env
	for len(l.timers) > 0 && l.timers[0].run == nil {
		heap.Pop(&l.timers)
	}
	wait := o.Forever
	if len(l.ready) > 0 {
		wait = 0
	} else if len(l.timers) > 0 {
		wait = max(0, l.timers[0].when-l.elapsed())
	}
	switch l.turns++; {
	case len(l.ready) > 0 && l.turns%turnsPerPoll != 0:
	case env.HasPendingCalls():
		env.AwaitCalls(wait)
	case wait == o.Forever && l.thread.OnSpin != nil:
		env.Sleep(time.Millisecond) // Another thread may yet give the loop something to do.
	case wait == o.Forever:
		panic(o.RuntimeError.Errorf("deadlock: every task is waiting, and no timer or host call is pending"))
	case wait > 0:
		env.Sleep(wait)
	}
	if len(l.timers) == 0 {
		return
	}
	// Timers fire one moment at a time, so that those which they set can still come before later ones.
	first, actual := l.timers[0].when, l.elapsed()
	if first <= actual && len(l.ready) == 0 || first <= actual-clockSlack {
		l.now = max(l.now, first)
	}
	for len(l.timers) > 0 && l.timers[0].when <= min(l.now, first) {
		l.ready = append(l.ready, heap.Pop(&l.timers).(*handle))
	}
}

func (l *loop) unfinished() []*task {
	l.tasks = slices.DeleteFunc(l.tasks, (*task).isDone)
	return slices.Clone(l.tasks)
}

// cancelAll cancels tasks, and lets them finish.
func (l *loop) cancelAll(tasks []*task) {
	for _, k := range tasks {
		k.cancel(o.None)
	}
	for _, k := range tasks {
		if !k.isDone() {
			l.runUntil(&k.future)
		}
	}
}

// RunMain runs a snippet's top-level coroutine.
func RunMain(t *o.Thread, coroutine o.Value) o.Value {
	l := loopOf(t)
	main := l.newTask(coroutine, o.None)
	// Context variables last for the session, as they do when a snippet doesn't await.
	main.context = t.Context()
	l.runUntil(&main.future)
	return main.outcome()
}

// CancelTasks ends the tasks that a snippet leaves, as asyncio.run does. With shouldWarn, the result says so.
func CancelTasks(t *o.Thread, shouldWarn bool) {
	l := o.State[loop](t)
	if l.thread == nil {
		return
	}
	left := l.unfinished()
	if len(left) > 0 && shouldWarn {
		t.Env.Warn("tasks that were never awaited were cancelled when the snippet ended")
	}
	if stuck := t.Try(func() { l.cancelAll(left) }); stuck != nil {
		t.Env.Warn("a task did not end when it was cancelled")
	}
	for _, f := range l.failed {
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
	l := o.State[loop](t)
	for _, k := range l.unfinished() {
		k.state, k.callbacks = cancelled, nil
	}
	l.ready, l.timers, l.tasks, l.failed, l.current, l.taskCount, l.turns = nil, nil, nil, nil, nil, 0, 0
}
