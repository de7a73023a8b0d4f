package sandbox

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/vfs"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

// inProcess runs snippets on the caller's goroutine.
type inProcess struct {
	interpreter worker.Interpreter

	mu       sync.Mutex
	running  *worker.Stopper
	isClosed bool
}

func newInProcess(config engine.Config) *inProcess {
	b := &inProcess{interpreter: engine.New(config)}
	// Open databases hold memory that the collector doesn't know of.
	runtime.AddCleanup(b, worker.Interpreter.Reset, b.interpreter)
	return b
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

func (h *directHost) CallFiles(requests ...vfs.Request) (answers []vfs.Answer) {
	for _, request := range requests {
		answers = append(answers, h.callFile(request))
	}
	return answers
}

func (h *directHost) callFile(request vfs.Request) vfs.Answer {
	answer, err := h.CallFile(request)
	if err != nil {
		answer.Error = &vfs.Error{Errno: vfs.EIO, Reason: "the interpreter made " + err.Error()}
	}
	// The interpreter keeps what it is given, and the file system may still hold it.
	answer.Data, answer.Entries = slices.Clone(answer.Data), slices.Clone(answer.Entries)
	return answer
}

// Waiting matters only to a hard limit, and there is none here.
func (h *directHost) Waiting(bool) {}

// MakeRoom has nothing to check: the heap is the whole program's.
func (h *directHost) MakeRoom(int64) {}
