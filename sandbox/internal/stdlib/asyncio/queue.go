package asyncio

import (
	"fmt"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collections"
)

var (
	queueClass         = o.NewClass("asyncio.queues.Queue")
	lifoQueueClass     = o.NewClass("asyncio.queues.LifoQueue", queueClass)
	priorityQueueClass = o.NewClass("asyncio.queues.PriorityQueue", queueClass)
	queueEmpty         = o.NewClass("asyncio.queues.QueueEmpty", o.ExceptionClass)
	queueFull          = o.NewClass("asyncio.queues.QueueFull", o.ExceptionClass)
	queueShutDown      = o.NewClass("asyncio.queues.QueueShutDown", o.ExceptionClass)
)

type queue struct {
	class  *o.Class
	thread *o.Thread
	// self is the Python object, whose class may override the methods that the others build on.
	self, items         o.Value
	maxSize, unfinished int
	getters, putters    waiters
	finished            event
	isShutDown          bool
}

func newQueue(t *o.Thread, class *o.Class) *queue {
	q := &queue{class: class, thread: t, items: o.NewList(nil), finished: event{thread: t, isSet: true}}
	q.self = q
	return q
}

func (q *queue) Type() *o.Type { return q.class.AsType() }
func (q *queue) size() int     { return q.thread.Len(q.items) }

func (q *queue) call(method string, args ...o.Value) o.Value {
	return q.thread.CallMethod(q.self, method, args...)
}
func (q *queue) isEmpty() bool { return q.thread.Truth(q.call("empty")) }
func (q *queue) isFull() bool  { return q.thread.Truth(q.call("full")) }

func (q *queue) putNow(item o.Value) o.Value {
	switch {
	case q.isShutDown:
		panic(queueShutDown.New())
	case q.isFull():
		panic(queueFull.New())
	}
	q.call("_put", item)
	q.unfinished++
	q.finished.set(false)
	q.getters.wakeNext()
	return o.None
}

func (q *queue) getNow() o.Value {
	switch isEmpty := q.isEmpty(); {
	case isEmpty && q.isShutDown:
		panic(queueShutDown.New())
	case isEmpty:
		panic(queueEmpty.New())
	}
	item := q.call("_get")
	q.putters.wakeNext()
	return item
}

// when waits in line while isBlocked, and then acts.
func (q *queue) when(line *waiters, isBlocked func() bool, act func() o.Value) o.Value {
	if !isBlocked() || q.isShutDown {
		return act()
	}
	turn := line.join(q.thread)
	return await.Then(turn, func(_ o.Value, raised *o.Exception) o.Value {
		if raised == nil {
			return q.when(line, isBlocked, act)
		}
		if turn.cancel(o.None); turn.state == finished && !isBlocked() {
			line.wakeNext()
		}
		panic(raised.Again())
	})
}

func (q *queue) get() o.Value {
	return q.when(&q.getters, q.isEmpty, func() o.Value { return q.call("get_nowait") })
}

func (q *queue) markDone(count int) {
	if q.unfinished = max(0, q.unfinished-count); q.unfinished == 0 {
		q.finished.set(true)
	}
}

func (q *queue) describe(t *o.Thread) string {
	text := fmt.Sprint("maxsize=", q.maxSize)
	if !q.isEmpty() {
		text += " _queue=" + t.Repr(o.NewList(t.Collect(q.items)))
	}
	text += counted(" _getters[%d]", q.getters.count()) + counted(" _putters[%d]", q.putters.count()) + counted(" tasks=%d", q.unfinished)
	if q.isShutDown {
		text += " shutdown"
	}
	return text
}

// defineOrder defines the three methods in which the kinds of queue differ.
func defineOrder(c *o.Class) {
	o.VariadicConstructor(c, func(t *o.Thread, _ *o.Class, _ []o.Value, _ []string) o.Value { return newQueue(t, c) })
	o.Method(c, "def _init(maxsize)", func(t *o.Thread, q *queue, _ []o.Value) o.Value {
		if q.items = o.NewList(nil); c == queueClass {
			q.items = t.Call(collections.DequeClass)
		}
		return o.None
	})
	o.Method(c, "def _put(item)", func(t *o.Thread, q *queue, a []o.Value) o.Value {
		if c == priorityQueueClass {
			return t.CallMethod(t.Env.Import("heapq"), "heappush", q.items, a[0])
		}
		return t.CallMethod(q.items, "append", a[0])
	})
	o.Method(c, "def _get()", func(t *o.Thread, q *queue, _ []o.Value) o.Value {
		switch c {
		case priorityQueueClass:
			return t.CallMethod(t.Env.Import("heapq"), "heappop", q.items)
		case lifoQueueClass:
			return t.CallMethod(q.items, "pop")
		}
		return t.CallMethod(q.items, "popleft")
	})
}

func defineQueue(c *o.Class) {
	defineOrder(c)
	o.Method(c, "def __init__(maxsize=0)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		q := o.Unwrap(self).(*queue)
		q.self, q.maxSize = self, t.Index(a[0])
		q.call("_init", a[0])
		return o.None
	})
	o.Property(c, "_queue", func(_ *o.Thread, q *queue) o.Value { return q.items },
		func(_ *o.Thread, q *queue, items o.Value) { q.items = o.OrNone(items) })
	generics.Subscriptable(c)
	o.Method(c, "def __str__()", func(t *o.Thread, q *queue, _ []o.Value) o.Value {
		return o.NewStr("<" + q.class.Name + " " + q.describe(t) + ">")
	})
	o.Method(c, "def __repr__()", func(t *o.Thread, q *queue, _ []o.Value) o.Value {
		return o.NewStr("<" + q.class.Name + " at " + t.Address(q) + " " + q.describe(t) + ">")
	})
	o.Getter(c, "maxsize", func(_ *o.Thread, q *queue) o.Value { return o.Int(q.maxSize) })
	o.Method(c, "def qsize()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value { return o.Int(q.size()) })
	o.Method(c, "def empty()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value { return o.Bool(q.size() == 0) })
	o.Method(c, "def full()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value {
		return o.Bool(q.maxSize > 0 && q.size() >= q.maxSize)
	})
	o.Method(c, "def put_nowait(item)", func(_ *o.Thread, q *queue, a []o.Value) o.Value { return q.putNow(a[0]) })
	o.Method(c, "def get_nowait()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value { return q.getNow() })
	asyncMethod(c, "get()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value { return q.get() })
	asyncMethod(c, "join()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value { return q.finished.wait(o.None) })
	asyncMethod(c, "put(item)", func(_ *o.Thread, q *queue, a []o.Value) o.Value {
		return q.when(&q.putters, q.isFull, func() o.Value { return q.call("put_nowait", a[0]) })
	})
	o.Method(c, "def task_done()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value {
		if q.unfinished == 0 {
			panic(o.ValueError.Errorf("task_done() called too many times"))
		}
		q.markDone(1)
		return o.None
	})
	o.Method(c, "def shutdown(immediate=False)", func(t *o.Thread, q *queue, a []o.Value) o.Value {
		if q.isShutDown = true; t.Truth(a[0]) {
			for !q.isEmpty() {
				q.call("_get")
				q.markDone(1)
			}
		}
		q.getters.wakeAll()
		q.putters.wakeAll()
		return o.None
	})
}

func init() {
	queueClass.Define(defineQueue)
	lifoQueueClass.Define(defineOrder)
	priorityQueueClass.Define(defineOrder)
}
