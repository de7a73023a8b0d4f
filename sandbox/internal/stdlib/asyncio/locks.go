package asyncio

import (
	"fmt"
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/await"
)

var (
	lockClass             = o.NewClass("asyncio.locks.Lock")
	semaphoreClass        = o.NewClass("asyncio.locks.Semaphore")
	boundedSemaphoreClass = o.NewClass("asyncio.locks.BoundedSemaphore", semaphoreClass)
	eventClass            = o.NewClass("asyncio.locks.Event")
	conditionClass        = o.NewClass("asyncio.locks.Condition").Final()
)

// waiters is a line of parked tasks. One that is cancelled stays in it, and is passed over.
type waiters []*future

func (w *waiters) join(t *o.Thread) *future {
	f := loopOf(t).newFuture()
	*w = append(*w, f)
	return f
}

// wakeNext reports whether anyone was waiting.
func (w *waiters) wakeNext() bool {
	for len(*w) > 0 {
		f := (*w)[0]
		if *w = (*w)[1:]; !f.isDone() {
			f.wake()
			return true
		}
	}
	return false
}

func (w *waiters) wakeAll() {
	for len(*w) > 0 {
		w.wakeNext()
	}
}

func (w *waiters) count() (count int) {
	for _, f := range *w {
		if !f.isDone() {
			count++
		}
	}
	return count
}

// counted is a part of a repr that shows only when its count isn't zero.
func counted(format string, count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(format, count)
}

// defineStateRepr adds a state and the number of waiters to the default repr.
func defineStateRepr[T o.Value](c *o.Class, describe func(T) (state string, waiting int)) {
	o.Method(c, "def __repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		state, waiting := describe(o.Unwrap(self).(T))
		return o.NewStr(fmt.Sprintf("<%s object at %s [%s%s]>",
			o.ClassOf(self).FullName(), t.Address(self), state, counted(", waiters:%d", waiting)))
	})
}

// semaphore is a Lock too. A release passes its permit straight to the first in line, so none can barge.
type semaphore struct {
	class        *o.Class
	thread       *o.Thread
	value, bound int
	line         waiters
	// inTransit counts the permits passed to tasks that have not run since.
	inTransit int
}

func (s *semaphore) Type() *o.Type { return s.class.AsType() }

// isLocked holds while a permit is in transit too, so that a newcomer can't overtake the line.
func (s *semaphore) isLocked() bool { return s.value == 0 || s.inTransit > 0 }

func (s *semaphore) showsLocked() bool {
	return s.isLocked() && (s.class != lockClass || s.inTransit == 0)
}

func (s *semaphore) state() string {
	switch {
	case s.showsLocked():
		return "locked"
	case s.class == lockClass:
		return "unlocked"
	}
	return fmt.Sprint("unlocked, value:", s.value)
}

func (s *semaphore) passPermit() bool {
	if s.value == 0 || !s.line.wakeNext() {
		return false
	}
	s.value--
	s.inTransit++
	return true
}

func (s *semaphore) acquire() o.Value {
	if !s.isLocked() {
		s.value--
		return o.True
	}
	turn := s.line.join(s.thread)
	return await.Then(turn, func(_ o.Value, raised *o.Exception) o.Value {
		if turn.state == finished {
			if s.inTransit--; raised != nil {
				s.value++
			}
		}
		for s.passPermit() {
			s.thread.Tick()
		}
		if raised != nil {
			panic(raised.Again())
		}
		return o.True
	})
}

func (s *semaphore) release() {
	switch {
	case s.value+s.inTransit >= s.bound && s.class == lockClass:
		panic(o.RuntimeError.Errorf("Lock is not acquired."))
	case s.value >= s.bound:
		panic(o.ValueError.Errorf("BoundedSemaphore released too many times"))
	}
	s.value++
	s.passPermit()
}

func newLock(t *o.Thread) *semaphore {
	return &semaphore{class: lockClass, thread: t, value: 1, bound: 1}
}

// defineAcquiring gives a class the methods of the semaphore that it is or holds.
func defineAcquiring[T o.Value](c *o.Class, of func(T) *semaphore) {
	release := func(_ *o.Thread, self T, _ []o.Value) o.Value {
		of(self).release()
		return o.None
	}
	o.Method(c, "def release()", release)
	asyncMethod(c, exitSignature, release)
	o.Method(c, "def locked()", func(_ *o.Thread, self T, _ []o.Value) o.Value {
		return o.Bool(of(self).showsLocked())
	})
	defineStateRepr(c, func(self T) (string, int) {
		s := of(self)
		if waited, ok := o.Value(self).(*condition); ok {
			return s.state(), waited.line.count()
		}
		return s.state(), s.line.count() + s.inTransit
	})
	asyncMethod(c, "acquire()", func(_ *o.Thread, self T, _ []o.Value) o.Value { return of(self).acquire() })
	asyncMethod(c, "__aenter__()", func(_ *o.Thread, self T, _ []o.Value) o.Value {
		return await.After(await.New(of(self).acquire), func(o.Value) o.Value { return o.None })
	})
}

func defineSemaphore(c *o.Class) {
	o.Constructor(c, "def "+c.Name+"(value=1)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		s := &semaphore{class: c, thread: t, value: t.Index(a[0]), bound: math.MaxInt}
		if s.value < 0 {
			panic(o.ValueError.Errorf("Semaphore initial value must be >= 0"))
		}
		if c == boundedSemaphoreClass {
			s.bound = s.value
		}
		return s
	})
	defineAcquiring(c, func(s *semaphore) *semaphore { return s })
	o.Getter(c, "_value", func(_ *o.Thread, s *semaphore) o.Value { return o.Int(s.value) })
}

type event struct {
	thread *o.Thread
	isSet  bool
	line   waiters
}

func (*event) Type() *o.Type { return eventClass.AsType() }

func (e *event) set(isSet bool) o.Value {
	if e.isSet = isSet; isSet {
		e.line.wakeAll()
	}
	return o.None
}

func (e *event) wait(result o.Value) o.Value {
	if e.isSet {
		return result
	}
	return await.After(e.line.join(e.thread), func(o.Value) o.Value { return result })
}

func defineEvent(c *o.Class) {
	o.Constructor(c, "def Event()", func(t *o.Thread, _ *o.Class, _ []o.Value) o.Value { return &event{thread: t} })
	o.Method(c, "def is_set()", func(_ *o.Thread, e *event, _ []o.Value) o.Value { return o.Bool(e.isSet) })
	o.Method(c, "def set()", func(_ *o.Thread, e *event, _ []o.Value) o.Value { return e.set(true) })
	o.Method(c, "def clear()", func(_ *o.Thread, e *event, _ []o.Value) o.Value { return e.set(false) })
	defineStateRepr(c, func(e *event) (string, int) {
		if e.isSet {
			return "set", 0
		}
		return "unset", e.line.count()
	})
	asyncMethod(c, "wait()", func(_ *o.Thread, e *event, _ []o.Value) o.Value { return e.wait(o.True) })
}

type condition struct {
	lock *semaphore
	line waiters
}

func (*condition) Type() *o.Type { return conditionClass.AsType() }

func (c *condition) requireLock(action string) {
	if !c.lock.showsLocked() {
		panic(o.RuntimeError.Errorf("cannot %s on un-acquired lock", action))
	}
}

func (c *condition) wait() o.Value {
	c.requireLock("wait")
	c.lock.release()
	return await.Then(c.line.join(c.lock.thread), func(_ o.Value, raised *o.Exception) o.Value { return c.relock(raised) })
}

// relock takes the lock back even when cancelled, since the caller's "async with" will release it.
func (c *condition) relock(raised *o.Exception) o.Value {
	return await.Then(await.New(c.lock.acquire), func(_ o.Value, again *o.Exception) o.Value {
		switch {
		case again != nil && again.Is(cancelledError):
			return c.relock(again)
		case again != nil:
			panic(again.Again())
		case raised != nil:
			c.line.wakeNext() // the notification may have been this task's
			panic(raised.Again())
		}
		return o.True
	})
}

func (c *condition) waitFor(t *o.Thread, predicate o.Value) o.Value {
	if result := t.Call(predicate); t.Truth(result) {
		return result
	}
	return await.After(await.New(c.wait), func(o.Value) o.Value { return c.waitFor(t, predicate) })
}

func (c *condition) notify(count int) o.Value {
	c.requireLock("notify")
	for count > 0 && c.line.wakeNext() {
		count--
	}
	return o.None
}

func defineCondition(c *o.Class) {
	o.Constructor(c, "def Condition(lock=None)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		if o.IsNone(a[0]) {
			return &condition{lock: newLock(t)}
		}
		lock, ok := o.As[*semaphore](a[0])
		if !ok {
			panic(o.TypeError.Errorf("lock must be an asyncio.Lock, not %s", o.TypeName(a[0])))
		}
		return &condition{lock: lock}
	})
	defineAcquiring(c, func(self *condition) *semaphore { return self.lock })
	asyncMethod(c, "wait()", func(_ *o.Thread, self *condition, _ []o.Value) o.Value { return self.wait() })
	asyncMethod(c, "wait_for(predicate)", func(t *o.Thread, self *condition, a []o.Value) o.Value { return self.waitFor(t, a[0]) })
	o.Method(c, "def notify(n=1)", func(t *o.Thread, self *condition, a []o.Value) o.Value { return self.notify(t.Index(a[0])) })
	o.Method(c, "def notify_all()", func(_ *o.Thread, self *condition, _ []o.Value) o.Value { return self.notify(math.MaxInt) })
}

func init() {
	lockClass.Define(func(c *o.Class) {
		o.Constructor(c, "def Lock()", func(t *o.Thread, _ *o.Class, _ []o.Value) o.Value { return newLock(t) })
		defineAcquiring(c, func(s *semaphore) *semaphore { return s })
	})
	semaphoreClass.Define(defineSemaphore)
	boundedSemaphoreClass.Define(defineSemaphore)
	eventClass.Define(defineEvent)
	conditionClass.Define(defineCondition)
}
