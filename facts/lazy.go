package facts

import (
	"context"
	"sync"
)

// lazy holds a value that is computed once, for whoever asks first.
type lazy[T any] struct {
	start sync.Once
	done  chan struct{}
	value T
	err   error
}

// get waits for the value. compute outlives the caller that started it, because others
// may be waiting too, so it must bound its own time.
func (l *lazy[T]) get(ctx context.Context, compute func(context.Context) (T, error)) (T, error) {
	var none T
	if err := ctx.Err(); err != nil {
		return none, err
	}
	l.start.Do(func() {
		l.done = make(chan struct{})
		go func() {
			defer close(l.done)
			l.value, l.err = compute(context.WithoutCancel(ctx))
		}()
	})
	select {
	case <-l.done:
		return l.value, l.err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
