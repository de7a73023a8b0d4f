package search

import (
	"context"
	"time"
)

// A pacer lets a fixed number of requests start in any window of time, in order of arrival.
// A token bucket won't do: after a burst it lets one more through inside the same window.
type pacer struct {
	taken  chan struct{}
	window time.Duration
}

func newPacer(requests int, window time.Duration) *pacer {
	return &pacer{taken: make(chan struct{}, requests), window: window}
}

// wait blocks until a request may start, or ctx ends. Call refund if the request never left,
// so that searches without a network all fail at once.
func (p *pacer) wait(ctx context.Context) (refund func(), ok bool) {
	if !take(ctx, p.taken) {
		return nil, false
	}
	timer := time.AfterFunc(p.window, func() { <-p.taken })
	return func() {
		if timer.Stop() {
			<-p.taken
		}
	}, true
}

// take claims a place in slots, unless ctx ends first. Receiving from slots gives it back.
func take(ctx context.Context, slots chan<- struct{}) bool {
	if ctx.Err() != nil {
		return false
	}
	select {
	case slots <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func sleep(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
