package worker

import (
	"sync"
	"time"
)

// lastLook lets a host that was suspended read the answer that came meanwhile, before it kills.
const lastLook = 100 * time.Millisecond

// referee kills a worker that takes too long over one request.
// Its clock stops while the host is the one holding things up.
type referee struct {
	process *Process

	mu      sync.Mutex
	timer   *time.Timer
	started time.Time
	// allowed and waited add up to the time at which the grace begins.
	allowed, waited time.Duration
	cancelledAt     time.Duration
	isCancelled     bool
	pausedAt        time.Time // zero unless paused
	hasLooked       bool
	isStopped       bool
}

func newReferee(process *Process, allowed time.Duration) *referee {
	r := &referee{process: process, started: time.Now(), allowed: allowed}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.timer = time.AfterFunc(allowed+process.grace, r.judge)
	return r
}

func (r *referee) clock() time.Duration {
	if !r.pausedAt.IsZero() {
		return r.pausedAt.Sub(r.started)
	}
	return time.Since(r.started)
}

func (r *referee) judge() {
	r.mu.Lock()
	defer r.mu.Unlock()
	due, cause := r.allowed+r.waited, Overran
	if r.isCancelled && r.cancelledAt < due {
		due, cause = r.cancelledAt, IgnoredCancel
	}
	switch left := due + r.process.grace - r.clock(); {
	case r.isStopped:
	case left > 0:
		r.hasLooked = false
		r.timer.Reset(max(left, lastLook))
	case !r.hasLooked:
		r.hasLooked = true
		r.timer.Reset(lastLook)
	default:
		r.process.kill(cause)
	}
}

func (r *referee) setWaited(waited time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waited = waited
}

func (r *referee) cancel() {
	r.mu.Lock()
	r.isCancelled, r.cancelledAt = true, r.clock()
	r.mu.Unlock()
	r.judge()
}

func (r *referee) pause() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pausedAt = time.Now()
}

func (r *referee) resume() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.started, r.pausedAt = r.started.Add(time.Since(r.pausedAt)), time.Time{}
}

func (r *referee) stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.isStopped = true
	r.timer.Stop()
}
