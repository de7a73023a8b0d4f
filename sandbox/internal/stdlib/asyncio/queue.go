package asyncio

import (
	"fmt"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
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
	class               *o.Class
	loop                *loop
	items               *o.List
	maxSize, unfinished int
	getters, putters    waiters
	finished            event
	isShutDown          bool
}

func newQueue(l *loop, class *o.Class, maxSize int) *queue {
	return &queue{class: class, loop: l, items: o.NewList(nil), maxSize: maxSize, finished: event{loop: l, isSet: true}}
}

func (q *queue) Type() *o.Type { return q.class.AsType() }
func (q *queue) isEmpty() bool { return len(q.items.Items) == 0 }
func (q *queue) isFull() bool  { return q.maxSize > 0 && len(q.items.Items) >= q.maxSize }

func (q *queue) putNow(item o.Value) o.Value {
	switch t := q.loop.thread; {
	case q.isShutDown:
		panic(queueShutDown.New())
	case q.isFull():
		panic(queueFull.New())
	case q.class == priorityQueueClass:
		t.CallMethod(t.Env.Import("heapq"), "heappush", q.items, item)
	default:
		q.items.Append(t, item)
	}
	q.unfinished++
	q.finished.set(false)
	q.getters.wakeNext()
	return o.None
}

func (q *queue) getNow() (item o.Value) {
	switch t, items := q.loop.thread, q.items.Items; {
	case q.isEmpty() && q.isShutDown:
		panic(queueShutDown.New())
	case q.isEmpty():
		panic(queueEmpty.New())
	case q.class == priorityQueueClass:
		item = t.CallMethod(t.Env.Import("heapq"), "heappop", q.items)
	case q.class == lifoQueueClass:
		item = t.CallMethod(q.items, "pop")
	default:
		item, items[0], q.items.Items = items[0], nil, items[1:]
	}
	q.putters.wakeNext()
	return item
}

// when waits in line while isBlocked, and then acts.
func (q *queue) when(line *waiters, isBlocked func() bool, act func() o.Value) o.Value {
	if !isBlocked() || q.isShutDown {
		return act()
	}
	turn := line.join(q.loop)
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

func (q *queue) get() o.Value { return q.when(&q.getters, q.isEmpty, q.getNow) }

func (q *queue) markDone(count int) {
	if q.unfinished = max(0, q.unfinished-count); q.unfinished == 0 {
		q.finished.set(true)
	}
}

func (q *queue) describe(t *o.Thread) string {
	text := fmt.Sprint("maxsize=", q.maxSize)
	if !q.isEmpty() {
		text += " _queue=" + t.Repr(q.items)
	}
	text += counted(" _getters[%d]", q.getters.count()) + counted(" _putters[%d]", q.putters.count()) + counted(" tasks=%d", q.unfinished)
	if q.isShutDown {
		text += " shutdown"
	}
	return text
}

func defineQueueConstructor(c *o.Class) {
	o.Constructor(c, "def "+c.Name+"(maxsize=0)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		return newQueue(loopOf(t), c, t.Index(a[0]))
	})
}

func defineQueue(c *o.Class) {
	defineQueueConstructor(c)
	generics.Subscriptable(c)
	o.Method(c, "def __str__()", func(t *o.Thread, q *queue, _ []o.Value) o.Value {
		return o.NewStr("<" + q.class.Name + " " + q.describe(t) + ">")
	})
	o.Method(c, "def __repr__()", func(t *o.Thread, q *queue, _ []o.Value) o.Value {
		return o.NewStr("<" + q.class.Name + " at " + o.Address(q) + " " + q.describe(t) + ">")
	})
	o.Getter(c, "maxsize", func(_ *o.Thread, q *queue) o.Value { return o.Int(q.maxSize) })
	o.Method(c, "def qsize()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value { return o.Int(len(q.items.Items)) })
	o.Method(c, "def empty()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value { return o.Bool(q.isEmpty()) })
	o.Method(c, "def full()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value { return o.Bool(q.isFull()) })
	o.Method(c, "def put_nowait(item)", func(_ *o.Thread, q *queue, a []o.Value) o.Value { return q.putNow(a[0]) })
	o.Method(c, "def get_nowait()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value { return q.getNow() })
	asyncMethod(c, "get()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value { return q.get() })
	asyncMethod(c, "join()", func(_ *o.Thread, q *queue, _ []o.Value) o.Value { return q.finished.wait(o.None) })
	asyncMethod(c, "put(item)", func(_ *o.Thread, q *queue, a []o.Value) o.Value {
		return q.when(&q.putters, q.isFull, func() o.Value { return q.putNow(a[0]) })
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
			q.markDone(len(q.items.Items))
			q.items.Items = nil
		}
		q.getters.wakeAll()
		q.putters.wakeAll()
		return o.None
	})
}

func init() {
	queueClass.Define(defineQueue)
	lifoQueueClass.Define(defineQueueConstructor)
	priorityQueueClass.Define(defineQueueConstructor)
}
