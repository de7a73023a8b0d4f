package sandbox

import (
	"context"
	"sync"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

// inProcess runs snippets on the caller's goroutine.
type inProcess struct {
	interpreter worker.Interpreter

	mu       sync.Mutex
	running  *worker.Stopper
	isClosed bool
}

func (b *inProcess) run(ctx context.Context, source string, snippet *snippet) (worker.Outcome, error) {
	stopper := &worker.Stopper{Interpreter: b.interpreter}
	defer stopper.Finish()
	b.mu.Lock()
	b.running = stopper
	isClosed := b.isClosed
	b.mu.Unlock()
	if isClosed {
		return worker.Outcome{}, ErrClosed
	}
	defer context.AfterFunc(ctx, func() { stopper.Stop(engine.StopCancelled) })()

	host := &directHost{snippet: snippet}
	defer host.Close()
	return worker.Cut(b.interpreter.Run(source, host), snippet.maxOutput), nil
}

func (b *inProcess) reset(context.Context) error {
	b.interpreter.Reset()
	return nil
}

func (b *inProcess) complete(_ context.Context, prefix string) ([]string, error) {
	return worker.Shortlist(b.interpreter.Complete(prefix)), nil
}

func (b *inProcess) layers(context.Context) ([]worker.Layer, error) {
	return worker.Inactive("the session runs in the host's process"), nil
}

func (b *inProcess) kill() bool { return false }

func (b *inProcess) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.isClosed = true
	if b.running != nil {
		b.running.Stop(engine.StopCancelled)
	}
}

// directHost is the engine.Host of one snippet in this process.
type directHost struct {
	worker.Mailbox
	*snippet
}

func (h *directHost) Start(call engine.Call) {
	if !h.Admit(call) {
		return
	}
	if err := h.snippet.Start(call, h.Put); err != nil {
		h.Put(failedReply(call.ID, "SystemError", "the interpreter made "+err.Error()))
	}
}

// Waiting matters only to a hard limit, and there is none here.
func (h *directHost) Waiting(bool) {}
