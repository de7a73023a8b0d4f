package sandbox

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/launch"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

// Any program that imports this package can be its own worker, with no set-up call.
func init() {
	if launch.IsWorker() {
		worker.Serve(func(config engine.Config) worker.Interpreter { return engine.NewAlone(config) })
	}
}

// maxAttempts is how many workers in a row may turn out to be dead before a request is given up.
const maxAttempts = 3

// inWorker runs snippets in a worker process, and replaces one that is lost.
type inWorker struct {
	workerKind
	spare *Spare

	// untold is a loss of variables that no result has reported yet.
	untold *worker.Loss
	// hasWarned is whether a result has carried the warnings of this worker's report.
	hasWarned bool

	mu       sync.Mutex
	process  *worker.Process // nil from a loss until the next request
	isClosed bool
}

func (b *inWorker) current() (*worker.Process, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.isClosed {
		return nil, ErrClosed
	}
	if b.process == nil {
		process, err := b.spare.take(b.workerKind)
		if err != nil {
			return nil, fmt.Errorf("cannot start a worker: %w", err)
		}
		b.process, b.hasWarned = process, false
	}
	return b.process, nil
}

func (b *inWorker) discard() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process != nil {
		b.process.Close()
		b.process = nil
	}
}

// use makes a request of a ready worker. If that worker had died before, it asks a new one.
func (b *inWorker) use(ctx context.Context, request func(*worker.Process, worker.Report) error) error {
	for attempt := 1; ; attempt++ {
		process, err := b.current()
		if err != nil {
			return err
		}
		report, err := process.Ready(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		isReady := err == nil
		if isReady {
			if err = request(process, report); err == nil {
				return nil
			}
		}
		b.discard()
		loss, isLoss := errors.AsType[*worker.Loss](err)
		switch {
		case isLoss && isReady && !loss.IsEarlier:
			return loss
		case isLoss && (isReady || loss.Cause == worker.Killed) && attempt < maxAttempts:
			b.untold = loss
		default:
			// Not wrapped: this is no snippet's loss.
			return fmt.Errorf("cannot start a worker: %v", err)
		}
	}
}

func (b *inWorker) run(ctx context.Context, source string, snippet *snippet) (outcome worker.Outcome, err error) {
	err = b.use(ctx, func(process *worker.Process, report worker.Report) error {
		if !b.hasWarned {
			b.hasWarned = true
			snippet.warnings.add(report.Warnings...)
		}
		// A panic in a writer of the caller's would leave the worker in mid-snippet.
		isMidway := true
		defer func() {
			if isMidway {
				process.Close()
			}
		}()
		snippet.started = time.Now()
		outcome, err = process.Run(ctx, source, snippet)
		isMidway = false
		return err
	})
	if loss, isLoss := errors.AsType[*worker.Loss](err); isLoss {
		snippet.isStateLost, b.untold = true, nil
		return b.outcomeOf(loss), nil
	}
	if err == nil && b.untold != nil {
		snippet.warnings.add(fmt.Sprintf("earlier variables are lost, and this snippet ran without them: %v", b.untold))
		snippet.isStateLost, b.untold = true, nil
	}
	return outcome, err
}

func (b *inWorker) outcomeOf(loss *worker.Loss) worker.Outcome {
	status, exception, message := engine.Failed, "WorkerError", loss.Error()
	switch loss.Cause {
	case worker.Overran:
		status, exception = engine.Limited, "TimeLimit"
		message = fmt.Sprintf("the worker overran the time limit of %v, and was killed", b.setup.Engine.Limits.Time)
	case worker.OutOfMemory:
		status, exception = engine.Limited, "MemoryLimit"
	case worker.StackOverflow:
		status, exception = engine.Limited, "RecursionError"
	case worker.IgnoredCancel:
		exception = cancelledType
	}
	return worker.Failed(status, exception, message+"; the session's variables are lost")
}

func (b *inWorker) reset(ctx context.Context) error {
	err := b.use(ctx, func(process *worker.Process, _ worker.Report) error { return process.Reset() })
	if _, isLoss := errors.AsType[*worker.Loss](err); err != nil && !isLoss {
		return err
	}
	b.untold = nil // A lost worker has dropped the variables too.
	return nil
}

func (b *inWorker) complete(ctx context.Context, prefix string) (names []string, err error) {
	err = b.use(ctx, func(process *worker.Process, _ worker.Report) error {
		names, err = process.Complete(prefix)
		return err
	})
	if loss, isLoss := errors.AsType[*worker.Loss](err); isLoss {
		b.untold = loss
	}
	return names, err
}

func (b *inWorker) layers(ctx context.Context) (layers []worker.Layer, err error) {
	err = b.use(ctx, func(_ *worker.Process, report worker.Report) error {
		layers = report.Layers
		return nil
	})
	return layers, err
}

func (b *inWorker) kill() bool {
	b.mu.Lock()
	process := b.process
	b.mu.Unlock()
	return process != nil && process.Kill()
}

func (b *inWorker) close() {
	b.mu.Lock()
	b.isClosed = true
	b.mu.Unlock()
	b.discard()
}
