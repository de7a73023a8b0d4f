// Package asyncio is Python's asyncio, and the scheduler that runs a snippet's top-level await.
//
// A snippet starts with one loop, and may make more. A loop's callbacks run in CPython's order:
// each turn runs those that were ready at its start, and then the timers that have come due.
package asyncio

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/threads"
)

type loop struct {
	thread *o.Thread
	ready  []*handle
	timers timerHeap
	// now is the time on the loop's own clock. While the loop is busy it advances only for timers
	// that are well overdue, so that the order of short sleeps doesn't depend on this machine's speed.
	now     time.Duration
	current *task
	// tasks holds the unfinished tasks in order of creation, with some finished ones among them.
	tasks []*task
	// generators are the async generators that started here and have cleanup, with some finished ones among them.
	generators             []o.Value
	sequence, depth, turns int
	isStopping, isClosed   bool
	// parked are the threads that wait for it to have something to do.
	parked []int
	// executor is the default one, and onException the handler; either may be nil.
	executor, onException o.Value
	isDebug               bool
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

func (l *loop) soon(run func()) *handle {
	if l.isClosed {
		// A future can outlive its loop, and still be awaited in a later one.
		l = cmp.Or(runningLoop(l.thread), loopsOf(l.thread).main)
	}
	h := &handle{run: run}
	l.thread.Reserve(len(l.ready), 64)
	l.ready = append(l.ready, h)
	l.wake()
	return h
}

// clockSlack is how far the loop's clock may lag while it is busy.
const clockSlack = 20 * time.Millisecond

func (l *loop) catchUp() {
	if actual := l.thread.Env.Steady(); actual-l.now > clockSlack {
		l.now = actual
	}
}

func (l *loop) later(delay time.Duration, run func()) *handle {
	if len(l.timers) == 0 {
		l.now = l.thread.Env.Steady()
	}
	l.catchUp()
	l.sequence++
	h := &handle{run: run, when: l.now + delay, sequence: l.sequence}
	heap.Push(&l.timers, h)
	l.wake()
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
	// As in CPython, the callbacks that are ready when the future ends still get their turn.
	isOver := false
	f.onDone(func() { isOver = true })
	if l.runTurns(&isOver); !f.isDone() {
		panic(o.RuntimeError.Errorf("Event loop stopped before Future completed."))
	}
}

// runTurns runs the loop until it is stopped, or a callback sets isOver.
func (l *loop) runTurns(isOver *bool) {
	t, outer := l.thread, l.current
	leave := loopsOf(t).enter(l)
	l.current = nil
	l.depth++
	defer func() {
		l.current, l.depth, l.isStopping = outer, l.depth-1, false
		leave()
	}()
	t.Enter("")
	for isLast := false; !isLast; isLast = *isOver || l.isStopping {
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

// park lets other threads run, until one gives the loop something to do. It reports false if there are none.
func (l *loop) park(atMost time.Duration) bool {
	self := threads.Current(l.thread)
	l.parked = append(l.parked, self)
	defer func() { l.parked = slices.DeleteFunc(l.parked, func(id int) bool { return id == self }) }()
	return threads.Park(l.thread, atMost)
}

func (l *loop) wake() {
	for _, id := range l.parked {
		threads.Wake(l.thread, id)
	}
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
	if len(l.ready) > 0 || l.isStopping {
		wait = 0
	} else if len(l.timers) > 0 {
		wait = max(0, l.timers[0].when-l.thread.Env.Steady())
	}
	switch l.turns++; {
	case len(l.ready) > 0 && l.turns%turnsPerPoll != 0:
	case env.HasPendingCalls():
		idle := threads.Idle(l.thread)
		if env.AwaitCalls(min(wait, idle)); idle <= wait {
			threads.Sleep(l.thread, 0)
		}
	case wait == 0 || l.park(wait):
	case wait == o.Forever:
		panic(o.RuntimeError.Errorf("deadlock: every task is waiting, and no timer or host call is pending"))
	default:
		env.Sleep(wait)
	}
	if len(l.timers) == 0 {
		return
	}
	// Timers fire one moment at a time, so that those which they set can still come before later ones.
	first, actual := l.timers[0].when, l.thread.Env.Steady()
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
