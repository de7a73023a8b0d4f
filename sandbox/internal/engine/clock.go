package engine

import (
	"sync"
	"time"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/threads"
)

// The engine's own reasons to stop, after those that callers may give.
const (
	stopTime Stop = iota + StopMemory + 1
	stopWait
)

// clock ends a snippet when its time is up, or when another goroutine says so.
type clock struct {
	// wake ends a sleep or a wait.
	wake chan struct{}

	mu sync.Mutex
	// thread is nil between snippets.
	thread    *o.Thread
	timer     *time.Timer
	deadline  time.Time
	isWaiting bool
	isStopped bool
	// banked is what is left of the budget that isn't being spent now.
	banked time.Duration
}

func (c *clock) start(thread *o.Thread, limits Limits) {
	c.mu.Lock()
	defer c.mu.Unlock()
	select {
	case <-c.wake:
	default:
	}
	c.thread, c.isWaiting, c.isStopped, c.banked = thread, false, false, limits.Wait
	c.spend(limits.Time)
}

func (c *clock) spend(budget time.Duration) {
	c.deadline = time.Now().Add(budget)
	if c.timer == nil {
		c.timer = time.AfterFunc(budget, c.expire)
	} else {
		c.timer.Reset(budget)
	}
}

func (c *clock) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer.Stop()
	c.thread.Interrupt(0)
	c.thread = nil
}

// disarm withdraws any request to stop, and takes no more, so that the snippet's end can be reported.
func (c *clock) disarm() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.isStopped = true
	c.thread.Interrupt(0)
}

// setWaiting switches between the snippet's time and its allowance for waiting.
func (c *clock) setWaiting(isWaiting bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	budget := c.banked
	c.isWaiting, c.banked = isWaiting, time.Until(c.deadline)
	c.spend(budget)
}

func (c *clock) expire() {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case time.Now().Before(c.deadline): // it fired for an earlier budget
	case c.isWaiting:
		c.stopFor(stopWait)
	default:
		c.stopFor(stopTime)
	}
}

func (c *clock) interrupt(reason Stop) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopFor(reason)
}

func (c *clock) stopFor(reason Stop) {
	if c.thread != nil && !c.isStopped {
		c.isStopped = true
		c.thread.Interrupt(o.Abort(reason))
		c.wake <- struct{}{}
	}
}

// wakeUnless is wake, or nil once the stop that it would tell of has been seen.
func (c *clock) wakeUnless(isSeen bool) <-chan struct{} {
	if isSeen {
		return nil
	}
	return c.wake
}

// TimeLeft is how long the snippet may still run.
func (env *environment) TimeLeft() time.Duration { return max(0, time.Until(env.clock.deadline)) }

// Now is the clock that snippets see.
func (env *environment) Now() time.Time {
	if env.config.Now != nil {
		return env.config.Now.UTC()
	}
	return time.Unix(0, env.read(wallReading, time.Now().UnixNano())).UTC()
}

// Sleep blocks the running thread, as the snippet's own time.
func (env *environment) Sleep(duration time.Duration) {
	if !threads.Sleep(env.thread, duration) {
		env.Block(duration)
	}
}

// Block blocks every thread.
func (env *environment) Block(duration time.Duration) {
	env.thread.Tick()
	files.Of(env.thread).Forget()
	if !env.isRepeating() {
		timer := time.NewTimer(duration)
		defer timer.Stop()
		select {
		case <-timer.C:
		case <-env.clock.wake:
		}
	}
	env.thread.Tick()
}
