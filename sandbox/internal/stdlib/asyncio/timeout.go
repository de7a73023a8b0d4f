package asyncio

import (
	"cmp"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var timeoutClass = o.NewClass("asyncio.timeouts.Timeout").Final()

type timeout struct {
	loop *loop
	// when is a time on the loop's clock, or None.
	when  o.Value
	task  *task
	timer *handle
	// earlierRequests counts the task's cancellations that are not this timeout's.
	earlierRequests int
	state           timeoutState
}

type timeoutState string

const (
	created  timeoutState = ""
	active   timeoutState = "active"
	expiring timeoutState = "expiring"
	expired  timeoutState = "expired"
	exited   timeoutState = "finished"
)

func (*timeout) Type() *o.Type { return timeoutClass.AsType() }

func (l *loop) deadlineAfter(delay o.Value) o.Value {
	if o.IsNone(delay) {
		return o.None
	}
	return l.thread.Binary(o.Add, l.time(), delay)
}

func (m *timeout) enter() {
	if m.task != nil {
		panic(o.RuntimeError.Errorf("Timeout has already been entered"))
	}
	if m.task = m.loop.current; m.task == nil {
		panic(o.RuntimeError.Errorf("Timeout should be used inside a task"))
	}
	m.state, m.earlierRequests, m.timer = active, m.task.cancelRequests, &handle{}
	m.reschedule(m.when)
}

func (m *timeout) reschedule(when o.Value) {
	if m.state == created {
		panic(o.RuntimeError.Errorf("Timeout has not been entered"))
	} else if m.state != active {
		panic(o.RuntimeError.Errorf("Cannot change state of %s Timeout", m.state))
	}
	m.timer.cancel()
	if m.when = when; o.IsNone(when) {
		return
	}
	expire := func() {
		m.state = expiring
		m.task.cancel(o.None)
	}
	if delay := duration(m.loop.thread.Real(when) - float64(m.loop.time())); delay > 0 {
		m.timer = m.loop.later(delay, expire)
	} else {
		m.timer = m.loop.soon(expire)
	}
}

// exit turns the cancellation that the timeout caused into TimeoutError.
func (m *timeout) exit(raised *o.Exception) {
	if m.task == nil {
		panic(o.RuntimeError.Errorf("Timeout has not been entered"))
	}
	m.timer.cancel()
	if m.state != expiring {
		m.state = exited
		return
	}
	m.state = expired
	if m.task.uncancel() <= m.earlierRequests && raised != nil && raised.Is(cancelledError) {
		panic(o.TimeoutError.New().CausedBy(raised).Again())
	}
}

// exitSignature is that of every __aexit__.
const exitSignature = "__aexit__(exc_type, exc, tb)"

func init() {
	timeoutClass.Define(func(c *o.Class) {
		o.Constructor(c, "def Timeout(when)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return &timeout{loop: loopOf(t), when: a[0]} })
		o.Method(c, "def when()", func(_ *o.Thread, m *timeout, _ []o.Value) o.Value { return m.when })
		o.Method(c, "def expired()", func(_ *o.Thread, m *timeout, _ []o.Value) o.Value {
			return o.Bool(m.state == expiring || m.state == expired)
		})
		o.Method(c, "def __repr__()", func(t *o.Thread, m *timeout, _ []o.Value) o.Value {
			text := "<Timeout [" + cmp.Or(string(m.state), "created") + "]"
			if m.state == active && o.IsNone(m.when) {
				text += " when=None"
			} else if m.state == active {
				text += " when=" + t.Repr(t.CallMethod(m.when, "__round__", o.Int(3)))
			}
			return o.NewStr(text + ">")
		})
		o.Method(c, "def reschedule(when)", func(_ *o.Thread, m *timeout, a []o.Value) o.Value {
			m.reschedule(a[0])
			return o.None
		})
		asyncMethod(c, "__aenter__()", func(_ *o.Thread, m *timeout, _ []o.Value) o.Value {
			m.enter()
			return m
		})
		asyncMethod(c, exitSignature, func(_ *o.Thread, m *timeout, a []o.Value) o.Value {
			raised, _ := a[1].(*o.Exception)
			m.exit(raised)
			return o.None
		})
	})
}
