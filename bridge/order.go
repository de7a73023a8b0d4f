package bridge

import (
	"context"
	"slices"
	"sync"
	"time"
)

// overtakerPatience bounds the wait for a search that ended first but started later: an edited script may never make it.
const overtakerPatience = time.Second

// replayOrder makes replayed searches end in the order that they did, and so tasks run as they did.
type replayOrder struct {
	mu sync.Mutex
	// searches holds a state for each line that has a place in the order, and nil for the others.
	searches []*replayedSearch
}

type replayedSearch struct {
	place     int
	isEntered bool
	// entered is closed when the snippet has made the call, and answered once it has been sent the reply.
	entered, answered chan struct{}
}

func newReplayOrder(lines []recordedCall) *replayOrder {
	if !slices.ContainsFunc(lines, func(line recordedCall) bool { return line.Finished > 0 }) {
		return nil
	}
	order := &replayOrder{searches: make([]*replayedSearch, len(lines))}
	for i, line := range lines {
		if line.Finished > 0 {
			order.searches[i] = &replayedSearch{place: line.Finished, entered: make(chan struct{}), answered: make(chan struct{})}
		}
	}
	return order
}

// enter notes that a line was chosen, and returns what waits for its turn. The context of a call ends with its reply.
func (o *replayOrder) enter(line int) func(context.Context) {
	if o == nil {
		return func(context.Context) {}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	search := o.searches[line]
	if search == nil || search.isEntered {
		return func(context.Context) {}
	}
	search.isEntered = true
	close(search.entered)
	var ahead []*replayedSearch
	for i, other := range o.searches {
		if other != nil && other.place < search.place && (other.isEntered || i > line) {
			ahead = append(ahead, other)
		}
	}
	return func(ctx context.Context) {
		context.AfterFunc(ctx, func() { close(search.answered) })
		patience, stop := context.WithTimeout(ctx, overtakerPatience)
		defer stop()
		for _, other := range ahead {
			if isClosedBefore(patience, other.entered) {
				isClosedBefore(ctx, other.answered)
			}
		}
	}
}

func isClosedBefore(ctx context.Context, event <-chan struct{}) bool {
	select {
	case <-event:
		return true
	default:
	}
	select {
	case <-event:
		return true
	case <-ctx.Done():
		return false
	}
}
